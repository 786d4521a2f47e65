/* Texture instructions run by Mesa. Each function needs a current mesa_context. */
#ifndef TESTS_MESA_SAMPLE_H
#define TESTS_MESA_SAMPLE_H

#include "tb/util/error.h"
#include "texsim/texture.h"

/* Call before the process's first context. llvmpipe then filters 8-bit formats in binary32, not
 * in 8-bit integers, and compiles several times faster. */
void mesa_prefer_accuracy(void);

/* Uploads every level of the texture in its own format, so that Mesa does the decoding, with its
 * base level, max level and swizzle. Fills `rgba` of one response for each quad, helper lanes too.
 * Each change of operation or offset along `quads` compiles a shader, which takes about 20 ms. */
bool mesa_sample(const texsim_texture *texture, const texsim_sampler *sampler,
                 const texsim_quad *quads, size_t count, texsim_response *responses, error *err);

#endif
