/* Under the HDR profile, the 16 bits of an interpolated channel become a binary16. */
#ifndef MODEL_FORMAT_ASTC_BINARY16_H
#define MODEL_FORMAT_ASTC_BINARY16_H

#include "model/datapath/vector.h"
#include "model/format/astc/astc.h"

enum { TEX_ASTC_MANTISSA_BITS = 10, TEX_ASTC_ONE = 0x3c00, TEX_ASTC_HIGHEST = 0x7bff };

/* value / 65536, rounded towards zero; but 65535 is 1. The value as a binary32 has the same
 * mantissa, with more bits, and an exponent that is larger by 16 and by the formats' biases. */
TEX_INLINE vec tex_astc_unorm_to_binary16(vec value) {
    enum { FURTHER_BITS = 23 - TEX_ASTC_MANTISSA_BITS, EXCESS = 16 + 127 - 15, LEAST_NORMAL = 4 };
    vec normal = (vec_float_bits(value) >> FURTHER_BITS) - (EXCESS << TEX_ASTC_MANTISSA_BITS);
    return vec_select(value == UINT16_MAX, vec_all(TEX_ASTC_ONE),
                      vec_select(value < LEAST_NORMAL, value << 8, normal));
}

/* Three straight lines stand in for 2^x - 1 in the mantissa. */
TEX_INLINE vec tex_astc_logarithm_to_binary16(vec value) {
    vec exponent = value >> 11, m = value & 0x7ff;
    vec curved = vec_select(m < 512, 3 * m, vec_select(m < 1536, 4 * m - 512, 5 * m - 2048));
    return vec_min(exponent << TEX_ASTC_MANTISSA_BITS | curved >> 3, vec_all(TEX_ASTC_HIGHEST));
}

TEX_INLINE vec tex_astc_to_binary16(vec value, vec scale) {
    return vec_select(
        scale == TEX_ASTC_UNORM, tex_astc_unorm_to_binary16(value),
        vec_select(scale == TEX_ASTC_LOGARITHM, tex_astc_logarithm_to_binary16(value), value));
}

#endif
