/* The forms that an option's value can take. */
#ifndef TB_CLI_VALUES_H
#define TB_CLI_VALUES_H

#include "tb/util/error.h"

#include <stddef.h>
#include <stdint.h>

/* Exactly `count` finite numbers, each after the first led by one of `separators`. */
bool value_to_list(const char *text, const char *separators, size_t count, float *numbers);

bool value_to_point(const char *text, float point[3], bool *given, error *err);
bool value_to_size(const char *text, uint32_t *width, uint32_t *height, error *err);
bool value_to_cycles(const char *text, uint64_t range[2], error *err);
bool value_to_number(const char *text, double min, double max, double *number, error *err);

#endif
