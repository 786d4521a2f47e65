/* BC6H: two or four RGB endpoints, interpolated as the bit patterns of binary16 numbers. */
#include "decode_bptc.h"

#include <string.h>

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
    const uint64_t words[] = {block.low, block.high};
#pragma GCC unroll 6
    for (unsigned i = 0; i < count; i++)
        value |= tex_field(words[places[i] / 64], places[i] % 64, 1) << i;
    return value;
}

/* Bits past the tenth follow endpoint 1, the highest first. */
static inline uint32_t read_endpoint_0(tex_bptc_block block, const bc6h_mode *mode,
                                       unsigned channel) {
    unsigned offset = channel * CHANNEL_STRIDE;
    uint32_t after = read_bits(block, ENDPOINT_1 + offset, 10) >> mode->other_bits[channel];
    uint32_t reversed = (after & 011) << 2 | (after & 022) | (after & 044) >> 2;
    reversed = (reversed & 007) << 3 | reversed >> 3;
    return read_bits(block, ENDPOINT_0 + offset, 10) | reversed >> (16 - mode->precision) << 10;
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

/* Four endpoints, or a row of texels. Modes change from block to block, so nothing here branches.
 */
typedef int32_t four __attribute__((vector_size(16)));
typedef uint32_t four_bits __attribute__((vector_size(16)));
typedef float four_floats __attribute__((vector_size(16)));

static inline four choose(four mask, four set, four clear) {
    return (mask & set) | (~mask & clear);
}

static inline four negate_if(four mask, four x) {
    return (x ^ mask) - mask;
}

/* The low `bits` of each, with or without a sign. */
static inline four extend(four x, unsigned bits, bool is_signed) {
    int32_t sign = (int32_t)is_signed << (bits - 1);
    return ((x & ((1 << bits) - 1)) ^ sign) - sign;
}

/* The low `precision` bits of each, spread over [0, 65535] or [-32768, 32767]. */
static inline four unquantize(four fields, unsigned precision, bool is_signed) {
    four value = extend(fields, precision, is_signed), magnitude = negate_if(value < 0, value);
    four middle = (four)((four_bits)(2 * magnitude + 1) << (16 - precision) >> 1);
    four extreme = magnitude >= (1 << (precision - is_signed)) - 1;
    magnitude = choose(extreme, (four){0} + (0xffff >> is_signed), middle);
    return choose((value == 0) | -(precision == 16), value, negate_if(value < 0, magnitude));
}

/* Scales the range down to the finite binary16 numbers. */
static inline four_bits to_binary16(four value, bool is_signed) {
    four negative = value < 0;
    return (four_bits)((negative & 0x8000) | negate_if(negative, value) * 31 >> (6 - is_signed));
}

/* What the channels of a block share. */
typedef struct bc6h_header {
    const bc6h_mode *mode;
    bool is_signed;
    uint32_t subsets; /* two bits a texel */
    four_floats weights[4];
} bc6h_header;

/* Adds one channel to the rows, at bit `shift`. With one subset the last two ends go unused. */
static inline __attribute__((always_inline)) void decode_channel(tex_bptc_block block,
                                                                 const bc6h_header *header,
                                                                 unsigned channel, unsigned shift,
                                                                 four_bits rows[4]) {
    const bc6h_mode *mode = header->mode;
    int32_t base = (int32_t)read_endpoint_0(block, mode, channel);
    four others = {0, (int32_t)read_other_endpoint(block, mode, channel, 1),
                   (int32_t)read_other_endpoint(block, mode, channel, 2),
                   (int32_t)read_other_endpoint(block, mode, channel, 3)};
    four from_base = (four){-1, 0, 0, 0} | -(int32_t)mode->relative;
    four ends =
        unquantize(extend(others, mode->other_bits[channel], mode->relative) + (from_base & base),
                   mode->precision, header->is_signed);
#pragma GCC unroll 4
    for (unsigned row = 0; row < 4; row++) {
        four in_second = ((four){1, 4, 16, 64} & (int32_t)(header->subsets >> 8 * row)) != 0;
        four first = choose(in_second, (four){0} + ends[2], (four){0} + ends[0]);
        four second = choose(in_second, (four){0} + ends[3], (four){0} + ends[1]);
        /* The product has 23 bits, so a float holds it, and baseline x86 multiplies only those. */
        four_floats change =
            __builtin_convertvector(second - first, four_floats) * header->weights[row];
        four value = first + ((__builtin_convertvector(change, four) + 32) >> 6);
        rows[row] |= to_binary16(value, header->is_signed) << shift;
    }
}

void tex_decode_bc6h(const uint8_t *block, bool is_signed, unsigned half, uint32_t *texels) {
    const four_bits blank = (four_bits){0} + (half ? 0x3c00U << 16 : 0); /* an alpha of 1 */
    four_bits rows[4] = {blank, blank, blank, blank};
    unsigned code = block[0] & (block[0] & 2 ? 31 : 1);
    bool one_subset = (code & 3) == 3;
    bc6h_header header = {.mode = &modes[code], .is_signed = is_signed};
    if (header.mode->precision) {
        tex_bptc_block bits = tex_bptc_load(block);
        tex_bptc_partition partition =
            tex_bptc_find_partition(one_subset ? 1 : 2, read_bits(bits, PARTITION, 5));
        uint8_t weights[TEX_BLOCK_TEXELS];
        tex_bptc_weights(tex_bptc_from(bits, one_subset ? ONE_SUBSET_INDICES : TWO_SUBSET_INDICES),
                         one_subset ? 4 : 3, partition, weights);
        header.subsets = partition.subsets;
#pragma GCC unroll 4
        for (size_t row = 0; row < 4; row++) {
            const uint8_t *its = &weights[4 * row];
            header.weights[row] =
                __builtin_convertvector((four){its[0], its[1], its[2], its[3]}, four_floats);
        }
        if (half) {
            decode_channel(bits, &header, BLUE, 0, rows);
        } else {
            decode_channel(bits, &header, RED, 0, rows);
            decode_channel(bits, &header, GREEN, 16, rows);
        }
    }
    memcpy(texels, rows, sizeof rows);
}
