/* Turns items into lines of text on all cores, and writes them in order. */
#ifndef TB_UTIL_PRINTER_H
#define TB_UTIL_PRINTER_H

#include "tb/util/files.h"

typedef struct printer printer;

typedef struct printer_plan {
    size_t item_bytes, max_line_bytes;
    char *(*format)(char *text, const void *item); /* returns the end of its line */
} printer_plan;

printer *printer_open(output *out, printer_plan plan, error *err);
void printer_close(printer *self);

/* Room for the next item, which the caller fills; NULL once a write has failed. */
void *printer_item(printer *self, error *err);

/* Writes the lines of all items so far. */
bool printer_flush(printer *self, error *err);

#endif
