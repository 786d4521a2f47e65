/* From directions to cube faces: the cube half of the coords stage. */
#ifndef MODEL_DATAPATH_CUBE_H
#define MODEL_DATAPATH_CUBE_H

#include "model/datapath/number.h"

/* Ties go to Z, then Y. Arguments are sanitized floats. */
TEX_INLINE uint8_t tex_face_of(int32_t x, int32_t y, int32_t z) {
    int32_t ax = x & FLOAT_MAGNITUDE, ay = y & FLOAT_MAGNITUDE, az = z & FLOAT_MAGNITUDE;
    if (az >= ax && az >= ay)
        return 4 + (z < 0);
    return ay >= ax ? 2 + (y < 0) : x < 0;
}

/* [x, y, z] to [sc, tc, ma], with ma positive towards the slot's face. */
TEX_INLINE vec tex_turn_to_face(vec floats, vec face) {
    /* Bit f of each: for face f, the two bits of the source axis, and whether it is negated. */
    vec source_low = vec_by_group(0x00, 0x33, 0x0c, 0) >> face & 1;
    vec source_high = vec_by_group(0x03, 0x0c, 0x30, 0) >> face & 1;
    vec negated = vec_by_group(0x21, 0x3b, 0x2a, 0) >> face & 1;
    return vec_pick_groups(floats, source_low | source_high << 1) ^ (-negated & INT32_MIN);
}

/* 2^50 / the mantissa, in (2^26, 2^27]: a table of 512 entries and a second-order correction. */
TEX_INLINE int32_t tex_reciprocal(int32_t bits) {
    int32_t mantissa = (bits & (FLOAT_HIDDEN_BIT - 1)) | FLOAT_HIDDEN_BIT;
    int32_t guess = (1 << 21) / (mantissa >> 13 | 1);
    int64_t shortfall = ((INT64_C(1) << 34) - (int64_t)mantissa * guess) >> 8; /* Q0.26 */
    int64_t correction = shortfall + (shortfall * shortfall >> 26);
    return (guess << 16) + (int32_t)(guess * correction >> 10);
}

/* sc / |ma| and tc / |ma| of each lane, in Q1.27. */
TEX_INLINE vec tex_face_quotients(vec turned) {
    vec mantissa = tex_mantissa(turned), exponent = tex_exponent(turned);
    vec quotient = {0};
    for (int lane = 0; lane < 4; lane++) {
        int64_t reciprocal = tex_reciprocal(turned[8 + lane]);
        quotient[lane] = (int32_t)(mantissa[lane] * reciprocal >> 23);
        quotient[4 + lane] = (int32_t)(mantissa[4 + lane] * reciprocal >> 23);
    }
    vec shift = vec_max(vec_groups(exponent, 2, 2, 2, 2) - exponent, vec_all(0));
    quotient = vec_min(vec_shift_right(quotient, shift), vec_all(1 << 27));
    return vec_negate_if(turned >> 31, quotient);
}

/* numerator * 2^exponent / 2|ma|, as a float with a 16-bit mantissa. */
TEX_INLINE int32_t tex_face_derivative(int32_t numerator, int32_t exponent, int32_t ma) {
    if (numerator == 0)
        return 0;
    uint32_t magnitude = numerator < 0 ? -numerator : numerator; /* below 2^25 */
    int32_t length = bit_length(magnitude);
    uint64_t product = (uint64_t)(magnitude << (32 - length) >> 16) * (tex_reciprocal(ma) >> 11);
    int32_t carry = (int32_t)(product >> 31);
    exponent += length + carry - (ma >> 23 & 255) + 101;
    if (exponent <= 0)
        return 0;
    return (numerator & INT32_MIN) | min_i32(exponent, 255) << 23 |
           (int32_t)(product >> (15 + carry) & 0x7fff) << 8;
}

/* The change of (s, t) on lane 0's face, from the change of [sc, tc, ma] in slots 0 and 1:
 * (dsc - q dma) / 2|ma|. With lane 0's ma that is the derivative; with the ma of the lane that
 * the step ends at, it is the exact difference, even where that lane is on another face. */
TEX_INLINE vec tex_face_derivatives(vec change, vec quotients, const int32_t ma[2]) {
    vec exponent = tex_exponent(change);
    vec top = vec_max(vec_groups(exponent, 0, 0, 0, 0),
                      vec_max(vec_groups(exponent, 1, 1, 1, 1), vec_groups(exponent, 2, 2, 2, 2)));
    vec aligned = vec_negate_if(
        change >> 31, vec_shift_right(tex_mantissa(change), vec_max(top - exponent, vec_all(0))));
    vec derivatives = {0};
    for (int axis = 0; axis < 2; axis++)
        for (int step = 0; step < 2; step++) {
            int64_t drift = (int64_t)(quotients[4 * axis] >> 4) * aligned[8 + step] >> 23;
            derivatives[4 * axis + step] =
                tex_face_derivative(aligned[4 * axis + step] - (int32_t)drift, top[step], ma[step]);
        }
    return vec_slots(derivatives, 0, 1, 0, 1);
}

#endif
