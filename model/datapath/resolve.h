/* The resolve stage adds up the terms of a quad's probes, rounds each sum once, and returns the
 * colours as binary32. */
#ifndef MODEL_DATAPATH_RESOLVE_H
#define MODEL_DATAPATH_RESOLVE_H

#include "model/datapath/reduce.h"

typedef struct tex_totals_v {
    tex_sum_v channel[4];
} tex_totals_v;

TEX_INLINE void tex_clear_totals(const tex_state *state, tex_totals_v *totals) {
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        tex_sum_v *total = &totals->channel[channel];
        total->value = vec_all(state->reduction ? TEX_NO_RANK : 0);
        if (state->number != TEXSIM_UNORM)
            total->exponent = total->special = vec_all(0);
    }
}

/* Adds a term to a total. With floats, the one with the smaller exponent is first shifted down to
 * the exponent of the other. */
TEX_INLINE void tex_accumulate(const tex_state *state, tex_sum_v *total, tex_sum_v term) {
    if (state->number != TEXSIM_FLOAT) {
        total->value += term.value;
        return;
    }
    if (state->one_probe) {
        *total = term;
        return;
    }
    vec top = vec_max(total->exponent, term.exponent);
    total->value = vec_shift_right(total->value, top - total->exponent) +
                   vec_shift_right(term.value, top - term.exponent);
    total->exponent = top;
    total->special |= term.special;
}

/* A plain state takes all four channels, as that is quicker than asking which of them show. */
TEX_INLINE void tex_add_channels(const tex_state *state, const tex_footprint_v *footprint,
                                 const vec *words, vec references, tex_totals_v *totals) {
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        if (!state->plain && !tex_has_channel(state, footprint, channel))
            continue;
        vec texels[4];
        tex_expand(state, footprint, channel, tex_words_of_channel(state, words, channel),
                   references, texels);
        tex_sum_v *total = &totals->channel[channel];
        if (state->reduction)
            total->value = tex_best_rank(state, footprint, texels, total->value);
        else
            tex_accumulate(state, total, tex_filter(state, footprint, channel, texels));
    }
}

/* The same for a point sample, which has no use for the other three taps. */
TEX_INLINE void tex_add_points(const tex_state *state, const tex_footprint_v *footprint,
                               const vec *words, vec references, tex_totals_v *totals) {
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        if (!state->plain && !tex_has_channel(state, footprint, channel))
            continue;
        vec first = *tex_words_of_channel(state, words, channel), texels[4];
        tex_expand(state, footprint, channel, (vec[4]){first, first, first, first}, references,
                   texels);
        tex_accumulate(state, &totals->channel[channel],
                       tex_filter_point(state, footprint, texels[0]));
    }
}

/* Says whether the probe only blends finite binary16, which the processor can scale exactly. */
TEX_INLINE bool tex_is_moderate(const tex_state *state, const tex_footprint_v *footprint,
                                const vec *words) {
    bool only_blends =
        !state->one_channel && !state->reduction && !footprint->leaves && !footprint->routing.folds;
    return state->halves && only_blends && tex_halves_are_finite(words) &&
           tex_halves_are_finite(tex_words_of_channel(state, words, 3));
}

/* Takes the words of a probe vector, by tap, through expand and filter and into the totals. The
 * last branch would do for all. In the others, the compiler knows enough to leave out most of it.
 */
TEX_INLINE void tex_add_probes(const tex_state *state, const tex_footprint_v *restrict footprint,
                               const vec *restrict words, vec references,
                               tex_totals_v *restrict totals) {
    // NOLINTBEGIN(bugprone-branch-clone)
    if (footprint->point)
        tex_add_points(state, footprint, words, references, totals);
    else if (tex_is_moderate(state, footprint, words)) {
        tex_footprint_v moderate = *footprint;
        moderate.moderate = true;
        tex_add_channels(state, &moderate, words, references, totals);
    } else if (state->plain && !footprint->leaves && !footprint->routing.folds)
        tex_add_channels(state, footprint, words, references, totals);
    else if (state->plain && !footprint->leaves)
        tex_add_channels(state, footprint, words, references, totals);
    else
        tex_add_channels(state, footprint, words, references, totals);
    // NOLINTEND(bugprone-branch-clone)
}

/* Returns the float value * 2^(exponent - 150), which undoes tex_align. A result that is too small
 * for a normal float is zero, and one that is too large is the largest float. */
TEX_INLINE vec tex_finite_float(vec value, vec exponent) {
    vec unscaled = vec_float_bits(value);
    exponent += tex_exponent(unscaled) - FLOAT_MANTISSA_BIAS;
    vec in_range = tex_make_float(value, exponent, tex_fraction(unscaled));
    vec largest = (value & FLOAT_SIGN) | FLOAT_LARGEST;
    return vec_select(exponent < FLOAT_SPECIAL_EXPONENT, in_range, largest) & (value != 0) &
           (exponent > 0);
}

