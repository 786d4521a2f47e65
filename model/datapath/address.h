/* The address stage: from a probe's positions to its sixteen taps and their weights.
 * Tap 0 of a slot is texel (i0, j0), tap 1 (i1, j0), tap 2 (i0, j1) and tap 3 (i1, j1). */
#ifndef MODEL_DATAPATH_ADDRESS_H
#define MODEL_DATAPATH_ADDRESS_H

#include "model/datapath/tile.h"
#include "model/datapath/wrap.h"

/* What the filter needs to know of a probe. Each slot has a bit for each tap in the three sets;
 * a tap in none of them has no weight. */
typedef struct tex_footprint_v {
    vec across, down; /* Q0.8: the weights of taps 1 and 2 */
    vec weight;       /* Q1.16: of the slot */
    vec texel_taps, border_taps, corner_taps;
    tex_routing_v routing;
    bool leaves; /* a tap takes the border colour, or is a cube's corner */
} tex_footprint_v;

/* By tap. Except on a cube, taps in a row share their y, in a column their x, and all a slice. */
typedef struct tex_taps_v {
    vec x[4], y[4], slice[4];
} tex_taps_v;

/* A tap beyond one edge of a cube face reads the face next to it. */
TEX_RARE void tex_cross_seams(tex_taps_v *taps, const vec *face, const vec *size,
                              const vec *beyond_x, const vec *beyond_y) {
    vec crossing = *beyond_x ^ *beyond_y;
    for (uint32_t lanes = vec_bits(crossing != 0); lanes; lanes &= lanes - 1) {
        int i = __builtin_ctz(lanes);
        for (uint32_t each = crossing[i]; each; each &= each - 1) {
            int tap = __builtin_ctz(each);
            bool sideways = (*beyond_x)[i] >> tap & 1;
            tex_seam seam = tex_seams[(*face)[i]][sideways ? tap & 1 : 2 + (tap >> 1)];
            int32_t along = sideways ? taps->y[tap][i] : taps->x[tap][i];
            int32_t across = seam.far_side ? (*size)[i] - 1 : 0;
            if (seam.reversed)
                along = (*size)[i] - 1 - along;
            taps->x[tap][i] = seam.along_x ? along : across;
            taps->y[tap][i] = seam.along_x ? across : along;
            taps->slice[tap][i] += seam.face - (*face)[i];
        }
    }
}

TEX_INLINE void tex_set_taps(const tex_state *state, const tex_coords_v *coords,
                             const tex_plan_v *plan, const tex_probe_v *probe, tex_taps_v *taps,
                             tex_footprint_v *footprint) {
    tex_indices_v s = tex_wrap(state, 0, plan, probe), t = tex_wrap(state, 1, plan, probe);
    vec slice = vec_all(0), beyond_slices = vec_all(0), weight = probe->weight;
    if (state->axes[2].used) {
        tex_indices_v r = tex_wrap(state, 2, plan, probe);
        vec second = weight * r.fraction >> 8;
        weight = vec_select(probe->next_slice, second, weight - second);
        slice = vec_select(probe->next_slice, r.texel[1], r.texel[0]);
        beyond_slices = vec_select(probe->next_slice, r.outside[1], r.outside[0]);
    }
    /* The lanes agree on their face wherever slots are not lanes. */
    if (state->cube)
        slice = slice * 6 + coords->face;
    *taps = (tex_taps_v){{s.texel[0], s.texel[1], s.texel[0], s.texel[1]},
                         {t.texel[0], t.texel[0], t.texel[1], t.texel[1]},
                         {slice, slice, slice, slice}};

    vec used = (weight != 0) & 15;
    if (state->op != TEXSIM_OP_GATHER)
        used &= ((s.fraction != 0) | 5) & ((t.fraction != 0) | 3);
    footprint->across = s.fraction;
    footprint->down = t.fraction;
    footprint->weight = weight;
    footprint->texel_taps = used;
    footprint->border_taps = footprint->corner_taps = vec_all(0);
    footprint->leaves = false;
    if (!vec_bits(s.outside[0] | s.outside[1] | t.outside[0] | t.outside[1] | beyond_slices))
        return;

    vec beyond_x = ((s.outside[0] & 5) | (s.outside[1] & 10)) & used;
    vec beyond_y = ((t.outside[0] & 3) | (t.outside[1] & 12)) & used;
    if (state->cube) {
        /* Copies, so that the originals can stay in registers. */
        tex_taps_v crossed = *taps;
        vec size = s.size, face = coords->face, sides[2] = {beyond_x, beyond_y};
        footprint->corner_taps = beyond_x & beyond_y;
        tex_cross_seams(&crossed, &face, &size, &sides[0], &sides[1]);
        *taps = crossed;
    } else {
        footprint->border_taps = beyond_x | beyond_y | (beyond_slices & used);
    }
    footprint->texel_taps &= ~(footprint->border_taps | footprint->corner_taps);
    footprint->leaves = vec_any(footprint->texel_taps ^ used);
}

/* Each tap's 16 x tile + word, from the start of its level. Taps are spelt out, here and above, as
 * gcc keeps in memory a large struct that a loop goes over. */
TEX_INLINE void tex_set_indices(const tex_state *state, const tex_level_v *level,
                                const tex_taps_v *taps, vec index[4]) {
    texsim_layout layout = state->texture.layout;
    vec left = tex_index_part(level, layout, taps->x[0], false),
        right = tex_index_part(level, layout, taps->x[1], false),
        top = tex_index_part(level, layout, taps->y[0], true),
        bottom = tex_index_part(level, layout, taps->y[2], true);
    vec x[4] = {left, right, left, right}, y[4] = {top, top, bottom, bottom};
    if (state->cube) {
        x[2] = tex_index_part(level, layout, taps->x[2], false);
        x[3] = tex_index_part(level, layout, taps->x[3], false);
        y[1] = tex_index_part(level, layout, taps->y[1], true);
        y[3] = tex_index_part(level, layout, taps->y[3], true);
    }
    index[0] = x[0] | y[0] | tex_slice_part(level, taps->slice[0]);
    index[1] = x[1] | y[1] | tex_slice_part(level, taps->slice[1]);
    index[2] = x[2] | y[2] | tex_slice_part(level, taps->slice[2]);
    index[3] = x[3] | y[3] | tex_slice_part(level, taps->slice[3]);
}

#endif
