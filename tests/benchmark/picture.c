#include "tests/benchmark/picture.h"

#include "tb/input/scene/recode.h"
#include "tests/encode/scenery.h"

#include <stdlib.h>

texsim_texture *picture_texture(uint32_t side, texsim_format format, bool srgb, error *err) {
    uint8_t *rgba = scenery_create(side, side, 1);
    texsim_image image = {TEXSIM_RGBA8,   srgb,       .width = side,
                          .height = side, .depth = 1, .texels = rgba};
    texsim_texture *plain = texsim_texture_create(TEXSIM_GL_TEXTURE_2D), *encoded = NULL;
    if (plain && !texsim_texture_set_level(plain, 0, 0, &image) &&
        !texsim_texture_generate_mipmaps(plain))
        encoded = recode_texture(plain, format, err);
    else
        error_set(err, "out of memory");
    texsim_texture_release(plain);
    free(rgba);
    return encoded;
}
