/* The filter stage: from one channel of a probe's texels to its weighted share of each lane. */
#ifndef MODEL_DATAPATH_FILTER_H
#define MODEL_DATAPATH_FILTER_H

#include "model/datapath/expand.h"

/* A sum keeps this many bits below a channel's last. Each of a lane's terms, 64 at most, is cut
 * short by less than one of them, so that rounding gives a constant texture back exactly. */
enum { TEX_GUARD_BITS = 7 };

/* Bits of `special`. Both together mean NaN. */
enum { TEX_PLUS_INFINITY = 1, TEX_MINUS_INFINITY = 2 };

/* By lane. Only floats have an exponent and special values. */
typedef struct tex_sum_v {
    vec value, exponent, special;
} tex_sum_v;

/* a + (b - a) weight / 256, rounded half up, for |b - a| < 2^24. There is nothing to round where a
 * and b end in eight zeros. Otherwise the product fits a lane with weight - 128. */
TEX_INLINE vec tex_lerp(vec a, vec b, vec weight, bool exact) {
    if (exact)
        return a + ((b - a) >> 8) * weight;
    return (((b - a) * (weight - 128) >> 7) + a + b + 1) >> 1;
}

/* Texels of a short code leave room for the bits that one lerp adds, or two. */
TEX_INLINE vec tex_bilinear(const vec texels[4], vec across, vec down, int32_t zeros) {
    vec upper = tex_lerp(texels[0], texels[1], across, zeros >= 8);
    vec lower = tex_lerp(texels[2], texels[3], across, zeros >= 8);
    return tex_lerp(upper, lower, down, zeros >= 16);
}

/* Only points and slices give a weight more than 8 fraction bits. */
TEX_INLINE vec tex_weigh(const tex_state *state, const tex_footprint_v *footprint, vec color) {
    enum { SHIFT = 16 - TEX_GUARD_BITS };
    if (state->number == TEXSIM_UNORM && state->dimensions < 3 && !footprint->routing.folds)
        return (vec)((uvec)color * (uvec)(footprint->weight >> 8) >> (SHIFT - 8));
    tex_wide_v product = tex_wide_product(footprint->weight, color);
    return tex_wide_shifted(product.high, product.low, SHIFT);
}

/* A gather is a filter too: each channel gives all its weight to one tap. */
TEX_INLINE int tex_gathered_tap(int channel) {
    static const uint8_t taps[4] = {2, 3, 1, 0};
    return taps[channel];
}

/* The slots one and two away, where they belong to the same lane. */
TEX_INLINE vec tex_near_slot(const tex_routing_v *routing, vec x) {
    return vec_slots(x, 1, 0, 3, 2) & ((routing->fold & 1) != 0);
}

TEX_INLINE vec tex_far_slot(const tex_routing_v *routing, vec x) {
    return vec_slots(x, 2, 3, 0, 1) & ((routing->fold & 2) != 0);
}

/* Shifts floats to the largest exponent that their lane has in this probe, rounding down. Mixed
 * signs cost one more bit, which keeps every difference within 24. Beside a special value, the
 * others mean nothing. */
TEX_INLINE void tex_align(const tex_state *state, const tex_footprint_v *footprint, int channel,
                          vec texels[4], tex_sum_v *term) {
    vec plus = vec_all(0), minus = plus; /* the largest magnitude of each sign */
    if (state->op == TEXSIM_OP_GATHER) {
        /* A gathered corner is made of all the other taps. */
        vec counted = vec_all(1 << tex_gathered_tap(channel));
        counted |= (counted & footprint->corner_taps) != 0;
        TEX_UNROLL
        for (int tap = 0; tap < 4; tap++)
            texels[tap] &= tex_has_tap(counted, tap);
    }
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        plus = vec_max(plus, texels[tap]);
        minus = vec_max(minus, texels[tap] ^ INT32_MIN);
    }
    vec special = ((plus >= FLOAT_INFINITY) & TEX_PLUS_INFINITY) |
                  ((minus >= FLOAT_INFINITY) & TEX_MINUS_INFINITY) |
                  ((vec_max(plus, minus) > FLOAT_INFINITY) & 3);
    vec top = (vec_max(plus, minus) >> 23) - (vec_min(plus, minus) >= FLOAT_HIDDEN_BIT);
    const tex_routing_v *routing = &footprint->routing;
    if (routing->folds) {
        top = vec_max(top, tex_near_slot(routing, top));
        top = vec_max(top, tex_far_slot(routing, top));
        special |= tex_near_slot(routing, special);
        special |= tex_far_slot(routing, special);
    }
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++)
        texels[tap] =
            vec_shift_right(tex_signed_mantissa(texels[tap]), top - tex_exponent(texels[tap]));
    term->exponent = top;
    term->special = special;
}

/* The corner itself is zero until now. The shifts multiply by 32/3, closely enough to round right.
 */
TEX_INLINE void tex_fill_corners(const tex_footprint_v *footprint, vec texels[4]) {
    vec mean = (texels[0] + texels[1] + texels[2] + texels[3]) * 8;
    for (int shift = 2; shift <= 16; shift *= 2)
        mean += mean >> shift;
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++)
        texels[tap] |= (mean + 16) >> 5 & tex_has_tap(footprint->corner_taps, tap);
}

/* Changes `texels`. */
TEX_INLINE tex_sum_v tex_filter(const tex_state *state, const tex_footprint_v *footprint,
                                int channel, vec texels[4]) {
    tex_sum_v term = {{0}, {0}, {0}};
    if (state->number == TEXSIM_FLOAT)
        tex_align(state, footprint, channel, texels, &term);
    if (footprint->leaves && state->cube)
        tex_fill_corners(footprint, texels);

    vec across = footprint->across, down = footprint->down;
    if (state->op == TEXSIM_OP_GATHER) {
        across = vec_all((tex_gathered_tap(channel) & 1) << 8);
        down = vec_all((tex_gathered_tap(channel) >> 1) << 8);
    }
    bool short_codes = state->number != TEXSIM_FLOAT && !footprint->leaves;
    int32_t zeros = short_codes ? __builtin_ctz(tex_channel_one(state, channel)) : 0;
    term.value = tex_weigh(state, footprint, tex_bilinear(texels, across, down, zeros));

    const tex_routing_v *routing = &footprint->routing;
    if (routing->folds) {
        vec own = routing->lane == vec_slot_number(); /* the one slot where a lane's sum is kept */
        term.value += tex_near_slot(routing, term.value);
        term.value += tex_far_slot(routing, term.value);
        term = (tex_sum_v){term.value & own, term.exponent & own, term.special & own};
    }
    return term;
}

#endif
