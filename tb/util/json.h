/* Values out of JSON that people and scripts wrote. */
#ifndef TB_UTIL_JSON_H
#define TB_UTIL_JSON_H

#include "tb/util/error.h"

#include <jansson.h>
#include <stdint.h>

/* The object on a line of a .jsonl file, which the caller releases; or NULL. */
json_t *json_object_of_line(const char *line, error *err);

/* A number, or a string that holds one, such as "nan" or "-inf". */
bool value_number(const json_t *value, double *number, error *err);
bool value_float(const json_t *value, float *number, error *err);
bool value_integer(const json_t *value, int64_t min, int64_t max, int64_t *integer, error *err);
bool value_bool(const json_t *value, bool *flag, error *err); /* also 0 and 1 */
bool value_string(const json_t *value, const char **text, error *err);

/* Checks that `value` is a list of `min` to `max` values. Where `min` is 1, a value that is no list
 * counts as a list of itself. */
bool value_list(const json_t *value, size_t min, size_t max, size_t *count, error *err);
const json_t *value_item(const json_t *list, size_t index);

/* Such a list of floats, stored `step` floats apart. */
bool value_floats(const json_t *value, size_t min, size_t max, float *numbers, size_t step,
                  error *err);

/* A JSON string of any bytes: where they are not UTF-8, those outside ASCII become '?'. */
json_t *value_from_text(const char *text);

#endif
