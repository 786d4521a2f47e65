/* BC6H: two or four RGB endpoints, interpolated as the bit patterns of binary16 numbers. */
#include "decode_bptc.h"

#include <stdlib.h>

enum { RED, GREEN, BLUE };

/* The first bits of fields that start at the same place in every mode. The first two are red's, and
 * each further channel lies CHANNEL_STRIDE later. */
enum {
    ENDPOINT_0 = 5,
    ENDPOINT_1 = 35,
    CHANNEL_STRIDE = 10,
    RED_2 = 65,
    RED_3 = 71,
    GREEN_2 = 41, /* then green 3 and blue 2, each CHANNEL_STRIDE later */
    PARTITION = 77,
    ONE_SUBSET_INDICES = 65,
    TWO_SUBSET_INDICES = 82,
};

typedef struct bc6h_mode {
    uint8_t precision;     /* bits of endpoint 0; 0 in a reserved mode */
    uint8_t other_bits[3]; /* bits of the other endpoints, by channel */
    bool relative;         /* the others are differences from endpoint 0 */
    /* The places of the bits that fill the gaps between fields; 0 where there is no such bit. */
    uint8_t high_bits[3][2]; /* bits 4 and 5 of green 2, green 3 and blue 2 */
    uint8_t blue_3[6];
} bc6h_mode;

// clang-format off
static const bc6h_mode modes[32] = {
    [ 0] = {10, { 5,  5,  5}, true,  {{ 2,  0}, {40,  0}, { 3,  0}}, {50, 60, 70, 76,  4,  0}},
    [ 1] = { 7, { 6,  6,  6}, true,  {{24,  2}, { 3,  4}, {14, 22}}, {12, 13, 23, 32, 34, 33}},
    [ 2] = {11, { 5,  4,  4}, true,  {{ 0,  0}, { 0,  0}, { 0,  0}}, {50, 60, 70, 76,  0,  0}},
    [ 3] = {10, {10, 10, 10}, false, {{0}}, {0}},
    [ 6] = {11, { 4,  5,  4}, true,  {{75,  0}, {40,  0}, { 0,  0}}, {69, 60, 70, 76,  0,  0}},
    [ 7] = {11, { 9,  9,  9}, true,  {{0}}, {0}},
    [10] = {11, { 4,  4,  5}, true,  {{ 0,  0}, { 0,  0}, {40,  0}}, {50, 69, 70, 76, 75,  0}},
    [11] = {12, { 8,  8,  8}, true,  {{0}}, {0}},
    [14] = { 9, { 5,  5,  5}, true,  {{24,  0}, {40,  0}, {14,  0}}, {50, 60, 70, 76, 34,  0}},
    [15] = {16, { 4,  4,  4}, true,  {{0}}, {0}},
    [18] = { 8, { 6,  5,  5}, true,  {{24,  0}, {13,  0}, {14,  0}}, {50, 60, 23, 33, 34,  0}},
    [22] = { 8, { 5,  6,  5}, true,  {{24, 23}, {40, 33}, {14,  0}}, {13, 60, 70, 76, 34,  0}},
    [26] = { 8, { 5,  5,  6}, true,  {{24,  0}, {40,  0}, {14, 23}}, {50, 13, 70, 76, 34, 33}},
    [30] = { 6, { 6,  6,  6}, false, {{24, 21}, {11, 31}, {14, 22}}, {12, 13, 23, 32, 34, 33}},
};
// clang-format on

static inline uint32_t read_bits(tex_bptc_block block, unsigned position, unsigned count) {
    return tex_field(tex_bptc_from(block, position), 0, count);
}

static inline uint32_t gather_bits(tex_bptc_block block, const uint8_t *places, unsigned count) {
    uint32_t value = 0;
    for (unsigned i = 0; i < count; i++)
        value |= read_bits(block, places[i], 1) << i;
    return value;
}

/* Bits past the tenth follow endpoint 1, the highest first. */
static uint32_t read_endpoint_0(tex_bptc_block block, const bc6h_mode *mode, unsigned channel) {
    unsigned offset = channel * CHANNEL_STRIDE;
    uint32_t value = read_bits(block, ENDPOINT_0 + offset, 10);
    unsigned position = ENDPOINT_1 + offset + mode->other_bits[channel];
    for (unsigned bit = mode->precision; bit-- > 10;)
        value |= read_bits(block, position++, 1) << bit;
    return value;
}

