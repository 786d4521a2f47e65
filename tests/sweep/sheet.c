#include "tests/sweep/sheet.h"

#include "tb/util/csv.h"
#include "tb/util/text.h"
#include "tests/support/scratch.h"

#include <stdlib.h>

sheet sheet_read(const char *path) {
    size_t size = scratch_read(path).size, count = 0;
    const char **cells = scratch_keep(calloc(size + 1, sizeof *cells));
    char *text = scratch_keep(malloc(size + 1));
    csv_reader reader = {.stream = fopen(path, "rb")};
    csv_record record = {0};
    error err = {""};
    size_t columns = 0;
    while (csv_read(&reader, &record, &err) && record.count) {
        columns = columns ? columns : record.count;
        ck_assert_uint_eq(record.count, columns);
        for (size_t i = 0; i < columns; i++) {
            cells[count++] = text;
            text = stpcpy(text, csv_cell(&record, i)) + 1;
        }
    }
    fclose(reader.stream);
    ck_assert_msg(columns && !*err.text, "%s: %s", path, err.text);
    return (sheet){columns, columns ? count / columns - 1 : 0, cells, cells + columns};
}

const char *sheet_text(sheet table, size_t row, const char *column) {
    size_t index = 0;
    while (index < table.columns && strcmp(table.header[index], column) != 0)
        index++;
    ck_assert_msg(index < table.columns && row < table.rows, "no row %zu of %s", row, column);
    return table.cells[row * table.columns + index];
}

double sheet_number(sheet table, size_t row, const char *column) {
    double number = 0;
    error err;
    ck_assert_msg(text_to_double(sheet_text(table, row, column), &number, &err), "%s", err.text);
    return number;
}

void assert_same_sheets(const char *first_path, const char *second_path) {
    sheet first = sheet_read(first_path), second = sheet_read(second_path);
    ck_assert(first.rows > 0 && first.rows == second.rows && first.columns == second.columns);
    for (size_t i = 0; i < first.rows * first.columns; i++)
        if (strncmp(first.header[i % first.columns], "host.", 5) != 0)
            ck_assert_str_eq(first.cells[i], second.cells[i]);
}
