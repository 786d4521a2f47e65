/* The state stage: what the descriptors and the operation mean for each later stage. It does not
 * depend on coordinates, so the engines work it out once for a run of like requests. */
#ifndef MODEL_DATAPATH_STATE_H
#define MODEL_DATAPATH_STATE_H

#include "model/datapath/tile.h"

/* By axis: s, t, and r, which is a volume's third axis or an array's layer. */
typedef struct tex_axes {
    vec size;          /* of level 0 */
    vec used;          /* mask */
    vec filtered;      /* mask: it has derivatives and mip levels, as a layer has not */
    vec whole;         /* mask: the coordinate counts texels or layers, not texture widths */
    vec rounding;      /* Q.14 texels: a half, to reach the nearest layer */
    vec periodic;      /* mask */
    vec mirrored;      /* mask: mirrored repeat */
    vec mirrored_once; /* mask */
    vec clamped;       /* mask: GL_CLAMP */
    vec border;        /* 1 where there are border texels */
    vec reach;         /* 1 where a tap may land on them */
    vec can_leave;     /* mask: a tap beyond those takes the border colour, or another face */
    vec size_mantissa; /* the base level's size, shifted up to 15 bits */
    vec size_bits;     /* and its length */
} tex_axes;

/* By channel: how a code in a cached word becomes a channel. */
typedef struct tex_fields {
    vec shift, mask, bits;
    vec copies, excess; /* code * copies >> excess repeats its bits to fill 24 */
    vec border_color;
    vec swizzle;
} tex_fields;

typedef struct tex_state {
    tex_axes axes;
    tex_fields fields;
    texsim_texture_descriptor texture;
    texsim_sampler_descriptor sampler;
    tex_extent extent;
    uint8_t op, component; /* as requested */
    uint8_t dimensions;
    uint8_t decoded;       /* texsim_format */
    uint8_t stored_number; /* texsim_number of the texels */
    uint8_t number;        /* and of what is filtered, which a comparison makes UNORM */
    uint8_t channel;       /* the one that a gather or a comparison reads */
    uint8_t halves;        /* bit h: half h of a wide texel is read */
    bool compare, cube, wide, is_16_bit;
    bool one_channel; /* a gather or a comparison */
    bool swizzled;
    bool only_repeats; /* every axis repeats, so most of wrapping can be skipped */
} tex_state;

TEX_INLINE vec tex_is(vec values, int32_t value) {
    return ~vec_nonzero(values ^ value);
}

TEX_INLINE texsim_wrap tex_wrap_of(const tex_state *state, int32_t axis) {
    if (state->op == TEXSIM_OP_FETCH)
        return TEXSIM_WRAP_CLAMP_TO_BORDER;
    if (axis >= state->dimensions)
        return tex_is_array(state->texture.target) && axis == 2 ? TEXSIM_WRAP_CLAMP_TO_EDGE
                                                                : TEXSIM_WRAP_REPEAT;
    return state->cube ? TEXSIM_WRAP_CLAMP : state->sampler.wrap[axis];
}

TEX_INLINE void tex_set_axes(tex_state *state) {
    const texsim_texture_descriptor *texture = &state->texture;
    tex_axes *axes = &state->axes;
    vec fetch = vec_all(-(state->op == TEXSIM_OP_FETCH));
    vec layer = tex_is(vec_group_number(), 2) & -(int32_t)tex_is_array(texture->target);
    vec wrap = vec_by_group(tex_wrap_of(state, 0), tex_wrap_of(state, 1), tex_wrap_of(state, 2),
                            TEXSIM_WRAP_REPEAT);
    int32_t depth = state->cube ? texture->depth * 683 >> 12 : texture->depth; /* / 6 */

    axes->size = vec_by_group(texture->width, texture->height, depth, 1);
    axes->filtered = vec_less(vec_group_number(), vec_all(state->dimensions));
    axes->used = axes->filtered | layer;
    axes->whole = layer | fetch;
    axes->rounding = layer & ~fetch & 1 << (TEX_SPLIT - 1);
    axes->mirrored = tex_is(wrap, TEXSIM_WRAP_MIRRORED_REPEAT);
    axes->periodic = tex_is(wrap, TEXSIM_WRAP_REPEAT) | axes->mirrored;
    axes->mirrored_once = tex_is(wrap, TEXSIM_WRAP_MIRROR_CLAMP_TO_EDGE);
    axes->clamped = tex_is(wrap, TEXSIM_WRAP_CLAMP);
    vec bordered = axes->clamped | tex_is(wrap, TEXSIM_WRAP_CLAMP_TO_BORDER);
    axes->border = axes->filtered & (int32_t)texture->border;
    axes->reach = axes->border & bordered;
    axes->can_leave = bordered & (~-axes->border | fetch);
    state->only_repeats = vec_bits(tex_is(wrap, TEXSIM_WRAP_REPEAT)) == 0xffff;

    vec base_size = vec_max(axes->size >> texture->base_level, vec_all(1));
    axes->size_bits = tex_exponent(vec_float_bits(base_size)) - 126;
    axes->size_mantissa = base_size << (15 - axes->size_bits);
}

