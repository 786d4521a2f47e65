#include "model/format/astc/partitions.h"

#include "model/format/decode.h"

/* The specification's hash, for a seed of 12 bits. Its first four steps are then one product. */
static uint32_t hash(uint32_t seed) {
    uint32_t p = seed * 0xeede0891U;
    p ^= p >> 5;
    p += p << 16;
    p ^= p >> 7;
    p ^= p >> 3;
    p ^= p << 6;
    return p ^ p >> 17;
}

void tex_astc_set_sawteeth(tex_astc_block *block, unsigned seed) {
    enum { FEWEST_TEXELS_OF_LARGE = 31 };
    uint32_t random = hash((block->partitions - 1U) << 10 | seed);
    unsigned by_seed = seed & 2 ? 4 : 5, by_count = block->partitions == 3 ? 6 : 5;
    unsigned x_shift = seed & 1 ? by_seed : by_count, y_shift = by_seed + by_count - x_shift;
    unsigned is_small = block->format.width * block->format.height < FEWEST_TEXELS_OF_LARGE;
    for (unsigned i = 0; i < block->partitions; i++) {
        uint32_t x = tex_bit_field(random, 8 * i, 4), y = tex_bit_field(random, 8 * i + 4, 4);
        block->sawteeth[i] = (tex_astc_sawtooth){.per_x = x * x >> x_shift << is_small,
                                                 .per_y = y * y >> y_shift << is_small,
                                                 .offset = tex_bit_field(random, 14 - 4 * i, 6)};
    }
}
