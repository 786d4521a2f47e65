/* Errors counted by size, in bins that double. */
#ifndef TESTS_COMPARE_HISTOGRAM_H
#define TESTS_COMPARE_HISTOGRAM_H

#include <stdint.h>
#include <stdio.h>

/* Up to 1/16, 1/8, ... 16, and the rest. */
enum { HISTOGRAM_BINS = 10, HISTOGRAM_FIRST_LOG2 = -4 };

typedef struct histogram {
    uint64_t bins[HISTOGRAM_BINS], count;
    double sum, largest;
} histogram;

void histogram_add(histogram *self, double size);

void histogram_print_heading(FILE *out, const char *unit);
/* Prints nothing for an empty one. */
void histogram_print(FILE *out, const char *name, const histogram *self);

#endif
