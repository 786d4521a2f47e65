#include "tests/oracle/texture.h"

int oracle_axes(const oracle_texture *texture) {
    if (texture->target == TEXSIM_GL_TEXTURE_1D || texture->target == TEXSIM_GL_TEXTURE_1D_ARRAY)
        return 1;
    return texture->target == TEXSIM_GL_TEXTURE_3D ? 3 : 2;
}

bool oracle_is_cube(const oracle_texture *texture) {
    return texture->target == TEXSIM_GL_TEXTURE_CUBE_MAP ||
           texture->target == TEXSIM_GL_TEXTURE_CUBE_MAP_ARRAY;
}

bool oracle_is_array(const oracle_texture *texture) {
    return texture->target == TEXSIM_GL_TEXTURE_1D_ARRAY ||
           texture->target == TEXSIM_GL_TEXTURE_2D_ARRAY ||
           texture->target == TEXSIM_GL_TEXTURE_CUBE_MAP_ARRAY;
}

oracle_texture oracle_shape(uint32_t target, texsim_format format, int width, int height,
                            int depth) {
    oracle_texture texture = {.target = target,
                              .format = format,
                              .size = {width, height, depth},
                              .max_level = 1000,
                              .swizzle = "rgba"};
    for (int axis = 0; axis < oracle_axes(&texture); axis++)
        while (texture.size[axis] >> texture.levels)
            texture.levels++;
    return texture;
}

int oracle_last_level(const oracle_texture *texture) {
    return texture->max_level < texture->levels ? texture->max_level : texture->levels - 1;
}

int oracle_size(const oracle_texture *texture, int level, int axis) {
    if (axis >= oracle_axes(texture))
        return texture->size[axis];
    int size = texture->size[axis] >> level;
    return size ? size : 1;
}

int oracle_margin(const oracle_texture *texture, int axis) {
    return texture->border && axis < oracle_axes(texture);
}

double *oracle_texel(const oracle_texture *texture, int level, const int index[3]) {
    size_t position = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int margin = oracle_margin(texture, axis);
        int stored = oracle_size(texture, level, axis) + 2 * margin;
        if (index[axis] + margin < 0 || index[axis] + margin >= stored)
            return NULL;
        position = position * stored + index[axis] + margin;
    }
    return texture->texels[level][position];
}
