#include "tests/regress/stimulus.h"

#include "tb/util/random.h"
#include "tests/regress/store.h"
#include "tests/sampler/request.h"
#include "texsim/layout.h"

#include <float.h>
#include <math.h>
#include <string.h>

static uint32_t below(stimulus *self, uint32_t bound) {
    return random_below(&self->random, bound);
}

static bool one_in(stimulus *self, uint32_t odds) {
    return below(self, odds) == 0;
}

static bool has(const stimulus *self, uint32_t features) {
    return (self->features & features) == features;
}

static float wild_float(stimulus *self) {
    static const uint32_t specials[] = {
        0,          1,          0x007fffff, 0x00800000, 0x33800000, 0x3effffff, 0x3f000000,
        0x3f7fffff, 0x3f800000, 0x3f800001, 0x40000000, 0x41800000, 0x42000000, 0x42800000,
        0x44000000, 0x46800000, 0x4b000000, 0x7f7fffff, 0x7f800000, 0x7f800001, 0x7fc00000};
    uint32_t bits = (uint32_t)random_next(&self->random), kind = below(self, 3);
    if (kind == 0)
        bits = (bits & 1U << 31) | specials[below(self, COUNT_OF(specials))];
    else if (kind == 1)
        bits = (bits & 0x807fffff) | (100 + below(self, 50)) << 23;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Each float has one chance in `odds`. */
static void spoil(stimulus *self, float *values, int count, uint32_t odds) {
    for (int i = 0; i < count; i++)
        if (one_in(self, odds))
            values[i] = wild_float(self);
}

/* Any size up to the largest, often a power of two or one beside it. */
static int wild_size(stimulus *self, int most) {
    int power = most >> below(self, __builtin_ctz(most));
    int size = one_in(self, 2) ? power - 1 + (int)below(self, 3) : 1 + (int)below(self, power);
    return size < most ? size : most;
}

static oracle_texture large_shape(stimulus *self, oracle_texture small) {
    int axes = oracle_axes(&small), size[3] = {1, 1, 1};
    for (int axis = 0; axis < axes + oracle_is_array(&small); axis++)
        size[axis] = wild_size(self, axis < axes && axis < 2 ? TEXSIM_MAX_SIZE : TEXSIM_MAX_DEPTH);
    if (oracle_is_cube(&small)) {
        size[1] = size[0];
        size[2] = size[2] < 6 ? 6 : size[2] / 6 * 6;
    }
    return oracle_shape(small.target, small.format, size[0], size[1], size[2]);
}

static texsim_target target_of(const oracle_texture *shape) {
    static const texsim_target by_axes[3][2] = {{TEXSIM_TARGET_1D, TEXSIM_TARGET_1D_ARRAY},
                                                {TEXSIM_TARGET_2D, TEXSIM_TARGET_2D_ARRAY},
                                                {TEXSIM_TARGET_3D, TEXSIM_TARGET_3D}};
    if (oracle_is_cube(shape))
        return oracle_is_array(shape) ? TEXSIM_TARGET_CUBE_ARRAY : TEXSIM_TARGET_CUBE;
    return by_axes[oracle_axes(shape) - 1][oracle_is_array(shape)];
}

static random_texture any_texture(stimulus *self) {
    static const texsim_format many_cases[] = {TEXSIM_BC7,         TEXSIM_BC7,
                                               TEXSIM_BC6H_UFLOAT, TEXSIM_BC6H_SFLOAT,
                                               TEXSIM_ETC2_RGB_A1, TEXSIM_R32F};
    /* The model has code of its own for 2D textures of these. */
    static const texsim_format usual[] = {TEXSIM_RGBA8, TEXSIM_RGBA16F};
    bool is_usual = one_in(self, 8);
    uint32_t target =
        is_usual ? TEXSIM_GL_TEXTURE_2D : all_targets[below(self, TEXSIM_TARGET_COUNT)];
    texsim_format format;
    do
        format = is_usual          ? usual[below(self, COUNT_OF(usual))]
                 : one_in(self, 5) ? many_cases[below(self, COUNT_OF(many_cases))]
                                   : below(self, TEXSIM_FORMAT_COUNT);
    while (!format_applies(format, target) || !has(self, texsim_formats[format].feature));
    oracle_texture shape = random_shape(&self->random, target, TEXSIM_RGBA8);
    if (one_in(self, 4))
        shape = large_shape(self, shape);
    bool line = oracle_axes(&shape) == 1;
    texsim_texture_descriptor descriptor = {.width = shape.size[0],
                                            .height = line ? 1 : shape.size[1],
                                            .depth = shape.size[line ? 1 : 2],
                                            .target = target_of(&shape),
                                            .format = format,
                                            .last_level = shape.levels - 1,
                                            .swizzle = {0, 1, 2, 3},
                                            .complete = true};
    descriptor.layout = below(self, 2);
    descriptor.border =
        !texsim_format_is_compressed(format) && !oracle_is_cube(&shape) && one_in(self, 4);
    return (random_texture){shape, descriptor};
}

static uint64_t any_base(stimulus *self, uint32_t bits, uint64_t size,
                         const texsim_texture_descriptor *other) {
    uint32_t kind = below(self, other ? 8 : 2);
    if (kind == 0)
        return one_in(self, 2) ? 0 : (UINT64_C(1) << bits) - size;
    if (!other || kind == 1 || kind > 5)
        return random_next(&self->random) >> (64 - bits + 7) << 7;
    if (kind <= 3)
        return other->base + (kind == 3 ? store_texture_size(other) : 0);
    return other->base ^ UINT64_C(1) << (7 + below(self, bits - 7));
}

/* Under one ASTC format, memory holds one texture at a time: see docs/rtl.md. */
static bool clashes(const texsim_texture_descriptor *texture, const random_texture *others,
                    int count) {
    for (int i = 0; i < count && texsim_format_is_astc(texture->format); i++) {
        const texsim_texture_descriptor *other = &others[i].descriptor;
        if (other->format == texture->format &&
            other->base < texture->base + store_texture_size(texture) &&
            texture->base < other->base + store_texture_size(other))
            return true;
    }
    return false;
}

random_texture stimulus_texture(stimulus *self, const texsim_config *bounds,
                                const random_texture *others, int count) {
    uint64_t end = UINT64_C(1) << bounds->address_bits;
    for (;;) {
        const random_texture *other = count ? &others[below(self, count)] : NULL;
        random_texture made = other && one_in(self, 4) ? *other : any_texture(self);
        texsim_texture_descriptor *texture = &made.descriptor;
        uint32_t needs =
            texsim_request_features(texture, &(texsim_sampler_descriptor){0}, &(texsim_quad){0});
        unsigned most_log2 = TEXSIM_MAX_TILES_LOG2 - (texsim_format_parts(texture->format) == 4);
        if (!has(self, needs) || texsim_layout_tiles_log2(texture) > most_log2)
            continue;
        uint64_t size = store_texture_size(texture);
        if (texture->width > bounds->max_size || texture->height > bounds->max_size || size > end)
            continue;
        texture->base =
            any_base(self, bounds->address_bits, size, other ? &other->descriptor : NULL);
        if (texture->base + size <= end && !clashes(texture, others, count))
            return made;
    }
}

static void draw_texture_state(stimulus *self, draw *made) {
    oracle_texture *shape = &made->shape;
    texsim_texture_descriptor *texture = &made->request.texture;
    const texsim_format_info *format = &texsim_formats[texture->format];
    randomize_texture_state(&self->random, shape);
    texture->base_level = shape->base_level;
    texture->last_level = oracle_last_level(shape);
    texture->samples_log2 = shape->samples_log2;
    texture->priority = below(self, TEXSIM_MAX_PRIORITY + 1);
    texture->srgb = format->has_srgb && one_in(self, 3);
    texture->complete = !one_in(self, 64);
    for (int channel = 0; channel < 4; channel++) {
        static const char sources[] = "rgba01";
        uint8_t source = strchr(sources, shape->swizzle[channel]) - sources;
        /* Luminance needs the swizzle, but its codes are worth reading without one too. */
        bool own = source <= TEXSIM_SWIZZLE_A && has(self, TEXSIM_FEATURE_SWIZZLE);
        texture->swizzle[channel] = own ? format->swizzle[source] : source;
    }
}

static int16_t wild_lod(stimulus *self) {
    int16_t bits = (int16_t)random_next(&self->random);
    return one_in(self, 4) ? (bits < 0 ? INT16_MIN : INT16_MAX) : bits / (1 << below(self, 8));
}

static void draw_sampler(stimulus *self, const operation *kind, texsim_format format,
                         texsim_sampler_descriptor *to) {
    texsim_sampler sampler = random_sampler(&self->random, kind);
    randomize_sampler_modes(&self->random, &sampler);
    *to = texsim_sampler_describe_for(&sampler, format);
    if (one_in(self, 4))
        to->wrap[1] = to->wrap[2] = to->wrap[0] =
            one_in(self, 2) ? TEXSIM_WRAP_REPEAT : to->wrap[0];
    if (!one_in(self, 8))
        return;
    spoil(self, to->border_color, 4, 2);
    int16_t *lods[] = {&to->lod_bias, &to->min_lod, &to->max_lod};
    for (int i = 0; i < COUNT_OF(lods); i++)
        if (one_in(self, 2))
            *lods[i] = wild_lod(self);
    if (to->max_anisotropy_log2)
        to->max_anisotropy_log2 = 1 + below(self, 4 << TEXSIM_LOG_FRACTION_BITS);
}

static draw any_draw(stimulus *self, const random_texture *texture) {
    draw made = {.shape = texture->shape, .request.texture = texture->descriptor};
    const operation *kind = &all_operations[below(self, COUNT_OF(all_operations))];
    draw_texture_state(self, &made);
    draw_sampler(self, kind, made.request.texture.format, &made.request.sampler);
    made.request.quad = random_instruction(&self->random, &made.shape, kind);
    return made;
}

/* Lanes and quads a power of two of texels apart fall into the same banks and sets. */
static void plan_strides(stimulus *self, draw *made) {
    for (int axis = 0; axis < 2; axis++) {
        int size = oracle_size(&made->shape, made->shape.base_level, axis);
        float stride = ldexpf(made->first.op == TEXSIM_OP_FETCH ? 4 : 4.0F / size, below(self, 7));
        made->step[axis] = stride * below(self, 3);
        for (int lane = 1; lane < 4; lane++)
            made->first.coords[axis][lane] =
                made->first.coords[axis][0] + stride * (lane >> axis & 1);
    }
    if (made->first.op == TEXSIM_OP_SAMPLE && one_in(self, 2)) {
        made->first.lod_source = TEXSIM_LOD_EXPLICIT;
        made->first.lod = 0;
    }
}

static bool can_serve(const stimulus *self, const texsim_request *request) {
    return !texsim_request_check(&request->texture, &request->quad) &&
           has(self, texsim_request_features(&request->texture, &request->sampler, &request->quad));
}

draw stimulus_draw(stimulus *self, const random_texture *texture) {
    static const walk walks[] = {WALK_SCATTER, WALK_SCATTER, WALK_SCATTER, WALK_RASTER,
                                 WALK_RASTER,  WALK_STRIDE,  WALK_WILD,    WALK_WILD};
    draw made;
    const texsim_request *request = &made.request;
    do
        made = any_draw(self, texture);
    while (!can_serve(self, request));

    made.walk = walks[below(self, COUNT_OF(walks))];
    made.per_lane = has(self, TEXSIM_FEATURE_PER_LANE) && one_in(self, 4);
    made.period = 1 + below(self, 24);
    made.first = random_quad(&self->random, &made.shape, request->quad);
    for (int axis = 0; axis < 2; axis++)
        made.step[axis] = 2 * (made.first.coords[axis][1] - made.first.coords[axis][0]);
    if (made.walk == WALK_STRIDE)
        plan_strides(self, &made);
    return made;
}

#define FIELD(name)                                                                                \
    { offsetof(texsim_request, name), sizeof(((texsim_request *)NULL)->name) }

void stimulus_change_one_field(stimulus *self, const random_texture *texture, draw *from) {
    static const struct {
        size_t offset, size;
    } fields[] = {
        FIELD(texture.priority), FIELD(texture.swizzle[0]),      FIELD(texture.swizzle[3]),
        FIELD(texture.srgb),     FIELD(sampler.border_color[0]), FIELD(sampler.border_color[3]),
        FIELD(sampler.lod_bias), FIELD(sampler.min_lod),         FIELD(sampler.max_lod),
        FIELD(sampler.wrap[0]),  FIELD(sampler.wrap[1]),         FIELD(sampler.wrap[2]),
        FIELD(sampler.mip),      FIELD(sampler.compare_func),    FIELD(sampler.mag_linear),
        FIELD(sampler.seams),
    };
    draw other = stimulus_draw(self, texture);
    uint32_t chosen = below(self, COUNT_OF(fields));
    size_t offset = fields[chosen].offset;
    memcpy((char *)&from->request + offset, (char *)&other.request + offset, fields[chosen].size);
}

/* Lanes that are equal, or opposite, or one step apart meet the ties of the cube and the LOD. */
static void tie(stimulus *self, texsim_quad *quad) {
    uint32_t from = below(self, 16), to = below(self, 16);
    float value = quad->coords[from / 4][from % 4];
    if (one_in(self, 4))
        value = nextafterf(value, 0);
    /* One of the five mantissas whose product with its own reciprocal reaches 1. */
    if (one_in(self, 8))
        value = quad->coords[from / 4][to % 4] = 0x1.01e8p8F;
    for (int lane = 0; lane < 4; lane++)
        if (lane == (int)to % 4 || one_in(self, 2))
            quad->coords[to / 4][lane] = one_in(self, 4) ? -value : value;
}

/* Often near an end of the floats' range, where differences underflow or overflow. A cube's
 * direction means the same at any scale, so there such a result shows. */
static void scale_wildly(stimulus *self, texsim_quad *quad) {
    int from_end = (int)below(self, 16);
    float scale = one_in(self, 2)   ? wild_float(self)
                  : one_in(self, 2) ? ldexpf(FLT_MIN, from_end)
                                    : ldexpf(0x1p127F, -from_end);
    if (!isnormal(scale))
        return;
    for (int component = 0; component < 4; component++)
        for (int lane = 0; lane < 4; lane++)
            quad->coords[component][lane] *= scale;
    if (one_in(self, 2))
        return;
    for (int axis = 0; axis < 3; axis++) {
        quad->dx[axis] *= scale;
        quad->dy[axis] *= scale;
    }
}

static void go_wild(stimulus *self, texsim_quad *quad) {
    uint32_t odds = 1U << below(self, 8);
    if (one_in(self, 2))
        scale_wildly(self, quad);
    for (int component = 0; component < 4; component++)
        spoil(self, quad->coords[component], 4, odds);
    spoil(self, quad->ref, 4, 2);
    spoil(self, quad->dx, 3, odds);
    spoil(self, quad->dy, 3, odds);
    spoil(self, &quad->lod, 1, 4);
    for (texsim_operands *own = quad->lanes; own < quad->lanes + 3; own++) {
        spoil(self, own->dx, 3, odds);
        spoil(self, own->dy, 3, odds);
        spoil(self, &own->lod, 1, 4);
    }
    while (one_in(self, 2))
        tie(self, quad);
}

const texsim_request *stimulus_next(stimulus *self, draw *from) {
    texsim_quad *quad = &from->request.quad;
    if (from->walk == WALK_RASTER || from->walk == WALK_STRIDE) {
        *quad = from->first;
        for (int axis = 0; axis < 2; axis++)
            for (int lane = 0; lane < 4; lane++)
                quad->coords[axis][lane] += from->step[axis] * (float)(from->count % from->period);
    } else {
        *quad = random_quad(&self->random, &from->shape, from->first);
    }
    if (from->per_lane && !one_in(self, 8))
        randomize_lanes(&self->random, &from->shape, quad);
    if (from->request.sampler.unnormalized)
        count_in_texels(&from->shape, quad);
    if (from->walk == WALK_WILD)
        go_wild(self, quad);
    if (quad->compare && one_in(self, 2))
        quad->ref[below(self, 4)] = self->recent_color;
    /* One field of the instruction may change under the same descriptors. */
    if (quad->op == TEXSIM_OP_GATHER && one_in(self, 8))
        quad->component = below(self, 4);
    if (quad->op != TEXSIM_OP_FETCH && has(self, TEXSIM_FEATURE_COMPARE) && one_in(self, 16))
        quad->compare = !quad->compare;
    from->count++;
    from->request.tag = (uint16_t)random_next(&self->random);
    return &from->request;
}
