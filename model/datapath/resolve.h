/* The resolve stage: adds up a quad's probes, and gives its colours as binary32. */
#ifndef MODEL_DATAPATH_RESOLVE_H
#define MODEL_DATAPATH_RESOLVE_H

#include "model/datapath/filter.h"

TEX_INLINE void tex_accumulate(const tex_state *state, tex_sum *total, tex_sum term) {
    if (state->number != TEXSIM_FLOAT) {
        total->value += term.value;
        return;
    }
    vec top = vec_max(total->exponent, term.exponent);
    total->value = vec_shift_right(total->value, top - total->exponent) +
                   vec_shift_right(term.value, top - term.exponent);
    total->exponent = top;
    total->special |= term.special;
}

/* A result too small for a normal float is zero. */
TEX_INLINE vec tex_signed_to_floats(vec value, vec exponent, vec special) {
    vec magnitude = vec_negate_if(value >> 31, value);
    vec integer = vec_float_bits(magnitude);
    exponent += tex_exponent(integer) - FLOAT_MANTISSA_BIAS;
    vec finite = vec_select(vec_less(exponent, vec_all(255)),
                            (exponent & 255) << 23 | (integer & (FLOAT_HIDDEN_BIT - 1)),
                            vec_all(FLOAT_INFINITY - 1));
    finite =
        (finite | (value & INT32_MIN)) & vec_nonzero(magnitude) & vec_less(vec_all(0), exponent);
    vec infinite = FLOAT_INFINITY | (tex_is(special, TEX_MINUS_INFINITY) & INT32_MIN) |
                   (tex_is(special, 3) & FLOAT_NAN);
    return vec_select(vec_nonzero(special), infinite, finite);
}

TEX_INLINE void tex_resolve(const tex_state *state, const tex_sum *total, uint8_t mask,
                            float rgba[4][4]) {
    vec value = (total->value + (1 << (TEX_GUARD_BITS - 1))) >> TEX_GUARD_BITS;
    vec floats;
    if (state->number == TEXSIM_UNORM) {
        /* v / (2^24 - 1) is the bits of v over and over, so the bit after the mantissa is v's
         * leading one, and the nearest float is always the one after v / 2^24. */
        floats = (vec_float_bits(value) - 24 * FLOAT_HIDDEN_BIT + 1) & vec_nonzero(value);
    } else {
        vec exponent =
            state->number == TEXSIM_SNORM ? vec_all(FLOAT_MANTISSA_BIAS - 22) : total->exponent;
        floats = tex_signed_to_floats(value, exponent, total->special);
    }
    if (state->swizzled) {
        vec swizzle = state->fields.swizzle;
        floats = vec_select(vec_less(swizzle, vec_all(TEXSIM_SWIZZLE_ZERO)),
                            vec_pick_groups(floats, swizzle),
                            tex_is(swizzle, TEXSIM_SWIZZLE_ONE) & FLOAT_ONE);
    }
    floats = vec_transpose(floats & vec_test_bits(mask, vec_slot_number()));
    memcpy(rgba, &floats, sizeof floats);
}

#endif
