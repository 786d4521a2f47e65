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

/* Morton order fills squares of 2^side_bits, which lie in a row. A place in that order is the OR of
 * its x and y parts. */
TEX_INLINE vec tex_morton_part(vec side_bits, vec x, bool is_y) {
    vec square = x & vec_shift_left(vec_all(-1), side_bits);
    return vec_shift_left(square, side_bits) | vec_spread_bits(x ^ square, is_y);
}

/* So is a texel's index in its level, 16 x tile + word, with its slice's part. */
TEX_INLINE vec tex_index_part(const tex_level_v *level, texsim_layout layout, vec texel,
                              bool is_y) {
    vec corner = texel & ~3, word = (texel & 3) << (is_y ? 2 : 0);
    if (layout == TEXSIM_LAYOUT_ROW_MAJOR)
        return (is_y ? vec_shift_left(corner, level->x_bits + 2) : corner << 2) | word;
    return tex_morton_part(vec_min(level->x_bits, level->y_bits) + 2, corner, is_y) | word;
}

TEX_INLINE vec tex_slice_part(const tex_level_v *level, vec slice) {
    return vec_shift_left(slice, level->x_bits + level->y_bits + 4);
}

#endif
