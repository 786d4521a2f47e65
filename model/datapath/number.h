/* The number formats of the datapath, and the ways into them from binary32. */
#ifndef MODEL_DATAPATH_NUMBER_H
#define MODEL_DATAPATH_NUMBER_H

#include "model/datapath/vector.h"
#include "texsim/request.h"

#include <string.h>

enum {
    FLOAT_MAGNITUDE = 0x7fffffff,
    FLOAT_INFINITY = 0x7f800000,
    FLOAT_NAN = 0x7fc00000,
    FLOAT_ONE = 0x3f800000,
    FLOAT_HIDDEN_BIT = 1 << 23,
    /* A float is its 24-bit mantissa times 2^(exponent - this). */
    FLOAT_MANTISSA_BIAS = 150,

    /* A channel is a 24-bit fraction (UNORM), Q1.22 (SNORM), or binary32 (FLOAT). */
    TEX_UNORM_ONE = (1 << 24) - 1,

    /* A position is Q11.28 in texture widths, held as its high and low 14 fraction bits. */
    TEX_POSITION_FRACTION = 28,
    TEX_SPLIT = 14,
    TEX_LOW_MASK = (1 << TEX_SPLIT) - 1,
};

typedef struct tex_position {
    vec high, low; /* [axis][lane] */
} tex_position;

TEX_INLINE int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

TEX_INLINE int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

TEX_INLINE int32_t clamp_i32(int32_t x, int32_t low, int32_t high) {
    return min_i32(max_i32(x, low), high);
}

/* For x > 0. */
TEX_INLINE int32_t bit_length(uint64_t x) {
    return 64 - __builtin_clzll(x);
}

TEX_INLINE int32_t ceil_log2(uint32_t x) {
    return bit_length(2 * x - 1) - 1;
}

TEX_INLINE int32_t float_bits(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

TEX_INLINE vec tex_exponent(vec floats) {
    return floats >> 23 & 255;
}

/* The 24-bit magnitude; 0 for zeros and denormals. */
TEX_INLINE vec tex_mantissa(vec floats) {
    return ((floats & (FLOAT_HIDDEN_BIT - 1)) | FLOAT_HIDDEN_BIT) &
           vec_nonzero(tex_exponent(floats));
}

/* NaN and denormals become +0, and infinity the largest float. */
TEX_INLINE vec tex_sanitize(vec floats) {
    vec magnitude = floats & FLOAT_MAGNITUDE;
    vec zero = vec_less(vec_all(FLOAT_INFINITY), magnitude) |
               vec_less(magnitude, vec_all(FLOAT_HIDDEN_BIT));
    return (vec_min(magnitude, vec_all(FLOAT_INFINITY - 1)) | (floats ^ magnitude)) & ~zero;
}

/* The low 32 bits of floor(x * 2^shift), for |x| < 2^24. Past a shift of 31 only bit 31 is off. */
TEX_INLINE vec tex_scale(vec x, vec shift) {
    vec left = vec_clamp(shift, vec_all(0), vec_all(31));
    return vec_shift_right(vec_shift_left(x, left), vec_max(-shift, vec_all(0)));
}

/* floor(mantissa * 2^shift) position units. On a periodic axis whole periods are dropped; on
 * another the shift is held to `max_shift`, which leaves a large value large. */
TEX_INLINE tex_position tex_to_position(vec mantissa, vec shift, vec periodic, int32_t max_shift) {
    shift = vec_select(periodic, shift, vec_min(shift, vec_all(max_shift)));
    vec two_widths = ~periodic | ((2 << TEX_SPLIT) - 1);
    return (tex_position){tex_scale(mantissa, shift - TEX_SPLIT) & two_widths,
                          tex_scale(mantissa, shift) & TEX_LOW_MASK};
}

/* Q7.8, rounded half up and held to +-64. */
TEX_INLINE int32_t tex_to_lod(float value) {
    if (float_bits(value) == 0)
        return 0;
    vec floats = tex_sanitize(vec_all(float_bits(value)));
    vec held = vec_min(floats & FLOAT_MAGNITUDE, vec_all(float_bits(64)));
    vec halves = tex_scale(vec_negate_if(floats >> 31, tex_mantissa(held)),
                           tex_exponent(held) - FLOAT_MANTISSA_BIAS + TEXSIM_LOD_FRACTION_BITS + 1);
    return (halves[0] + 1) >> 1;
}

TEX_INLINE vec tex_unorm_to_snorm(vec magnitude, vec negative) {
    return vec_negate_if(negative, (magnitude + 2) >> 2);
}

/* A border colour or a reference depth as a channel. `is_16_bit` rounds it as such a texture's
 * texels are, so that equal values compare equal. */
TEX_INLINE vec tex_to_channel(vec floats, texsim_number number, bool is_16_bit) {
    floats = tex_sanitize(floats);
    if (number == TEXSIM_FLOAT)
        return floats;
    vec negative = floats >> 31;
    vec held = vec_min(floats & FLOAT_MAGNITUDE, vec_all(FLOAT_ONE));
    /* round(x * (2^bits - 1)) is x * 2^bits - x, here with 6 guard bits. Ties go down, since
     * the subtracted term is itself rounded down. */
    vec shift = tex_exponent(held) - FLOAT_MANTISSA_BIAS + 6;
    vec mantissa = tex_mantissa(held);
    vec code =
        (tex_scale(mantissa, shift + (is_16_bit ? 16 : 24)) - tex_scale(mantissa, shift) + 31) >> 6;
    if (is_16_bit)
        code = code << 8 | code >> 8;
    return number == TEXSIM_SNORM ? tex_unorm_to_snorm(code, negative) : code & ~negative;
}

#endif
