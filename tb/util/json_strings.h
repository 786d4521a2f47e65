/* Strings for the JSON that Jansson writes. Each is NULL without memory. */
#ifndef TB_UTIL_JSON_STRINGS_H
#define TB_UTIL_JSON_STRINGS_H

#include <jansson.h>

/* Of any text: where it is not UTF-8, bytes outside ASCII become '?'. */
json_t *value_from_text(const char *text);

/* In base 64. */
json_t *value_from_bytes(const void *bytes, size_t size);

#endif
