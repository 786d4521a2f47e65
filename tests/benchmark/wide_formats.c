#include "tb/util/names.h"
#include "tests/benchmark/picture.h"
#include "tests/benchmark/wide.h"
#include "tests/state/noise.h"

#include <math.h>

enum { SIDE = 256, LAYERS = 6, LARGE_SIDE = 1024, ENGINES = ENGINE_CYCLE + 1 };

/* How a load differs from trilinear samples of a repeating RGBA8 2D texture. */
typedef struct variant {
    const char *name;
    noise_target target;
    texsim_format format;
    bool srgb, border;
    uint32_t wrap, min_filter;
    float anisotropy;
    texsim_quad quad; /* all but the coordinates and the mask */
} variant;

static const variant variants[] = {
    {"sRGB", .srgb = true},
    {"1D", .target = {TEXSIM_GL_TEXTURE_1D, 1, {SIDE, 1, 1}}},
    {"1D array", .target = {TEXSIM_GL_TEXTURE_1D_ARRAY, 1, {SIDE, LAYERS, 1}}},
    {"2D array", .target = {TEXSIM_GL_TEXTURE_2D_ARRAY, 2, {SIDE, SIDE, LAYERS}}},
    {"3D", .target = {TEXSIM_GL_TEXTURE_3D, 3, {SIDE, SIDE, 16}}},
    {"cube", .target = {TEXSIM_GL_TEXTURE_CUBE_MAP, 2, {SIDE, SIDE, 1}}},
    {"cube array", .target = {TEXSIM_GL_TEXTURE_CUBE_MAP_ARRAY, 2, {SIDE, SIDE, 2 * 6}}},
    {"odd size", .target = {TEXSIM_GL_TEXTURE_2D, 2, {SIDE - 1, SIDE - 3, 1}}},
    {"border texels", .border = true, .wrap = TEXSIM_GL_CLAMP},
    {"mirrored", .wrap = TEXSIM_GL_MIRRORED_REPEAT},
    {"clamp to edge", .wrap = TEXSIM_GL_CLAMP_TO_EDGE},
    {"clamp to border", .wrap = TEXSIM_GL_CLAMP_TO_BORDER},
    {"nearest", .min_filter = TEXSIM_GL_NEAREST},
    {"bilinear", .min_filter = TEXSIM_GL_LINEAR_MIPMAP_NEAREST},
    {"16x", .anisotropy = 16},
    {"bias", .quad.lod = 0.125F},
    {"explicit LOD", .quad = {.lod_source = TEXSIM_LOD_EXPLICIT, .lod = 0.5F}},
    {"gradients",
     .quad = {.lod_source = TEXSIM_LOD_GRADIENTS, .dx = {1.5F / SIDE}, .dy = {0, 1.5F / SIDE}}},
    {"offset", .quad.offset = {3, -2}},
    {"compare", .format = TEXSIM_DEPTH24, .quad = {.compare = true, .ref = {0.2F, 0.4F, 0.6F, 1}}},
    {"gather", .quad.op = TEXSIM_OP_GATHER},
    {"fetch", .quad = {.op = TEXSIM_OP_FETCH, .lod_source = TEXSIM_LOD_EXPLICIT}},
};

/* The screen crosses three faces of a cube, and several layers or slices. */
static void vary_quad(const variant *how, texsim_quad *quad) {
    texsim_quad varied = how->quad;
    uint32_t target = how->target.name;
    varied.mask = quad->mask;
    for (int lane = 0; lane < 4; lane++) {
        float s = quad->coords[0][lane], t = quad->coords[1][lane], layer = floorf(2 * t);
        float point[4] = {s, t, t / 2, 0};
        if (varied.op == TEXSIM_OP_FETCH)
            point[0] = floorf(fabsf(s) * SIDE / 2), point[1] = floorf(t * SIDE / 3);
        if (target == TEXSIM_GL_TEXTURE_1D_ARRAY || target == TEXSIM_GL_TEXTURE_2D_ARRAY)
            point[how->target.axes] = layer;
        if (target == TEXSIM_GL_TEXTURE_CUBE_MAP || target == TEXSIM_GL_TEXTURE_CUBE_MAP_ARRAY)
            point[0] = 2 * s - 1, point[1] = 2 * t - 2, point[2] = 1, point[3] = layer / 2;
        for (int axis = 0; axis < 4; axis++)
            varied.coords[axis][lane] = point[axis];
    }
    *quad = varied;
}

static texsim_texture *make_texture(const variant *how, error *err) {
    if (texsim_format_is_astc(how->format))
        return picture_texture(how->target.size[0], how->format, how->srgb, err);
    uint64_t seed = 1;
    texsim_texture *noise = noise_texture(&how->target, how->format, how->srgb, how->border, &seed);
    if (!noise)
        error_set(err, "cannot make the texture for %s", how->name);
    return noise;
}

