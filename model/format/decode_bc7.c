/* BC7: up to three pairs of RGBA endpoints. A colour is worked on as four 16-bit lanes of a word,
 * red lowest, so that one multiplication weights all of its channels. */
#include "decode_bptc.h"

#include <string.h>

enum { ALPHA = 3, MAX_ENDPOINTS = 6 };

static const uint64_t each_lane = 0x0001000100010001U;

typedef struct bc7_mode {
    uint8_t subset_count;
    /* The widths of the fields, in the order in which they are stored. */
    uint8_t partition_bits, rotation_bits, selector_bits;
    uint8_t color_bits, alpha_bits; /* of each endpoint */
    uint8_t p_bits;                 /* in all: one an endpoint, one a subset, or none */
    uint8_t index_bits, second_index_bits;
} bc7_mode;

static const bc7_mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 6, 3, 0}, {2, 6, 0, 0, 6, 0, 2, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 4, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 4, 2, 0},
};

typedef struct reader {
    tex_bptc_block block;
    unsigned position;
} reader;

/* Steps over `count` bits. They are the low bits of the result, with what follows above them. */
static inline uint64_t take_stream(reader *in, unsigned count) {
    uint64_t stream = tex_bptc_from(in->block, in->position);
    in->position += count;
    return stream;
}

static inline uint32_t take(reader *in, unsigned count) {
    return tex_field(take_stream(in, count), 0, count);
}

/* Alpha trades places with channel `alpha_lane`, which undoes the block's rotation. */
static inline void take_endpoints(reader *in, const bc7_mode *mode, unsigned alpha_lane,
                                  uint64_t *endpoints) {
    unsigned count = 2U * mode->subset_count;
    uint64_t streams[4];
#pragma GCC unroll 4
    for (unsigned c = 0; c < 4; c++)
        streams[c] = take_stream(in, count * (c == ALPHA ? mode->alpha_bits : mode->color_bits));
    uint32_t p_bits = take(in, mode->p_bits);
    unsigned has_p = mode->p_bits != 0;

    for (unsigned e = 0; e < count; e++) {
        uint32_t p = tex_field(p_bits, mode->p_bits == count ? e : e / 2, 1);
        endpoints[e] = 0;
#pragma GCC unroll 4
        for (unsigned c = 0; c < 4; c++) {
            unsigned bits = c == ALPHA ? mode->alpha_bits : mode->color_bits;
            uint32_t field = tex_field(streams[c], e * bits, bits) << has_p | p;
            uint64_t value = bits ? tex_widen_to_byte(field, bits + has_p) : 255;
            endpoints[e] |= value << 16 * (c == ALPHA ? alpha_lane : c == alpha_lane ? ALPHA : c);
        }
    }
}

/* A lane may borrow from the next on the way, but each ends in [0, 64 * 255 + 32]. */
static inline uint64_t interpolate(const uint64_t *pair, unsigned weight) {
    return (64 * pair[0] + (pair[1] - pair[0]) * weight + 32 * each_lane) >> 6 & 0xff * each_lane;
}

static inline uint32_t pack_lanes(uint64_t lanes) {
    lanes |= lanes >> 8;
    return (uint32_t)(lanes & 0xffff) | (uint32_t)(lanes >> 32) << 16;
}

void tex_decode_bc7(const uint8_t *block, uint32_t *texels) {
    if (block[0] == 0) { /* the reserved mode */
        memset(texels, 0, TEX_BLOCK_TEXELS * sizeof *texels);
        return;
    }
    unsigned number = __builtin_ctz(block[0]);
    const bc7_mode *mode = &modes[number];
    reader in = {tex_bptc_load(block), number + 1};
    tex_bptc_partition partition =
        tex_bptc_find_partition(mode->subset_count, take(&in, mode->partition_bits));
    unsigned alpha_lane = (take(&in, mode->rotation_bits) + ALPHA) % 4;
    unsigned selector = take(&in, mode->selector_bits);
    uint64_t endpoints[MAX_ENDPOINTS];
    take_endpoints(&in, mode, alpha_lane, endpoints);

    uint8_t weights[2][TEX_BLOCK_TEXELS];
    tex_bptc_weights(take_stream(&in, TEX_BLOCK_TEXELS * mode->index_bits - mode->subset_count),
                     mode->index_bits, partition, weights[0]);
    if (!mode->second_index_bits) {
        for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++) {
            const uint64_t *pair = &endpoints[2 * tex_field(partition.subsets, 2 * k, 2)];
            texels[k] = pack_lanes(interpolate(pair, weights[0][k]));
        }
        return;
    }
    tex_bptc_weights(take_stream(&in, 0), mode->second_index_bits, partition, weights[1]);
    uint64_t alpha_mask = UINT64_C(0xff) << 16 * alpha_lane;
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        texels[k] = pack_lanes((interpolate(endpoints, weights[selector][k]) & ~alpha_mask) |
                               (interpolate(endpoints, weights[!selector][k]) & alpha_mask));
}
