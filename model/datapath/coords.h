/* The coords stage: binary32 coordinates to fixed-point positions, and their derivatives. */
#ifndef MODEL_DATAPATH_COORDS_H
#define MODEL_DATAPATH_COORDS_H

#include "model/datapath/cube.h"
#include "model/datapath/state.h"

/* A position that does not repeat stays within 1024 widths, and beyond 512 if it was. */
enum { TEX_POSITION_MAX_SHIFT = 14 };

typedef struct tex_coords {
    tex_position position;
    vec derivatives; /* floats, [axis][dx, dy, dx, dy]; 16 bits of each mantissa are used */
    vec face;        /* by lane */
    bool spans_faces;
} tex_coords;

TEX_INLINE vec tex_changes(const texsim_quad *quad, vec floats) {
    if (quad->lod_source == TEXSIM_LOD_GRADIENTS) {
        const float *dx = quad->dx, *dy = quad->dy;
        fvec given = {dx[0], dy[0], 0, 0, dx[1], dy[1], 0, 0, dx[2], dy[2]};
        return tex_sanitize(vec_slots((vec)given, 0, 1, 0, 1));
    }
    /* The datapath's one floating-point operation. It rounds to nearest even, and an overflow to
     * infinity is read as 2^128. */
    return (vec)((fvec)vec_slots(floats, 1, 2, 1, 2) - (fvec)vec_slots(floats, 0, 0, 0, 0));
}

TEX_INLINE void tex_project_on_cube(const texsim_quad *quad, vec floats, tex_coords *coords) {
    vec face = {0};
    for (int lane = 0; lane < 4; lane++)
        face[lane] = tex_face_of(floats[lane], floats[4 + lane], floats[8 + lane]);
    coords->face = vec_groups(face, 0, 0, 0, 0);
    vec first_face = vec_all(face[0]);
    coords->spans_faces = vec_equal_bits(coords->face, first_face) != 0xffff;

    vec quotients = tex_face_quotients(tex_turn_to_face(floats, coords->face));
    vec position = quotients + (1 << 27);
    coords->position.high = vec_groups2(position >> TEX_SPLIT, coords->position.high, 0, 1, 6, 7);
    coords->position.low = vec_groups2(position & TEX_LOW_MASK, coords->position.low, 0, 1, 6, 7);

    bool given = quad->lod_source == TEXSIM_LOD_GRADIENTS;
    int major = 4 * (face[0] >> 1);
    int32_t ma[2] = {floats[major + (given ? 0 : 1)], floats[major + (given ? 0 : 2)]};
    coords->derivatives =
        tex_face_derivatives(tex_turn_to_face(coords->derivatives, first_face), quotients, ma);
}

TEX_INLINE tex_coords tex_coords_of(const tex_state *state, const texsim_quad *quad) {
    const tex_axes *axes = &state->axes;
    vec floats;
    memcpy(&floats, quad->coords, sizeof floats);
    floats = tex_sanitize(floats);

    /* The layer is the last coordinate, and goes to the r axis. */
    vec routed = floats;
    if (state->texture.target == TEXSIM_TARGET_1D_ARRAY)
        routed = vec_groups(floats, 0, 1, 1, 3);
    else if (state->texture.target == TEXSIM_TARGET_CUBE_ARRAY)
        routed = vec_groups(floats, 0, 1, 3, 3);
    routed &= axes->used;

    vec shift = tex_exponent(routed) - FLOAT_MANTISSA_BIAS + TEX_POSITION_FRACTION -
                (axes->whole & TEX_SPLIT);
    tex_coords coords = {
        .position = tex_to_position(vec_negate_if(routed >> 31, tex_mantissa(routed)), shift,
                                    axes->periodic, TEX_POSITION_MAX_SHIFT),
        .derivatives = tex_changes(quad, floats),
    };
    if (state->cube)
        tex_project_on_cube(quad, floats, &coords);
    coords.derivatives &= axes->filtered;
    return coords;
}

#endif
