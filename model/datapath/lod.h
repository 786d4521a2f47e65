/* The lod stage: from derivatives to a plan of the probes that a quad takes. */
#ifndef MODEL_DATAPATH_LOD_H
#define MODEL_DATAPATH_LOD_H

#include "model/datapath/coords.h"
#include "model/datapath/ellipse.h"

enum { TEX_LOD_LIMIT = 32 * TEX_LOD_ONE };

typedef struct tex_plan_v {
    vec lod; /* Q7.8 */
    vec level;
    vec level_fraction; /* Q0.8: the weight of the next level */
    vec mask;           /* the quad's lanes, as bits */
    vec lanes;          /* and those that read texels */
    vec linear;         /* mask */
    vec offsets;        /* a byte an axis */
    bool has_offsets;
    bool spread; /* a quad has more than one point; only then is the rest set */
    vec points, share, dx_shorter;
    vec octant; /* the major axis's angle from dx towards dy, in eighths of a half turn */
    tex_position_v half_step[3];
} tex_plan_v;

/* log2(sqrt(x * 2^scale)) in Q5.11, from the ten leading bits. The slots repeat with `period`. */
TEX_INLINE vec tex_log2_root(vec x, int32_t scale, int period) {
    vec rounded = ((tex_leading_bits(x | 1) >> 14) + 1) >> 1;
    return ((rounded >> 8) + (scale - 127)) * 1024 +
           vec_look_up_repeating(tex_log2_table, rounded & 255, period);
}

/* Scales the derivatives to texels of the base level, as 17-bit magnitudes with one exponent.
 * Returns log2 of their unit, in Q.11. */
TEX_INLINE vec tex_scale_derivatives(const tex_state *state, const tex_coords_v *coords, int count,
                                     vec texels[2]) {
    vec exponent[2], top = vec_all(0);
    for (int i = 0; i < count; i++) {
        const int32_t *bits = state->size_bits[i];
        exponent[i] = tex_exponent(coords->derivatives[i]);
        exponent[i] += vec_by_slot(bits[0], bits[1], bits[2], bits[3]) & (exponent[i] != 0);
        top = vec_max(top, exponent[i]);
    }
    top = vec_group_max(top);
    for (int i = 0; i < count; i++) {
        const int32_t *size = state->size_mantissa[i];
        vec product = (tex_mantissa(coords->derivatives[i]) >> 8) *
                      vec_by_slot(size[0], size[1], size[2], size[3]);
        texels[i] = vec_negate_if(coords->derivatives[i] >> 31,
                                  vec_shift_right(product, 14 + top - exponent[i]));
    }
    return (top - 143) * (1 << TEXSIM_LOG_FRACTION_BITS);
}

/* Over the axes, the sum of each derivative times itself, or times its partner of the other step.
 */
TEX_INLINE tex_wide_v tex_sum_products(const vec texels[2], int count, bool with_partner) {
    tex_wide_v sum = {{0}, {0}};
    for (int i = 0; i < count; i++) {
        tex_wide_v product = tex_wide_product(
            texels[i], with_partner ? vec_slots(texels[i], 1, 0, 3, 2) : texels[i]);
        sum.high += product.high;
        sum.low += product.low;
    }
    return (tex_wide_v){sum.high + vec_slots(sum.high, 2, 3, 0, 1),
                        sum.low + vec_slots(sum.low, 2, 3, 0, 1)};
}

TEX_INLINE vec tex_points_for(vec ratio_log2) {
    vec passed = vec_all(0);
    TEX_UNROLL
    for (const int32_t *four = tex_ratio_thresholds; four < tex_ratio_thresholds + 16; four += 4)
        passed -= ratio_log2 > vec_by_slot(four[0], four[1], four[2], four[3]);
    return 1 + vec_group_sum(passed);
}

/* Returns log2 of the size of one point's footprint, and sets the plan's points. */
TEX_INLINE vec tex_plan_points(const tex_state *state, const tex_coords_v *coords,
                               tex_ellipse_v ellipse, vec unit_log2, tex_plan_v *plan) {
    vec both =
        tex_log2_root(vec_slots2(ellipse.major_squared, ellipse.minor_squared, 0, 5, 2, 7), 8, 2) +
        unit_log2;
    vec major = vec_slot(both, 0), minor = vec_max(vec_slot(both, 1), vec_all(0));
    vec ratio_log2 =
        vec_clamp(major - minor, vec_all(0), vec_all(state->sampler.max_anisotropy_log2));
    plan->points = tex_points_for(ratio_log2 & ~coords->spans_faces & (plan->lanes != 0));
    plan->dx_shorter = ellipse.dx_shorter;
    plan->octant = ellipse.angle >> 14;
    plan->spread = vec_bits(plan->points > 1);
    if (plan->spread) {
        plan->share = tex_share_of(plan->points);
        vec factors = tex_step_factors(ellipse.angle, plan->share);
        TEX_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            if (axis >= state->dimensions)
                break;
            vec pair = coords->derivatives[axis / 2];
            pair = axis == 1 ? vec_slots(pair, 2, 3, 2, 3) : vec_slots(pair, 0, 1, 0, 1);
            plan->half_step[axis] = tex_half_step(&state->axes[axis], pair, factors);
        }
    }
    return major - ratio_log2;
}

