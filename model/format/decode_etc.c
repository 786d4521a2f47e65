/* ETC2 colour blocks, of which ETC1's are a subset, and EAC blocks. Both are big-endian words, and
 * list their texels column by column. */
#include "decode.h"

#include <stdlib.h>

static const uint32_t opaque_alpha = 0xff000000U;

typedef struct color {
    int32_t r, g, b;
} color;

static uint64_t big_endian(const uint8_t *block) {
    return __builtin_bswap64(tex_little_endian(block));
}

static unsigned column_order(unsigned texel) {
    return texel % 4 * 4 + texel / 4;
}

static int32_t clamp(int32_t value, int32_t lowest, int32_t highest) {
    value = value < lowest ? lowest : value;
    return value > highest ? highest : value;
}

static inline uint32_t pack_clamped(int32_t r, int32_t g, int32_t b) {
    return clamp(r, 0, 255) | clamp(g, 0, 255) << 8 | clamp(b, 0, 255) << 16 | opaque_alpha;
}

static inline uint32_t brighten(color base, int32_t amount) {
    return pack_clamped(base.r + amount, base.g + amount, base.b + amount);
}

static inline color widen(uint32_t r, uint32_t g, uint32_t b, unsigned bits) {
    return (color){tex_widen_to_byte(r, bits), tex_widen_to_byte(g, bits),
                   tex_widen_to_byte(b, bits)};
}

static inline color widen_rgb444(uint32_t rgb) {
    return widen(rgb >> 8, rgb >> 4 & 15, rgb & 15, 4);
}

/* A channel of the second colour in differential mode. A value past 31 selects another mode. */
static inline uint32_t moved_channel(uint64_t word, unsigned low) {
    return tex_field(word, low + 3, 5) + (uint32_t)tex_sign_extend(tex_field(word, low, 3), 3);
}

