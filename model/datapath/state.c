#include "model/datapath/state.h"

#include "model/format/pieces.h"

/* Each side is padded to a power of two. Border texels double a side, and add two slices. */
tex_extent tex_extent_of(const texsim_texture_descriptor *texture) {
    int32_t dimensions = tex_dimensions(texture->target);
    bool border = texture->border;
    return (tex_extent){ceil_log2(texture->width) + border,
                        ceil_log2(texture->height) + (border && dimensions > 1),
                        ceil_log2(texture->depth + 2 * (border && dimensions > 2))};
}

/* The sampler's wrap mode does not apply everywhere. A seamless cube clamps, so that the taps
 * beyond an edge can move to the next face. A fetch outside the texture takes a border colour of
 * zero. A layer is held to the layers that exist. Unnormalized coordinates cannot repeat. */
static texsim_wrap wrap_of(const tex_state *state, int32_t number, bool unnormalized) {
    texsim_wrap wrap = state->sampler.wrap[number];
    if (state->op == TEXSIM_OP_FETCH)
        return TEXSIM_WRAP_CLAMP_TO_BORDER;
    if (number >= state->dimensions)
        return number == 2 && tex_is_array(state->texture.target) ? TEXSIM_WRAP_CLAMP_TO_EDGE
                                                                  : TEXSIM_WRAP_REPEAT;
    if (state->seamless)
        return TEXSIM_WRAP_CLAMP;
    return unnormalized && wrap <= TEXSIM_WRAP_MIRRORED_REPEAT ? TEXSIM_WRAP_CLAMP_TO_EDGE : wrap;
}

static void set_axis(tex_state *state, int32_t number, int32_t size) {
    bool fetch = state->op == TEXSIM_OP_FETCH, filtered = number < state->dimensions;
    bool layer = number == 2 && tex_is_array(state->texture.target);
    bool unnormalized = filtered && tex_is_unnormalized(&state->texture, &state->sampler);
    texsim_wrap wrap = wrap_of(state, number, unnormalized);
    state->axes[number] = (tex_axis){
        .size = size,
        .wrap = wrap,
        .used = filtered || layer,
        .filtered = filtered,
        .whole = layer || fetch || unnormalized,
        .rounds = layer && !fetch,
        .fetched = fetch,
        .periodic = wrap == TEXSIM_WRAP_REPEAT || wrap == TEXSIM_WRAP_MIRRORED_REPEAT,
        .border = filtered && state->texture.border,
    };

    /* Unnormalized derivatives are in texels already. */
    int32_t base_size = unnormalized ? 1 : max_i32(size >> state->texture.base_level, 1);
    int32_t bits = ceil_log2(base_size + 1);
    for (int i = 2 * number; i < 2 * number + 2; i++) {
        state->size_bits[i / 4][i % 4] = bits;
        state->size_mantissa[i / 4][i % 4] = base_size << (TEX_SIZE_MANTISSA_BITS - bits);
    }
}

/* A code of 1, 2 or 4 bits is repeated to fill a byte, which keeps its value exactly: 4 bits are
 * multiplied by 255 / 15 = 0x11. A short integer is a byte too, but is not repeated. A channel that
 * the format lacks is a byte that is always zero. */
static tex_field field_of(const texsim_format_info *info, unsigned channel, bool srgb) {
    int32_t bits = info->bits[channel], copies = 1;
    int32_t width = srgb ? TEX_SRGB_LINEAR_BITS : bits ? bits : 8;
    if (width <= 4) {
        copies = info->number == TEXSIM_UINT ? 1 : UINT8_MAX / ((1 << width) - 1);
        width = 8;
    }
    width = min_i32(width, TEX_CHANNEL_BITS);
    bool has_sign = info->number == TEXSIM_SNORM || info->number == TEXSIM_SINT;
    return (tex_field){.shift = info->shift[channel] % 32,
                       .mask = (int32_t)((UINT64_C(1) << bits) - 1),
                       .bits = bits,
                       .copies = copies << (TEX_CHANNEL_BITS - width),
                       .code_bits = width - has_sign,
                       .srgb = srgb && bits};
}

/* Holds a border colour to the range of a small float format. With n fraction bits, the largest
 * value of each is (2 - 2^-n) * 2^15. Normalized formats clamp as they convert, and every float
 * fits a 32-bit format. */
