/* The rows finished so far, in a file from which the same sweep resumes. It also lists every file
 * that was read, and is started afresh if one of them or the program has changed. */
#ifndef TB_SWEEP_JOURNAL_H
#define TB_SWEEP_JOURNAL_H

#include "tb/sweep/table.h"

#define JOURNAL_PROGRAM "/proc/self/exe"

/* A zeroed journal keeps nothing. */
typedef struct journal {
    char *path;
    FILE *file;
    size_t inputs_listed, rows;
    char *changed; /* the file for whose sake earlier rows were dropped, or NULL */
} journal;

/* Takes over `path`. Adds the earlier rows to the table, and counts them in `rows`. */
bool journal_open(journal *self, char *path, sweep_table *table, error *err);
bool journal_add(journal *self, const csv_record *row, error *err);

/* The file stays only if it has rows and the sweep is not `done`. */
void journal_close(journal *self, bool done);

#endif
