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

TEX_INLINE vec tex_signed_mantissa(vec floats) {
    return vec_negate_if(floats >> 31, tex_mantissa(floats));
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
    vec units = tex_scale(mantissa, shift);
    return (tex_position_v){periodic ? units >> TEX_SPLIT & ((2 << TEX_SPLIT) - 1)
                                     : tex_scale(mantissa, shift - TEX_SPLIT),
                            units & TEX_LOW_MASK};
}

/* Q7.8, rounded half up and held to +-64. */
TEX_INLINE vec tex_to_lod(vec floats) {
    floats = tex_sanitize(floats);
    vec held = vec_min(floats & FLOAT_MAGNITUDE, vec_all(FLOAT_ONE + 6 * FLOAT_HIDDEN_BIT));
    vec halves = tex_scale(vec_negate_if(floats >> 31, tex_mantissa(held)),
                           tex_exponent(held) - FLOAT_MANTISSA_BIAS + TEXSIM_LOD_FRACTION_BITS + 1);
    return (halves + 1) >> 1;
}

/* A border colour or a reference depth as a channel. For 16-bit UNORM it is rounded as the texels
 * are, so that equal values compare equal. */
TEX_INLINE vec tex_to_channel(const tex_state *state, int channel, vec floats) {
    floats = tex_sanitize(floats);
    if (state->stored_number == TEXSIM_FLOAT)
        return floats;
    const tex_field *field = tex_field_of(state, channel);
    vec negative = floats >> 31;
    vec held = vec_min(floats & FLOAT_MAGNITUDE, vec_all(FLOAT_ONE));
    /* x * (2^bits - 1) is x * 2^bits - x, here with 6 guard bits. Ties go down, since the
     * subtracted term is itself rounded down. */
    vec fixed = tex_scale(tex_mantissa(held), tex_exponent(held) - FLOAT_MANTISSA_BIAS + 30);
    vec code = fixed + ~(fixed >> field->code_bits);
    if (state->stored_number == TEXSIM_SNORM)
        return vec_negate_if(negative, (code + 64) >> 7);
    int32_t zeros = field->bits == 16 ? 8 : 0;
    return (code + (32 << zeros)) >> (6 + zeros) << zeros & ~negative;
}

#endif
