/* The lod stage chooses the mip levels that a quad reads, and the number of points that each lane
 * takes. The level of detail (LOD) is log2 of a pixel's size in texels: each level halves the
 * texture, so at level LOD a pixel is about one texel wide.
 *
 * The stage has four steps: tex_start_plan, tex_measure_pixel, tex_pixel_lod and tex_finish_plan.
 */
#ifndef MODEL_DATAPATH_LOD_H
#define MODEL_DATAPATH_LOD_H

#include "model/datapath/ellipse.h"
#include "model/datapath/half_step.h"

/* What a LOD query returns, in Q.8. */
typedef struct tex_query_v {
    vec level, lod;
} tex_query_v;

/* Each value is the same for all of a quad's lanes, unless the state is `per_lane`. */
typedef struct tex_plan_v {
    vec lod;            /* Q7.8 */
    vec level;          /* the first level that is read */
    vec level_fraction; /* Q0.8: the weight of the next level */
    vec mask;           /* the set of lanes that the request names */
    vec lanes;          /* the set of lanes that read texels */
    vec linear;         /* mask: the filter is linear, and not nearest */
    vec offsets;        /* as in tex_operands_v */
    bool has_offsets;
    vec samples;       /* only for a multisample state */
    tex_query_v query; /* only for a query */

    bool spread; /* some quad has more than one point; only then is the rest set */
    vec points;
    vec share;      /* Q1.20: 1 / points */
    vec dx_shorter; /* mask */
    vec octant;     /* the major axis's angle from dx towards dy, in units of 22.5 degrees */
    tex_position_v half_step[3];
} tex_plan_v;

/* What the stage keeps between its steps. */
typedef struct tex_pixel_v {
    vec given;             /* Q7.8: the request's LOD, or its bias */
    vec longer_squared;    /* max(|dx|, |dy|)^2, less TEX_SQUARE_SHIFT bits */
    tex_ellipse_v ellipse; /* only for an anisotropic state */
    vec unit_log2;         /* Q.11: the unit of those lengths, as in tex_scaled_v */
} tex_pixel_v;

/* Returns a request's LOD or bias in Q7.8, held to +-64 and rounded to nearest. */
TEX_INLINE vec tex_to_lod(vec floats) {
    enum { LIMIT_LOG2 = 6 };
    vec held = tex_limit_float(tex_sanitize(floats), LIMIT_LOG2);
    return tex_round_off(tex_to_fixed(held, TEXSIM_LOD_FRACTION_BITS + 1), 1);
}

/* Takes what the request says. No lane reads an incomplete texture, or for a query. */
TEX_INLINE void tex_start_plan(const tex_state *state, const tex_quads *quads, tex_pixel_v *pixel,
                               tex_plan_v *plan) {
    tex_operands_v operands = tex_load_operands(quads);
    if (state->multisample)
        plan->samples = vec_all(state->sample);
    if (state->own_operands)
        plan->samples = vec_select(vec_slot_number() == 0, vec_all(state->sample),
                                   tex_load_own_operands(quads, &operands));
    pixel->given = vec_any(operands.lod) ? tex_to_lod(operands.lod) : vec_all(0);
    plan->offsets = operands.offsets;
    plan->has_offsets = vec_any(operands.offsets);
    plan->mask = operands.mask;
    plan->lanes =
        operands.mask & tex_mask_if(state->texture.complete && state->op != TEXSIM_OP_LOD);
    plan->spread = false;
}

TEX_INLINE bool tex_uses_derivatives(const tex_state *state) {
    return state->has_lod && state->lod_source != TEXSIM_LOD_EXPLICIT;
}

/* Measures the pixel in texels of the base level. Only a volume has a second vector of derivatives,
 * so `count` is 1 or 2. */
