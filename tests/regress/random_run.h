/* One seeded run of the regression. */
#ifndef TESTS_REGRESS_RANDOM_RUN_H
#define TESTS_REGRESS_RANDOM_RUN_H

#include "tests/regress/rig.h"

/* What `make regress` does on each configuration. Run n, counted over the rows, has seed n. */
enum { REGRESS_RUNS = 3, REGRESS_CYCLES = 2500000 };

typedef struct run_options {
    texsim_config config;
    uint64_t seed;
    uint64_t cycles; /* at least; what is in flight then is still answered */
    bool with_rtl;   /* in lockstep with the model */
    rtl_options rtl;
    const struct tex_observer *observer; /* of the model, or NULL */
} run_options;

typedef struct run_totals {
    uint64_t cycles, quads, judged, errors, invalidates, resets;
    uint64_t digest;
} run_totals;

/* A rig with the options' device, for this run or for a directed test. */
rig *run_open_rig(const run_options *options, error *err);

/* Takes over a rig from run_open_rig, which may be NULL. Up to its last cycle, a shorter run of the
 * same seed is the start of a longer one. */
bool random_run(rig *bench, const run_options *options, run_totals *totals, error *err);

#endif
