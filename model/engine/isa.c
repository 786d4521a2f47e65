#include "model/engine/isa.h"

#include "model/format/astc/astc.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The timing has no vectors, and with AVX-512 gcc would spill its scalars to mask registers. */
static const tex_isa isas[] = {
    {"baseline", tex_sample_baseline, tex_record_baseline, tex_tick_for_baseline,
     tex_timing_tick_for_baseline, &tex_vector_bytes_baseline, tex_astc_decode_baseline},
#ifdef __x86_64__
    {"avx2", tex_sample_avx2, tex_record_avx2, tex_tick_for_avx2, tex_timing_tick_for_avx2,
     &tex_vector_bytes_avx2, tex_astc_decode_avx2},
    {"avx512", tex_sample_avx512, tex_record_avx512, tex_tick_for_avx512, tex_timing_tick_for_avx2,
     &tex_vector_bytes_avx512, tex_astc_decode_avx512},
#endif
};

static size_t best_supported(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("fma"))
        return 0;
    bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return avx512 ? 2 : 1;
#else
    return 0;
#endif
}

bool tex_host_has_avx2(void) {
    return best_supported() > 0;
}

static const tex_isa *choose(void) {
    size_t best = best_supported();
    const char *wanted = getenv("TEXSIM_ISA");
    for (size_t i = 0; wanted && i < best; i++)
        if (strcmp(wanted, isas[i].name) == 0)
            return &isas[i];
    return &isas[best];
}

const tex_isa *tex_chosen_isa(void) {
    static _Atomic(const tex_isa *) chosen; /* threads that race store the same value */
    if (!chosen)
        chosen = choose();
    return chosen;
}

const char *texsim_isa(void) {
    return tex_chosen_isa()->name;
}

size_t texsim_record_probes(const texsim_texture_descriptor *texture,
                            const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                            size_t stride, size_t count, texsim_record_space *space,
                            const texsim_probe **first) {
    return tex_chosen_isa()->record(texture, sampler, quads, stride, count, space, first);
}

void tex_astc_decode(const tex_astc_block *block, uint32_t *words) {
    tex_chosen_isa()->decode_astc(block, words);
}
