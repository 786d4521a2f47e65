/* What BC6H and BC7 share: fields of a 128-bit block, partitions, and interpolation weights. */
#ifndef TEXSIM_DECODE_BPTC_H
#define TEXSIM_DECODE_BPTC_H

#include "decode.h"

typedef struct tex_bptc_block {
    uint64_t low, high;
} tex_bptc_block;

static inline tex_bptc_block tex_bptc_load(const uint8_t *bytes) {
    return (tex_bptc_block){tex_little_endian(bytes), tex_little_endian(bytes + 8)};
}

/* The 64 bits from `position` up, with zeros past the end of the block. */
static inline uint64_t tex_bptc_from(tex_bptc_block block, unsigned position) {
    if (position >= 64)
        return block.high >> (position - 64);
    return block.low >> position | block.high << 1 << (63 - position);
}

typedef struct tex_bptc_partition {
    uint32_t subsets;   /* two bits a texel */
    uint8_t anchors[2]; /* in rising order, without texel 0; 0 where there are fewer */
} tex_bptc_partition;

/* For 1 to 3 subsets, and a number below 64. */
tex_bptc_partition tex_bptc_find_partition(unsigned subset_count, unsigned number);

/* Each texel's share of its second endpoint, in 64ths, from a stream of indices of 2 to 4 bits. */
void tex_bptc_weights(uint64_t stream, unsigned index_bits, tex_bptc_partition partition,
                      uint8_t *weights);

#endif
