/* Decodes all of an ASTC block's texels, a vector at a time: first their weights, and then their
 * colours. A vector that would cross the block's edge moves back, and overlaps the one before. */
#include "model/datapath/state.h"
#include "model/engine/isa.h"
#include "model/format/astc/infill.h"
#include "model/format/astc/texels.h"

/* The infill takes a patch of texels, which has a row for each group of a vector. */
enum { PATCH_WIDTH = 4, PATCH_HEIGHT = VEC_GROUPS };

TEX_INLINE vec element_number(void) {
    vec numbers = {0};
    TEX_UNROLL
    for (int i = 0; i < VEC_LANES; i++)
        numbers[i] = i;
    return numbers;
}

TEX_INLINE void store_patch(vec patch, uint32_t *words, size_t pitch) {
    TEX_UNROLL
    for (size_t row = 0; row < PATCH_HEIGHT; row++)
        memcpy(&words[row * pitch], (const vec_group *)&patch + row, sizeof(vec_group));
}

/* Returns the texels' weights in row order. A grid with a point on each texel is that already. */
TEX_INLINE const uint32_t *find_weights(const tex_astc_block *restrict block,
                                        uint32_t *restrict space) {
    int32_t width = block->format.width, height = block->format.height;
    if (block->grid_width * block->grid_height == width * height)
        return block->grid;
    for (int32_t column = 0; column < width; column += PATCH_WIDTH) {
        int32_t left = min_i32(column, width - PATCH_WIDTH);
        for (int32_t row = 0; row < height; row += PATCH_HEIGHT) {
            int32_t top = min_i32(row, height - PATCH_HEIGHT);
            vec x = left + vec_slot_number(), y = top + (vec)((uvec)element_number() / PATCH_WIDTH);
            store_patch(tex_astc_infill(block, x, y), &space[top * width + left], width);
        }
    }
    return space;
}

TEX_INLINE void find_colors(const tex_astc_block *restrict block, const uint32_t *restrict weights,
                            bool is_hdr, uint32_t *restrict words) {
    int32_t count = block->format.width * block->format.height;
    for (int32_t next = 0; next < count; next += VEC_LANES) {
        int32_t first = min_i32(next, count - VEC_LANES);
        vec planes, parts[TEX_ASTC_PAIRS];
        memcpy(&planes, &weights[first], sizeof planes);
        tex_astc_find_colors(block, first + element_number(), planes, is_hdr, parts);
        memcpy(&words[first], &parts[0], sizeof parts[0]);
        if (is_hdr)
            memcpy(&words[count + first], &parts[1], sizeof parts[1]);
    }
}

void TEX_VARIANT(tex_astc_decode)(const tex_astc_block *block, uint32_t *words) {
    uint32_t space[TEX_ASTC_MOST_TEXELS];
    const uint32_t *weights = find_weights(block, space);
    if (block->format.profile == TEX_ASTC_HDR)
        find_colors(block, weights, true, words);
    else
        find_colors(block, weights, false, words);
}
