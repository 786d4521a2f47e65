#include "tests/benchmark/llvmpipe.h"

#include "tests/mesa/upload.h"

#include <stdlib.h>
#include <string.h>

/* llvmpipe shades 4x4-pixel blocks in row order within tiles 64 pixels wide. So in a strip of that
 * width it meets the quads in the load's own order, and has no empty pixel but in the last row. */
enum { WIDTH = 64, BLOCK = 4, ROW_QUADS = WIDTH * BLOCK / 4, DRAW_QUADS = 1 << 16 };

/* Quads of one texture and sampler. */
typedef struct draw {
    GLuint image, coords;
    size_t count;
} draw;

struct llvmpipe {
    GLuint program, framebuffer, colors;
    size_t draw_count;
    draw draws[];
};

static GLsizei height_for(size_t quads) {
    return (quads + ROW_QUADS - 1) / ROW_QUADS * BLOCK;
}

static size_t pixel_of(size_t quad, size_t lane) {
    size_t x = quad % ROW_QUADS / 4 * BLOCK + quad % 2 * 2 + lane % 2;
    size_t y = quad / ROW_QUADS * BLOCK + quad / 2 % 2 * 2 + lane / 2;
    return y * WIDTH + x;
}

static int by_state_then_order(const void *left, const void *right) {
    const trace_quad *a = *(const trace_quad *const *)left, *b = *(const trace_quad *const *)right;
    if (a->texture != b->texture)
        return a->texture < b->texture ? -1 : 1;
    if (a->sampler != b->sampler)
        return a->sampler < b->sampler ? -1 : 1;
    return (a > b) - (a < b);
}

static size_t draw_length(const trace_quad *const *quads, size_t left) {
    size_t count = 1;
    while (count < left && count < DRAW_QUADS && quads[count]->texture == quads[0]->texture &&
           quads[count]->sampler == quads[0]->sampler)
        count++;
    return count;
}

static GLuint new_strip(GLenum format, size_t quads) {
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    glTextureStorage2D(name, 1, format, WIDTH, height_for(quads));
    return name;
}

static bool upload_coords(draw *added, const trace_quad *const *quads, error *err) {
    float(*pixels)[2] = calloc((size_t)WIDTH * height_for(added->count), sizeof *pixels);
    if (!pixels)
        return fail(err, "out of memory");
    for (size_t i = 0; i < 4 * added->count; i++)
        for (int axis = 0; axis < 2; axis++)
            pixels[pixel_of(i / 4, i % 4)][axis] = quads[i / 4]->quad.coords[axis][i % 4];
    added->coords = new_strip(GL_RG32F, added->count);
    glTextureSubImage2D(added->coords, 0, 0, 0, WIDTH, height_for(added->count), GL_RG, GL_FLOAT,
                        pixels);
    free(pixels);
    return true;
}

static bool add_draws(llvmpipe *self, const load *source, const trace_quad *const *quads,
                      error *err) {
    for (size_t first = 0; first < source->quad_count;) {
        const trace_quad *quad = quads[first];
        draw *added = &self->draws[self->draw_count++];
        added->count = draw_length(quads + first, source->quad_count - first);
        bool continues = first && quads[first - 1]->texture == quad->texture &&
                         quads[first - 1]->sampler == quad->sampler;
        added->image = continues ? added[-1].image
                                 : mesa_upload(source->textures[quad->texture],
                                               &source->samplers[quad->sampler], err);
        if (!added->image || !upload_coords(added, quads + first, err))
            return false;
        first += added->count;
    }
    return true;
}

