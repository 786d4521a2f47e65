/* The functional engine on all cores. Runs of quads are sampled some time after they are added. */
#ifndef TB_BENCH_CREW_H
#define TB_BENCH_CREW_H

#include "tb/bench/bench.h"

/* What it points at must stay until crew_finish. */
typedef struct sample_run {
    texsim_texture_descriptor texture;
    texsim_sampler_descriptor sampler;
    const uint32_t *lines;
    const trace_quad *quads;
    size_t count;
    texsim_response *responses;
} sample_run;

/* Samples the run here and now, and returns its probes. */
uint64_t sample_run_now(const sample_run *run);

double seconds_now(void);

typedef struct crew crew;

/* The crew adds its probes to `stats`, and its time as if one thread had done all the work; what
 * the caller spends waiting in crew_add is taken off. */
crew *crew_open(bench_stats *stats, error *err);
void crew_close(crew *self);
void crew_add(crew *self, const sample_run *run);
void crew_finish(crew *self);

#endif
