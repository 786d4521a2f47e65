/* The number formats of the datapath, and the ways into them from binary32. */
#ifndef MODEL_DATAPATH_NUMBER_H
#define MODEL_DATAPATH_NUMBER_H

#include "model/datapath/state.h"
#include "model/datapath/vector.h"

enum {
    FLOAT_MAGNITUDE = 0x7fffffff,
    FLOAT_INFINITY = 0x7f800000,
    FLOAT_NAN = 0x7fc00000,
    FLOAT_ONE = 0x3f800000,
    FLOAT_HIDDEN_BIT = 1 << 23,
    /* A float is its 24-bit mantissa times 2^(exponent - this). */
    FLOAT_MANTISSA_BIAS = 150,
};

typedef struct tex_position_v {
    vec high, low;
} tex_position_v;

TEX_INLINE vec tex_exponent(vec floats) {
    return floats >> 23 & 255;
}

/* The 24-bit magnitude; 0 for zeros and denormals. */
TEX_INLINE vec tex_mantissa(vec floats) {
    return ((floats & (FLOAT_HIDDEN_BIT - 1)) | FLOAT_HIDDEN_BIT) &
           ((floats & FLOAT_INFINITY) != 0);
}

/* The float of an integer that is not negative, cut off and never rounded up. */
TEX_INLINE vec tex_leading_bits(vec x) {
    return vec_float_bits(x & ~(x >> 24));
}

/* NaN and denormals become +0, and infinity the largest float. */
TEX_INLINE vec tex_sanitize(vec floats) {
    vec magnitude = floats & FLOAT_MAGNITUDE;
    vec kept = (uvec)(magnitude - FLOAT_HIDDEN_BIT) <= FLOAT_INFINITY - FLOAT_HIDDEN_BIT;
    return (floats + (magnitude == FLOAT_INFINITY)) & kept;
}

/* The low 32 bits of floor(x * 2^shift). */
TEX_INLINE vec tex_scale(vec x, vec shift) {
    return vec_select(shift < 0, vec_shift_right(x, -shift), vec_shift_left(x, shift));
}

/* floor(mantissa * 2^shift) position units. On a periodic axis whole periods are dropped; on
 * another the shift is held to `max_shift`, which leaves a large value large. */
TEX_INLINE tex_position_v tex_to_position(vec mantissa, vec shift, bool periodic,
                                          int32_t max_shift) {
    if (!periodic)
        shift = vec_min(shift, vec_all(max_shift));
    vec high = tex_scale(mantissa, shift - TEX_SPLIT);
    return (tex_position_v){periodic ? high & ((2 << TEX_SPLIT) - 1) : high,
                            tex_scale(mantissa, shift) & TEX_LOW_MASK};
}

/* Q7.8, rounded half up and held to +-64. */
TEX_INLINE vec tex_to_lod(vec floats) {
    floats = tex_sanitize(floats);
    vec held = vec_min(floats & FLOAT_MAGNITUDE, vec_all(FLOAT_ONE + 6 * FLOAT_HIDDEN_BIT));
    vec halves = tex_scale(vec_negate_if(floats >> 31, tex_mantissa(held)),
                           tex_exponent(held) - FLOAT_MANTISSA_BIAS + TEXSIM_LOD_FRACTION_BITS + 1);
    return (halves + 1) >> 1;
}

TEX_INLINE vec tex_unorm_to_snorm(vec magnitude, vec negative) {
    return vec_negate_if(negative, (magnitude + 2) >> 2);
}

/* A border colour or a reference depth as a channel. In a 16-bit format it is rounded as the
 * texels are, so that equal values compare equal. */
TEX_INLINE vec tex_to_channel(const tex_state *state, vec floats) {
    floats = tex_sanitize(floats);
    if (state->stored_number == TEXSIM_FLOAT)
        return floats;
    vec negative = floats >> 31;
    vec held = vec_min(floats & FLOAT_MAGNITUDE, vec_all(FLOAT_ONE));
    /* round(x * (2^bits - 1)) is x * 2^bits - x, here with 6 guard bits. Ties go down, since the
     * subtracted term is itself rounded down. */
    vec fixed = tex_scale(tex_mantissa(held), tex_exponent(held) - FLOAT_MANTISSA_BIAS + 30);
    vec code = ((state->is_16_bit ? fixed >> 8 : fixed) - (fixed >> 24) + 31) >> 6;
    if (state->is_16_bit)
        code = code << 8 | code >> 8;
    return state->stored_number == TEXSIM_SNORM ? tex_unorm_to_snorm(code, negative)
                                                : code & ~negative;
}

#endif
