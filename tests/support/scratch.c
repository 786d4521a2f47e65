#include "tests/support/scratch.h"

#include "tb/util/folders.h"
#include "tb/util/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_KEPT = 4096 };

/* Check's fixtures take no arguments. */
static struct {
    char *project, *folder;
    void *kept[MAX_KEPT];
    size_t kept_count;
} scratch;

void *scratch_keep(void *memory) {
    ck_assert(memory && scratch.kept_count < MAX_KEPT);
    return scratch.kept[scratch.kept_count++] = memory;
}

static void enter_folder(void) {
    scratch.project = scratch_keep(getcwd(NULL, 0));
    scratch.folder = scratch_keep(text_format("%s/texsim-test-XXXXXX", P_tmpdir));
    const char *program = getenv("TEXSIM");
    if (program && access(program, X_OK) == 0)
        setenv("TEXSIM", scratch_keep(realpath(program, NULL)), 1);
    ck_assert(mkdtemp(scratch.folder) && chdir(scratch.folder) == 0);
    ck_assert(symlink(scratch_keep(text_format("%s/traces", scratch.project)), "traces") == 0);
    ck_assert(symlink(scratch_keep(text_format("%s/tests", scratch.project)), "tests") == 0);
}

static void leave_folder(void) {
    ck_assert(chdir(scratch.project) == 0);
    ck_assert(folder_remove(scratch.folder));
    while (scratch.kept_count > 0)
        free(scratch.kept[--scratch.kept_count]);
}

TCase *scratch_tcase(Suite *suite, const char *name) {
    TCase *tcase = timed_tcase(suite, name, SECONDS_WITH_RTL);
    tcase_add_checked_fixture(tcase, enter_folder, leave_folder);
    return tcase;
}

file_bytes scratch_read(const char *path) {
    struct stat identity;
    ck_assert_msg(stat(path, &identity) == 0, "there is no %s", path);
    file_bytes bytes = {scratch_keep(calloc(identity.st_size + 1, 1)), identity.st_size};
    FILE *file = fopen(path, "rb");
    ck_assert(file && fread(bytes.text, 1, bytes.size, file) == bytes.size);
    fclose(file);
    return bytes;
}

void scratch_write(const char *path, const void *bytes, size_t size) {
    folders_make(path);
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void scratch_write_text(const char *path, const char *text) {
    scratch_write(path, text, strlen(text));
}

size_t scratch_file_count(void) {
    DIR *folder = opendir(".");
    ck_assert(folder);
    size_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 4;
}

void assert_contains(const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "\"%s\" is not in: %.1500s", part, text);
}
