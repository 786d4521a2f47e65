/* Values out of JSON that people and scripts wrote. cJSON reads it, at twice Jansson's speed. */
#ifndef TB_UTIL_JSON_H
#define TB_UTIL_JSON_H

#include "tb/util/error.h"

#include <cjson/cJSON.h>
#include <stdint.h>

/* The object on a line of a .jsonl file, which the caller releases; or NULL. */
cJSON *json_object_of_line(const char *line, error *err);

/* NULL where `object` is no object, or lacks the key. */
static inline const cJSON *value_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* 0 for what is no list. */
static inline size_t value_length(const cJSON *list) {
    return cJSON_IsArray(list) ? (size_t)cJSON_GetArraySize(list) : 0;
}

/* For a message. */
void value_print(const cJSON *value, char *text, size_t size);

/* A number, or a string that holds one, such as "nan" or "-inf". */
bool value_number(const cJSON *value, double *number, error *err);
bool value_float(const cJSON *value, float *number, error *err);
bool value_integer(const cJSON *value, int64_t min, int64_t max, int64_t *integer, error *err);
bool value_bool(const cJSON *value, bool *flag, error *err); /* also 0 and 1 */
bool value_string(const cJSON *value, const char **text, error *err);

/* Checks that `value` is a list of `min` to `max` values. Where `min` is 1, a value that is no list
 * counts as a list of itself. */
bool value_list(const cJSON *value, size_t min, size_t max, size_t *count, error *err);
const cJSON *value_item(const cJSON *list, size_t index);

/* Such a list of floats, stored `step` floats apart. */
bool value_floats(const cJSON *value, size_t min, size_t max, float *numbers, size_t step,
                  error *err);

#endif
