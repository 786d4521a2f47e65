/* Where a texel lies in its texture. Sides are padded to powers of two, so only shifts are needed.
 */
#ifndef MODEL_DATAPATH_TILE_H
#define MODEL_DATAPATH_TILE_H

#include "model/datapath/number.h"

typedef struct tex_level_v {
    vec x_bits, y_bits; /* log2 of its padded sides, in tiles */
    vec first_tile;     /* below 2^29 */
} tex_level_v;

/* A level starts at twice the size of level 0 less twice its own. Levels of one tile a slice
 * would all start at the same place, so their number is added. */
TEX_INLINE tex_level_v tex_level_of(tex_extent extent, vec level) {
    vec x_bits = vec_max(extent.x_bits - 2 - level, vec_all(0));
    vec y_bits = vec_max(extent.y_bits - 2 - level, vec_all(0));
    int32_t top_bits = max_i32(extent.x_bits - 2, 0) + max_i32(extent.y_bits - 2, 0);
    vec first = (2 << top_bits) - vec_shift_left(vec_all(2), x_bits + y_bits) +
                (level & (x_bits + y_bits == 0));
    return (tex_level_v){x_bits, y_bits, vec_shift_left(first, vec_all(extent.slice_bits))};
}

/* Bit i of x goes to bit 2i. */
TEX_INLINE vec tex_spread(vec x) {
    x = (x | x << 8) & 0x00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f;
    x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
}

/* A tile's index in its slice is the OR of its x and y parts. Morton order fills squares, which
 * lie in a row. */
TEX_INLINE vec tex_tile_part(const tex_level_v *level, texsim_layout layout, vec tile, bool is_y) {
    if (layout == TEXSIM_LAYOUT_ROW_MAJOR)
        return is_y ? vec_shift_left(tile, level->x_bits) : tile;
    vec square_bits = vec_min(level->x_bits, level->y_bits);
    vec beyond = vec_shift_left(vec_all(-1), square_bits);
    return vec_shift_left(tile & beyond, square_bits) | tex_spread(tile & ~beyond)
                                                            << (is_y ? 1 : 0);
}

/* So is a texel's index in its level, 16 x tile + word, with its slice's part. */
TEX_INLINE vec tex_index_part(const tex_level_v *level, texsim_layout layout, vec texel,
                              bool is_y) {
    return tex_tile_part(level, layout, texel >> 2, is_y) << 4 | (texel & 3) << (is_y ? 2 : 0);
}

TEX_INLINE vec tex_slice_part(const tex_level_v *level, vec slice) {
    return vec_shift_left(slice, level->x_bits + level->y_bits + 4);
}

#endif