TEX_INLINE vec tex_special_float(vec special) {
    return FLOAT_INFINITY | ((special == TEX_MINUS_INFINITY) & FLOAT_SIGN) |
           ((special == TEX_NOT_A_NUMBER) & FLOAT_NAN);
}

/* Rescales a channel of n-bit codes so that 1 is all ones, and rounds down:
 *
 *     x / (1 - 2^-n) = x + x / 2^n + x / 2^2n + ...
 *
 * For a single code, this writes its bits over and over: 0xab0000 becomes 0xababab. */
TEX_INLINE vec tex_repeat_code(vec x, int32_t n) {
    vec repeated = x;
    for (int32_t filled = n; filled < TEX_CHANNEL_BITS; filled += n)
        repeated = x + (repeated >> n);
    return repeated;
}

/* Returns the float nearest to a repeated code v, where 1 is 2^bits and v is above 0.
 *
 * The code's bits go on for ever after v. If their period n divides 24, what follows is the bits of
 * v again: its leading zeros, and then its leading one, which rounds up to the next float. With
 * another n, the places that normalizing leaves empty take the bits n places above them, and the
 * bit that rounds is found there too. An sRGB code is itself rounded, so it takes the short way. */
TEX_INLINE vec tex_repeated_to_float(vec v, int32_t bits, int32_t n, bool srgb) {
    vec whole = vec_float_bits(v), below = tex_times_power_of_two(whole, vec_all(-bits));
    if (srgb || TEX_CHANNEL_BITS % n == 0)
        return below + 1;
    vec empty = vec_min(FLOAT_MANTISSA_BIAS - tex_exponent(whole), vec_all(n));
    vec filled = below | (tex_mantissa(whole) >> n & (vec_shift_left(vec_all(1), empty) - 1));
    return filled + (filled >> (n - 1) & 1);
}

TEX_INLINE vec tex_float_of_sum(const tex_sum_v *total) {
    vec verbatim = total->special == TEX_VERBATIM;
    if (!vec_any((total->value | total->special) & ~verbatim))
        return total->value; /* no lane has a blend */
    vec value = tex_round_off(total->value & ~verbatim, TEX_GUARD_BITS);
    vec blended = vec_select(total->special != 0, tex_special_float(total->special),
                             tex_finite_float(value, total->exponent));
    return vec_select(verbatim, total->value, blended);
}

/* Rounds away a total's guard bits, and returns its value as a float, or as an integer. */
TEX_INLINE vec tex_to_result(const tex_state *state, int channel, tex_sum_v total) {
    if (state->reduction)
        total = tex_sum_of_rank(state, total.value);
    if (state->number == TEXSIM_FLOAT)
        return tex_float_of_sum(&total);
    vec value = tex_round_off(total.value, TEX_GUARD_BITS);
    if (state->integer)
        return value >> tex_bits_below_code(state, channel);
    int32_t n = tex_code_bits(state, channel);
    vec negative = state->number == TEXSIM_SNORM ? tex_is_negative(value) : vec_all(0);
    vec floats =
        tex_repeated_to_float(tex_repeat_code(vec_negate_if(negative, value), n),
                              tex_magnitude_bits(state), n, tex_field_of(state, channel)->srgb);
    return (floats | (negative & FLOAT_SIGN)) & (value != 0);
}

/* Sets the four channels of the result, as floats by lane. The swizzle gives each the value of one
 * total, or 0, or 1. A lane that is not in the set `mask` gets zeros. */
TEX_INLINE void tex_resolve(const tex_state *state, const tex_totals_v *totals, vec mask,
                            vec colors[4]) {
    vec sources[TEXSIM_SWIZZLE_ONE + 1];
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++)
        sources[channel] = state->plain || tex_shows(state, channel)
                               ? tex_to_result(state, channel, totals->channel[channel])
                               : vec_all(0);
    sources[TEXSIM_SWIZZLE_ZERO] = vec_all(0);
    sources[TEXSIM_SWIZZLE_ONE] = vec_all(state->integer ? 1 : FLOAT_ONE);
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++)
        colors[channel] = sources[state->swizzle[channel]] & tex_lane_mask(mask);
}

/* A LOD query gives the level that a sample would read, and the LOD before any clamp. */
TEX_INLINE void tex_resolve_query(const tex_query_v *query, vec mask, vec colors[4]) {
    const vec fixed[2] = {query->level, query->lod};
    for (int channel = 0; channel < 2; channel++) {
        vec floats = tex_times_power_of_two(vec_float_bits(fixed[channel]),
                                            vec_all(-TEXSIM_LOD_FRACTION_BITS));
        colors[channel] = floats & (fixed[channel] != 0) & tex_lane_mask(mask);
    }
    colors[2] = colors[3] = vec_all(0);
}

#endif
