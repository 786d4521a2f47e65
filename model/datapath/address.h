/* The address stage: from a probe's positions to its sixteen taps and their weights.
 * Tap 0 of a slot is texel (i0, j0), tap 1 (i1, j0), tap 2 (i0, j1) and tap 3 (i1, j1). */
#ifndef MODEL_DATAPATH_ADDRESS_H
#define MODEL_DATAPATH_ADDRESS_H

#include "model/datapath/sequencer.h"

/* What the filter needs to know of a probe. Masks have bit 4 x tap + slot; a tap in none of them
 * has no weight. */
typedef struct tex_footprint {
    vec weights; /* [of tap 1 in Q0.8, of tap 2 in Q0.8, of the slot in Q1.16][slot] */
    uint16_t texel_taps, border_taps, corner_taps;
    uint8_t half, fold, lanes;
    bool counted, last;
} tex_footprint;

typedef struct tex_taps {
    vec x, y, slice; /* [tap][slot]; always inside the level, border texels counted */
    tex_footprint footprint;
} tex_taps;

typedef struct tex_index {
    vec texel;   /* [axis][slot] */
    vec outside; /* mask */
} tex_index;

/* Offsets less whole periods, so that one step brings any index back. */
TEX_RARE vec tex_short_offsets(const int8_t offset[3], vec period) {
    int32_t left[3];
    for (int axis = 0; axis < 3; axis++)
        left[axis] = period[4 * axis] ? offset[axis] % period[4 * axis] : offset[axis];
    return vec_by_group(left[0], left[1], left[2], 0);
}

/* In Q.14 texels. An axis that does not repeat is first held to where every mode has settled:
 * two widths away, or sixteen where an offset could cross a tiny level. */
TEX_INLINE vec tex_to_texels(const tex_state *state, tex_position position, vec size) {
    const tex_axes *axes = &state->axes;
    vec high = position.high & TEX_LOW_MASK, scale = size;
    if (!state->only_repeats) {
        scale = vec_select(axes->whole, vec_all(1 << TEX_SPLIT), size);
        vec limit = (2 << TEX_SPLIT) + (vec_less(scale, vec_all(16)) & 14 << TEX_SPLIT);
        high = vec_select(axes->periodic, high | (position.high & axes->mirrored & 1 << TEX_SPLIT),
                          vec_clamp(position.high, -limit, limit));
    }
    return high * scale + (position.low * scale >> TEX_SPLIT);
}

/* `period` is 0 on an axis that does not repeat. */
TEX_INLINE tex_index tex_wrap(const tex_state *state, vec index, vec size, vec period) {
    const tex_axes *axes = &state->axes;
    index += period & index >> 31;
    index -= period & ~vec_less(index, period);
    if (state->only_repeats)
        return (tex_index){index + axes->border, {0}};
    index = vec_select(axes->mirrored, vec_min(index, period - 1 - index), index);
    index ^= axes->mirrored_once & index >> 31;
    vec held = vec_clamp(index, -axes->reach, size - 1 + axes->reach);
    vec moved = vec_less(index, held) | vec_less(held, index);
    return (tex_index){held + axes->border, moved & axes->can_leave};
}

/* A tap beyond one edge of a cube face reads the face next to it. */
TEX_RARE void tex_cross_seams(tex_taps *taps, vec face, uint32_t crossing, uint32_t beyond_x,
                              int32_t size) {
    for (; crossing; crossing &= crossing - 1) {
        int tap = __builtin_ctz(crossing);
        bool sideways = beyond_x >> tap & 1;
        tex_seam seam = tex_seams[face[tap]][sideways ? tap >> 2 & 1 : 2 + (tap >> 3)];
        int32_t along = sideways ? taps->y[tap] : taps->x[tap];
        int32_t across = seam.far_side ? size - 1 : 0;
        if (seam.reversed)
            along = size - 1 - along;
        taps->x[tap] = seam.along_x ? along : across;
        taps->y[tap] = seam.along_x ? across : along;
        taps->slice[tap] += seam.face - face[tap];
    }
}

/* From a slot mask for each of an axis's two indices to a mask of taps. */
TEX_INLINE uint32_t tex_taps_by_x(uint32_t first, uint32_t second) {
    return (first & 15) * 0x0101 | (second & 15) * 0x1010;
}

TEX_INLINE uint32_t tex_taps_by_y(uint32_t first, uint32_t second) {
    return (first & 15) * 0x0011 | (second & 15) * 0x1100;
}

