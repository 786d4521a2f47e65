/* A CSV file read whole, for tests in a scratch folder. */
#ifndef TESTS_SWEEP_SHEET_H
#define TESTS_SWEEP_SHEET_H

#include <stddef.h>

/* Rows count from 0 after the header. Its memory lasts until the test ends. */
typedef struct sheet {
    size_t columns, rows;
    const char **header, **cells;
} sheet;

sheet sheet_read(const char *path);

/* The row and the column must be there. */
const char *sheet_text(sheet table, size_t row, const char *column);
double sheet_number(sheet table, size_t row, const char *column);

/* In every cell but the host's timings. */
void assert_same_sheets(const char *first_path, const char *second_path);

#endif
