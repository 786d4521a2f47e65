/* The parts of `make bench-wide` that run in one process, on one thread. Each prints a table. */
#ifndef TESTS_BENCHMARK_WIDE_H
#define TESTS_BENCHMARK_WIDE_H

#include "tests/benchmark/load.h"

#include <regex.h>

enum { WIDE_REPEATS = 5 };

/* Time a probe for each format, target and operation, beside RGBA8 2D. This part and the next run
 * only the rows whose names match. */
bool wide_probes(const regex_t *rows, error *err);
/* Time a texel to generate mip levels, to tile and to decode, for each format. */
bool wide_texels(const regex_t *rows, error *err);
/* Quads a second of each stage around the engines. It writes files into the current folder. */
bool wide_stages(error *err);
/* The calls of the OpenGL-style API, on small and large arguments. */
bool wide_calls(error *err);

#endif
