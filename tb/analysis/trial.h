/* Tries other configurations on the cycle model, with requests kept from the run. A short run is
 * kept whole. Of a long one a few stretches are kept, by priority sampling (Duffield, Lund and
 * Thorup) with their stall cycles as weights, so that rare bursts of misses are among them. */
#ifndef TB_ANALYSIS_TRIAL_H
#define TB_ANALYSIS_TRIAL_H

#include "tb/bench/bench.h"

typedef enum trial_pause { TRIAL_NO_PAUSE, TRIAL_DRAIN, TRIAL_INVALIDATE } trial_pause;

enum { TRIAL_STRETCH_QUADS = 4096, TRIAL_MAX_STRETCHES = 12 };

typedef struct trial_stretch {
    texsim_request requests[TRIAL_STRETCH_QUADS];
    uint8_t pauses[TRIAL_STRETCH_QUADS]; /* trial_pause, before each request */
    uint32_t count;
    double stalls, priority;
} trial_stretch;

/* Start with zeros. */
typedef struct trial {
    trial_stretch stretches[TRIAL_MAX_STRETCHES + 1];
    uint32_t open, held; /* the one being written, and how many have been filled */
    uint64_t stretches_seen, random;
    double highest_dropped; /* priority */
    trial_pause pause;      /* for the next request */
    uint64_t stalls;        /* the caller counts here: cycles lost to memory and bank conflicts */
    uint64_t stalls_seen;

    /* From trial_finish. */
    const trial_stretch *chosen[TRIAL_MAX_STRETCHES + 1];
    size_t chosen_count;
    uint64_t quads; /* in those */
    bool whole;
} trial;

/* Returns the place for the next request. */
texsim_request *trial_next(trial *self);
void trial_finish(trial *self);

/* Exact if the run was kept whole. Otherwise in proportion to the whole run's, more or less. */
typedef struct trial_cost {
    double cycles, stalls;
} trial_cost;

bool trial_run(const trial *self, const bench_config *config, trial_cost *cost, error *err);

#endif