/* Endpoints 1 to 3, with unrelated bits above them. */
static inline uint32_t read_other_endpoint(tex_bptc_block block, const bc6h_mode *mode,
                                           unsigned channel, unsigned endpoint) {
    if (endpoint == 1)
        return read_bits(block, ENDPOINT_1 + channel * CHANNEL_STRIDE, 10);
    if (channel == RED)
        return read_bits(block, endpoint == 2 ? RED_2 : RED_3, 6);
    if (channel == BLUE && endpoint == 3)
        return gather_bits(block, mode->blue_3, 6);
    unsigned field = channel == BLUE ? 2 : endpoint - 2;
    return read_bits(block, GREEN_2 + field * CHANNEL_STRIDE, 4) |
           gather_bits(block, mode->high_bits[field], 2) << 4;
}

/* The low `precision` bits of `field`, spread over [0, 65535] or [-32768, 32767]. */
static inline int32_t unquantize(uint32_t field, unsigned precision, bool is_signed) {
    field = tex_field(field, 0, precision);
    int32_t value = is_signed ? tex_sign_extend(field, precision) : (int32_t)field;
    if (precision == 16 || value == 0)
        return value;
    int32_t largest = (1 << (precision - is_signed)) - 1;
    int32_t magnitude =
        abs(value) >= largest ? 0xffff >> is_signed : (2 * abs(value) + 1) << (15 - precision);
    return value < 0 ? -magnitude : magnitude;
}

/* Scales the range down to the finite binary16 numbers. */
static inline uint32_t to_binary16(int32_t value, bool is_signed) {
    return (value < 0 ? 0x8000U : 0) | (uint32_t)abs(value) * 31 >> (6 - is_signed);
}

/* What the channels of a block share. */
typedef struct bc6h_header {
    const bc6h_mode *mode;
    bool is_signed;
    unsigned subset_count;
    uint32_t subsets; /* two bits a texel */
    uint8_t weights[TEX_BLOCK_TEXELS];
} bc6h_header;

/* Adds one channel to the texels, at bit `shift`. */
static void decode_channel(tex_bptc_block block, const bc6h_header *header, unsigned channel,
                           unsigned shift, uint32_t *restrict texels) {
    const bc6h_mode *mode = header->mode;
    unsigned bits = mode->other_bits[channel];
    uint32_t base = read_endpoint_0(block, mode, channel);
    int32_t ends[4] = {unquantize(base, mode->precision, header->is_signed)};
    for (unsigned e = 1; e < 2 * header->subset_count; e++) {
        uint32_t field = tex_field(read_other_endpoint(block, mode, channel, e), 0, bits);
        if (mode->relative)
            field = base + (uint32_t)tex_sign_extend(field, bits);
        ends[e] = unquantize(field, mode->precision, header->is_signed);
    }
    int32_t first[TEX_BLOCK_TEXELS], second[TEX_BLOCK_TEXELS];
#pragma GCC unroll 16
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++) {
        const int32_t *pair = &ends[2 * tex_field(header->subsets, 2 * k, 1)];
        first[k] = pair[0];
        second[k] = pair[1];
    }
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++) {
        int32_t value = first[k] + (((second[k] - first[k]) * header->weights[k] + 32) >> 6);
        texels[k] |= to_binary16(value, header->is_signed) << shift;
    }
}

void tex_decode_bc6h(const uint8_t *block, bool is_signed, unsigned half, uint32_t *texels) {
    const uint32_t alpha_one = 0x3c00U << 16;
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        texels[k] = half ? alpha_one : 0;

    unsigned code = block[0] & (block[0] & 2 ? 31 : 1);
    bool one_subset = (code & 3) == 3;
    bc6h_header header = {
        .mode = &modes[code], .is_signed = is_signed, .subset_count = one_subset ? 1 : 2};
    if (header.mode->precision == 0)
        return;

    tex_bptc_block bits = tex_bptc_load(block);
    tex_bptc_partition partition =
        tex_bptc_find_partition(header.subset_count, read_bits(bits, PARTITION, 5));
    header.subsets = partition.subsets;
    tex_bptc_weights(tex_bptc_from(bits, one_subset ? ONE_SUBSET_INDICES : TWO_SUBSET_INDICES),
                     one_subset ? 4 : 3, partition, header.weights);
    decode_channel(bits, &header, half ? BLUE : RED, 0, texels);
    if (!half)
        decode_channel(bits, &header, GREEN, 16, texels);
}
