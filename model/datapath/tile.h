/* Tile addresses. Sides are padded to powers of two, so that only shifts are needed. */
#ifndef MODEL_DATAPATH_TILE_H
#define MODEL_DATAPATH_TILE_H

#include "model/datapath/number.h"

TEX_INLINE bool tex_is_cube(texsim_target target) {
    return target == TEXSIM_TARGET_CUBE || target == TEXSIM_TARGET_CUBE_ARRAY;
}

TEX_INLINE bool tex_is_array(texsim_target target) {
    return target >= TEXSIM_TARGET_2D_ARRAY;
}

/* How many axes are filtered. A cube's face has two. */
TEX_INLINE int32_t tex_dimensions(texsim_target target) {
    if (target == TEXSIM_TARGET_1D || target == TEXSIM_TARGET_1D_ARRAY)
        return 1;
    return target == TEXSIM_TARGET_3D ? 3 : 2;
}

/* log2 of level 0's padded sides, in texels and slices. */
typedef struct tex_extent {
    int32_t x_bits, y_bits, slice_bits;
} tex_extent;

TEX_INLINE tex_extent tex_extent_of(const texsim_texture_descriptor *texture) {
    int32_t dimensions = tex_dimensions(texture->target);
    bool border = texture->border;
    return (tex_extent){ceil_log2(texture->width) + border,
                        ceil_log2(texture->height) + (border && dimensions > 1),
                        ceil_log2(texture->depth + 2 * (border && dimensions > 2))};
}

typedef struct tex_level {
    int32_t x_bits, y_bits; /* log2 of its padded sides, in tiles */
    uint32_t first_tile;    /* below 2^29 */
} tex_level;

/* A level starts at twice the size of level 0 less twice its own. Levels of one tile a slice
 * would all start at the same place, so their number is added. */
TEX_INLINE tex_level tex_level_of(tex_extent extent, int32_t level) {
    int32_t x_bits = max_i32(extent.x_bits - level - 2, 0);
    int32_t y_bits = max_i32(extent.y_bits - level - 2, 0);
    int32_t top_bits = max_i32(extent.x_bits - 2, 0) + max_i32(extent.y_bits - 2, 0);
    uint32_t first = (2U << top_bits) - (2U << (x_bits + y_bits)) + (x_bits + y_bits ? 0 : level);
    return (tex_level){x_bits, y_bits, first << extent.slice_bits};
}

/* Bit i of x goes to bit 2i. */
TEX_INLINE vec tex_spread(vec x) {
    x = (x | x << 8) & 0x00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f;
    x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
}

/* Counted from the level's first tile. Morton order fills squares, which lie in a row. */
TEX_INLINE vec tex_tile_index(tex_level level, texsim_layout layout, vec x, vec y, vec slice) {
    vec start = slice << (level.x_bits + level.y_bits);
    if (layout == TEXSIM_LAYOUT_ROW_MAJOR)
        return start | y << level.x_bits | x;
    int32_t square_bits = min_i32(level.x_bits, level.y_bits);
    int32_t inside = (1 << square_bits) - 1;
    return start | ((x | y) & ~inside) << square_bits | tex_spread(x & inside) |
           tex_spread(y & inside) << 1;
}

#endif