TEX_INLINE void tex_measure_pixel(const tex_state *state, const tex_coords_v *coords, int count,
                                  tex_pixel_v *pixel) {
    tex_scaled_v scaled = tex_scale_derivatives(state, coords, count);
    tex_long_v squares = tex_squared_lengths(&scaled, count);
    vec shortened = tex_long_shorten(squares, TEX_SQUARE_SHIFT);
    pixel->longer_squared = vec_max(shortened, vec_swap_within_pairs(shortened));
    pixel->unit_log2 = scaled.unit_log2;
    if (state->anisotropic)
        pixel->ellipse = tex_ellipse_of(squares, tex_dx_dot_dy(&scaled, count));
}

/* Returns log2 of a length in texels, in Q.11, from a square that has lost `shift` bits. */
TEX_INLINE vec tex_length_log2(const tex_pixel_v *pixel, vec squared, int shift, int period) {
    return tex_log2_root(squared, period) + (pixel->unit_log2 + shift * TEX_LOG_ONE / 2);
}

/* Returns N = ceil(ratio - 1/16), which is 1 to 16. The ratio is known only by its logarithm, so
 * this counts the thresholds that it passes. Each element of a group tries four of them. */
TEX_INLINE vec tex_points_for(vec ratio_log2) {
    vec passed = vec_all(0);
    TEX_UNROLL
    for (int first = 0; first < TEXSIM_MAX_ANISOTROPY; first += 4)
        passed -= ratio_log2 > vec_repeat_group(&tex_ratio_thresholds[first]);
    return 1 + vec_group_sum(passed);
}

TEX_INLINE void tex_plan_half_steps(const tex_state *state, const tex_coords_v *coords, vec angle,
                                    tex_plan_v *plan) {
    plan->share = tex_share_of(plan->points);
    vec factors = tex_step_factors(angle, plan->share);
    TEX_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        if (axis >= state->dimensions)
            break;
        vec two_axes = coords->derivatives[axis / 2];
        vec derivatives = axis % 2 ? vec_second_pair(two_axes) : vec_first_pair(two_axes);
        plan->half_step[axis] = tex_half_step(&state->axes[axis], derivatives, factors);
    }
}

/* Covers the ellipse with a row of points, and returns log2 of the size of one, in Q.11:
 *
 *     ratio = clamp(major / max(minor, 1), 1, max_anisotropy)
 *     size  = major / ratio
 *
 * On logarithms the divisions are subtractions. A quad that reads nothing, or that spans the faces
 * of a cube, takes one point. */
TEX_INLINE vec tex_plan_points(const tex_state *state, const tex_coords_v *coords,
                               const tex_pixel_v *pixel, tex_plan_v *plan) {
    const tex_ellipse_v *ellipse = &pixel->ellipse;
    vec both = tex_length_log2(pixel, vec_alternate(ellipse->major_squared, ellipse->minor_squared),
                               TEX_SQUARE_SHIFT - 1, 2);
    vec major = vec_first(both), minor = vec_max(vec_second(both), vec_all(0));
    vec ratio = vec_clamp(major - minor, vec_all(0), vec_all(state->sampler.max_anisotropy_log2));
    plan->points = tex_points_for(ratio & ~coords->spans_faces & (plan->lanes != 0));
    plan->dx_shorter = ellipse->dx_shorter;
    plan->octant = ellipse->angle >> (TEX_ANGLE_BITS - 2); /* a right angle has four */
    plan->spread = vec_bits(plan->points > 1);
    if (plan->spread)
        tex_plan_half_steps(state, coords, ellipse->angle, plan);
    return major - ratio;
}

/* Returns the LOD before any bias, rounded to Q7.8. It is log2(max(|dx|, |dy|)) for an isotropic
 * sample, and log2 of the size of one point for an anisotropic one. */
TEX_INLINE vec tex_pixel_lod(const tex_state *state, const tex_coords_v *coords,
                             const tex_pixel_v *pixel, tex_plan_v *plan) {
    vec size_log2 = tex_length_log2(pixel, pixel->longer_squared, TEX_SQUARE_SHIFT, 1);
    if (state->anisotropic)
        size_log2 =
            vec_select(coords->spans_faces, size_log2, tex_plan_points(state, coords, pixel, plan));
    return tex_round_off(size_log2, TEXSIM_LOG_FRACTION_BITS - TEXSIM_LOD_FRACTION_BITS);
}

