/* The expand stage turns the words that a probe has read into channels, puts in the border colour,
 * and compares depths. It works on one channel of the four taps at a time. */
#ifndef MODEL_DATAPATH_EXPAND_H
#define MODEL_DATAPATH_EXPAND_H

#include "model/datapath/address.h"
#include "model/datapath/channel.h"

/* Cuts the channel's code out of each word, and converts it as channel.h describes. An sRGB code
 * is first replaced by its linear light, a UNORM code of 16 bits. For any other UNORM code that is
 * a whole byte, all this comes down to moving that byte to the top of the channel. */
TEX_INLINE void tex_unpack(const tex_state *state, int channel, const vec words[4], vec texels[4]) {
    const tex_field *field = tex_field_of(state, channel);
    if (field->bits == 8 && state->stored_number == TEXSIM_UNORM && !field->srgb) {
        TEX_UNROLL
        for (int tap = 0; tap < 4; tap++)
            texels[tap] = vec_to_third_byte(words[tap], field->shift / 8);
        return;
    }
    vec codes[4];
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++)
        codes[tap] = words[tap] >> field->shift & field->mask;
    if (field->srgb)
        vec_look_up_rows(tex_srgb_table, codes);
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        if (state->stored_number == TEXSIM_UNORM)
            texels[tap] = tex_unorm_to_channel(field, codes[tap]);
        else if (state->stored_number == TEXSIM_SNORM)
            texels[tap] = tex_snorm_to_channel(state, field, codes[tap]);
        else
            texels[tap] = tex_float_to_channel(state, field, words[tap], codes[tap]);
    }
}

/* The same for finite binary16, which the processor may convert by itself. */
TEX_INLINE void tex_unpack_finite_halves(const tex_state *state, int channel, const vec words[4],
                                         vec texels[4]) {
#ifdef VEC_X86
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++)
        texels[tap] = vec_widen_half(words[tap], tex_field_of(state, channel)->shift);
#else
    tex_unpack(state, channel, words, texels);
#endif
}

/* Returns an integer that sorts as the channel's value does. */
TEX_INLINE vec tex_sort_key(texsim_number number, vec channel) {
    if (number != TEXSIM_FLOAT)
        return channel;
    return vec_negate_if(tex_is_negative(channel),
                         tex_magnitude(channel) & (tex_exponent(channel) != 0));
}

/* Returns the channel 1 where the reference passes the comparison with the texel, and 0 elsewhere.
 * The sampler has a bit for each outcome that passes. */
TEX_INLINE vec tex_compare(const tex_state *state, vec reference, vec texel) {
    enum { LESS, EQUAL, GREATER };
    vec left = tex_sort_key(state->stored_number, reference);
    vec right = tex_sort_key(state->stored_number, texel);
    vec outcome = EQUAL + (left < right) - (left > right);
    return vec_test_bits(vec_all(state->sampler.compare_func), outcome) & tex_channel_one(state, 0);
}

/* Returns each lane's reference depth as a channel. */
TEX_INLINE vec tex_references(const tex_state *state, const tex_quads *quads) {
    return state->compare ? tex_to_channel(state, 0, tex_load_references(quads)) : vec_all(0);
}

TEX_INLINE vec tex_border_color(const tex_state *state, int channel) {
    vec color = vec_all(tex_field_of(state, channel)->border_color);
    return state->integer ? color : tex_to_channel(state, channel, color);
}

/* Returns the mask of the slots whose set of `taps` includes this one. */
TEX_INLINE vec tex_has_tap(vec taps, int tap) {
    return (taps & 1 << tap) != 0;
}

/* Puts in the border colour, compares, and clears each tap that is neither texel nor border. */
TEX_INLINE void tex_select_taps(const tex_state *state, const tex_footprint_v *footprint,
                                int channel, vec references, vec texels[4]) {
    vec border_taps = footprint->border_taps;
    vec border_color = footprint->leaves ? tex_border_color(state, channel) : vec_all(0);
    if (state->compare && footprint->routing.folds)
        references = vec_permute_slots(references, footprint->routing.lane);
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        vec texel = vec_select(tex_has_tap(border_taps, tap), border_color, texels[tap]);
        if (state->compare)
            texel = tex_compare(state, references, texel);
        texels[tap] = texel & tex_has_tap(footprint->texel_taps | border_taps, tap);
    }
}

/* The word of a tap with no weight may hold anything. Usually that cannot show, since the filter
 * multiplies it by zero, and then the tap is not cleared. */
TEX_INLINE void tex_expand(const tex_state *state, const tex_footprint_v *footprint, int channel,
                           const vec words[4], vec references, vec texels[4]) {
    if (footprint->moderate)
        tex_unpack_finite_halves(state, channel, words, texels);
    else
        tex_unpack(state, channel, words, texels);
    if (footprint->leaves || state->compare || state->number == TEXSIM_FLOAT)
        tex_select_taps(state, footprint, channel, references, texels);
}

/* Returns the words that hold a channel. Where parts come at once, each has four after the last. */
TEX_INLINE const vec *tex_words_of_channel(const tex_state *state, const vec *words, int channel) {
    return tex_reads_many_parts(state) ? &words[4 * (size_t)tex_part_of(state, channel)] : words;
}

/* Says whether a probe adds to this channel. The swizzle must show the channel, and where each part
 * of a texel takes a probe, this one must have read the part that holds it. */
TEX_INLINE bool tex_has_channel(const tex_state *state, const tex_footprint_v *footprint,
                                int channel) {
    return tex_shows(state, channel) && (!tex_takes_probe_a_part(state) ||
                                         tex_part_of(state, channel) == footprint->routing.part);
}

#endif
