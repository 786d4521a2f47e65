/* From directions to cube faces: the cube half of the coords stage. */
#ifndef MODEL_DATAPATH_CUBE_H
#define MODEL_DATAPATH_CUBE_H

#include "model/datapath/number.h"

/* Floats along a face, and towards it. */
typedef struct tex_turned_v {
    vec sc, tc, ma;
} tex_turned_v;

/* Ties go to Z, then Y. */
TEX_INLINE vec tex_face_of(const vec direction[3]) {
    vec x = direction[0] & FLOAT_MAGNITUDE, y = direction[1] & FLOAT_MAGNITUDE,
        z = direction[2] & FLOAT_MAGNITUDE;
    return vec_select((z >= x) & (z >= y), 4 - (direction[2] < 0),
                      vec_select(y >= x, 2 - (direction[1] < 0), -(direction[0] < 0)));
}

TEX_INLINE tex_turned_v tex_turn_to_face(const vec floats[3], vec face) {
    vec on_x = face < 2, on_y = face >> 1 == 1;
    /* Bit f says whether face f negates it. */
    vec sc_sign = vec_test_bits(vec_all(0x21), face), tc_sign = vec_test_bits(vec_all(0x3b), face);
    return (tex_turned_v){vec_select(on_x, floats[2], floats[0]) ^ (sc_sign & INT32_MIN),
                          vec_select(on_y, floats[2], floats[1]) ^ (tc_sign & INT32_MIN),
                          vec_select(on_x, floats[0], vec_select(on_y, floats[1], floats[2])) ^
                              (-(face & 1) & INT32_MIN)};
}

/* 2^50 / the mantissa, in (2^26, 2^27): a table of 512 entries and a second-order correction. */
TEX_INLINE vec tex_reciprocal(vec floats) {
    vec mantissa = (floats & (FLOAT_HIDDEN_BIT - 1)) | FLOAT_HIDDEN_BIT;
    vec guess = vec_divide(1 << 21, mantissa >> 13 | 1);
    /* The product is so near 2^34 that its low bits say how near. */
    vec shortfall = (vec)(-((uvec)mantissa * (uvec)guess)) >> 8; /* Q0.26 */
    vec correction = shortfall + vec_multiply_shift(shortfall, shortfall, 26);
    return (guess << 16) + (guess * correction >> 10);
}

/* along / |ma|, in Q1.27. The mantissas' quotient is rounded to Q1.23, which keeps it within 1. */
TEX_INLINE vec tex_face_quotient(vec along, vec ma, vec reciprocal) {
    vec quotient = (vec_multiply_shift(tex_mantissa(along), reciprocal, 23) + 8) & -16;
    return vec_shift_right(vec_negate_if(along >> 31, quotient),
                           tex_exponent(ma) - tex_exponent(along));
}

TEX_INLINE vec tex_align_float(vec floats, vec exponent) {
    return vec_negate_if(floats >> 31,
                         vec_shift_right(tex_mantissa(floats), exponent - tex_exponent(floats)));
}

/* The change of (s, t) on lane 0's face, as floats with 16-bit mantissas: (dsc - q dma) / 2|ma|.
 * With lane 0's ma that is the derivative; with the ma of the lane that the step ends at, it is
 * the exact difference, even where that lane is on another face. */
TEX_INLINE vec tex_face_derivatives(tex_turned_v change, vec quotient, vec ma) {
    vec top =
        vec_max(tex_exponent(change.ma), vec_max(tex_exponent(change.sc), tex_exponent(change.tc)));
    vec numerator = tex_align_float(vec_slots2(change.sc, change.tc, 0, 1, 4, 5), top) -
                    vec_multiply_shift(quotient >> 4, tex_align_float(change.ma, top), 23);
    vec magnitude = tex_leading_bits(vec_negate_if(numerator >> 31, numerator));
    vec product =
        (vec)((uvec)(tex_mantissa(magnitude) >> 8) * (uvec)(tex_reciprocal(ma) >> 11) >> 15);
    vec carry = product >> 16;
    vec exponent = top + tex_exponent(magnitude) + carry - tex_exponent(ma) - 25;
    vec result = (numerator & INT32_MIN) | vec_clamp(exponent, vec_all(0), vec_all(255)) << 23 |
                 (vec_shift_right(product, carry) & 0x7fff) << 8;
    return result & (numerator != 0) & (exponent > 0);
}

#endif
