#include "tests/astc/sheet.h"

#include "model/format/pieces.h"
#include "tb/input/encode/astcenc.h"
#include "tb/util/random.h"
#include "tests/astc/census.h"
#include "tests/encode/scenery.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RANDOM_SIDE = 80, ENCODED_SIDE = 12, MOST_TRIES = 64 };

tex_astc_format astc_format_number(int number) {
    static const uint8_t footprints[ASTC_FOOTPRINTS][2] = {
        {4, 4}, {5, 4},  {5, 5},  {6, 5},  {6, 6},   {8, 5},   {8, 6},
        {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12}};
    const uint8_t *its = footprints[number % ASTC_FOOTPRINTS];
    return (tex_astc_format){its[0], its[1], number / ASTC_FOOTPRINTS};
}

static astc_sheet *create(tex_astc_format format, size_t side) {
    astc_sheet *sheet = calloc(1, sizeof *sheet + side * side * TEX_ASTC_BLOCK_BYTES);
    ck_assert_ptr_nonnull(sheet);
    *sheet = (astc_sheet){format, side, side * side, side * format.width, side * format.height};
    return sheet;
}

static astc_case classify(const astc_sheet *sheet, const uint8_t *block) {
    return astc_classify(sheet->format.width, sheet->format.height, block);
}

/* In one block of four, many bytes are all zeros or all ones, to reach the clamps. */
static void draw_bytes(uint64_t *seed, uint8_t *block) {
    bool extreme = !random_below(seed, 4);
    for (int i = 0; i < TEX_ASTC_BLOCK_BYTES; i++)
        block[i] = extreme && random_below(seed, 2) ? -random_below(seed, 2) : random_next(seed);
}

/* Legal, if the block mode lets it be. Every number of partitions gets its tries. */
static void draw_with_mode(const astc_sheet *sheet, uint64_t *seed, int mode, uint8_t *block) {
    uint32_t more_partitions = random_below(seed, 4);
    for (int tries = 1; tries <= 4 * MOST_TRIES; tries++) {
        draw_bytes(seed, block);
        astc_set_bits(block, 0, 13, mode | more_partitions << 11);
        if (classify(sheet, block).kind < ASTC_TWO_PLANES_OF_FOUR)
            return;
        more_partitions -= more_partitions && tries % MOST_TRIES == 0;
    }
}

/* Bounds are often all ones, or equal. */
static void draw_void_extent(uint64_t *seed, uint8_t *block) {
    draw_bytes(seed, block);
    astc_set_bits(block, 0, 9, 0x1fc);
    if (random_below(seed, 8))
        astc_set_bits(block, 10, 2, 3);
    uint32_t style = random_below(seed, 3);
    for (int i = 0; i < 4 && style; i++)
        astc_set_bits(block, 12 + 13 * i, 13, 0x1fff - (style == 1 ? random_below(seed, 3) : 0));
    if (!random_below(seed, 4))
        astc_set_bits(block, 64 + 16 * (int)random_below(seed, 4), 16,
                      1U << random_below(seed, 16) >> 1);
}

static bool has_legal_mode(astc_kind kind) {
    return kind == ASTC_WEIGHTED ||
           (kind >= ASTC_TWO_PLANES_OF_FOUR && kind <= ASTC_NO_ROOM_FOR_VALUES);
}

static void check_census(const astc_sheet *sheet) {
    int kinds[ASTC_KIND_COUNT] = {0}, weight_ranges[ASTC_RANGES] = {0};
    int color_ranges[ASTC_RANGES] = {0}, modes[5][ASTC_ENDPOINT_MODES] = {0}, planes[5][5] = {0};
    for (size_t i = 0; i < sheet->count; i++) {
        astc_case found = classify(sheet, sheet->blocks[i]);
        kinds[found.kind]++;
        ck_assert(i >= ASTC_BLOCK_MODES || found.kind == ASTC_WEIGHTED ||
                  !has_legal_mode(found.kind));
        if (found.kind != ASTC_WEIGHTED)
            continue;
        weight_ranges[found.weight_range]++;
        color_ranges[found.color_range]++;
        planes[found.partitions][found.second_channel + 1]++;
        for (int p = 0; p < found.partitions; p++)
            modes[found.partitions][found.endpoint_modes[p]]++;
    }
    bool holds_any_grid = sheet->format.height == TEX_ASTC_MOST_SIDE;
    for (int kind = 0; kind < ASTC_KIND_COUNT; kind++)
        ck_assert_msg(kinds[kind] || (kind == ASTC_GRID_TOO_LARGE && holds_any_grid), "no kind %d",
                      kind);
    for (int range = 0; range < ASTC_RANGES; range++)
        ck_assert_msg((weight_ranges[range] || range > 11) && (color_ranges[range] || range < 4),
                      "range %d is missing", range);
    for (int partitions = 1; partitions <= 4; partitions++) {
        for (int mode = 0; mode < (partitions <= 2 ? 16 : 12); mode++)
            ck_assert_msg(modes[partitions][mode], "no mode %d in %d", mode, partitions);
        for (int channel = -1; channel < (partitions < 4 ? 4 : 0); channel++)
            ck_assert_msg(planes[partitions][channel + 1], "no plane %d in %d", channel,
                          partitions);
    }
}

