/* A folder of its own for each test, and whole files in it. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "tests/support/suite.h"

/* Each test of this case runs inside a new folder, in which `traces` and `tests` lead to the
 * project's. */
TCase *scratch_tcase(Suite *suite, const char *name);

typedef struct file_bytes {
    char *text; /* with a zero after its last byte; it lasts until the test ends */
    size_t size;
} file_bytes;

file_bytes scratch_read(const char *path);

/* Both make the folders on the way. */
void scratch_write(const char *path, const void *bytes, size_t size);
void scratch_write_text(const char *path, const char *text);

/* Takes memory from malloc, and frees it when the test ends. */
void *scratch_keep(void *memory);

/* The files in the folder, hidden ones too, without the two links. */
size_t scratch_file_count(void);

void assert_contains(const char *text, const char *part);

#endif
