/* How a parameter's value, given as a double, becomes state. */
#ifndef MODEL_STATE_PARAMETER_H
#define MODEL_STATE_PARAMETER_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TEX_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The row with this name in a table whose rows start with a uint32_t name, or NULL. */
#define TEX_FIND(table, name) tex_find_row(table, TEX_COUNT(table), sizeof(table)[0], name)

static inline const void *tex_find_row(const void *rows, size_t count, size_t size, uint32_t name) {
    for (const char *row = rows; count > 0; count--, row += size)
        if (memcmp(row, &name, sizeof name) == 0)
            return row;
    return NULL;
}

/* Rounds to nearest and saturates. NaN is 0. */
static inline int32_t tex_round_between(double value, int32_t low, int32_t high) {
    return isnan(value) ? 0 : (int32_t)round(fmin(fmax(value, low), high));
}

/* Where `value` stands in `choices`, or -1. */
static inline int tex_find_choice(const uint32_t *choices, size_t count, double value) {
    for (size_t i = 0; i < count; i++)
        if (choices[i] == round(value))
            return (int)i;
    return -1;
}

#endif
