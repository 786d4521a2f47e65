/* A context's life, its objects and its bindings. */
#include "model/gl/context.h"

#include <stdlib.h>

texsim_gl *texsim_gl_create(uint32_t width, uint32_t height) {
    texsim_gl *gl = calloc(1, sizeof *gl);
    if (!gl)
        return NULL;
    gl->width = width;
    gl->height = height;
    gl->raster = texsim_raster_create(width, height);
    gl->frame = gl->raster ? calloc((size_t)width * height, sizeof *gl->frame) : NULL;
    gl->store = (tex_gl_pixel_store){.unpack_alignment = 4, .pack_alignment = 4};
    texsim_gl_color_4f(gl, 1, 1, 1, 1);
    texsim_gl_tex_coord_2f(gl, 0, 0);
    if (gl->frame)
        return gl;
    texsim_gl_destroy(gl);
    return NULL;
}

void texsim_gl_destroy(texsim_gl *gl) {
    if (!gl)
        return;
    for (size_t i = 0; i < gl->textures.count; i++)
        if (gl->textures.entries[i].object)
            texsim_texture_release(((tex_gl_texture *)gl->textures.entries[i].object)->texture);
    for (unsigned target = 0; target < TEXSIM_TARGET_COUNT; target++)
        texsim_texture_release(gl->defaults[target].texture);
    tex_names_clear(&gl->textures);
    tex_names_clear(&gl->samplers);
    texsim_raster_destroy(gl->raster);
    free(gl->frame);
    free(gl);
}

texsim_error texsim_gl_get_error(texsim_gl *gl) {
    if (!tex_gl_outside(gl))
        return TEXSIM_GL_NO_ERROR;
    texsim_error error = gl->error;
    gl->error = TEXSIM_GL_NO_ERROR;
    return error;
}

static bool takes_count(texsim_gl *gl, int count) {
    return tex_gl_outside(gl) && tex_gl_require(gl, count >= 0, TEXSIM_GL_INVALID_VALUE);
}

static void *add_object(texsim_gl *gl, tex_names *names, uint32_t name, size_t size) {
    void *object = tex_names_add(names, name, size);
    tex_gl_require(gl, object, TEXSIM_GL_OUT_OF_MEMORY);
    return object;
}

void texsim_gl_gen_textures(texsim_gl *gl, int count, uint32_t *names) {
    if (!takes_count(gl, count))
        return;
    for (int i = 0; i < count; i++) {
        names[i] = tex_names_unused(&gl->textures);
        add_object(gl, &gl->textures, names[i], sizeof(tex_gl_texture));
    }
}

void texsim_gl_delete_textures(texsim_gl *gl, int count, const uint32_t *names) {
    if (!takes_count(gl, count))
        return;
    for (int i = 0; i < count; i++) {
        tex_gl_texture *object = tex_names_find(&gl->textures, names[i]);
        if (object && object->texture) {
            tex_gl_texture **binding = &gl->bound[object->texture->info->target];
            *binding = *binding == object ? NULL : *binding;
            texsim_texture_release(object->texture);
        }
        tex_names_remove(&gl->textures, names[i]);
    }
}

bool texsim_gl_is_texture(texsim_gl *gl, uint32_t name) {
    const tex_gl_texture *object = tex_names_find(&gl->textures, name);
    return tex_gl_outside(gl) && object && object->texture;
}

static const tex_target_info *find_target(texsim_gl *gl, uint32_t target) {
    const tex_target_info *info = tex_find_target(target);
    return tex_gl_outside(gl) && tex_gl_require(gl, info, TEXSIM_GL_INVALID_ENUM) ? info : NULL;
}

/* An object takes the target that it is first used with. */
static bool give_target(texsim_gl *gl, tex_gl_texture *object, uint32_t target) {
    if (!object->texture)
        object->texture = texsim_texture_create(target);
    return tex_gl_require(gl, object->texture, TEXSIM_GL_OUT_OF_MEMORY) &&
           tex_gl_require(gl, texsim_texture_target(object->texture) == target,
                          TEXSIM_GL_INVALID_OPERATION);
}

void texsim_gl_bind_texture(texsim_gl *gl, uint32_t target, uint32_t name) {
    const tex_target_info *info = find_target(gl, target);
    if (!info)
        return;
    tex_gl_texture *object =
        name ? tex_names_find(&gl->textures, name) : &gl->defaults[info->target];
    if (!object)
        object = add_object(gl, &gl->textures, name, sizeof *object);
    if (object && give_target(gl, object, target))
        gl->bound[info->target] = object;
}

tex_gl_texture *tex_gl_bound(texsim_gl *gl, uint32_t target) {
    const tex_target_info *info = find_target(gl, target);
    if (info && !gl->bound[info->target])
        texsim_gl_bind_texture(gl, target, 0);
    return info ? gl->bound[info->target] : NULL;
}

void texsim_gl_gen_samplers(texsim_gl *gl, int count, uint32_t *names) {
    if (!takes_count(gl, count))
        return;
    for (int i = 0; i < count; i++) {
        names[i] = tex_names_unused(&gl->samplers);
        texsim_sampler *sampler = add_object(gl, &gl->samplers, names[i], sizeof *sampler);
        if (sampler)
            *sampler = texsim_sampler_default();
    }
}

void texsim_gl_delete_samplers(texsim_gl *gl, int count, const uint32_t *names) {
    if (!takes_count(gl, count))
        return;
    for (int i = 0; i < count; i++) {
        if (gl->sampler == tex_names_find(&gl->samplers, names[i]))
            gl->sampler = NULL;
        tex_names_remove(&gl->samplers, names[i]);
    }
}

bool texsim_gl_is_sampler(texsim_gl *gl, uint32_t name) {
    return tex_gl_outside(gl) && tex_names_find(&gl->samplers, name);
}

texsim_sampler *tex_gl_sampler(texsim_gl *gl, uint32_t name) {
    texsim_sampler *sampler = tex_names_find(&gl->samplers, name);
    return tex_gl_outside(gl) && tex_gl_require(gl, sampler, TEXSIM_GL_INVALID_OPERATION) ? sampler
                                                                                          : NULL;
}

void texsim_gl_bind_sampler(texsim_gl *gl, uint32_t unit, uint32_t name) {
    if (!tex_gl_outside(gl) || !tex_gl_require(gl, unit == 0, TEXSIM_GL_INVALID_VALUE))
        return;
    const texsim_sampler *sampler = name ? tex_gl_sampler(gl, name) : NULL;
    if (sampler || !name)
        gl->sampler = sampler;
}

texsim_texture *texsim_gl_bound_texture(texsim_gl *gl, uint32_t target) {
    const tex_gl_texture *object = tex_gl_bound(gl, target);
    return object ? object->texture : NULL;
}

const texsim_sampler *texsim_gl_bound_sampler(texsim_gl *gl, uint32_t target) {
    const texsim_texture *texture = texsim_gl_bound_texture(gl, target);
    return !texture ? NULL : gl->sampler ? gl->sampler : texsim_texture_sampler(texture);
}
