/* Looks up what a user typed in a table of names, and suggests the nearest when it is not there. */
#ifndef TB_UTIL_NAMES_H
#define TB_UTIL_NAMES_H

#include "tb/util/error.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A view of any array whose elements start with a name. */
typedef struct names {
    const void *elements;
    size_t count, stride;
} names;

#define NAMES_INIT(array)                                                                          \
    { (array), COUNT_OF(array), sizeof *(array) }
#define NAMES(array) ((names)NAMES_INIT(array))

const char *names_at(names table, size_t index);

/* The index of `text`, or -1. Letter case and space around it do not count, and a hyphen is an
 * underscore. */
int names_index(names table, const char *text);

/* The name that `text` was most likely meant to be. */
const char *names_nearest(names table, const char *text);

/* names_index, with a message for -1. `what` is the kind of name, such as "key". */
int names_find(names table, const char *what, const char *text, error *err);

#endif