/* Each block mode comes once. After that, most blocks have a mode that is legal. */
astc_sheet *astc_random_sheet(tex_astc_format format, uint64_t seed) {
    astc_sheet *sheet = create(format, RANDOM_SIDE);
    seed = seed << 24 | format.profile << 16 | format.width << 8 | format.height;
    int legal[ASTC_BLOCK_MODES], legal_count = 0;
    for (int mode = 0; mode < ASTC_BLOCK_MODES; mode++) {
        draw_with_mode(sheet, &seed, mode, sheet->blocks[mode]);
        if (has_legal_mode(classify(sheet, sheet->blocks[mode]).kind))
            legal[legal_count++] = mode;
    }
    for (size_t i = ASTC_BLOCK_MODES; i < sheet->count; i++) {
        uint8_t *block = sheet->blocks[i];
        draw_with_mode(sheet, &seed, legal[random_below(&seed, legal_count)], block);
        if (i % 16 == 0)
            draw_void_extent(&seed, block);
        else if (i % 16 == 1)
            astc_set_bits(block, 11, 18, random_next(&seed));
    }
    check_census(sheet);
    return sheet;
}

astc_sheet *astc_encoded_sheet(tex_astc_format format, uint64_t seed) {
    astc_sheet *sheet = create(format, ENCODED_SIDE);
    size_t values = 4 * sheet->width * sheet->height;
    uint8_t *rgba = scenery_create(sheet->width, sheet->height, seed);
    uint16_t *halves = malloc(values * sizeof *halves);
    ck_assert_ptr_nonnull(halves);
    for (size_t i = 0; i < values; i++)
        halves[i] = 0x2000 + rgba[i] * (i % 4 == 3 ? 28 : 64);
    encode_image image = {sheet->width, sheet->height,
                          format.profile == TEX_ASTC_HDR ? (uint8_t *)halves : rgba,
                          sheet->blocks[0]};
    error err;
    require(astcenc_encode(format, &image, 1, &err), &err);
    free(halves);
    free(rgba);
    return sheet;
}

/* A block is taken in pieces, of lines whose place moves from block to block. */
static void decode_block(const astc_sheet *sheet, size_t index, unsigned part, uint32_t *words) {
    enum { SIDE = TEX_LINE_SIDE, UNTOUCHED = 0x5a5a5a5a };
    int width = sheet->format.width, height = sheet->format.height;
    tex_decoded_block block;
    tex_decode_for_pieces(sheet->format, sheet->blocks[index], &block);
    words += index / sheet->side * height * sheet->width + index % sheet->side * width;
    for (int top = -(int)(index / SIDE % SIDE); top < height; top += SIDE) {
        for (int left = -(int)(index % SIDE); left < width; left += SIDE) {
            uint32_t line[SIDE * SIDE];
            memset(line, (uint8_t)UNTOUCHED, sizeof line);
            tex_copy_piece(&block, left, top, part, line);
            for (int i = 0; i < SIDE * SIDE; i++) {
                int x = left + i % SIDE, y = top + i / SIDE;
                if (x >= 0 && x < width && y >= 0 && y < height)
                    words[y * sheet->width + x] = line[i];
                else if (line[i] != UNTOUCHED)
                    ck_abort_msg("a piece wrote texel (%d, %d) of %dx%d", x, y, width, height);
            }
        }
    }
}

uint16_t *astc_sheet_decode(const astc_sheet *sheet) {
    size_t texels = sheet->width * sheet->height;
    uint16_t *values = malloc(4 * texels * sizeof *values);
    uint32_t *words = calloc(texels, sizeof *words);
    ck_assert(values && words);
    unsigned bits = sheet->format.profile == TEX_ASTC_HDR ? 16 : 8, in_a_word = 32 / bits;
    for (unsigned part = 0; part < 4 / in_a_word; part++) {
        for (size_t i = 0; i < sheet->count; i++)
            decode_block(sheet, i, part, words);
        for (size_t i = 0; i < texels; i++)
            for (unsigned c = 0; c < in_a_word; c++)
                values[4 * i + in_a_word * part + c] = words[i] >> bits * c & ((1U << bits) - 1);
    }
    free(words);
    return values;
}

const uint8_t *astc_sheet_block_of(const astc_sheet *sheet, size_t value) {
    size_t x = value / 4 % sheet->width, y = value / 4 / sheet->width;
    return sheet->blocks[y / sheet->format.height * sheet->side + x / sheet->format.width];
}

void astc_fail_on_value(const astc_sheet *sheet, size_t value, unsigned model, unsigned other) {
    const uint8_t *block = astc_sheet_block_of(sheet, value);
    tex_astc_format format = sheet->format;
    char hex[2 * TEX_ASTC_BLOCK_BYTES + 1];
    for (size_t i = 0; i < TEX_ASTC_BLOCK_BYTES; i++)
        snprintf(hex + 2 * i, 3, "%02x", block[i]);
    ck_abort_msg("%dx%d, profile %d, block %s of kind %d, texel (%zu, %zu), channel %zu: the model "
                 "has %#x, not %#x",
                 format.width, format.height, format.profile, hex, classify(sheet, block).kind,
                 value / 4 % format.width, value / 4 / sheet->width % format.height, value % 4,
                 model, other);
}
