/* Random delays on every port, in phases that starve one part of the unit and flood another. */
#ifndef TB_BENCH_STRESS_H
#define TB_BENCH_STRESS_H

#include "tb/bench/memory.h"

typedef struct stress {
    uint64_t random;
    memory_config usual; /* what the phases vary the memory around */
    uint32_t phase_left;
    /* The chance, in 256ths, of holding back for a cycle. */
    uint8_t request_gaps, response_stalls, ar_stalls, r_gaps;
    bool invalidates;
    /* A valid that was shown must stay until its handshake. */
    bool request_shown, beat_shown, invalidate_shown;
} stress;

stress stress_start(uint64_t seed, const memory_config *usual);

/* Holds back some of a cycle's inputs, adds an invalidate now and then, and varies the latency. */
void stress_disturb(stress *self, texsim_inputs *inputs, const texsim_outputs *outputs,
                    memory_config *timing);

#endif
