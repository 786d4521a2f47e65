/* A sweep's results as its CSV file has them. The columns are the input, the varied keys, the
 * status, the figures, and then a message and the row's place in its sweep. */
#ifndef TB_SWEEP_TABLE_H
#define TB_SWEEP_TABLE_H

#include "tb/report/statistics.h"
#include "tb/sweep/plan.h"
#include "tb/util/csv.h"

typedef enum sweep_status {
    SWEEP_OK,
    SWEEP_IMPOSSIBLE, /* the unit cannot be built, or lacks what the input needs */
    SWEEP_FAILED,     /* the input could not be read, or the run went wrong */
    SWEEP_STATUSES
} sweep_status;

extern const char *const sweep_status_names[SWEEP_STATUSES];

/* The last columns. */
enum { TAIL_MESSAGE, TAIL_POINT, TAIL_POINTS, TAIL_SWEEP, TAIL_COLUMNS };

/* A zeroed table is empty, and takes its shape from the first file that is read into it. */
typedef struct sweep_table {
    csv_record header;
    size_t status_column, tail_column;
    char id[sizeof(sweep_plan){0}.id];
    size_t points;
    csv_record *rows; /* one for each point, with no cells until it is known */
} sweep_table;

bool sweep_table_start(sweep_table *self, const sweep_plan *plan, error *err);
void sweep_table_free(sweep_table *self);

/* `run` is needed for SWEEP_OK, and `message` for the others. */
void sweep_table_fill(sweep_table *self, const sweep_point *point, sweep_status status,
                      const run_record *run, const char *message);

/* Checks a row that was read, and takes its cells unless the table has that point. */
bool sweep_table_adopt(sweep_table *self, csv_record *row, error *err);

/* Adds the rows of a file, which must be of the same sweep as any before. */
bool sweep_table_read(sweep_table *self, const char *path, error *err);
bool sweep_table_check_whole(const sweep_table *self, error *err);

/* SWEEP_STATUSES for a row that is not known. */
sweep_status sweep_table_status(const sweep_table *self, size_t row);

/* The header, and the rows that are known. */
void sweep_table_write(const sweep_table *self, FILE *out);

#endif
