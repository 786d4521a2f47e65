/* A file of JSON lines, parsed ahead on all cores and handed over in order. */
#ifndef TB_UTIL_JSONL_H
#define TB_UTIL_JSONL_H

#include "tb/util/json.h"

#include <stdio.h>

typedef struct jsonl_file jsonl_file;

/* Further work on each object that other cores can do. Where `fill` returns true, the item stands
 * for the object. It reports nothing: the caller meets a fault when it gets the object instead. */
typedef struct jsonl_digest {
    size_t item_bytes;
    bool (*fill)(const void *context, const cJSON *object, void *item);
    const void *context;
    /* These two may be NULL. A slow line is worth a core of its own. */
    void (*release)(void *item);
    bool (*is_slow)(const char *line);
} jsonl_digest;

/* It has an item or else an object, which lasts until the next line is asked for; at the end,
 * neither. */
typedef struct jsonl_line {
    size_t number; /* from 1; set after a failure too */
    cJSON *object;
    void *item;
} jsonl_line;

/* The stream stays the caller's. */
jsonl_file *jsonl_open(FILE *stream, jsonl_digest digest, error *err);
void jsonl_close(jsonl_file *self);

/* With `as_object` set the line has its object, whether or not it has an item. */
bool jsonl_next(jsonl_file *self, bool as_object, jsonl_line *line, error *err);

/* The last line's object, which becomes the caller's. */
cJSON *jsonl_keep(jsonl_file *self);

#endif