/* Individual and differential modes: four shades of one colour for each half of the block. */
static inline void shade(color base, unsigned table, bool has_holes, uint32_t *palette) {
    static const uint8_t modifiers[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                            {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    int32_t small = has_holes ? 0 : modifiers[table][0], large = modifiers[table][1];
    palette[0] = brighten(base, small);
    palette[1] = brighten(base, large);
    palette[2] = brighten(base, -small);
    palette[3] = brighten(base, -large);
}

static const uint8_t distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

static void t_palette(uint64_t word, uint32_t *palette) {
    color first = widen_rgb444(tex_field(word, 59, 2) << 10 | tex_field(word, 48, 10));
    color second = widen_rgb444(tex_field(word, 36, 12));
    int32_t distance = distances[tex_field(word, 34, 2) << 1 | tex_field(word, 32, 1)];
    palette[0] = brighten(first, 0);
    palette[1] = brighten(second, distance);
    palette[2] = brighten(second, 0);
    palette[3] = brighten(second, -distance);
}

static void h_palette(uint64_t word, uint32_t *palette) {
    uint32_t first =
        tex_field(word, 56, 7) << 5 | tex_field(word, 51, 2) << 3 | tex_field(word, 47, 3);
    uint32_t second = tex_field(word, 35, 12);
    /* The order of the two colours is the lowest bit of the distance's index. */
    int32_t distance =
        distances[tex_field(word, 34, 1) << 2 | tex_field(word, 32, 1) << 1 | (first >= second)];
    palette[0] = brighten(widen_rgb444(first), distance);
    palette[1] = brighten(widen_rgb444(first), -distance);
    palette[2] = brighten(widen_rgb444(second), distance);
    palette[3] = brighten(widen_rgb444(second), -distance);
}

static color widen_rgb676(uint32_t rgb) {
    return (color){tex_widen_to_byte(rgb >> 13, 6), tex_widen_to_byte(tex_field(rgb, 6, 7), 7),
                   tex_widen_to_byte(tex_field(rgb, 0, 6), 6)};
}

/* The plane through the colours at texels (0, 0), (4, 0) and (0, 4). */
static inline int32_t plane(int32_t origin, int32_t right, int32_t below, int32_t texel) {
    return (texel % 4 * (right - origin) + texel / 4 * (below - origin) + 4 * origin + 2) >> 2;
}

static void decode_planar(uint64_t word, uint32_t *texels) {
    color o = widen_rgb676(tex_field(word, 56, 7) << 12 | tex_field(word, 48, 7) << 5 |
                           tex_field(word, 43, 2) << 3 | tex_field(word, 39, 3));
    color h = widen_rgb676(tex_field(word, 34, 5) << 14 | tex_field(word, 19, 14));
    color v = widen_rgb676(tex_field(word, 0, 19));
    for (int32_t k = 0; k < TEX_BLOCK_TEXELS; k++)
        texels[k] =
            pack_clamped(plane(o.r, h.r, v.r, k), plane(o.g, h.g, v.g, k), plane(o.b, h.b, v.b, k));
}

void tex_decode_etc(const uint8_t *block, bool punchthrough, uint32_t *texels) {
    uint64_t word = big_endian(block);
    /* Bit 33 says "differential", or in a punch-through block "opaque". */
    bool differential = punchthrough || tex_field(word, 33, 1);
    bool has_holes = punchthrough && !tex_field(word, 33, 1);
    uint32_t r = moved_channel(word, 56), g = moved_channel(word, 48), b = moved_channel(word, 40);

    uint32_t palette[8];
    uint32_t second_half = 0; /* a bit a texel, in column order: takes entries 4 to 7 */
    if (!differential || (r | g | b) < 32) {
        unsigned bits = differential ? 5 : 4;
        color first =
            widen(block[0] >> (8 - bits), block[1] >> (8 - bits), block[2] >> (8 - bits), bits);
        color second = differential ? widen(r, g, b, 5)
                                    : widen(block[0] & 15, block[1] & 15, block[2] & 15, 4);
        shade(first, tex_field(word, 37, 3), has_holes, palette);
        shade(second, tex_field(word, 34, 3), has_holes, palette + 4);
        second_half = tex_field(word, 32, 1) ? 0xcccc : 0xff00;
    } else if (r >= 32) {
        t_palette(word, palette);
    } else if (g >= 32) {
        h_palette(word, palette);
    } else {
        decode_planar(word, texels);
        return;
    }
    if (has_holes)
        palette[2] = palette[6] = 0;

#pragma GCC unroll 16
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++) {
        unsigned at = column_order(k);
        texels[k] = palette[tex_field(second_half, at, 1) << 2 | tex_field(word, 16 + at, 1) << 1 |
                            tex_field(word, at, 1)];
    }
}

/* Entries 4 to 7 of each modifier table. Entry i below 4 is -1 - entry (i + 4). */
static const uint8_t eac_modifiers[16][4] = {
    {2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12}, {2, 5, 7, 11}, {2, 6, 8, 10},
    {3, 6, 7, 10}, {2, 4, 7, 10}, {1, 5, 7, 9},  {1, 4, 7, 9},  {1, 3, 7, 9},  {1, 4, 6, 9},
    {2, 3, 6, 9},  {0, 1, 2, 9},  {3, 5, 7, 8},  {2, 4, 6, 8},
};

/* Clamps to 11 bits, and widens to 16 by repeating the magnitude's high bits. */
static inline uint16_t eac_widen(int32_t value, bool is_signed) {
    if (!is_signed) {
        value = clamp(value, 0, 2047);
        return value << 5 | value >> 6;
    }
    int32_t magnitude = clamp(abs(value), 0, 1023);
    magnitude = magnitude << 5 | magnitude >> 5;
    return value < 0 ? -magnitude : magnitude;
}

/* An 8-bit alpha is the high byte of the unsigned 11-bit value, except that a multiplier of 0 then
 * means 0 and not 1/8. */
void tex_decode_eac(const uint8_t *block, tex_channel_kind kind, uint16_t *values) {
    bool is_signed = kind == TEX_CHANNEL_SNORM;
    int32_t base =
        is_signed ? 8 * clamp(tex_sign_extend(block[0], 8), -127, 127) : 8 * block[0] + 4;
    int32_t multiplier = block[1] >> 4 ? 8 * (block[1] >> 4) : kind != TEX_CHANNEL_ALPHA;
    const uint8_t *modifiers = eac_modifiers[block[1] & 15];

    uint16_t palette[8];
    for (unsigned i = 0; i < 4; i++) {
        palette[i] = eac_widen(base - (modifiers[i] + 1) * multiplier, is_signed);
        palette[i + 4] = eac_widen(base + modifiers[i] * multiplier, is_signed);
    }
    uint64_t word = big_endian(block);
#pragma GCC unroll 16
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        values[k] = palette[tex_field(word, 45 - 3 * column_order(k), 3)];
}