static bool set_pipeline(llvmpipe *self, error *err) {
    self->program = mesa_program(
        "#version 450 core\n"
        "layout(binding = 0) uniform sampler2D image;\n"
        "layout(binding = 1) uniform sampler2D coords;\n"
        "out vec4 color;\n"
        "void main() {\n"
        "    color = texture(image, texelFetch(coords, ivec2(gl_FragCoord.xy), 0).xy);\n"
        "}\n",
        err);
    glUseProgram(self->program);
    self->colors = new_strip(GL_RGBA8, DRAW_QUADS);
    glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, self->colors, 0);
    /* Clipping splits the viewport along a diagonal, and llvmpipe is slower on tiles that an edge
     * crosses. With a square viewport the diagonal soon leaves the strip. */
    glViewport(0, 0, height_for(DRAW_QUADS), height_for(DRAW_QUADS));
    glEnable(GL_SCISSOR_TEST);
    return self->program && mesa_check("setting up the draws", err);
}

/* The quads are grouped by texture and sampler, which spares Mesa the state changes. */
llvmpipe *llvmpipe_open(const load *source, error *err) {
    const trace_quad **sorted = calloc(source->quad_count, sizeof(void *));
    llvmpipe *self = NULL;
    if (sorted) {
        for (size_t i = 0; i < source->quad_count; i++)
            sorted[i] = &source->quads[i];
        qsort(sorted, source->quad_count, sizeof(void *), by_state_then_order);
        size_t draws = 0;
        for (size_t first = 0; first < source->quad_count; draws++)
            first += draw_length(sorted + first, source->quad_count - first);
        self = calloc(1, sizeof *self + draws * sizeof(draw));
    }
    if (!self) {
        error_set(err, "out of memory");
    } else if (!add_draws(self, source, sorted, err) || !set_pipeline(self, err)) {
        llvmpipe_close(self);
        self = NULL;
    }
    free(sorted);
    return self;
}

void llvmpipe_close(llvmpipe *self) {
    if (!self)
        return;
    /* Deleting a name again does nothing. */
    for (size_t i = 0; i < self->draw_count; i++)
        glDeleteTextures(2, (GLuint[]){self->draws[i].image, self->draws[i].coords});
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteTextures(1, &self->colors);
    glDeleteProgram(self->program);
    glDisable(GL_SCISSOR_TEST);
    free(self);
}

bool llvmpipe_run(const llvmpipe *self, error *err) {
    for (const draw *next = self->draws; next < self->draws + self->draw_count; next++) {
        glBindTextures(0, 2, (GLuint[]){next->image, next->coords});
        glScissor(0, 0, WIDTH, height_for(next->count));
        mesa_cover_viewport();
        /* Otherwise llvmpipe would drop a draw that the next one paints over. */
        glFinish();
    }
    return mesa_check("drawing", err);
}

void llvmpipe_read_last(const llvmpipe *self, size_t count, uint8_t (*rgba)[4][4]) {
    size_t first = self->draws[self->draw_count - 1].count - count;
    for (size_t i = 0; i < 4 * count; i++) {
        size_t pixel = pixel_of(first + i / 4, i % 4);
        glReadPixels(pixel % WIDTH, pixel / WIDTH, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     rgba[i / 4][i % 4]);
    }
}

bool llvmpipe_sample(llvmpipe *self, texsim_response *responses, error *err) {
    if (self->draw_count != 1)
        return fail(err, "the load is more than one draw");
    size_t count = self->draws->count;
    glDeleteTextures(1, &self->colors);
    self->colors = new_strip(GL_RGBA32F, count);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, self->colors, 0);
    float(*pixels)[4] = calloc((size_t)WIDTH * height_for(count), sizeof *pixels);
    bool ok = pixels ? llvmpipe_run(self, err) : fail(err, "out of memory");
    if (ok)
        glReadPixels(0, 0, WIDTH, height_for(count), GL_RGBA, GL_FLOAT, pixels);
    for (size_t i = 0; ok && i < 4 * count; i++)
        memcpy(responses[i / 4].rgba[i % 4], pixels[pixel_of(i / 4, i % 4)], sizeof *pixels);
    free(pixels);
    return ok && mesa_check("reading the colours", err);
}
