/* A trial runs the whole input again with something changed, on units that only keep time. */
#ifndef TB_TOOLS_ANALYSIS_TRIAL_H
#define TB_TOOLS_ANALYSIS_TRIAL_H

#include "tb/bench/bench.h"

enum { TRIAL_MAX_COUNT = 17 };

/* What becomes of a scene's filter. */
typedef enum trial_filter { TRIAL_SAME_FILTER, TRIAL_ISOTROPIC, TRIAL_BILINEAR } trial_filter;

typedef struct trial {
    bench_config config;
    bench_stats stats; /* the outcome */
} trial;

/* It belongs to whoever has the input. */
typedef struct trial_runner {
    bool (*run)(void *context, trial *trials, size_t count, trial_filter filter, error *err);
    void *context;
} trial_runner;

#endif
