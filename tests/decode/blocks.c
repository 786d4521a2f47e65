#include "tests/decode/blocks.h"

#include "tb/util/random.h"
#include "tests/oracle/format.h"

#include <check.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const block_kind format_blocks[TEXSIM_FORMAT_COUNT][2] = {
    [TEXSIM_BC1] = {BLOCK_BC1},
    [TEXSIM_BC1A] = {BLOCK_BC1},
    [TEXSIM_BC2] = {BLOCK_BC2_ALPHA, BLOCK_BC1},
    [TEXSIM_BC3] = {BLOCK_BC4, BLOCK_BC1},
    [TEXSIM_BC4] = {BLOCK_BC4},
    [TEXSIM_BC4_SNORM] = {BLOCK_BC4},
    [TEXSIM_BC5] = {BLOCK_BC4, BLOCK_BC4},
    [TEXSIM_BC5_SNORM] = {BLOCK_BC4, BLOCK_BC4},
    [TEXSIM_BC6H_UFLOAT] = {BLOCK_BC6H},
    [TEXSIM_BC6H_SFLOAT] = {BLOCK_BC6H},
    [TEXSIM_BC7] = {BLOCK_BC7},
    [TEXSIM_ETC1] = {BLOCK_ETC1},
    [TEXSIM_ETC2_RGB] = {BLOCK_ETC2},
    [TEXSIM_ETC2_RGB_A1] = {BLOCK_ETC2_PUNCHTHROUGH},
    [TEXSIM_ETC2_RGBA] = {BLOCK_EAC, BLOCK_ETC2},
    [TEXSIM_EAC_R11] = {BLOCK_EAC},
    [TEXSIM_EAC_R11_SNORM] = {BLOCK_EAC},
    [TEXSIM_EAC_RG11] = {BLOCK_EAC, BLOCK_EAC},
    [TEXSIM_EAC_RG11_SNORM] = {BLOCK_EAC, BLOCK_EAC},
};

/* A case is a mode with its partition or tables. Each gets some number below MAX_CASES. */
enum { MAX_CASES = 1024, TIMES_EACH = 4, MAX_DRAWS = 1 << 22 };

/* How many cases the specifications allow. */
static const int case_counts[] = {
    [BLOCK_NONE] = 1,
    [BLOCK_BC1] = 3, /* the order of the endpoints */
    [BLOCK_BC2_ALPHA] = 1,
    [BLOCK_BC4] = 3 + 2 * 2 + 1,               /* their order, and which of them are 0x80 */
    [BLOCK_BC6H] = 10 * 32 + 4 + 4,            /* two subsets, one subset, reserved */
    [BLOCK_BC7] = 16 + 4 * 64 + 8 + 4 + 1 + 1, /* mode 0; 1, 2, 3 and 7; 4; 5; 6; reserved */
    [BLOCK_ETC1] = 2 * 2 * 8,                  /* individual or differential, flip, first table */
    [BLOCK_ETC2] = 2 * 2 * 8 + 2 * 8 + 1,      /* and T and H with bits 35, 34 and 32, and planar */
    [BLOCK_ETC2_PUNCHTHROUGH] = 2 * (2 * 8 + 2 * 8 + 1), /* no individual; opaque or not */
    [BLOCK_EAC] = 16 * 16,                               /* multiplier and table */
};

static int order(int a, int b) {
    return (a > b) + (a >= b);
}

static int bc6h_case(const uint8_t *block) {
    int mode = block[0] & 2 ? block[0] & 31 : block[0] & 1;
    int partition = (block[9] | block[10] << 8) >> 5 & 31;
    return 32 * mode + (mode % 4 == 3 ? 0 : partition);
}

static int bc7_case(const uint8_t *block) {
    static const int variants[9] = {16, 64, 64, 64, 8, 4, 1, 64, 1};
    int mode = __builtin_ctz(block[0] | 256U);
    return 64 * mode + ((block[0] | block[1] << 8) >> (mode + 1)) % variants[mode];
}

/* 0 individual, 1 differential, 2 T, 3 H, 4 planar. */
static int etc_mode(const uint8_t *block, bool punchthrough) {
    if (!punchthrough && !(block[3] & 2))
        return 0;
    for (int channel = 0; channel < 3; channel++) {
        int moved = block[channel] / 8 + (block[channel] & 3) - (block[channel] & 4);
        if (moved < 0 || moved > 31)
            return 2 + channel;
    }
    return 1;
}

/* -1 for a block that the format leaves undefined. */
static int block_case(block_kind kind, const uint8_t *block) {
    static const uint8_t etc_variant_bits[5] = {0xe3, 0xe3, 0x0f, 0x0f, 0x02};
    int mode = 0;
    switch (kind) {
    case BLOCK_BC1:
        return order(block[0] | block[1] << 8, block[2] | block[3] << 8);
    case BLOCK_BC4:
        return 4 * order(block[0], block[1]) + 2 * (block[0] == 0x80) + (block[1] == 0x80);
    case BLOCK_BC6H:
        return bc6h_case(block);
    case BLOCK_BC7:
        return bc7_case(block);
    case BLOCK_ETC1:
    case BLOCK_ETC2:
    case BLOCK_ETC2_PUNCHTHROUGH:
        mode = etc_mode(block, kind == BLOCK_ETC2_PUNCHTHROUGH);
        if (kind == BLOCK_ETC1 && mode > 1)
            return -1;
        return 256 * (mode ? mode - 1 : 0) + (block[3] & etc_variant_bits[mode]);
    case BLOCK_EAC:
        return block[1];
    default:
        return 0;
    }
}

