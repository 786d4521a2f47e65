/* The filter stage: from a probe's texels to its weighted share of each lane's colour. */
#ifndef MODEL_DATAPATH_FILTER_H
#define MODEL_DATAPATH_FILTER_H

#include "model/datapath/expand.h"

/* A sum keeps this many bits below a channel's last. Each of a lane's terms, 64 at most, is cut
 * short by less than one of them, so that rounding gives a constant texture back exactly. */
enum { TEX_GUARD_BITS = 7 };

/* Bits of `special`. Both together mean NaN. */
enum { TEX_PLUS_INFINITY = 1, TEX_MINUS_INFINITY = 2 };

/* [channel][lane]. Only floats have an exponent and special values. */
typedef struct tex_sum {
    vec value, exponent, special;
} tex_sum;

/* a + (b - a) weight / 256, rounded half up. With weight - 128 the product fits a lane, for
 * |b - a| < 2^24. */
TEX_INLINE vec tex_lerp(vec a, vec b, vec weight) {
    vec difference = b - a;
    return a + (((difference * (weight - 128) >> 7) + difference + 1) >> 1);
}

/* A gather is a filter too: channel c gives all its weight to one tap. */
TEX_INLINE vec tex_gathered_tap(void) {
    return (vec){2, 2, 2, 2, 3, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0};
}

/* Mask of the channels that `tap` counts in. A cube's corner is made of all the others. */
TEX_INLINE vec tex_tap_counts(const tex_state *state, const tex_footprint *footprint, int tap) {
    if (state->op != TEXSIM_OP_GATHER)
        return vec_all(-1);
    return tex_is(tex_gathered_tap(), tap) |
           vec_test_bits(footprint->corner_taps, 4 * tex_gathered_tap() + vec_slot_number());
}

/* Shifts floats to the largest exponent that their lane has in this probe. Mixed signs cost one
 * more bit, which keeps every difference within 24. */
TEX_INLINE void tex_align_floats(const tex_state *state, const tex_footprint *footprint,
                                 tex_texels *texels, tex_sum *sum) {
    vec top = {0}, special = {0}, signs = {0};
#pragma GCC unroll 4
    for (int tap = 0; tap < 4; tap++) {
        vec floats = texels->tap[tap] & tex_tap_counts(state, footprint, tap);
        vec sign = (floats >> 31 & 1) + 1;
        vec magnitude = floats & FLOAT_MAGNITUDE;
        vec finite = vec_less(magnitude, vec_all(FLOAT_INFINITY));
        special |= (~finite & sign) | (vec_less(vec_all(FLOAT_INFINITY), magnitude) & 3);
        floats &= finite;
        signs |= sign & vec_nonzero(tex_exponent(floats));
        top = vec_max(top, tex_exponent(floats));
        texels->tap[tap] = floats;
    }
    top -= tex_is(signs, 3);
    if (footprint->fold & 1) {
        top = vec_max(top, vec_slots(top, 1, 0, 3, 2));
        special |= vec_slots(special, 1, 0, 3, 2);
    }
    if (footprint->fold & 2) {
        top = vec_max(top, vec_slots(top, 2, 3, 0, 1));
        special |= vec_slots(special, 2, 3, 0, 1);
    }
#pragma GCC unroll 4
    for (int tap = 0; tap < 4; tap++) {
        vec floats = texels->tap[tap];
        texels->tap[tap] = vec_negate_if(
            floats >> 31, vec_shift_right(tex_mantissa(floats), top - tex_exponent(floats)));
    }
    vec lanes = vec_test_bits(footprint->lanes, vec_slot_number());
    sum->exponent = top & lanes;
    sum->special = special & lanes;
}

/* The corner itself is zero until now. The shifts multiply by 32/3, closely enough to round
 * right. */
TEX_INLINE void tex_fill_corners(const tex_footprint *footprint, tex_texels *texels) {
    vec mean = (texels->tap[0] + texels->tap[1] + texels->tap[2] + texels->tap[3]) * 8;
    for (int shift = 2; shift <= 16; shift *= 2)
        mean += mean >> shift;
    mean = (mean + 16) >> 5;
#pragma GCC unroll 4
    for (int tap = 0; tap < 4; tap++)
        texels->tap[tap] |=
            mean & vec_test_bits(footprint->corner_taps, vec_slot_number() + 4 * tap);
}

TEX_INLINE tex_sum tex_filter(const tex_state *state, const tex_footprint *footprint,
                              tex_texels texels) {
    tex_sum sum = {{0}, {0}, {0}};
    if (state->number == TEXSIM_FLOAT)
        tex_align_floats(state, footprint, &texels, &sum);
    if (footprint->corner_taps)
        tex_fill_corners(footprint, &texels);

    vec across = vec_groups(footprint->weights, 0, 0, 0, 0);
    vec down = vec_groups(footprint->weights, 1, 1, 1, 1);
    vec weight = vec_groups(footprint->weights, 2, 2, 2, 2);
    if (state->op == TEXSIM_OP_GATHER) {
        across = (tex_gathered_tap() & 1) << 8;
        down = (tex_gathered_tap() >> 1) << 8;
    }
    vec color = tex_lerp(tex_lerp(texels.tap[0], texels.tap[1], across),
                         tex_lerp(texels.tap[2], texels.tap[3], across), down);
    /* color * weight >> 9, in two parts that fit the lanes. */
    sum.value = (color >> 9) * weight + ((color & 511) * weight >> 9);

    if (footprint->fold) {
        if (footprint->fold & 1)
            sum.value += vec_slots(sum.value, 1, 0, 3, 2);
        if (footprint->fold & 2)
            sum.value += vec_slots(sum.value, 2, 3, 0, 1);
        sum.value &= vec_test_bits(footprint->lanes, vec_slot_number());
    }
    return sum;
}

#endif
