/* Nearly all of ASTC's arithmetic fits in 16 bits, which every processor multiplies quickly. So an
 * element of a vector, which is a texel, holds two numbers: its two weights, or two channels. */
#ifndef MODEL_FORMAT_ASTC_HALVES_H
#define MODEL_FORMAT_ASTC_HALVES_H

#include "model/datapath/vector.h"

/* C's operators act on each half by itself. */
typedef uint16_t tex_halves __attribute__((vector_size(sizeof(vec))));

/* Every element gets the two numbers. */
TEX_INLINE vec tex_repeat_pair(const uint16_t pair[2]) {
    int32_t both;
    memcpy(&both, pair, sizeof both);
    return vec_all(both);
}

TEX_INLINE vec tex_low_half(vec x) {
    return x & UINT16_MAX;
}

TEX_INLINE vec tex_high_half(vec x) {
    return vec_shift_right_unsigned(x, 16);
}

TEX_INLINE vec tex_join_halves(vec low, vec high) {
    return low | vec_shift_left_unsigned(high, 16);
}

TEX_INLINE vec tex_in_both_halves(vec x) {
    return tex_join_halves(x, x);
}

/* Returns a * b, where all three are below 2^16. */
TEX_INLINE vec tex_small_product(vec a, int32_t b) {
    return (vec)((tex_halves)a * (tex_halves)vec_all(b));
}

#endif
