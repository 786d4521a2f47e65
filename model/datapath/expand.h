/* The expand stage: from cached words to channels, with the border colour and depth comparison. */
#ifndef MODEL_DATAPATH_EXPAND_H
#define MODEL_DATAPATH_EXPAND_H

#include "model/datapath/address.h"

typedef struct tex_texels {
    vec tap[4]; /* [channel][slot] */
} tex_texels;

TEX_INLINE vec tex_repeat_bits(const tex_fields *fields, vec code) {
    return (vec)((uvec)code * (uvec)fields->copies >> (uvec)fields->excess);
}

TEX_INLINE vec tex_expand_snorm(const tex_fields *fields, vec code) {
    vec largest = fields->mask >> 1;
    vec negative = vec_less(largest, code);
    vec magnitude = vec_min(vec_negate_if(negative, code) & fields->mask, largest);
    return tex_unorm_to_snorm(tex_repeat_bits(fields, magnitude), negative);
}

/* Every smaller float is a normal binary32. */
TEX_INLINE vec tex_expand_float(const tex_state *state, vec word, vec code) {
    if (texsim_formats[state->decoded].bits[0] == 32)
        return code;
    if (state->decoded == TEXSIM_RGB9E5)
        return (vec_float_bits(code) + ((word >> 27 & 31) - 24) * FLOAT_HIDDEN_BIT) &
               vec_nonzero(code);
    vec half = state->is_16_bit ? code : code << (15 - state->fields.bits);
    vec exponent = half >> 10 & 31, fraction = half & 1023;
    vec mantissa = fraction | (vec_nonzero(exponent) & 1024);
    vec finite = vec_float_bits(mantissa) + (vec_max(exponent, vec_all(1)) - 25) * FLOAT_HIDDEN_BIT;
    return vec_select(tex_is(exponent, 31), FLOAT_INFINITY | fraction << 13,
                      finite & vec_nonzero(mantissa)) |
           vec_shift_left(half >> 15, vec_all(31));
}

/* `word` is one tap's words, in every group. */
TEX_INLINE vec tex_expand_tap(const tex_state *state, vec word) {
    const tex_fields *fields = &state->fields;
    vec code = word >> fields->shift & fields->mask;
    if (state->stored_number == TEXSIM_FLOAT)
        return tex_expand_float(state, word, code);
    if (state->stored_number == TEXSIM_SNORM)
        return tex_expand_snorm(fields, code);
    if (state->texture.srgb)
        code = vec_groups2(vec_gather(tex_srgb_table, code & 255), code, 0, 1, 2, 7);
    return tex_repeat_bits(fields, code);
}

/* A channel as an integer that sorts as its value does. */
TEX_INLINE vec tex_sort_key(vec channel, texsim_number number) {
    if (number != TEXSIM_FLOAT)
        return channel;
    return vec_negate_if(channel >> 31,
                         channel & FLOAT_MAGNITUDE & vec_nonzero(tex_exponent(channel)));
}

TEX_INLINE vec tex_compare(const tex_state *state, vec reference, vec channel) {
    vec left = tex_sort_key(reference, state->stored_number);
    vec right = tex_sort_key(channel, state->stored_number);
    vec outcome = 1 + (left > right) * -1 + (left < right); /* 0 less, 1 equal, 2 greater */
    return vec_test_bits(state->sampler.compare_func, outcome) & TEX_UNORM_ONE;
}

/* By lane, as channels. */
TEX_INLINE vec tex_references(const tex_state *state, const float ref[4]) {
    fvec given = {ref[0], ref[1], ref[2], ref[3]};
    return tex_to_channel(vec_groups((vec)given, 0, 0, 0, 0), state->stored_number,
                          state->is_16_bit);
}

/* The lane that each slot belongs to. */
TEX_INLINE vec tex_slot_lanes(const tex_footprint *footprint) {
    return (vec_slot_number() & ~footprint->fold) | __builtin_ctz(footprint->lanes);
}

/* A tap that is neither a texel nor the border becomes zero wherever its value could show. */
TEX_INLINE vec tex_select_tap(const tex_state *state, const tex_footprint *footprint, int tap,
                              vec channels, const vec *references) {
    vec slot = vec_slot_number() + 4 * tap;
    channels = vec_select(vec_test_bits(footprint->border_taps, slot), state->fields.border_color,
                          channels);
    if (state->one_channel)
        channels = vec_pick_groups(channels, vec_all(state->channel));
    else if (state->wide)
        channels &= tex_is(vec_group_number() >> 1, footprint->half);
    if (state->compare)
        channels =
            tex_compare(state, vec_permute_slots(*references, tex_slot_lanes(footprint)), channels);
    return channels & vec_test_bits(footprint->texel_taps | footprint->border_taps, slot);
}

/* `words` is [tap][slot]. `references` is read only under a comparison. */
TEX_INLINE tex_texels tex_expand(const tex_state *state, const tex_footprint *footprint, vec words,
                                 const vec *references) {
    tex_texels texels = {{tex_expand_tap(state, vec_groups(words, 0, 0, 0, 0)),
                          tex_expand_tap(state, vec_groups(words, 1, 1, 1, 1)),
                          tex_expand_tap(state, vec_groups(words, 2, 2, 2, 2)),
                          tex_expand_tap(state, vec_groups(words, 3, 3, 3, 3))}};
    if (footprint->border_taps || footprint->corner_taps || state->one_channel || state->wide ||
        state->number == TEXSIM_FLOAT) {
#pragma GCC unroll 4
        for (int tap = 0; tap < 4; tap++)
            texels.tap[tap] = tex_select_tap(state, footprint, tap, texels.tap[tap], references);
    }
    return texels;
}

#endif
