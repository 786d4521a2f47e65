#include "texsim/sampler.h"

#include "model/state/parameter.h"

/* A filter's index is twice its texsim_mip, plus one where texels are filtered linearly. */
static const uint32_t filters[] = {
    TEXSIM_GL_NEAREST,
    TEXSIM_GL_LINEAR,
    TEXSIM_GL_NEAREST_MIPMAP_NEAREST,
    TEXSIM_GL_LINEAR_MIPMAP_NEAREST,
    TEXSIM_GL_NEAREST_MIPMAP_LINEAR,
    TEXSIM_GL_LINEAR_MIPMAP_LINEAR,
};
static const uint32_t wraps[TEXSIM_WRAP_COUNT] = {
    [TEXSIM_WRAP_REPEAT] = TEXSIM_GL_REPEAT,
    [TEXSIM_WRAP_MIRRORED_REPEAT] = TEXSIM_GL_MIRRORED_REPEAT,
    [TEXSIM_WRAP_CLAMP_TO_EDGE] = TEXSIM_GL_CLAMP_TO_EDGE,
    [TEXSIM_WRAP_MIRROR_CLAMP_TO_EDGE] = TEXSIM_GL_MIRROR_CLAMP_TO_EDGE,
    [TEXSIM_WRAP_CLAMP_TO_BORDER] = TEXSIM_GL_CLAMP_TO_BORDER,
    [TEXSIM_WRAP_CLAMP] = TEXSIM_GL_CLAMP,
};
static const uint32_t compare_modes[] = {TEXSIM_GL_NONE, TEXSIM_GL_COMPARE_REF_TO_TEXTURE};
static const uint32_t compare_funcs[] = {
    TEXSIM_GL_NEVER,   TEXSIM_GL_LESS,     TEXSIM_GL_EQUAL,  TEXSIM_GL_LEQUAL,
    TEXSIM_GL_GREATER, TEXSIM_GL_NOTEQUAL, TEXSIM_GL_GEQUAL, TEXSIM_GL_ALWAYS,
};

typedef struct parameter {
    uint32_t name;
    size_t offset;
    const uint32_t *choices; /* NULL for floats */
    size_t choice_count;
} parameter;

#define FIELD(name, field) TEXSIM_GL_TEXTURE_##name, offsetof(texsim_sampler, field)
#define ANY_OF(choices) choices, TEX_COUNT(choices)

static const parameter parameters[] = {
    {FIELD(MIN_FILTER, min_filter), ANY_OF(filters)},
    {FIELD(MAG_FILTER, mag_filter), filters, 2},
    {FIELD(WRAP_S, wrap[0]), ANY_OF(wraps)},
    {FIELD(WRAP_T, wrap[1]), ANY_OF(wraps)},
    {FIELD(WRAP_R, wrap[2]), ANY_OF(wraps)},
    {FIELD(COMPARE_MODE, compare_mode), ANY_OF(compare_modes)},
    {FIELD(COMPARE_FUNC, compare_func), ANY_OF(compare_funcs)},
    {FIELD(BORDER_COLOR, border_color), NULL, 0},
    {FIELD(LOD_BIAS, lod_bias), NULL, 0},
    {FIELD(MIN_LOD, min_lod), NULL, 0},
    {FIELD(MAX_LOD, max_lod), NULL, 0},
    {FIELD(MAX_ANISOTROPY, max_anisotropy), NULL, 0},
};

unsigned texsim_parameter_count(uint32_t name) {
    return name == TEXSIM_GL_TEXTURE_BORDER_COLOR || name == TEXSIM_GL_TEXTURE_SWIZZLE_RGBA ? 4 : 1;
}

texsim_sampler texsim_sampler_default(void) {
    return (texsim_sampler){
        .min_filter = TEXSIM_GL_NEAREST_MIPMAP_LINEAR,
        .mag_filter = TEXSIM_GL_LINEAR,
        .wrap = {TEXSIM_GL_REPEAT, TEXSIM_GL_REPEAT, TEXSIM_GL_REPEAT},
        .compare_mode = TEXSIM_GL_NONE,
        .compare_func = TEXSIM_GL_LEQUAL,
        .min_lod = -1000,
        .max_lod = 1000,
        .max_anisotropy = 1,
    };
}

texsim_error texsim_sampler_set(texsim_sampler *sampler, uint32_t name, const double *values) {
    const parameter *found = TEX_FIND(parameters, name);
    if (!found)
        return TEXSIM_GL_INVALID_ENUM;
    void *field = (char *)sampler + found->offset;
    if (found->choices) {
        int choice = tex_find_choice(found->choices, found->choice_count, values[0]);
        if (choice < 0)
            return TEXSIM_GL_INVALID_ENUM;
        *(uint32_t *)field = found->choices[choice];
    } else if (name == TEXSIM_GL_TEXTURE_MAX_ANISOTROPY) {
        if (!(values[0] >= 1))
            return TEXSIM_GL_INVALID_VALUE;
        sampler->max_anisotropy = (float)fmin(values[0], TEXSIM_MAX_ANISOTROPY);
    } else {
        for (unsigned i = 0; i < texsim_parameter_count(name); i++)
            ((float *)field)[i] = (float)values[i];
    }
    return TEXSIM_GL_NO_ERROR;
}

texsim_error texsim_sampler_get(const texsim_sampler *sampler, uint32_t name, double *values) {
    const parameter *found = TEX_FIND(parameters, name);
    if (!found)
        return TEXSIM_GL_INVALID_ENUM;
    const void *field = (const char *)sampler + found->offset;
    if (found->choices)
        values[0] = *(const uint32_t *)field;
    else
        for (unsigned i = 0; i < texsim_parameter_count(name); i++)
            values[i] = ((const float *)field)[i];
    return TEXSIM_GL_NO_ERROR;
}

static int16_t fixed_lod(double lod) {
    return (int16_t)tex_round_between(lod * (1 << TEXSIM_LOD_FRACTION_BITS), INT16_MIN, INT16_MAX);
}

texsim_sampler_descriptor texsim_sampler_describe(const texsim_sampler *sampler) {
    int min_filter = tex_find_choice(ANY_OF(filters), sampler->min_filter);
    double anisotropy_log2 = log2((double)sampler->max_anisotropy);
    texsim_sampler_descriptor descriptor = {
        .lod_bias = fixed_lod(sampler->lod_bias),
        .min_lod = fixed_lod(sampler->min_lod),
        .max_lod = fixed_lod(sampler->max_lod),
        .max_anisotropy_log2 = (uint16_t)round(anisotropy_log2 * (1 << TEXSIM_LOG_FRACTION_BITS)),
        .mip = (uint8_t)(min_filter / 2),
        .compare_func = (uint8_t)(sampler->compare_func - TEXSIM_GL_NEVER),
        .min_linear = min_filter % 2,
        .mag_linear = sampler->mag_filter == TEXSIM_GL_LINEAR,
    };
    for (unsigned channel = 0; channel < 4; channel++)
        descriptor.border_color[channel] = sampler->border_color[channel];
    for (unsigned axis = 0; axis < 3; axis++)
        descriptor.wrap[axis] = (uint8_t)tex_find_choice(ANY_OF(wraps), sampler->wrap[axis]);
    return descriptor;
}
