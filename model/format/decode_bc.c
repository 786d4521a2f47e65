/* The two blocks from which BC1 to BC5 are made: colour (BC1) and one channel (BC4). */
#include "decode.h"

void tex_decode_bc1(const uint8_t *block, tex_bc1_kind kind, uint32_t *texels) {
    static const uint8_t low[3] = {11, 5, 0}, bits[3] = {5, 6, 5};
    const uint32_t opaque = 0xff000000U;
    uint64_t word = tex_little_endian(block);
    uint32_t first = tex_field(word, 0, 16), second = tex_field(word, 16, 16);
    bool four_colors = kind == TEX_BC1_FOUR_COLORS || first > second;
    bool transparent = kind == TEX_BC1_PUNCHTHROUGH && !four_colors;

    uint32_t palette[4] = {opaque, opaque, opaque, transparent ? 0 : opaque};
#pragma GCC unroll 3
    for (unsigned c = 0; c < 3; c++) {
        uint32_t a = tex_widen_to_byte(tex_field(first, low[c], bits[c]), bits[c]);
        uint32_t b = tex_widen_to_byte(tex_field(second, low[c], bits[c]), bits[c]);
        palette[0] |= a << 8 * c;
        palette[1] |= b << 8 * c;
        palette[2] |= (four_colors ? (2 * a + b + 1) / 3 : (a + b + 1) / 2) << 8 * c;
        palette[3] |= (four_colors ? (a + 2 * b + 1) / 3 : 0) << 8 * c;
    }
#pragma GCC unroll 16
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        texels[k] = palette[tex_field(word, 32 + 2 * k, 2)];
}

/* A BC4 value is a whole number of fifths or sevenths of an endpoint's step. One such part is worth
 * `unit` steps of the result, in this many fraction bits: enough for unsigned values to round as
 * the exact ones do, and for signed ones to come within 0.53 of a step. */
enum { UNIT_FRACTION_BITS = 14 };

#define UNIT(result_one, endpoint_one, parts)                                                      \
    (int32_t)((double)(result_one) / ((endpoint_one) * (parts)) * (1 << UNIT_FRACTION_BITS) + 0.5)

static const struct bc4_scale {
    int32_t fifth, seventh;
    int32_t rounding;
    uint16_t lowest, highest;
} bc4_scales[] = {
    [TEX_CHANNEL_UNORM] = {UNIT(0xffff, 255, 5), UNIT(0xffff, 255, 7), 1 << 13, 0, 0xffff},
    [TEX_CHANNEL_SNORM] = {UNIT(0x7fff, 127, 5), UNIT(0x7fff, 127, 7), 1 << 13, 0x8001, 0x7fff},
    [TEX_CHANNEL_ALPHA] = {UNIT(0xff00, 255, 5), UNIT(0xff00, 255, 7), 1 << 21, 0, 0xffff},
};

void tex_decode_bc4(const uint8_t *block, tex_channel_kind kind, uint16_t *values) {
    const struct bc4_scale *scale = &bc4_scales[kind];
    int32_t first = kind == TEX_CHANNEL_SNORM ? tex_sign_extend(block[0], 8) : block[0];
    int32_t second = kind == TEX_CHANNEL_SNORM ? tex_sign_extend(block[1], 8) : block[1];
    bool sevenths = first > second;
    first += first == -128; /* another way to write -1.0 */
    second += second == -128;

    int32_t parts = sevenths ? 7 : 5;
    int32_t unit = sevenths ? scale->seventh : scale->fifth;
    int32_t origin = first * parts * unit + scale->rounding;
    int32_t step = (second - first) * unit;
    uint16_t palette[8] = {[6] = scale->lowest, [7] = scale->highest};
    palette[0] = (uint32_t)origin >> UNIT_FRACTION_BITS;
    palette[1] = (uint32_t)(origin + parts * step) >> UNIT_FRACTION_BITS;
    for (int32_t part = 1; part < parts; part++)
        palette[part + 1] = (uint32_t)(origin + part * step) >> UNIT_FRACTION_BITS;

    uint64_t word = tex_little_endian(block);
#pragma GCC unroll 16
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        values[k] = palette[tex_field(word, 16 + 3 * k, 3)];
}
