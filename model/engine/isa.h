/* Each *_isa.c is compiled once for each instruction set, with TEX_ISA naming it. */
#ifndef MODEL_ENGINE_ISA_H
#define MODEL_ENGINE_ISA_H

#include "texsim/functional.h"
#include "texsim/unit.h"

#ifndef TEX_ISA
#define TEX_ISA baseline
#endif

#define TEX_JOIN(name, isa) name##_##isa
#define TEX_FOR_ISA(name, isa) TEX_JOIN(name, isa)
#define TEX_VARIANT(name) TEX_FOR_ISA(name, TEX_ISA)

struct tex_astc_block;
struct tex_state;

/* Samples quads for as long as the state suits them, and returns how many. */
typedef size_t tex_sample_function(const struct tex_state *state, const uint32_t *lines,
                                   const texsim_quad *quads, size_t stride, size_t count,
                                   texsim_response *responses);
typedef void tex_tick_function(texsim_unit *unit, const texsim_inputs *inputs);
typedef tex_tick_function *tex_tick_chooser(const texsim_unit *unit);
typedef size_t tex_record_function(const texsim_texture_descriptor *texture,
                                   const texsim_sampler_descriptor *sampler,
                                   const texsim_quad *quads, size_t stride, size_t count,
                                   texsim_record_space *space, const texsim_probe **first);
typedef void tex_astc_decoder(const struct tex_astc_block *block, uint32_t *words);

extern const size_t tex_vector_bytes_baseline, tex_vector_bytes_avx2, tex_vector_bytes_avx512;
tex_sample_function tex_sample_baseline, tex_sample_avx2, tex_sample_avx512;
tex_tick_chooser tex_tick_for_baseline, tex_tick_for_avx2, tex_tick_for_avx512;
tex_tick_chooser tex_timing_tick_for_baseline, tex_timing_tick_for_avx2, tex_timing_tick_for_avx512;
tex_record_function tex_record_baseline, tex_record_avx2, tex_record_avx512;
tex_astc_decoder tex_astc_decode_baseline, tex_astc_decode_avx2, tex_astc_decode_avx512;

typedef struct tex_isa {
    const char *name;
    tex_sample_function *sample;
    tex_record_function *record;
    tex_tick_chooser *tick_for, *timing_tick_for;
    const size_t *vector_bytes;
    tex_astc_decoder *decode_astc;
} tex_isa;

const tex_isa *tex_chosen_isa(void);

/* Whether the processor runs x86-64-v3, whatever TEXSIM_ISA says. */
bool tex_host_has_avx2(void);

#endif