static bool load_variant(load *self, variant how, error *err) {
    if (!how.target.name)
        how.target = (noise_target){TEXSIM_GL_TEXTURE_2D, 2, {SIDE, SIDE, 1}};
    if (!load_rotated(self, SIDE, 1.5, err))
        return false;
    texsim_texture_release(self->textures[0]);
    self->textures[0] = make_texture(&how, err);
    uint32_t filter = how.min_filter ? how.min_filter : TEXSIM_GL_LINEAR_MIPMAP_LINEAR;
    load_set_filter(self, &(load_filter){"", filter, fmaxf(how.anisotropy, 1)});
    for (int axis = 0; how.wrap && axis < 3; axis++)
        self->samplers[0].wrap[axis] = how.wrap;
    for (size_t i = 0; i < self->quad_count; i++)
        vary_quad(&how, &self->quads[i].quad);
    return self->textures[0] != NULL;
}

static bool is_picked(const regex_t *rows, const char *name) {
    return regexec(rows, name, 0, NULL, 0) == 0;
}

static bool print_variant(const regex_t *rows, const load *plain, const variant *how, error *err) {
    if (!is_picked(rows, how->name))
        return true;
    load varied = {0};
    bool ok = load_variant(&varied, *how, err);
    printf("%-16s", how->name);
    for (int engine = 0; ok && engine < ENGINES; engine++) {
        const load *loads[2] = {plain, &varied};
        double best[2] = {INFINITY, INFINITY};
        for (int turn = 0; ok && turn < 2 * WIDE_REPEATS; turn++) {
            load_cost cost;
            ok = load_run(loads[turn % 2], engine, &cost, err);
            best[turn % 2] = fmin(best[turn % 2], cost.seconds / cost.probes);
        }
        printf(" %7.1f %5.2fx", best[1] * 1e9, best[1] / best[0]);
    }
    putchar('\n');
    load_free(&varied);
    return ok;
}

/* ASTC decodes sRGB blocks in a way of their own, so they get a second row. */
static bool print_format(const regex_t *rows, const load *plain, texsim_format format, error *err) {
    const texsim_format_info *info = &texsim_formats[format];
    char srgb_name[32];
    snprintf(srgb_name, sizeof srgb_name, "%s sRGB", info->name);
    return print_variant(rows, plain, &(variant){info->name, .format = format}, err) &&
           (!texsim_format_is_astc(format) || !info->has_srgb ||
            print_variant(rows, plain, &(variant){srgb_name, .format = format, .srgb = true}, err));
}

bool wide_probes(const regex_t *rows, error *err) {
    printf("Nanoseconds a probe, and the ratio to RGBA8 2D\n%-16s %14s %14s\n", "", "functional",
           "cycle");
    load plain = {0};
    bool ok = load_variant(&plain, (variant){.name = "RGBA8"}, err);
    for (texsim_format format = 0; ok && format < TEXSIM_FORMAT_COUNT; format++)
        ok = print_format(rows, &plain, format, err);
    for (size_t i = 0; ok && i < COUNT_OF(variants); i++)
        ok = print_variant(rows, &plain, &variants[i], err);
    load_free(&plain);
    return ok;
}

static bool print_texels(const regex_t *rows, texsim_format format, bool srgb, error *err) {
    const char *name = srgb ? "sRGB" : texsim_formats[format].name;
    if (!is_picked(rows, name))
        return true;
    const noise_target plane = {TEXSIM_GL_TEXTURE_2D, 2, {LARGE_SIDE, LARGE_SIDE, 1}};
    const texsim_sampler sampler = texsim_sampler_default();
    texsim_texture *original = make_texture(&(variant){name, plane, format, .srgb = srgb}, err);
    if (!original)
        return false;
    double best[3] = {INFINITY, INFINITY, INFINITY};
    bool ok = true;
    for (int turn = 0; ok && turn < 2; turn++) {
        texsim_texture *texture = texsim_texture_copy(original);
        texsim_resident resident;
        double times[4] = {cpu_seconds()};
        ok = texture &&
             (texsim_format_is_compressed(format) || !texsim_texture_generate_mipmaps(texture));
        times[1] = cpu_seconds();
        ok = ok && !texsim_texture_resident(texture, &sampler, TEXSIM_LAYOUT_MORTON, &resident);
        times[2] = cpu_seconds();
        ok = ok && texsim_texture_lines(texture);
        times[3] = cpu_seconds();
        for (int step = 0; step < 3; step++)
            best[step] = fmin(best[step], (times[step + 1] - times[step]) * 1e9);
        texsim_texture_release(texture);
    }
    texsim_texture_release(original);
    printf("%-16s", name);
    for (int step = 0; step < 3; step++)
        printf(" %7.2f", best[step] / (LARGE_SIDE * LARGE_SIDE));
    putchar('\n');
    return ok || fail(err, "out of memory");
}

bool wide_texels(const regex_t *rows, error *err) {
    printf("Nanoseconds a texel of level 0, at %dx%d\n%-16s %7s %7s %7s\n", LARGE_SIDE, LARGE_SIDE,
           "", "mips", "tiling", "decode");
    bool ok = print_texels(rows, TEXSIM_RGBA8, true, err);
    for (texsim_format format = 0; ok && format < TEXSIM_FORMAT_COUNT; format++)
        ok = print_texels(rows, format, false, err);
    return ok;
}
