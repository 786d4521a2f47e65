/* The address stage finds the four texels that each slot of a probe reads, and their weights. Those
 * texels are the slot's taps. With the columns i0 and i1 and the rows j0 and j1 from wrap.h,
 *
 *     tap 0 = (i0, j0)      tap 1 = (i1, j0)
 *     tap 2 = (i0, j1)      tap 3 = (i1, j1) */
#ifndef MODEL_DATAPATH_ADDRESS_H
#define MODEL_DATAPATH_ADDRESS_H

#include "model/datapath/block.h"
#include "model/datapath/wrap.h"

/* What the filter needs to know of a probe. Each slot has three sets of taps: those that read a
 * texel, those that take the border colour, and those that lie beyond a corner of a cube. A tap in
 * none of them has no weight. */
typedef struct tex_footprint_v {
    vec across, down; /* Q0.8: the weights of the right column and of the bottom row */
    vec weight;       /* Q1.16: the weight of the slot */
    vec texel_taps, border_taps, corner_taps;
    tex_routing_v routing;
    bool point;    /* each slot gives its first tap all the weight, or none */
    bool leaves;   /* some tap is a border tap or a corner tap */
    bool moderate; /* every tap is known to be a finite binary16: see tex_is_moderate */
} tex_footprint_v;

/* The texel of each tap. Except on a cube, the taps of a row share their y, those of a column share
 * their x, and all four share their slice. */
typedef struct tex_taps_v {
    vec x[4], y[4], slice[4];
} tex_taps_v;

/* Moves one tap of element i, which lies beyond the `edge` of its face, onto the face next to it.
 * It lands in that face's outermost row or column, as far along the edge as it was. */
static inline void tex_cross_seam(tex_taps_v *taps, int tap, int i, int32_t face, tex_edge edge,
                                  int32_t size) {
    tex_seam seam = tex_seams[face][edge];
    int32_t along = edge <= TEX_RIGHT_EDGE ? taps->y[tap][i] : taps->x[tap][i];
    int32_t across = seam.far_side ? size - 1 : 0;
    if (seam.reversed)
        along = size - 1 - along;
    taps->x[tap][i] = seam.along_x ? along : across;
    taps->y[tap][i] = seam.along_x ? across : along;
    taps->slice[tap][i] += seam.face - face;
}

/* Moves every tap that is beyond exactly one edge. Few are, so this goes tap by tap. */
TEX_RARE void tex_cross_seams(tex_taps_v *taps, const vec *face, const vec *size,
                              const vec *beyond_x, const vec *beyond_y) {
    vec crossing = *beyond_x ^ *beyond_y;
    for (uint32_t elements = vec_bits(crossing != 0); elements; elements &= elements - 1) {
        int i = __builtin_ctz(elements);
        for (uint32_t left = crossing[i]; left; left &= left - 1) {
            int tap = __builtin_ctz(left);
            bool sideways = (*beyond_x)[i] >> tap & 1;
            tex_edge edge = sideways ? TEX_LEFT_EDGE + tap % 2 : TEX_TOP_EDGE + tap / 2;
            tex_cross_seam(taps, tap, i, (*face)[i], edge, (*size)[i]);
        }
    }
}

/* The one slice of a volume, layer of an array or face of a cube that each slot reads. */
typedef struct tex_slice_v {
    tex_wrapped_v index;
    vec weight; /* Q1.16: what is left of the slot's weight */
} tex_slice_v;

/* A linear filter in a volume takes one probe for each of two slices. With the fraction f between
 * them, the second has the weight floor(w f), and the first has the rest of the slot's weight w. */
TEX_INLINE tex_slice_v tex_slice_of(const tex_state *state, const tex_plan_v *plan,
                                    const tex_probe_v *probe) {
    tex_slice_v slice = {.weight = probe->weight};
    if (state->axes[2].used) {
        tex_indices_v r = tex_wrap(state, 2, plan, probe);
        vec second = probe->weight * r.fraction >> TEX_WEIGHT_BITS;
        slice.weight = vec_select(probe->next_slice, second, probe->weight - second);
        slice.index.texel = vec_select(probe->next_slice, r.second.texel, r.first.texel);
        slice.index.outside = vec_select(probe->next_slice, r.second.outside, r.first.outside);
    }
    if (state->cube)
        slice.index.texel = slice.index.texel * TEX_CUBE_FACES + probe->face;
    if (state->multisample) {
        int32_t samples = 1 << state->texture.samples_log2;
        slice.index.texel = slice.index.texel * samples + (plan->samples & (samples - 1));
        slice.index.outside |= plan->samples >= samples;
    }
    return slice;
}

