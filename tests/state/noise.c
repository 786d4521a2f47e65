#include "tests/state/noise.h"

#include "tb/util/random.h"

#include <stdlib.h>

const noise_target noise_targets[NOISE_TARGET_COUNT] = {
    {TEXSIM_GL_TEXTURE_1D, 1, {21, 1, 1}},
    {TEXSIM_GL_TEXTURE_2D, 2, {21, 10, 1}},
    {TEXSIM_GL_TEXTURE_3D, 3, {9, 6, 11}},
    {TEXSIM_GL_TEXTURE_1D_ARRAY, 1, {13, 5, 1}},
    {TEXSIM_GL_TEXTURE_2D_ARRAY, 2, {7, 18, 3}},
    {TEXSIM_GL_TEXTURE_CUBE_MAP, 2, {11, 11, 1}},
    {TEXSIM_GL_TEXTURE_CUBE_MAP_ARRAY, 2, {6, 6, 12}},
};

texsim_image noise_shape(const noise_target *target, texsim_format format, bool border,
                         unsigned level) {
    uint32_t size[3];
    for (unsigned axis = 0; axis < 3; axis++) {
        size[axis] = target->size[axis];
        if (axis < target->axes)
            size[axis] = (size[axis] >> level ? size[axis] >> level : 1) + 2 * border;
    }
    return (texsim_image){format, false, border, size[0], size[1], size[2], NULL};
}

uint8_t *noise_bytes(size_t count, uint64_t *seed) {
    uint8_t *bytes = malloc(count);
    for (size_t i = 0; bytes && i < count; i++)
        bytes[i] = (uint8_t)random_next(seed);
    return bytes;
}

texsim_texture *noise_texture(const noise_target *target, texsim_format format, bool srgb,
                              bool border, uint64_t *seed) {
    texsim_texture *texture = texsim_texture_create(target->name);
    uint32_t sides = 0;
    for (unsigned axis = 0; axis < target->axes; axis++)
        sides |= target->size[axis];
    for (unsigned level = 0; sides >> level; level++) {
        for (unsigned face = 0; face < texsim_texture_faces(texture); face++) {
            texsim_image image = noise_shape(target, format, border, level);
            image.srgb = srgb;
            image.texels = noise_bytes(texsim_image_bytes(&image), seed);
            texsim_error refusal = texsim_texture_set_level(texture, face, level, &image);
            free((void *)image.texels);
            if (refusal) {
                texsim_texture_release(texture);
                return NULL;
            }
        }
    }
    return texture;
}