TEX_INLINE vec tex_by_channel(const uint8_t values[4]) {
    return vec_by_group(values[0], values[1], values[2], values[3]);
}

TEX_INLINE void tex_set_fields(tex_state *state) {
    /* For each width of magnitude, enough copies of it for 24 bits, and the bits too many. */
    static const int32_t copies[33] = {
        [1] = 0xffffff, [2] = 0x555555, [4] = 0x111111, [5] = 0x108421,
        [6] = 0x41041,  [7] = 0x204081, [8] = 0x10101,  [10] = 0x100401,
        [15] = 0x8001,  [16] = 0x10001, [24] = 1};
    static const uint8_t excess[33] = {[5] = 1, [7] = 4, [10] = 6, [15] = 6, [16] = 8};
    const texsim_format_info *info = &texsim_formats[state->decoded];
    tex_fields *fields = &state->fields;
    unsigned width[4];
    for (unsigned channel = 0; channel < 4; channel++) {
        unsigned bits = info->bits[channel];
        bool linearized = state->texture.srgb && channel < 3;
        width[channel] = linearized ? 16 : bits - (bits && info->number == TEXSIM_SNORM);
    }
    fields->shift = tex_by_channel(info->shift) & 31;
    fields->bits = tex_by_channel(info->bits);
    fields->mask = vec_nonzero(fields->bits) & (vec)(~(uvec){0} >> (uvec)(-fields->bits & 31));
    fields->copies =
        vec_by_group(copies[width[0]], copies[width[1]], copies[width[2]], copies[width[3]]);
    fields->excess =
        vec_by_group(excess[width[0]], excess[width[1]], excess[width[2]], excess[width[3]]);

    const float *color = state->sampler.border_color;
    vec floats = vec_by_group(float_bits(color[0]), float_bits(color[1]), float_bits(color[2]),
                              float_bits(color[3]));
    fields->border_color = state->op == TEXSIM_OP_FETCH
                               ? vec_all(0)
                               : tex_to_channel(floats, info->number, state->is_16_bit);
}

/* A gather applies the swizzle first, to choose its channel, and a comparison gives (r, 0, 0, 1).
 */
TEX_INLINE void tex_set_swizzle(tex_state *state) {
    uint8_t swizzle[4];
    for (unsigned channel = 0; channel < 4; channel++) {
        uint8_t source = state->texture.complete ? state->texture.swizzle[channel] : channel;
        bool constant = !state->texture.complete || (state->compare && source != TEXSIM_SWIZZLE_R);
        if (constant && source <= TEXSIM_SWIZZLE_A)
            source = source == TEXSIM_SWIZZLE_A ? TEXSIM_SWIZZLE_ONE : TEXSIM_SWIZZLE_ZERO;
        swizzle[channel] = source;
    }
    state->channel = 0;
    if (state->op == TEXSIM_OP_GATHER) {
        uint8_t source = swizzle[state->compare ? 0 : state->component];
        state->channel = source & 3;
        for (unsigned channel = 0; channel < 4; channel++)
            swizzle[channel] = source <= TEXSIM_SWIZZLE_A ? channel : source;
    }
    state->fields.swizzle = tex_by_channel(swizzle);
    state->swizzled = vec_equal_bits(state->fields.swizzle, vec_group_number()) != 0xffff;
}

static inline void tex_set_state(tex_state *state, const texsim_texture_descriptor *texture,
                                 const texsim_sampler_descriptor *sampler,
                                 const texsim_quad *quad) {
    memcpy(&state->texture, texture, sizeof *texture);
    memcpy(&state->sampler, sampler, sizeof *sampler);
    state->op = quad->op;
    state->component = quad->component;
    state->compare = quad->compare;
    state->extent = tex_extent_of(texture);
    state->dimensions = tex_dimensions(texture->target);
    state->cube = tex_is_cube(texture->target);
    state->decoded = texsim_formats[texture->format].decoded;
    state->wide = texsim_format_is_wide(texture->format);
    state->stored_number = texsim_formats[state->decoded].number;
    state->number = quad->compare ? TEXSIM_UNORM : state->stored_number;
    state->is_16_bit = texsim_formats[state->decoded].bits[0] == 16;
    state->one_channel = quad->compare || quad->op == TEXSIM_OP_GATHER;
    tex_set_axes(state);
    tex_set_fields(state);
    tex_set_swizzle(state);
    state->halves = !state->wide ? 1 : state->one_channel ? 1 << (state->channel >> 1) : 3;
}

TEX_INLINE bool tex_state_suits(const tex_state *state, const texsim_quad *quad) {
    return state->op == quad->op && state->component == quad->component &&
           state->compare == quad->compare;
}

#endif
