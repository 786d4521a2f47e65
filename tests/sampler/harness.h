/* Pushes textures, samplers and quads into the bench and keeps the results. A failure of the bench
 * fails the Check test. */
#ifndef TESTS_SAMPLER_HARNESS_H
#define TESTS_SAMPLER_HARNESS_H

#include "tb/bench/bench.h"
#include "tests/support/suite.h"

/* Sets of engines. */
enum {
    ON_FUNCTIONAL = 1 << ENGINE_FUNCTIONAL,
    ON_CYCLE = 1 << ENGINE_CYCLE,
    ON_RTL = 1 << ENGINE_RTL,
    ON_COSIM = 1 << ENGINE_COSIM,
    ON_ALL_THREE = ON_FUNCTIONAL | ON_CYCLE | ON_RTL,
};

typedef struct harness {
    bench *bench;
    trace_sink *sink;
    texsim_response *responses;
    size_t pushed, answered, capacity;
} harness;

/* Runs the test once on each engine, with the bench_engine in `_i`. Its Check case has the
 * engine's name, so CK_RUN_CASE=cycle picks one. */
void harness_add_test(Suite *suite, const TTest *test, unsigned engines);

/* The default configuration. ENGINE_COSIM runs under stress. */
harness *harness_open(bench_engine engine);
harness *harness_open_with(bench_engine engine, const bench_config *config);
void harness_close(harness *self);

/* Each defines, or defines again, the texture or sampler `id`. */
void harness_texture(harness *self, uint32_t id, texsim_texture *texture);
void harness_sampler(harness *self, uint32_t id, const texsim_sampler *sampler);

/* Quads on texture `id` with sampler `id`. They may still be in flight on return. */
void harness_push(harness *self, uint32_t id, const texsim_quad *quads, size_t count);
bool harness_try_push(harness *self, uint32_t id, const texsim_quad *quads, size_t count,
                      error *err);

/* The responses to the quads pushed since the last call. They last until the next push. */
const texsim_response *harness_finish(harness *self);

/* All of the above, with id 0. */
const texsim_response *harness_sample(harness *self, texsim_texture *texture,
                                      const texsim_sampler *sampler, const texsim_quad *quads,
                                      size_t count);

uint64_t harness_counter(const harness *self, texsim_counter counter);

/* Whether colours, LOD, probes and mask are the same, bit for bit. */
bool harness_same_response(const texsim_response *a, const texsim_response *b);

#endif
