/* The coords stage: binary32 coordinates to fixed-point positions, and their derivatives. */
#ifndef MODEL_DATAPATH_COORDS_H
#define MODEL_DATAPATH_COORDS_H

#include "model/datapath/cube.h"

/* A position that does not repeat stays within 1024 widths, and beyond 512 if it was. */
enum { TEX_POSITION_MAX_SHIFT = 14 };

/* A texsim_quad for each group. They share one state. */
typedef struct tex_quads {
    const void *quad[VEC_GROUPS];
} tex_quads;

typedef struct tex_coords_v {
    tex_position_v position[3];
    /* Floats, of which 16 mantissa bits are used: [ds/dx, ds/dy, dt/dx, dt/dy], and for a volume
     * [dr/dx, dr/dy, 0, 0]. */
    vec derivatives[2];
    vec face;
    vec spans_faces; /* mask */
} tex_coords_v;

TEX_INLINE vec tex_load_coordinate(const tex_quads *quads, int component) {
    return tex_sanitize(
        vec_load_groups(quads->quad, offsetof(texsim_quad, coords) + 16 * (size_t)component));
}

/* [d/dx, d/dy] of `first`, and then of `second`, which is the next component. */
TEX_INLINE vec tex_changes(const tex_state *state, const tex_quads *quads, int component, vec first,
                           vec second) {
    if (state->lod_source == TEXSIM_LOD_GRADIENTS) {
        size_t offset = component * sizeof(float);
        vec dx = vec_load_groups(quads->quad, offsetof(texsim_quad, dx) + offset);
        vec dy = vec_load_groups(quads->quad, offsetof(texsim_quad, dy) + offset);
        return tex_sanitize(vec_slots2(dx, dy, 0, 4, 1, 5));
    }
    /* The datapath's one rounded floating-point operation. An overflow is read as 2^128. */
    return (vec)((fvec)vec_slots2(first, second, 1, 2, 5, 6) -
                 (fvec)vec_slots2(first, second, 0, 0, 4, 4));
}

TEX_INLINE tex_position_v tex_position_of(const tex_axis *axis, vec floats) {
    int32_t fraction_bits = axis->whole ? TEX_SPLIT : TEX_POSITION_FRACTION;
    return tex_to_position(vec_negate_if(floats >> 31, tex_mantissa(floats)),
                           tex_exponent(floats) + (fraction_bits - FLOAT_MANTISSA_BIAS),
                           axis->periodic, TEX_POSITION_MAX_SHIFT);
}

TEX_RARE void tex_project_on_cube(const tex_state *state, const tex_quads *quads,
                                  tex_coords_v *coords) {
    vec direction[3];
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = tex_load_coordinate(quads, axis);
    coords->face = tex_face_of(direction);
    vec first_face = vec_slot(coords->face, 0);
    coords->spans_faces = vec_group_max(coords->face ^ first_face) != 0;

    tex_turned_v turned = tex_turn_to_face(direction, coords->face);
    vec reciprocal = tex_reciprocal(turned.ma);
    vec quotient[2] = {tex_face_quotient(turned.sc, turned.ma, reciprocal),
                       tex_face_quotient(turned.tc, turned.ma, reciprocal)};
    for (int axis = 0; axis < 2; axis++) {
        vec position = quotient[axis] + (1 << 27);
        coords->position[axis] = (tex_position_v){position >> TEX_SPLIT, position & TEX_LOW_MASK};
    }

    vec xy = tex_changes(state, quads, 0, direction[0], direction[1]);
    vec z = tex_changes(state, quads, 2, direction[2], direction[2]);
    vec change[3] = {vec_slots(xy, 0, 1, 0, 1), vec_slots(xy, 2, 3, 2, 3),
                     vec_slots(z, 0, 1, 0, 1)};
    vec ma = tex_turn_to_face(direction, first_face).ma;
    ma = state->lod_source == TEXSIM_LOD_GRADIENTS ? vec_slot(ma, 0) : vec_slots(ma, 1, 2, 1, 2);
    coords->derivatives[0] = tex_face_derivatives(
        tex_turn_to_face(change, first_face), vec_slots2(quotient[0], quotient[1], 0, 0, 4, 4), ma);
}

TEX_INLINE void tex_set_coords(const tex_state *state, const tex_quads *quads,
                               tex_coords_v *coords) {
    const vec first_of_two = vec_by_slot(-1, -1, 0, 0);
    coords->spans_faces = coords->position[2].high = coords->position[2].low = vec_all(0);
    if (state->cube) {
        tex_project_on_cube(state, quads, coords);
    } else {
        vec s = tex_load_coordinate(quads, 0), t = tex_load_coordinate(quads, 1);
        coords->position[0] = tex_position_of(&state->axes[0], s);
        coords->position[1] = tex_position_of(&state->axes[1], t);
        coords->derivatives[0] = tex_changes(state, quads, 0, s, t);
        if (state->dimensions == 1)
            coords->derivatives[0] &= first_of_two;
    }
    if (state->axes[2].used) {
        /* A layer is the last coordinate, whatever the target. */
        vec r = tex_load_coordinate(quads, state->cube ? 3 : min_i32(state->dimensions, 2));
        coords->position[2] = tex_position_of(&state->axes[2], r);
        coords->derivatives[1] = tex_changes(state, quads, 2, r, r) & first_of_two;
    }
}

#endif
