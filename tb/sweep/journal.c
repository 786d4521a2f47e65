#include "tb/sweep/journal.h"

#include "tb/util/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* A file's record has fewer cells than any row. */
enum { FILE_PATH, FILE_SIZE, FILE_TIME, FILE_CELLS };

static csv_record describe_file(const char *path, const struct stat *file) {
    csv_record record = {0};
    csv_add(&record, path);
    csv_add_number(&record, "%lld", (long long)file->st_size);
    csv_add_number(&record, "%lld.%09ld", (long long)file->st_mtim.tv_sec, file->st_mtim.tv_nsec);
    return record;
}

static bool is_unchanged(const csv_record *listed) {
    const char *path = csv_cell(listed, FILE_PATH);
    struct stat file;
    if (stat(path, &file) != 0)
        return false;
    csv_record now = describe_file(path, &file);
    bool same = csv_equal(&now, listed);
    csv_free(&now);
    return same;
}

/* Reads as far as the records are whole, since an interruption may have cut the last one short.
 * Returns how many bytes to keep. */
static off_t read_earlier(journal *self, sweep_table *table) {
    csv_reader reader = {.stream = self->file};
    csv_record record = {0};
    error damage;
    off_t kept = 0;
    while (csv_read(&reader, &record, &damage) && record.count && reader.whole) {
        bool is_file = record.count == FILE_CELLS;
        if (is_file && !is_unchanged(&record)) {
            self->changed = strdup(csv_cell(&record, FILE_PATH));
            for (size_t i = 0; i < table->points; i++)
                csv_free(&table->rows[i]);
            self->rows = kept = 0;
            break;
        }
        if (!is_file && !sweep_table_adopt(table, &record, &damage))
            break;
        self->rows += !is_file;
        kept = ftello(self->file);
    }
    csv_free(&record);
    return kept;
}

static bool fail_on(const journal *self, error *err) {
    return fail(err, "%s: cannot write: %s", self->path, strerror(errno));
}

bool journal_open(journal *self, char *path, sweep_table *table, error *err) {
    self->path = path;
    FILE *file = fopen(path, "a+be");
    if (!file)
        return fail_on(self, err);
    /* Some network file systems have no locks, which is no reason to stop. */
    if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        fclose(file);
        return fail(err, "%s: another process is running this sweep", path);
    }
    self->file = file;
    if (ftruncate(fileno(file), read_earlier(self, table)) != 0 || fseeko(file, 0, SEEK_END) != 0)
        return fail_on(self, err);
    return input_protect(JOURNAL_PROGRAM, err) || fail_at(err, "the program");
}

bool journal_add(journal *self, const csv_record *row, error *err) {
    if (!self->file)
        return true;
    struct stat file;
    for (const char *path; (path = input_at(self->inputs_listed, &file)); self->inputs_listed++) {
        csv_record record = describe_file(path, &file);
        csv_write(&record, self->file);
        csv_free(&record);
    }
    csv_write(row, self->file);
    self->rows++;
    return (fflush(self->file) == 0 && !ferror(self->file)) || fail_on(self, err);
}

void journal_close(journal *self, bool done) {
    if (self->file && (done || !self->rows))
        unlink(self->path);
    if (self->file)
        fclose(self->file);
    free(self->path);
    free(self->changed);
}
