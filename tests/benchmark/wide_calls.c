#include "tb/util/names.h"
#include "tests/benchmark/wide.h"
#include "texsim/gl.h"

#include <math.h>
#include <stdlib.h>

enum { SMALL_SIDE = 64, LARGE_SIDE = 2048, TEXEL_BYTES = 16 };
enum { PLANE = TEXSIM_GL_TEXTURE_2D, BYTES = TEXSIM_GL_UNSIGNED_BYTE };

/* A frame and a complete texture of `side` x `side`, and memory for as many of any texel. */
typedef struct stage {
    texsim_gl *gl;
    int side;
    void *memory;
} stage;

/* Each returns how many units it did. */
static double upload(stage at, uint32_t internal_format, uint32_t format, uint32_t type) {
    texsim_gl_tex_image_2d(at.gl, PLANE, 0, internal_format, at.side, at.side, 0, format, type,
                           at.memory);
    return at.side * at.side;
}

static double upload_rgba(stage at) {
    return upload(at, TEXSIM_GL_RGBA8, TEXSIM_GL_RGBA, BYTES);
}

static double upload_rgb(stage at) {
    return upload(at, TEXSIM_GL_RGB8, TEXSIM_GL_RGB, BYTES);
}

static double upload_floats(stage at) {
    return upload(at, TEXSIM_GL_RGBA16F, TEXSIM_GL_RGBA, TEXSIM_GL_FLOAT);
}

static double generate_mipmap(stage at) {
    texsim_gl_generate_mipmap(at.gl, PLANE);
    return at.side * at.side;
}

static double sample_quads(stage at, size_t count, size_t a_call, bool update) {
    texsim_quad quads[64] = {0};
    texsim_response responses[64];
    for (size_t done = 0; done < count; done += a_call) {
        for (size_t i = 0; i < a_call; i++)
            quads[i] = (texsim_quad){{{(done + i) * 1e-4F}}, .mask = 15};
        if (update)
            texsim_gl_tex_sub_image_2d(at.gl, PLANE, 0, done % 60, 8, 4, 4, TEXSIM_GL_RGBA, BYTES,
                                       at.memory);
        texsim_gl_sample(at.gl, PLANE, quads, a_call, responses);
    }
    return count;
}

static double sample_many(stage at) {
    return sample_quads(at, 1 << 16, 64, false);
}

static double sample_singly(stage at) {
    return sample_quads(at, 1 << 14, 1, false);
}

static double update_and_sample(stage at) {
    return sample_quads(at, 1 << 12, 1, true);
}

static double draw_squares(stage at, int across) {
    texsim_gl_enable(at.gl, PLANE);
    texsim_gl_begin(at.gl, TEXSIM_GL_QUADS);
    for (int i = 0; i < 4 * across * across; i++) {
        int column = i / 4 % across + (i % 4 == 1 || i % 4 == 2), row = i / 4 / across + i % 4 / 2;
        float s = (float)column / across, t = (float)row / across;
        texsim_gl_tex_coord_2f(at.gl, 1.5F * s, 1.5F * t);
        texsim_gl_vertex_2f(at.gl, 2 * s - 1, 2 * t - 1);
    }
    texsim_gl_end(at.gl);
    return 2.0 * across * across;
}

static double fill_frame(stage at) {
    draw_squares(at, 1);
    return at.side * at.side;
}

static double draw_tiny(stage at) {
    return draw_squares(at, at.side / 4);
}

static double clear(stage at) {
    texsim_gl_clear(at.gl, TEXSIM_GL_COLOR_BUFFER_BIT | TEXSIM_GL_DEPTH_BUFFER_BIT);
    return at.side * at.side;
}

static double read_pixels(stage at) {
    texsim_gl_read_pixels(at.gl, 0, 0, at.side, at.side, TEXSIM_GL_RGBA, BYTES, at.memory);
    return at.side * at.side;
}

static double live_objects(stage at) {
    int count = at.side * at.side / 64;
    uint32_t *textures = at.memory, *samplers = textures + count;
    for (int i = 0; i < count; i++) {
        texsim_gl_gen_textures(at.gl, 1, &textures[i]);
        texsim_gl_bind_texture(at.gl, PLANE, textures[i]);
        texsim_gl_tex_parameter_i(at.gl, PLANE, TEXSIM_GL_TEXTURE_WRAP_S, TEXSIM_GL_CLAMP);
        texsim_gl_gen_samplers(at.gl, 1, &samplers[i]);
        texsim_gl_bind_sampler(at.gl, 0, samplers[i]);
    }
    texsim_gl_delete_textures(at.gl, count, textures);
    texsim_gl_delete_samplers(at.gl, count, samplers);
    return count;
}

static const struct {
    const char *name, *unit;
    double (*run)(stage at);
} calls[] = {
    {"tex_image, RGBA bytes", "texel", upload_rgba},
    {"tex_image, RGB bytes", "texel", upload_rgb},
    {"tex_image, floats to RGBA16F", "texel", upload_floats},
    {"generate_mipmap", "texel", generate_mipmap},
    {"sample, 64 quads a call", "quad", sample_many},
    {"sample, 1 quad a call", "quad", sample_singly},
    {"tex_sub_image of 4x4, and sample", "pair", update_and_sample},
    {"two triangles over the frame", "pixel", fill_frame},
    {"triangles of 8 pixels", "triangle", draw_tiny},
    {"clear", "pixel", clear},
    {"read_pixels", "pixel", read_pixels},
    {"gen, bind, set and delete", "object", live_objects},
};

static bool time_call(double (*run)(stage at), int side, double *best, error *err) {
    stage at = {texsim_gl_create(side, side), side, malloc((size_t)side * side * TEXEL_BYTES)};
    bool ok = (at.gl && at.memory) || fail(err, "out of memory");
    for (size_t i = 0; ok && i < (size_t)side * side * 4; i++)
        ((float *)at.memory)[i] = (float)(i * 37 % 1021) / 1021;
    if (ok) {
        upload_rgba(at);
        generate_mipmap(at);
    }
    *best = INFINITY;
    for (int turn = 0; ok && turn < 3; turn++) {
        double start = cpu_seconds(), units = run(at);
        *best = fmin(*best, (cpu_seconds() - start) / units);
        ok = !texsim_gl_get_error(at.gl) || fail(err, "a call was refused");
    }
    texsim_gl_destroy(at.gl);
    free(at.memory);
    return ok;
}

bool wide_calls(error *err) {
    printf("Nanoseconds a unit, with a frame and a texture of each side\n%-34s %-9s %8d %8d\n", "",
           "unit", SMALL_SIDE, LARGE_SIDE);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        double small, large;
        if (!time_call(calls[i].run, SMALL_SIDE, &small, err) ||
            !time_call(calls[i].run, LARGE_SIDE, &large, err))
            return fail_at(err, "%s", calls[i].name);
        printf("%-34s %-9s %8.2f %8.2f\n", calls[i].name, calls[i].unit, small * 1e9, large * 1e9);
    }
    return true;
}
