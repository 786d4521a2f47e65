/* The lod stage: from derivatives to a plan of the probes that a quad takes. */
#ifndef MODEL_DATAPATH_LOD_H
#define MODEL_DATAPATH_LOD_H

#include "model/datapath/coords.h"
#include "model/datapath/ellipse.h"

enum {
    TEX_LOD_ONE = 1 << TEXSIM_LOD_FRACTION_BITS,
    TEX_LOD_LIMIT = 32 * TEX_LOD_ONE,
};

typedef struct tex_plan {
    tex_position half_step; /* set where there is more than one point */
    int16_t lod;            /* Q7.8 */
    uint8_t level;
    uint8_t level_fraction; /* Q0.8: the weight of the next level */
    uint8_t points;
    uint8_t lanes; /* those that read texels */
    bool linear;
    bool dx_shorter;
} tex_plan;

/* log2(sqrt(x)) in Q5.11. */
TEX_INLINE int32_t tex_log2_root(int64_t squared) {
    int32_t length = bit_length(squared | 1);
    uint32_t top = (uint32_t)((uint64_t)(squared | 1) << (64 - length) >> 54);
    return (length - 1) * 1024 + tex_log2_table[((top + 1) >> 1) - 256];
}

/* Scales the derivatives to texels of the base level, as 17-bit magnitudes with one exponent.
 * `unit_log2` is log2 of their unit, in Q.11. */
TEX_INLINE tex_gram tex_gram_of(const tex_state *state, vec derivatives, int32_t *unit_log2) {
    vec exponent = tex_exponent(derivatives);
    exponent += state->axes.size_bits & vec_nonzero(exponent);
    vec top = vec_max(exponent, vec_slots(exponent, 1, 0, 3, 2));
    top = vec_max(top, vec_groups(top, 1, 0, 3, 2));
    top = vec_max(top, vec_groups(top, 2, 3, 0, 1));
    vec product = (tex_mantissa(derivatives) >> 8) * state->axes.size_mantissa;
    vec texels = vec_negate_if(derivatives >> 31, vec_shift_right(product, 14 + top - exponent));
    *unit_log2 = (top[0] - 143) * (1 << TEXSIM_LOG_FRACTION_BITS);

    tex_gram gram = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int64_t dx = texels[4 * axis], dy = texels[4 * axis + 1];
        gram.xx += dx * dx;
        gram.yy += dy * dy;
        gram.xy += dx * dy;
    }
    return gram;
}

TEX_INLINE int32_t tex_points_for(int32_t ratio_log2) {
    vec thresholds = vec_all(1 << 30);
    memcpy(&thresholds, tex_ratio_thresholds, sizeof tex_ratio_thresholds);
    return 1 + __builtin_popcount(vec_bits(vec_less(thresholds, vec_all(ratio_log2))));
}

/* The LOD before any bias, in Q7.8. Sets the plan's points. */
TEX_INLINE int32_t tex_footprint_lod(const tex_state *state, const tex_coords *coords,
                                     tex_plan *plan) {
    const texsim_sampler_descriptor *sampler = &state->sampler;
    int32_t unit_log2, size_log2;
    tex_gram gram = tex_gram_of(state, coords->derivatives, &unit_log2);
    plan->dx_shorter = gram.xx <= gram.yy;
    if (sampler->max_anisotropy_log2 && sampler->min_linear && !coords->spans_faces) {
        tex_ellipse ellipse = tex_ellipse_of(gram);
        int32_t major = tex_log2_root(ellipse.major_squared) + unit_log2;
        int32_t minor = max_i32(tex_log2_root(ellipse.minor_squared) + unit_log2, 0);
        int32_t ratio_log2 = clamp_i32(major - minor, 0, sampler->max_anisotropy_log2);
        size_log2 = major - ratio_log2;
        plan->points = tex_points_for(ratio_log2);
        if (plan->points > 1)
            plan->half_step = tex_half_step(coords->derivatives, ellipse.angle, plan->points,
                                            state->axes.periodic);
    } else {
        size_log2 = tex_log2_root(plan->dx_shorter ? gram.yy : gram.xx) + unit_log2;
    }
    return (size_log2 + 4) >> (TEXSIM_LOG_FRACTION_BITS - TEXSIM_LOD_FRACTION_BITS);
}

TEX_INLINE void tex_choose_levels(const tex_state *state, tex_plan *plan) {
    const texsim_sampler_descriptor *sampler = &state->sampler;
    int32_t levels = state->texture.last_level - state->texture.base_level;
    int32_t lod = sampler->mip == TEXSIM_MIP_NONE ? 0 : max_i32(plan->lod, 0);
    if (sampler->mip == TEXSIM_MIP_NEAREST)
        lod = (lod + TEX_LOD_ONE / 2 - 1) & -TEX_LOD_ONE;
    lod = min_i32(lod, levels * TEX_LOD_ONE);
    plan->level += lod >> TEXSIM_LOD_FRACTION_BITS;
    plan->level_fraction = lod & (TEX_LOD_ONE - 1);
    plan->linear = plan->lod > 0 ? sampler->min_linear : sampler->mag_linear;
}

TEX_INLINE void tex_make_plan(const tex_state *state, const texsim_quad *quad,
                              const tex_coords *coords, tex_plan *plan) {
    const texsim_texture_descriptor *texture = &state->texture;
    int32_t given = tex_to_lod(quad->lod);
    plan->lod = 0;
    plan->level = texture->base_level;
    plan->level_fraction = 0;
    plan->points = 1;
    plan->lanes = texture->complete ? quad->mask : 0;
    plan->linear = state->op == TEXSIM_OP_GATHER;
    plan->dx_shorter = false;

    if (state->op == TEXSIM_OP_SAMPLE) {
        bool explicit = quad->lod_source == TEXSIM_LOD_EXPLICIT;
        int32_t lod = explicit ? given : tex_footprint_lod(state, coords, plan);
        lod = clamp_i32(lod, -TEX_LOD_LIMIT, TEX_LOD_LIMIT) + (explicit ? 0 : given);
        plan->lod = (int16_t)clamp_i32(lod + state->sampler.lod_bias, state->sampler.min_lod,
                                       state->sampler.max_lod);
        tex_choose_levels(state, plan);
    } else if (state->op == TEXSIM_OP_FETCH) {
        int32_t level = given >> TEXSIM_LOD_FRACTION_BITS;
        plan->lod = (int16_t)(level * TEX_LOD_ONE);
        if (level < 0 || level > texture->last_level - texture->base_level)
            plan->lanes = 0;
        else
            plan->level += level;
    }
    /* With nothing to read, one empty probe still carries the quad to its response. */
    if (!plan->lanes) {
        plan->points = 1;
        plan->level_fraction = 0;
        plan->linear = false;
    }
}

#endif