/* Uniform bits seldom reach zero, the extremes or equal endpoints, so half the draws lean there. */
static void draw_bytes(uint64_t *random, uint8_t bytes[16]) {
    static const uint8_t edges[8] = {0x00, 0x00, 0xff, 0xff, 0x01, 0x7f, 0x80, 0x81};
    uint64_t words[2] = {random_next(random), random_next(random)};
    memcpy(bytes, words, sizeof words);
    uint32_t style = random_below(random, 6);
    for (int i = 0; style < 3 && i < 16; i++) {
        if (random_below(random, 3))
            bytes[i] = edges[style == 2 ? random_below(random, 8) : 2 * style];
    }
}

typedef struct coverage {
    int times[MAX_CASES];
    int cases_done;
} coverage;

/* Until all cases are done, only a block of a case that still falls short is taken. */
static void draw_block(uint64_t *random, block_kind kind, coverage *seen, uint8_t block[16]) {
    for (int draws = 0; draws < MAX_DRAWS; draws++) {
        draw_bytes(random, block);
        int found = block_case(kind, block);
        if (found >= 0 &&
            (seen->times[found] < TIMES_EACH || seen->cases_done == case_counts[kind])) {
            seen->cases_done += ++seen->times[found] == TIMES_EACH;
            return;
        }
    }
    ck_abort_msg("block kind %d shows only %d cases", kind, seen->cases_done);
}

static void draw_tiles(sheet *self, uint64_t random) {
    size_t tile_bytes = (size_t)1 << texsim_formats[self->format].tile_bytes_log2;
    const block_kind *kinds = format_blocks[self->format];
    size_t blocks = kinds[1] == BLOCK_NONE ? 1 : 2;
    ck_assert_int_ne(kinds[0], BLOCK_NONE);
    for (size_t b = 0; b < blocks; b++) {
        coverage seen = {0};
        for (size_t tile = 0; tile < SHEET_TILES; tile++) {
            uint8_t block[16];
            draw_block(&random, kinds[b], &seen, block);
            memcpy(self->bytes + tile * tile_bytes + 8 * b, block, tile_bytes / blocks);
        }
        ck_assert_int_eq(seen.cases_done, case_counts[kinds[b]]);
    }
}

static texsim_quad fetch_row(int tile, int row) {
    texsim_quad quad = {.mask = 15, .op = TEXSIM_OP_FETCH, .lod_source = TEXSIM_LOD_EXPLICIT};
    int x = tile % SHEET_COLUMNS * 4, y = tile / SHEET_COLUMNS * 4 + row;
    for (int lane = 0; lane < 4; lane++) {
        quad.coords[0][lane] = (float)(x + lane);
        quad.coords[1][lane] = (float)y;
    }
    return quad;
}

sheet *sheet_create(texsim_format format, uint64_t seed) {
    sheet *self = calloc(1, sizeof *self);
    ck_assert_ptr_nonnull(self);
    self->format = format;
    draw_tiles(self, seed * TEXSIM_FORMAT_COUNT + format);

    texsim_image image = {.format = format,
                          .width = 4 * SHEET_COLUMNS,
                          .height = 4 * SHEET_ROWS,
                          .depth = 1,
                          .texels = self->bytes};
    self->texture = texsim_texture_create(TEXSIM_GL_TEXTURE_2D);
    ck_assert_ptr_nonnull(self->texture);
    ck_assert_uint_eq(texsim_texture_set_level(self->texture, 0, 0, &image), TEXSIM_GL_NO_ERROR);
    for (int i = 0; i < SHEET_QUADS; i++)
        self->quads[i] = fetch_row(i / 4, i % 4);
    return self;
}

void sheet_destroy(sheet *self) {
    texsim_texture_release(self->texture);
    free(self);
}

const uint8_t *sheet_tile(const sheet *self, int tile) {
    return self->bytes + ((size_t)tile << texsim_formats[self->format].tile_bytes_log2);
}

void decode_to_colors(texsim_format format, const uint8_t *tile, double colors[16][4]) {
    uint32_t lines[2][16] = {0};
    for (unsigned half = 0; half <= texsim_format_is_wide(format); half++)
        texsim_decode_line(format, tile, half, lines[half]);
    for (int k = 0; k < 16; k++)
        oracle_unpack(format, false, (uint64_t)lines[1][k] << 32 | lines[0][k], colors[k]);
}

void expect_fetched(const sheet *self, int tile, const texsim_response *rows,
                    const double tolerances[4]) {
    double colors[16][4];
    decode_to_colors(self->format, sheet_tile(self, tile), colors);
    for (int k = 0; k < 16; k++) {
        for (int channel = 0; channel < 4; channel++) {
            double model = colors[k][channel], fetched = rows[k / 4].rgba[k % 4][channel];
            double rounding = isinf(model) ? 0 : FLT_EPSILON * fabs(model);
            if (fetched != model && !(fabs(fetched - model) <= tolerances[channel] + rounding))
                fail_on_texel(self->format, sheet_tile(self, tile), k, channel, fetched, model);
        }
    }
}

void fail_on_texel(texsim_format format, const uint8_t *tile, int texel, int channel, double actual,
                   double expected) {
    char hex[2 * 16 + 1] = "";
    for (int i = 0; i < 1 << texsim_formats[format].tile_bytes_log2; i++)
        snprintf(hex + 2 * i, 3, "%02x", tile[i]);
    ck_abort_msg("%s tile %s, texel %d, channel %d: %.9g, expected %.9g",
                 texsim_formats[format].name, hex, texel, channel, actual, expected);
}
