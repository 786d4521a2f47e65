#include "tb/util/json.h"

#include "tb/util/names.h"
#include "tb/util/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Python's json module writes NaN and the infinities bare, which JSON does not allow. */
static char *quote_bare_numbers(const char *line) {
    static const char *const bare[] = {"NaN", "Infinity", "-Infinity"};
    char *quoted = malloc(2 * strlen(line) + 1), *end = quoted;
    if (!quoted)
        return NULL;
    for (bool in_string = false; *line;) {
        size_t word = 0;
        while (word < COUNT_OF(bare) && strncmp(line, bare[word], strlen(bare[word])) != 0)
            word++;
        if (!in_string && word < COUNT_OF(bare)) {
            end += sprintf(end, "\"%s\"", bare[word]);
            line += strlen(bare[word]);
            continue;
        }
        if (*line == '\\' && line[1])
            *end++ = *line++;
        else if (*line == '"')
            in_string = !in_string;
        *end++ = *line++;
    }
    *end = '\0';
    return quoted;
}

json_t *json_object_of_line(const char *line, error *err) {
    if (*line != '{') {
        error_set(err, "expected one JSON object a line, such as {\"key\":1}");
        return NULL;
    }
    json_error_t cause;
    const size_t flags = JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES;
    json_t *object = json_loads(line, flags, &cause);
    char *quoted = object ? NULL : quote_bare_numbers(line);
    if (quoted)
        object = json_loads(quoted, flags, &cause);
    free(quoted);
    if (!object)
        error_set(err, "not valid JSON at column %d: %s", cause.column, cause.text);
    return object;
}

static bool mistyped(const json_t *value, const char *wanted, error *err) {
    char text[81] = "nothing";
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(12));
    if (json_is_number(value))
        snprintf(text, sizeof text, "%.12g", json_number_value(value));
    else if (dumped)
        snprintf(text, sizeof text, "%s", dumped);
    free(dumped);
    return fail(err, "expected %s, found %s", wanted, text);
}

bool value_number(const json_t *value, double *number, error *err) {
    if (json_is_string(value))
        return text_to_double(json_string_value(value), number, err);
    *number = json_number_value(value);
    return json_is_number(value) || mistyped(value, "a number", err);
}

bool value_float(const json_t *value, float *number, error *err) {
    double wide;
    bool ok = value_number(value, &wide, err);
    *number = (float)wide;
    return ok;
}

bool value_integer(const json_t *value, int64_t min, int64_t max, int64_t *integer, error *err) {
    double number;
    if (value_number(value, &number, err) && number >= (double)min && number <= (double)max &&
        number == floor(number)) {
        *integer = (int64_t)number;
        return true;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, min, max);
    mistyped(value, wanted, err);
    return false;
}

bool value_bool(const json_t *value, bool *flag, error *err) {
    int64_t number = json_is_true(value);
    bool ok = json_is_boolean(value) || value_integer(value, 0, 1, &number, err);
    *flag = number;
    return ok || mistyped(value, "true or false (or 1 or 0)", err);
}

bool value_string(const json_t *value, const char **text, error *err) {
    *text = json_string_value(value);
    return *text || mistyped(value, "a string", err);
}

bool value_list(const json_t *value, size_t min, size_t max, size_t *count, error *err) {
    *count = json_is_array(value) ? json_array_size(value) : 1;
    if (*count >= min && *count <= max)
        return true;
    char wanted[80];
    if (min == max)
        snprintf(wanted, sizeof wanted, "a list of %zu values", min);
    else
        snprintf(wanted, sizeof wanted, "a list of %zu to %zu values", min, max);
    return mistyped(value, wanted, err);
}

const json_t *value_item(const json_t *list, size_t index) {
    return json_is_array(list) ? json_array_get(list, index) : list;
}

bool value_floats(const json_t *value, size_t min, size_t max, float *numbers, size_t step,
                  error *err) {
    size_t count;
    bool ok = value_list(value, min, max, &count, err);
    for (size_t i = 0; ok && i < count; i++)
        ok = value_float(value_item(value, i), &numbers[i * step], err);
    return ok;
}

json_t *value_from_text(const char *text) {
    json_t *value = json_string(text);
    char *ascii = value ? NULL : strdup(text);
    if (!ascii)
        return value;
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > 127)
            *c = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}