static float clamp_border(texsim_format format, unsigned channel, float value) {
    const texsim_format_info *decoded = &texsim_formats[texsim_formats[format].decoded];
    if (decoded->number != TEXSIM_FLOAT || decoded->bits[0] == 32)
        return value;
    if (value < 0 && !tex_decodings[format].has_sign)
        return 0;
    int fraction_bits = format == TEXSIM_RGB9E5 ? 8 : format == TEXSIM_R11G11B10F ? 6 : 10;
    fraction_bits -= format == TEXSIM_R11G11B10F && channel == 2;
    float largest = (float)((2 << 15) - (1 << (15 - fraction_bits)));
    return value > largest ? largest : value < -largest ? -largest : value;
}

/* Holds an integer border colour to the format's range, and returns it as a channel. */
static int32_t integer_border(const tex_field *field, bool has_sign, uint32_t bits) {
    if (field->bits == 32)
        return (int32_t)bits;
    int32_t most = field->mask >> has_sign;
    int32_t held = has_sign                ? min_i32(max_i32((int32_t)bits, -most - 1), most)
                   : bits < (uint32_t)most ? (int32_t)bits
                                           : most;
    return held * field->copies;
}

static int32_t border_of(const tex_state *state, unsigned channel) {
    const tex_field *field = &state->fields[channel];
    int32_t bits;
    const float *color = &state->sampler.border_color[channel];
    memcpy(&bits, color, sizeof bits);
    if (!bits || !field->bits || state->op == TEXSIM_OP_FETCH)
        return 0;
    if (state->integer)
        return integer_border(field, state->stored_number == TEXSIM_SNORM, bits);
    memcpy(&bits, &(float){clamp_border(state->texture.format, channel, *color)}, sizeof bits);
    return bits;
}

/* Integers are never blended, and unnormalized coordinates have only the base level. Of a single
 * texel, every reduction is the same. */
static void set_filters(tex_state *state) {
    const texsim_sampler_descriptor *sampler = &state->sampler;
    state->min_linear = sampler->min_linear && !state->integer;
    state->mag_linear = sampler->mag_linear && !state->integer;
    state->mip = sampler->mip;
    if (tex_is_unnormalized(&state->texture, sampler))
        state->mip = TEXSIM_MIP_NONE;
    else if (state->integer && state->mip == TEXSIM_MIP_LINEAR)
        state->mip = TEXSIM_MIP_NEAREST;
    bool blends = state->min_linear || state->mag_linear || state->mip == TEXSIM_MIP_LINEAR;
    state->point =
        state->op == TEXSIM_OP_FETCH || (state->op == TEXSIM_OP_SAMPLE && !blends && !state->cube);
    state->one_probe = !state->anisotropic && !state->per_lane && state->dimensions < 3 &&
                       (state->mip != TEXSIM_MIP_LINEAR || tex_last_level(state) == 0);
    state->reduction =
        blends && state->op == TEXSIM_OP_SAMPLE ? sampler->reduction : TEXSIM_REDUCE_AVERAGE;
}

static void set_operation(tex_state *state, const texsim_quad *quad) {
    state->operation = tex_operation_of(quad);
    state->op = quad->op;
    state->has_lod = tex_has_lod(quad->op);
    state->lod_source = quad->lod_source;
    state->component = quad->component;
    state->sample = quad->sample;
    state->compare = quad->compare && !state->integer;
    state->one_channel = state->compare || quad->op == TEXSIM_OP_GATHER;
    state->multisample =
        quad->op == TEXSIM_OP_FETCH && state->texture.target == TEXSIM_TARGET_2D_ARRAY;
    state->own_operands = quad->per_lane;
    state->own_gradients = tex_has_own_gradients(&state->texture, quad);
    state->per_lane = state->own_operands || state->own_gradients;
    state->anisotropic = tex_is_anisotropic(&state->texture, &state->sampler, quad);
}

static texsim_number stored_number_of(const texsim_format_info *decoded) {
    if (decoded->number < TEXSIM_UINT)
        return decoded->number;
    return decoded->bits[0] == 32           ? TEXSIM_FLOAT
           : decoded->number == TEXSIM_SINT ? TEXSIM_SNORM
                                            : TEXSIM_UNORM;
}

static int32_t layers_of(const tex_state *state) {
    int32_t depth = state->texture.depth;
    if (state->cube)
        return max_i32(depth / TEX_CUBE_FACES, 1);
    return state->multisample ? max_i32(depth >> state->texture.samples_log2, 1) : depth;
}

/* An incomplete texture gives (0, 0, 0, 1), and a comparison gives (r, 0, 0, 1) to the swizzle. A
 * gather applies the swizzle first, to choose the channel that it reads. */
