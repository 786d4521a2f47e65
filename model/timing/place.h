/* Where a line may lie in the cache: its bank, and its set in that bank. */
#ifndef MODEL_TIMING_PLACE_H
#define MODEL_TIMING_PLACE_H

#include "model/timing/state.h"

/* The bank's bits are the lowest of x and y in turn, so neighbours never share a bank. Eight banks
 * are then a tile of 4 x 2 lines. A twin's tiles are laid like bricks, so that three lines in a
 * column lie in three banks too. */
TEX_INLINE uint32_t tex_bank_of(tex_shape shape, const texsim_probe *probe,
                                const texsim_line *line) {
    uint32_t x = line->x, y = line->y, bank = (x & 1) + 2 * (y & 1);
    if (shape.bank_bits > 2)
        bank += 2 * ((tex_twins_of(shape.slots) > 1 ? x ^ y : x) & 2) + 4 * (y & 2);
    return (bank ^ (probe->level ^ probe->salt)) & ((1U << shape.bank_bits) - 1);
}

/* Parts 0 to 3 lie 0, 1/2, 1/4 and 3/4 of the way round the sets. */
TEX_INLINE uint32_t tex_sets_before_part(uint32_t part, uint32_t sets) {
    return part * (sets / 2) + part / 2 * (sets / 4);
}

/* set = x + (about the root of the number of sets) y, from the bits that the bank leaves. That is
 * even along rows, along columns and over compact patches. Each texture, level, slice and part
 * enters this lattice at another place. */
TEX_INLINE uint32_t tex_set_of(tex_shape shape, const texsim_probe *probe,
                               const texsim_line *line) {
    uint32_t sets = 1U << shape.set_bits, row_step = 1U << shape.set_bits / 2 | 1;
    uint32_t x = line->x >> (shape.bank_bits + 1) / 2, y = line->y >> shape.bank_bits / 2;
    uint32_t start = probe->salt / 4 + 11 * probe->level + tex_sets_before_part(probe->part, sets);
    return (start + (x + row_step * y + 7 * line->slice)) & (sets - 1);
}

#endif
