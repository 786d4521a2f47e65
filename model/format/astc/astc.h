/* The ASTC decoder, after the Khronos Data Format Specification. rtl/decode/astc gives the same
 * bits.
 *
 * A block has 128 bits, and covers a footprint of 4x4 to 12x12 texels. A hash divides them into one
 * to four partitions. Each partition has two colours, its endpoints, and each texel has a weight
 * from 0 to 64 that says where it lies between them. Weights are stored on a grid that may be
 * coarser than the texels. A block with two planes has a second grid, for one of the channels.
 *
 * parse.c reads a block's fields. Then infill.h gives each texel its weights, and texels.h gives it
 * its colour. */
#ifndef MODEL_FORMAT_ASTC_ASTC_H
#define MODEL_FORMAT_ASTC_ASTC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TEX_ASTC_BLOCK_BYTES = 16,
    TEX_ASTC_MOST_SIDE = 12,
    TEX_ASTC_MOST_TEXELS = TEX_ASTC_MOST_SIDE * TEX_ASTC_MOST_SIDE,
    TEX_ASTC_MOST_PARTITIONS = 4,
    TEX_ASTC_MOST_WEIGHTS = 64, /* of both planes together */
    /* The infill reads a row and four points past the grid, which count for nothing. */
    TEX_ASTC_GRID_SLACK = TEX_ASTC_MOST_SIDE + 4,
};

/* LDR and sRGB decode to RGBA8. They round differently, so a line of one is not a line of the
 * other. HDR decodes to RGBA16F in two parts, (R, G) and (B, A). */
typedef enum tex_astc_profile { TEX_ASTC_LDR, TEX_ASTC_SRGB, TEX_ASTC_HDR } tex_astc_profile;

typedef struct tex_astc_format {
    uint8_t width, height; /* the footprint */
    uint8_t profile;       /* tex_astc_profile */
} tex_astc_format;

enum { TEX_ASTC_HDR_PARTS = 2 };

/* What the 16 bits of an interpolated channel mean. */
typedef enum tex_astc_scale {
    TEX_ASTC_UNORM,
    TEX_ASTC_LOGARITHM, /* five bits of exponent, and a mantissa that is nearly logarithmic */
    TEX_ASTC_BINARY16,
} tex_astc_scale;

typedef struct tex_astc_endpoints {
    uint16_t ends[2][4]; /* R, G, B and A */
    uint16_t scales[4];  /* tex_astc_scale */
} tex_astc_endpoints;

/* Which texels a partition takes: see partitions.h. */
typedef struct tex_astc_sawtooth {
    int32_t per_x, per_y, offset;
} tex_astc_sawtooth;

/* A void-extent or illegal block is parsed as one partition whose two endpoints are equal. */
typedef struct tex_astc_block {
    tex_astc_format format;
    uint8_t grid_width, grid_height;
    uint8_t partitions;
    uint8_t second_channel; /* the one that the second plane weighs */
    /* Not set for a lone partition. */
    tex_astc_sawtooth sawteeth[TEX_ASTC_MOST_PARTITIONS];
    tex_astc_endpoints endpoints[TEX_ASTC_MOST_PARTITIONS];
    /* Each point of the grid has its first plane's weight in the low 16 bits, and its second's
     * above. With one plane they are equal. Zeros follow. */
    uint32_t grid[TEX_ASTC_MOST_WEIGHTS + TEX_ASTC_GRID_SLACK];
} tex_astc_block;

void tex_astc_parse(tex_astc_format format, const uint8_t *bytes, tex_astc_block *block);

/* Writes a word for each texel, in row order, and under HDR the second part after the first.
 * engine/astc_isa.c has it for each instruction set. */
void tex_astc_decode(const tex_astc_block *block, uint32_t *words);

#endif
