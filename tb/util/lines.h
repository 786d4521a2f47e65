/* A text file, a line at a time, however it was saved: LF, CRLF or CR, with or without a byte-order
 * mark. */
#ifndef TB_UTIL_LINES_H
#define TB_UTIL_LINES_H

#include "tb/util/error.h"

#include <stdio.h>

enum { LINES_MAX_BYTES = 1 << 20 };

/* Start with the stream, and zero elsewhere. */
typedef struct lines {
    FILE *stream;
    size_t number; /* of the line last read, from 1 */
    char *buffer;
} lines;

/* The next line that is not blank, trimmed, or NULL at the end. It lasts until the next call. */
bool lines_next(lines *self, char **line, error *err);

/* Closes the stream too, if there is one. */
void lines_close(lines *self);

#endif