/* Returns clamp(clamp(lod, -32, 32) + biases, min_lod, max_lod), all in Q7.8. The request gives
 * either the LOD or one of the biases, and the sampler gives the other bias. */
TEX_INLINE vec tex_biased_lod(const tex_state *state, vec measured, vec given, tex_plan_v *plan) {
    enum { LIMIT = 32 * TEX_LOD_ONE };
    const texsim_sampler_descriptor *sampler = &state->sampler;
    vec lod = given, bias = vec_all(sampler->lod_bias);
    if (tex_uses_derivatives(state)) {
        lod = measured;
        bias += given;
    }
    lod = vec_clamp(lod, vec_all(-LIMIT), vec_all(LIMIT)) + bias;
    if (state->op == TEXSIM_OP_LOD)
        plan->query.lod = lod;
    return vec_clamp(lod, vec_all(sampler->min_lod), vec_all(sampler->max_lod));
}

/* A LOD above 0 minifies, and any other magnifies. With the LOD held to the levels that exist,
 *
 *     no mipmaps        level = 0
 *     nearest level     level = ceil(lod + 1/2) - 1
 *     linear            level = floor(lod), and the next level has the weight lod - level */
TEX_INLINE void tex_plan_sample(const tex_state *state, vec lod, tex_plan_v *plan) {
    plan->lod = lod;
    plan->linear =
        vec_select(lod > 0, tex_mask_if(state->min_linear), tex_mask_if(state->mag_linear));

    int32_t last_level = state->mip == TEXSIM_MIP_NONE ? 0 : tex_last_level(state);
    lod = vec_clamp(lod, vec_all(0), vec_all(last_level * TEX_LOD_ONE));
    if (state->mip == TEXSIM_MIP_NEAREST)
        lod = (lod + (TEX_LOD_ONE / 2 - 1)) & -TEX_LOD_ONE;
    if (state->op == TEXSIM_OP_LOD)
        plan->query.level = lod;
    plan->level = lod >> TEXSIM_LOD_FRACTION_BITS;
    plan->level_fraction = tex_low_bits(lod, TEXSIM_LOD_FRACTION_BITS);
}

/* A gather reads the four taps of a linear filter at the base level. A fetch reads one texel at the
 * level that it names, and reads nothing if there is no such level. A sample comes here only if it
 * has no other level to choose. */
TEX_INLINE void tex_plan_one_level(const tex_state *state, vec given, tex_plan_v *plan) {
    vec level = state->op == TEXSIM_OP_FETCH ? given >> TEXSIM_LOD_FRACTION_BITS : vec_all(0);
    vec exists = (level >= 0) & (level <= tex_last_level(state));
    plan->lod = level * TEX_LOD_ONE;
    plan->level = level & exists;
    plan->level_fraction = vec_all(0);
    plan->lanes &= state->per_lane ? tex_lane_set(exists) : exists;
    plan->linear = tex_mask_if(state->op == TEXSIM_OP_GATHER ||
                               (state->op == TEXSIM_OP_SAMPLE && state->min_linear));
}

/* `measured` is from tex_pixel_lod, for a state that uses derivatives. */
TEX_INLINE void tex_finish_plan(const tex_state *state, vec measured, const tex_pixel_v *pixel,
                                tex_plan_v *plan) {
    if (state->has_lod)
        tex_plan_sample(state, tex_biased_lod(state, measured, pixel->given, plan), plan);
    else
        tex_plan_one_level(state, pixel->given, plan);
    plan->level += state->texture.base_level;
    /* With nothing to read, one empty probe still carries the quad to its response. */
    plan->level_fraction &= plan->lanes != 0;
    plan->linear &= plan->lanes != 0;
}

#endif
