/* A texel's weights, which the specification calls the infill: a bilinear blend of the four points
 * of the grid around it. A group of a vector is a row of texels that lie side by side. */
#ifndef MODEL_FORMAT_ASTC_INFILL_H
#define MODEL_FORMAT_ASTC_INFILL_H

#include "model/datapath/shuffle.h"
#include "model/format/astc/astc.h"
#include "model/format/astc/halves.h"

enum { TEX_ASTC_FRACTION_BITS = 4, TEX_ASTC_FRACTION_ONE = 1 << TEX_ASTC_FRACTION_BITS };

/* The grid is stretched so that its ends lie on the block's first texel and its last. Returns a
 * texel's position on it along one axis, as Q4.4. The table has the share of the block from one
 * texel to the next, (1024 + texels / 2) / (texels - 1), as Q.10. */
TEX_INLINE vec tex_astc_grid_position(vec texel, int32_t texels, int32_t points) {
    static const uint16_t share[] = {[4] = 342, 256, 205, [8] = 146, [10] = 114, [12] = 93};
    return (tex_small_product(texel, share[texels] * (points - 1)) + 32) >> 6;
}

/* Returns grid[point]. Points are no closer than texels, so those of a group are among the four
 * from its first, and one load brings them all. */
TEX_INLINE tex_halves tex_astc_read_points(const uint32_t *grid, vec point) {
    const void *firsts[VEC_GROUPS];
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++)
        firsts[g] = &grid[point[4 * g]];
    return (tex_halves)vec_permute_slots(vec_load_groups(firsts, 0), point - vec_first(point));
}

/* Returns the first plane's weight in the low 16 bits, and the second's above. */
TEX_INLINE vec tex_astc_infill(const tex_astc_block *block, vec x, vec y) {
    enum { BITS = TEX_ASTC_FRACTION_BITS, ONE = TEX_ASTC_FRACTION_ONE };
    vec s = tex_astc_grid_position(x, block->format.width, block->grid_width);
    vec t = tex_astc_grid_position(y, block->format.height, block->grid_height);
    vec point = tex_small_product(t >> BITS, block->grid_width) + (s >> BITS);
    const uint32_t *above = block->grid, *below = above + block->grid_width;

    tex_halves right = (tex_halves)tex_in_both_halves(s & (ONE - 1));
    tex_halves down = (tex_halves)tex_in_both_halves(t & (ONE - 1));
    tex_halves both = (right * down + ONE / 2) >> BITS;
    tex_halves sum = tex_astc_read_points(above, point) * (ONE - right - down + both) +
                     tex_astc_read_points(above + 1, point) * (right - both) +
                     tex_astc_read_points(below, point) * (down - both) +
                     tex_astc_read_points(below + 1, point) * both;
    return (vec)((sum + ONE / 2) >> BITS);
}

#endif
