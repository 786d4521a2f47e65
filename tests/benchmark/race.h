/* Times llvmpipe and the engines on one load, in turns. */
#ifndef TESTS_BENCHMARK_RACE_H
#define TESTS_BENCHMARK_RACE_H

#include "tests/benchmark/load.h"

enum {
    RACE_ENGINES = ENGINE_COSIM + 1,
    RACE_REPEATS = 5,
    /* The rtl engine and cosim take at most this many runs of quads, evenly spread. */
    RACE_PART_RUNS = 64,
    RACE_RUN_QUADS = 128,
};

/* Quads a second of CPU time, in the best repeat. */
typedef struct race_rates {
    double llvmpipe;
    double engines[RACE_ENGINES]; /* by bench_engine */
} race_rates;

/* Needs a current mesa_context. */
bool race(const load *source, race_rates *rates, error *err);

#endif
