/* A load set up as draws for Mesa, which reads coordinates from a float texture and writes RGBA8.
 * Each function needs a current mesa_context. */
#ifndef TESTS_BENCHMARK_LLVMPIPE_H
#define TESTS_BENCHMARK_LLVMPIPE_H

#include "tests/benchmark/load.h"

typedef struct llvmpipe llvmpipe;

/* Uploads everything, with the samplers as they are now. Only one may be open at a time. */
llvmpipe *llvmpipe_open(const load *source, error *err);
void llvmpipe_close(llvmpipe *self);

/* Samples every quad once. The first run also compiles. */
bool llvmpipe_run(const llvmpipe *self, error *err);

/* The colours of the load's last `count` quads as [quad][lane][channel], after a run. They must
 * all be of its last draw, which has up to 65536 quads of the last texture. */
void llvmpipe_read_last(const llvmpipe *self, size_t count, uint8_t (*rgba)[4][4]);

/* Runs into a float buffer that it then keeps, and fills `rgba` of a response for each
 * quad. The load must be a single draw. */
bool llvmpipe_sample(llvmpipe *self, texsim_response *responses, error *err);

#endif
