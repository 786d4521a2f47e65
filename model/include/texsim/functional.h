/* The functional engine: the unit's arithmetic with no timing. */
#ifndef TEXSIM_FUNCTIONAL_H
#define TEXSIM_FUNCTIONAL_H

#include "texsim/request.h"

TEXSIM_BEGIN_DECLS

/* Samples `count` quads, which lie `stride` bytes apart. `lines` holds the whole texture as the
 * cache would: sixteen words for each block, and for each part of its texels.
 * For speed nothing is checked here: the descriptors must be valid, as those from
 * texsim_texture_resident and texsim_sampler_describe are, and each quad must pass
 * texsim_request_check. texsim_gl_sample sees to all of that. */
void texsim_sample(const texsim_texture_descriptor *texture, const uint32_t *lines,
                   const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                   size_t stride, size_t count, texsim_response *responses);

/* The same, for a caller that comes back to one texture and sampler with a few quads at a time, as
 * a shader does. It keeps what texsim_sample works out anew in each call. A shader is not told the
 * LOD, so a response's `lod` means nothing here. One thread at a time may use it. */
typedef struct texsim_sampling texsim_sampling;

/* NULL without memory. Bind it before it is run. */
texsim_sampling *texsim_sampling_create(void);
void texsim_sampling_destroy(texsim_sampling *sampling);

/* The descriptors are copied, and `lines` is not. */
void texsim_sampling_bind(texsim_sampling *sampling, const texsim_texture_descriptor *texture,
                          const uint32_t *lines, const texsim_sampler_descriptor *sampler);
void texsim_sampling_run(texsim_sampling *sampling, const texsim_quad *quads, size_t stride,
                         size_t count, texsim_response *responses);

/* The instruction set that the engines run on: "avx512", "avx2" or "baseline". It is the best that
 * the processor has, or a lower one named by the environment variable TEXSIM_ISA. */
const char *texsim_isa(void);

TEXSIM_END_DECLS

#endif