/* Returns the set of taps that have weight; the others are not read. A gather wants all four. */
TEX_INLINE vec tex_weighted_taps(const tex_state *state, const tex_footprint_v *footprint) {
    vec taps = (footprint->weight != 0) & TEX_ALL_FOUR;
    if (state->op == TEXSIM_OP_GATHER)
        return taps;
    return taps & ((footprint->across != 0) | TEX_LEFT_COLUMN) &
           ((footprint->down != 0) | TEX_TOP_ROW);
}

/* A full-screen pass often aims a linear filter at the centres of texels, where nothing blends. */
TEX_INLINE bool tex_hits_centres(const tex_state *state, vec weighted_taps) {
    return state->one_probe && state->op == TEXSIM_OP_SAMPLE && !state->cube && !state->reduction &&
           !vec_any(weighted_taps & ~(TEX_TOP_ROW & TEX_LEFT_COLUMN));
}

/* A tap outside its level takes the border colour. On a cube, a tap beyond one edge reads the next
 * face instead. One beyond two edges has no texel at all, since only three faces meet there, and
 * is the mean of those three. Integers and reductions have no mean, so there it crosses sideways.
 */
TEX_INLINE void tex_set_taps(const tex_state *state, const tex_plan_v *plan,
                             const tex_probe_v *probe, tex_taps_v *taps,
                             tex_footprint_v *footprint) {
    tex_indices_v s = tex_wrap(state, 0, plan, probe), t = tex_wrap(state, 1, plan, probe);
    tex_slice_v slice = tex_slice_of(state, plan, probe);
    vec k = slice.index.texel;
    *taps = (tex_taps_v){{s.first.texel, s.second.texel, s.first.texel, s.second.texel},
                         {t.first.texel, t.first.texel, t.second.texel, t.second.texel},
                         {k, k, k, k}};
    footprint->across = s.fraction;
    footprint->down = t.fraction;
    footprint->weight = slice.weight;
    vec used = footprint->texel_taps = tex_weighted_taps(state, footprint);
    footprint->border_taps = footprint->corner_taps = vec_all(0);
    footprint->point = state->point || tex_hits_centres(state, used);
    footprint->leaves = footprint->moderate = false;
    if (!vec_bits(s.first.outside | s.second.outside | t.first.outside | t.second.outside |
                  slice.index.outside))
        return;

    vec beyond_x = (s.first.outside & TEX_LEFT_COLUMN) | (s.second.outside & TEX_RIGHT_COLUMN);
    vec beyond_y = (t.first.outside & TEX_TOP_ROW) | (t.second.outside & TEX_BOTTOM_ROW);
    if (state->seamless) {
        if (state->integer || state->reduction)
            beyond_y &= ~beyond_x;
        /* The call gets copies, so that the originals can stay in registers. */
        tex_taps_v crossed = *taps;
        vec size = s.size, face = probe->face, sides[2] = {beyond_x & used, beyond_y & used};
        footprint->corner_taps = beyond_x & beyond_y & used;
        tex_cross_seams(&crossed, &face, &size, &sides[0], &sides[1]);
        *taps = crossed;
    } else {
        footprint->border_taps = (beyond_x | beyond_y | slice.index.outside) & used;
    }
    footprint->texel_taps &= ~(footprint->border_taps | footprint->corner_taps);
    footprint->leaves = vec_any(footprint->texel_taps ^ used);
}

/* Sets each tap's index in its level, as block.h defines it. The taps are spelt out, here and
 * above, because gcc keeps a large struct in memory if a loop goes over it. */
TEX_INLINE void tex_set_indices(const tex_state *state, const tex_level_v *level,
                                const tex_taps_v *taps, vec index[4]) {
    texsim_layout layout = state->texture.layout;
    vec left = tex_index_of_column(level, layout, taps->x[0]);
    vec right = tex_index_of_column(level, layout, taps->x[1]);
    vec top = tex_index_of_row(level, layout, taps->y[0]);
    vec bottom = tex_index_of_row(level, layout, taps->y[2]);
    vec x[4] = {left, right, left, right}, y[4] = {top, top, bottom, bottom};
    if (state->cube) {
        x[2] = tex_index_of_column(level, layout, taps->x[2]);
        x[3] = tex_index_of_column(level, layout, taps->x[3]);
        y[1] = tex_index_of_row(level, layout, taps->y[1]);
        y[3] = tex_index_of_row(level, layout, taps->y[3]);
    }
    index[0] = x[0] | y[0] | tex_index_of_slice(level, taps->slice[0]);
    index[1] = x[1] | y[1] | tex_index_of_slice(level, taps->slice[1]);
    index[2] = x[2] | y[2] | tex_index_of_slice(level, taps->slice[2]);
    index[3] = x[3] | y[3] | tex_index_of_slice(level, taps->slice[3]);
}

#endif
