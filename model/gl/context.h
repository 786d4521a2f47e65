/* The inside of a context. */
#ifndef MODEL_GL_CONTEXT_H
#define MODEL_GL_CONTEXT_H

#include <math.h>

#include "model/gl/names.h"
#include "model/state/object.h"
#include "texsim/gl.h"
#include "texsim/raster.h"

enum { TEX_GL_BATCH = 64 };

typedef struct tex_gl_texture {
    texsim_texture *texture; /* NULL until the name is first bound */
    const texsim_gl_internal_format *formats[TEX_CUBE_FACES][TEXSIM_MAX_LEVELS];
} tex_gl_texture;

typedef struct tex_gl_pixel_store {
    int unpack_alignment, row_length, image_height, skip[3];
    int pack_alignment;
} tex_gl_pixel_store;

/* The arguments of texsim_sample. */
typedef struct tex_gl_sampling {
    texsim_texture_descriptor texture;
    texsim_sampler_descriptor sampler;
    const uint32_t *lines;
} tex_gl_sampling;

typedef struct tex_gl_fragments {
    texsim_quad quad;
    float colors[4][4]; /* [channel][lane] */
    uint16_t x, y;
} tex_gl_fragments;

/* What lasts from begin to end. */
typedef struct tex_gl_primitive {
    uint32_t mode; /* 0 outside */
    size_t vertex_count;
    texsim_raster_vertex first, latest[4]; /* vertex n is latest[n % 4] */
    tex_gl_sampling sampling;              /* `texture.complete` is false without texturing */
    bool compare, alpha_only;
    tex_gl_fragments batch[TEX_GL_BATCH];
    size_t batch_count;
} tex_gl_primitive;

struct texsim_gl {
    texsim_error error;
    tex_names textures, samplers;
    tex_gl_texture defaults[TEXSIM_TARGET_COUNT], *bound[TEXSIM_TARGET_COUNT];
    const texsim_sampler *sampler; /* NULL where the texture's own is used */
    tex_gl_pixel_store store;

    uint32_t width, height;
    uint8_t (*frame)[4]; /* the top row first */
    texsim_raster *raster;
    uint8_t clear_color[4];
    uint32_t enabled; /* a bit for each capability in draw.c's list */
    float color[4], tex_coord[4];
    tex_gl_primitive primitive;
    texsim_gl_observer *observer;
    void *observer_context;
};

/* Records an error unless one is waiting. True for TEXSIM_GL_NO_ERROR. */
static inline bool tex_gl_check(texsim_gl *gl, texsim_error error) {
    if (!gl->error)
        gl->error = error;
    return !error;
}

/* Raises `error` unless the condition holds, and passes the condition on. */
static inline bool tex_gl_require(texsim_gl *gl, bool condition, texsim_error error) {
    if (!condition)
        tex_gl_check(gl, error);
    return condition;
}

/* Nearly every call is an error between begin and end. */
static inline bool tex_gl_outside(texsim_gl *gl) {
    return tex_gl_require(gl, !gl->primitive.mode, TEXSIM_GL_INVALID_OPERATION);
}

/* Each gives NULL or false after raising an error, also between begin and end. */
tex_gl_texture *tex_gl_bound(texsim_gl *gl, uint32_t target);
texsim_sampler *tex_gl_sampler(texsim_gl *gl, uint32_t name);
bool tex_gl_prepare_sampling(texsim_gl *gl, uint32_t target, tex_gl_sampling *sampling);

/* NaN is 0. */
static inline uint8_t tex_gl_color_byte(float value) {
    return value >= 1 ? 255 : value > 0 ? (uint8_t)lrintf(value * 255) : 0;
}

static inline size_t tex_gl_aligned(size_t bytes, int alignment) {
    return bytes + -bytes % (size_t)alignment;
}

#endif