static void set_swizzle(tex_state *state) {
    for (unsigned channel = 0; channel < 4; channel++) {
        uint8_t source = state->texture.complete ? state->texture.swizzle[channel] : channel;
        bool constant = !state->texture.complete || (state->compare && source != TEXSIM_SWIZZLE_R);
        if (constant && source <= TEXSIM_SWIZZLE_A)
            source = source == TEXSIM_SWIZZLE_A ? TEXSIM_SWIZZLE_ONE : TEXSIM_SWIZZLE_ZERO;
        state->swizzle[channel] = source;
    }
    state->channel = 0;
    if (state->op == TEXSIM_OP_GATHER) {
        uint8_t source = state->swizzle[state->compare ? 0 : state->component];
        state->channel = source % 4;
        for (unsigned channel = 0; channel < 4; channel++)
            state->swizzle[channel] = source <= TEXSIM_SWIZZLE_A ? channel : source;
    }
    state->shown = 0;
    for (unsigned channel = 0; channel < 4; channel++)
        if (state->swizzle[channel] <= TEXSIM_SWIZZLE_A)
            state->shown |= 1 << state->swizzle[channel];
}

/* Twins are added to each other first. With floats that gives the same bits only if they are parts
 * of one texel, or if a lane has at most two terms. And two visits can be twins only if they take
 * the same steps. */
static bool takes_no_twins(const tex_state *state) {
    bool many_terms = state->anisotropic || state->dimensions == 3;
    bool ordered = state->number == TEXSIM_FLOAT && many_terms;
    bool uneven = state->per_lane && state->anisotropic;
    return state->reduction || (state->first_part == state->last_part && (ordered || uneven));
}

void tex_set_state(tex_state *state, const texsim_texture_descriptor *texture,
                   const texsim_sampler_descriptor *sampler, const texsim_quad *quad) {
    const texsim_format_info *decoded = &texsim_formats[texsim_formats[texture->format].decoded];
    memcpy(&state->texture, texture, sizeof *texture); /* with the padding, for memcmp */
    memcpy(&state->sampler, sampler, sizeof *sampler);
    state->extent = tex_extent_of(texture);
    state->level_shape =
        (texsim_level_shape){state->extent.x_bits, state->extent.y_bits, texture->layout};
    state->line_offset =
        texture->srgb && texsim_format_is_astc(texture->format) ? TEX_SRGB_LINE : 0;
    state->dimensions = tex_dimensions(texture->target);
    state->cube = tex_is_cube(texture->target);
    state->seamless = state->cube && !sampler->seams;
    state->decoded = decoded->decoded;
    state->integer = texsim_format_is_integer(texture->format);
    set_operation(state, quad);
    set_filters(state);
    state->stored_number = stored_number_of(decoded);
    state->number = state->compare ? TEXSIM_UNORM : state->stored_number;

    memset(state->size_bits, 0, sizeof state->size_bits);
    memset(state->size_mantissa, 0, sizeof state->size_mantissa);
    set_axis(state, 0, texture->width);
    set_axis(state, 1, texture->height);
    set_axis(state, 2, layers_of(state));
    for (unsigned channel = 0; channel < 4; channel++) {
        state->fields[channel] = field_of(decoded, channel, texture->srgb && channel < 3);
        state->fields[channel].border_color = border_of(state, channel);
    }
    set_swizzle(state);
    state->flat = texture->target == TEXSIM_TARGET_2D && !texture->border &&
                  quad->op == TEXSIM_OP_SAMPLE && !quad->compare && !state->per_lane &&
                  !state->reduction && !sampler->unnormalized && !state->integer;
    state->plain = state->flat && state->decoded == TEXSIM_RGBA8;
    state->halves = decoded->number == TEXSIM_FLOAT && decoded->bits[0] == 16;
    state->parts_log2 = decoded->parts_log2;
    state->parts_at_once = false;
    state->first_part = state->one_channel ? tex_part_of(state, state->channel) : 0;
    state->last_part = state->one_channel ? state->first_part : (1 << state->parts_log2) - 1;
    state->alone = takes_no_twins(state);
}

void tex_forget_needless_lod(tex_state *state) {
    bool one_level = state->mip == TEXSIM_MIP_NONE || tex_last_level(state) == 0;
    if (state->op == TEXSIM_OP_SAMPLE && state->one_probe && one_level &&
        state->min_linear == state->mag_linear)
        state->has_lod = false;
}