/* The LOD before any bias, in Q7.8. `count` is how many vectors of derivatives there are. */
TEX_INLINE vec tex_footprint_lod(const tex_state *state, const tex_coords_v *coords, int count,
                                 tex_plan_v *plan) {
    vec texels[2];
    vec unit_log2 = tex_scale_derivatives(state, coords, count, texels);
    tex_wide_v squares = tex_sum_products(texels, count, false);
    vec lengths = tex_wide_shifted(squares.high, squares.low, TEX_WIDE_SPLIT);
    vec size_log2 =
        tex_log2_root(vec_max(lengths, vec_slots(lengths, 1, 0, 3, 2)), TEX_WIDE_SPLIT, 1) +
        unit_log2;
    if (state->anisotropic) {
        tex_ellipse_v ellipse = tex_ellipse_of(squares, tex_sum_products(texels, count, true));
        size_log2 = vec_select(coords->spans_faces, size_log2,
                               tex_plan_points(state, coords, ellipse, unit_log2, plan));
    }
    return (size_log2 + 4) >> (TEXSIM_LOG_FRACTION_BITS - TEXSIM_LOD_FRACTION_BITS);
}

TEX_INLINE void tex_plan_sample(const tex_state *state, const tex_coords_v *coords, vec given,
                                tex_plan_v *plan) {
    const texsim_sampler_descriptor *sampler = &state->sampler;
    vec lod = given, bias = vec_all(sampler->lod_bias);
    if (state->lod_source != TEXSIM_LOD_EXPLICIT) {
        lod = state->dimensions == 3 ? tex_footprint_lod(state, coords, 2, plan)
                                     : tex_footprint_lod(state, coords, 1, plan);
        bias += given;
    }
    lod = vec_clamp(lod, vec_all(-TEX_LOD_LIMIT), vec_all(TEX_LOD_LIMIT)) + bias;
    plan->lod = vec_clamp(lod, vec_all(sampler->min_lod), vec_all(sampler->max_lod));
    plan->linear =
        vec_select(plan->lod > 0, vec_all(-sampler->min_linear), vec_all(-sampler->mag_linear));

    int32_t levels =
        sampler->mip == TEXSIM_MIP_NONE ? 0 : state->texture.last_level - state->texture.base_level;
    lod = vec_clamp(plan->lod, vec_all(0), vec_all(levels * TEX_LOD_ONE));
    if (sampler->mip == TEXSIM_MIP_NEAREST)
        lod = (lod + TEX_LOD_ONE / 2 - 1) & -TEX_LOD_ONE;
    plan->level = lod >> TEXSIM_LOD_FRACTION_BITS;
    plan->level_fraction = lod & (TEX_LOD_ONE - 1);
}

TEX_INLINE void tex_set_plan(const tex_state *state, const tex_quads *quads,
                             const tex_coords_v *coords, tex_plan_v *plan) {
    _Static_assert(offsetof(texsim_quad, offset) == offsetof(texsim_quad, lod) + 4 &&
                       offsetof(texsim_quad, mask) == offsetof(texsim_quad, lod) + 7,
                   "the LOD, and the offsets with the mask, are read as two words");
    const texsim_texture_descriptor *texture = &state->texture;
    vec words = vec_load_groups(quads->quad, offsetof(texsim_quad, lod) - 4);
    vec given = vec_slot(words, 1);
    if (vec_any(given))
        given = tex_to_lod(given);
    plan->offsets = vec_slot(words, 2) & 0xffffff;
    plan->has_offsets = vec_any(plan->offsets);
    plan->mask = vec_slot(words, 2) >> 24 & 15;
    plan->lanes = plan->mask & -(int32_t)texture->complete;
    plan->spread = false;

    if (state->op == TEXSIM_OP_SAMPLE) {
        tex_plan_sample(state, coords, given, plan);
    } else {
        vec level = state->op == TEXSIM_OP_FETCH ? given >> TEXSIM_LOD_FRACTION_BITS : vec_all(0);
        vec exists = (level >= 0) & (level <= texture->last_level - texture->base_level);
        plan->lod = level * TEX_LOD_ONE;
        plan->level = level & exists;
        plan->level_fraction = vec_all(0);
        plan->lanes &= exists;
        plan->linear = vec_all(-(state->op == TEXSIM_OP_GATHER));
    }
    plan->level += texture->base_level;
    /* With nothing to read, one empty probe still carries the quad to its response. */
    plan->level_fraction &= plan->lanes != 0;
    plan->linear &= plan->lanes != 0;
}

#endif