TEX_INLINE void tex_sort_taps(const tex_state *state, const tex_probe *probe,
                              const tex_index index[2], int32_t size, tex_taps *taps) {
    tex_footprint *footprint = &taps->footprint;
    uint32_t weighted = ~vec_equal_bits(footprint->weights, vec_all(0));
    uint32_t used = (weighted >> 8 & 15) * 0x1111;
    if (state->op != TEXSIM_OP_GATHER)
        used &= tex_taps_by_x(15, weighted) & tex_taps_by_y(15, weighted >> 4);
    footprint->texel_taps = used;
    if (state->only_repeats)
        return;

    uint32_t first = vec_bits(index[0].outside), second = vec_bits(index[1].outside);
    uint32_t beyond_x = tex_taps_by_x(first, second) & used;
    uint32_t beyond_y = tex_taps_by_y(first >> 4, second >> 4) & used;
    uint32_t beyond_slices = ((probe->slice ? second : first) >> 8 & 15) * 0x1111 & used;
    if (state->cube) {
        footprint->corner_taps = beyond_x & beyond_y;
        taps->slice = taps->slice * 6 + probe->face;
        if (beyond_x ^ beyond_y)
            tex_cross_seams(taps, probe->face, beyond_x ^ beyond_y, beyond_x, size);
    } else {
        footprint->border_taps = beyond_x | beyond_y | beyond_slices;
    }
    footprint->texel_taps &= ~(footprint->border_taps | footprint->corner_taps);
}

TEX_INLINE tex_taps tex_taps_of(const tex_state *state, const tex_probe *probe, bool linear,
                                const int8_t offset[3]) {
    const tex_axes *axes = &state->axes;
    vec size = vec_max(axes->size >> (axes->filtered & probe->level), vec_all(1));
    vec period = size;
    vec texels = tex_to_texels(state, probe->position, size);
    if (!state->only_repeats)
        period = (size & axes->periodic) + (size & axes->mirrored);
    if (offset[0] | offset[1] | offset[2])
        texels += (tex_short_offsets(offset, period) & axes->filtered) * (1 << TEX_SPLIT);
    if (!state->only_repeats) {
        vec held = vec_clamp(texels, vec_all(0), (size << TEX_SPLIT) - 1);
        texels = vec_select(axes->clamped, held, texels) + axes->rounding;
    }

    /* Less half a texel, and rounded to 8 fraction bits. */
    vec blends = axes->filtered & -(int32_t)linear;
    texels -= blends & ((1 << (TEX_SPLIT - 1)) - (1 << (TEX_SPLIT - 9)));
    vec fraction = texels >> (TEX_SPLIT - 8) & 255 & blends;
    tex_index index[2] = {tex_wrap(state, texels >> TEX_SPLIT, size, period),
                          tex_wrap(state, (texels >> TEX_SPLIT) + 1, size, period)};
    /* Two taps on one texel are one tap. */
    fraction &=
        vec_nonzero(index[0].texel ^ index[1].texel) | (index[0].outside ^ index[1].outside);

    vec weight = probe->weight;
    if (state->dimensions == 3) {
        vec second = weight * vec_groups(fraction, 2, 2, 2, 2) >> 8;
        weight = probe->slice ? second : weight - second;
    }
    tex_taps taps = {
        .x = vec_groups2(index[0].texel, index[1].texel, 0, 4, 0, 4),
        .y = vec_groups2(index[0].texel, index[1].texel, 1, 1, 5, 5),
        .slice = vec_groups(probe->slice ? index[1].texel : index[0].texel, 2, 2, 2, 2),
        .footprint = {.weights = vec_groups2(fraction, weight, 0, 1, 4, 4),
                      .half = probe->half,
                      .fold = probe->fold,
                      .lanes = probe->lanes,
                      .counted = probe->counted,
                      .last = probe->last},
    };
    tex_sort_taps(state, probe, index, size[0], &taps);
    return taps;
}

TEX_INLINE vec tex_tiles_of(const tex_state *state, tex_level level, const tex_taps *taps) {
    return tex_tile_index(level, state->texture.layout, taps->x >> 2, taps->y >> 2, taps->slice);
}

/* Each tap's word in its line. */
TEX_INLINE vec tex_words_of(const tex_taps *taps) {
    return (taps->y & 3) << 2 | (taps->x & 3);
}

#endif
