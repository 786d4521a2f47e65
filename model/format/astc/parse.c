/* A block's fields, from bit 0 up:
 *
 *     block mode (11) | partitions - 1 (2) | endpoint mode (4)                | endpoint values ...
 *                                          | seed (10) | endpoint modes (6)   |
 *
 *     ... | second plane's channel (2) | more endpoint modes | ... weights, from bit 127 down
 *
 * The values' range is not stored: it is the largest that fits between their neighbours. */
#include "model/format/astc/endpoints.h"
#include "model/format/astc/partitions.h"
#include "model/format/astc/sequence.h"

#include <string.h>

enum { BLOCK_BITS = 128, FEWEST_WEIGHT_BITS = 24, MOST_WEIGHT_BITS = 96, MOST_VALUES = 18 };

enum { PARTITIONS_AT = 11, ONE_MODE_AT = 13, SEED_AT = 13, MODES_AT = 23 };
enum { VALUES_OF_ONE_AT = 17, VALUES_OF_MORE_AT = 29 };

typedef struct grid_form {
    unsigned width, height, planes, range;
} grid_form;

static uint32_t read_bits(tex_astc_bits bits, unsigned position, unsigned count) {
    return tex_bit_field(tex_bptc_from(bits, position), 0, count);
}

/* The block mode has two layouts, which its lowest two bits tell apart. False if it is reserved. */
static bool read_block_mode(uint64_t mode, grid_form *grid) {
    unsigned a = tex_bit_field(mode, 5, 2), b = tex_bit_field(mode, 7, 2);
    unsigned first = tex_bit_field(mode, 0, 2), second = tex_bit_field(mode, 2, 2);
    unsigned flags = tex_bit_field(mode, 9, 2); /* finer weights, and a second plane */
    if (first) {
        const uint8_t sides[][2] = {
            {b + 4, a + 2}, {b + 8, a + 2}, {a + 2, b + 8}, {a + 2, b + 6}, {b, a + 2}};
        const uint8_t *its = sides[second + (second == 3 && b >= 2)];
        *grid = (grid_form){.width = its[0], .height = its[1]};
    } else {
        if (!second || (b == 3 && a >= 2))
            return false;
        const uint8_t sides[][2] = {{12, a + 2}, {a + 2, 12}, {a + 6, flags + 6}, {6, 10}, {10, 6}};
        const uint8_t *its = sides[b + (b == 3 && a)];
        *grid = (grid_form){.width = its[0], .height = its[1]};
        flags = b == 2 ? 0 : flags;
    }
    grid->planes = 1 + flags / 2;
    grid->range = 6 * (flags % 2) + 2 * ((first ? first : second) - 1) + tex_bit_field(mode, 4, 1);
    return true;
}

/* Several partitions have one mode, or else a class (a mode's high two bits) that each may raise by
 * one, and two low bits each. What does not fit in the field lies below `*top`, which moves. */
static void read_endpoint_modes(tex_astc_bits bits, unsigned partitions, unsigned *top,
                                uint8_t *modes) {
    unsigned class_above = tex_bit_field(bits.low, MODES_AT, 2);
    uint32_t field = tex_bit_field(bits.low, partitions == 1 ? ONE_MODE_AT : MODES_AT + 2, 4);
    if (partitions == 1 || !class_above) {
        memset(modes, (int)field, partitions);
        return;
    }
    unsigned more_bits = 3 * partitions - 4;
    *top -= more_bits;
    field |= read_bits(bits, *top, more_bits) << 4;
    for (unsigned i = 0; i < partitions; i++)
        modes[i] = (class_above - 1 + tex_bit_field(field, i, 1)) << 2 |
                   tex_bit_field(field, partitions + 2 * i, 2);
}

/* Reads all that lies below the weights, which start at bit `top`. */
static bool read_endpoints(tex_astc_bits bits, unsigned top, unsigned planes,
                           tex_astc_block *block) {
    uint8_t modes[TEX_ASTC_MOST_PARTITIONS] = {0};
    read_endpoint_modes(bits, block->partitions, &top, modes);
    top -= planes == 2 ? 2 : 0;
    block->second_channel = read_bits(bits, top, 2);

    unsigned start = block->partitions == 1 ? VALUES_OF_ONE_AT : VALUES_OF_MORE_AT, count = 0;
    for (unsigned i = 0; i < block->partitions; i++)
        count += tex_astc_values_of(modes[i]);
    if (count > MOST_VALUES || start + tex_astc_sequence_bits(TEX_ASTC_RANGE_6, count) > top)
        return false;
    unsigned range = tex_astc_largest_range(top - start, count);

    uint16_t values[MOST_VALUES + TEX_ASTC_SEQUENCE_SLACK] = {0};
    tex_astc_read_colors(bits, start, range, count, values);
    for (unsigned i = 0, first = 0; i < block->partitions; first += tex_astc_values_of(modes[i++]))
        tex_astc_decode_endpoints(block->format.profile, modes[i], values + first,
                                  &block->endpoints[i]);
    return true;
}

/* The planes' weights alternate, which is how the grid holds them. A lone plane's are doubled. */
static void read_grid(tex_astc_bits bits, grid_form form, tex_astc_block *block) {
    uint16_t weights[TEX_ASTC_MOST_WEIGHTS + TEX_ASTC_SEQUENCE_SLACK];
    size_t points = (size_t)form.width * form.height;
    tex_astc_read_weights(bits, form.range, points * form.planes, weights);
    for (size_t first = 0; first < points; first += 4) {
        tex_astc_eight four_points = tex_astc_load_eight(&weights[form.planes * first]);
        if (form.planes == 1)
            four_points = __builtin_shufflevector(four_points, four_points, 0, 0, 1, 1, 2, 2, 3, 3);
        memcpy(&block->grid[first], &four_points, sizeof four_points);
    }
    memset(&block->grid[points], 0, TEX_ASTC_GRID_SLACK * sizeof *block->grid);
    block->grid_width = form.width;
    block->grid_height = form.height;
}

static bool read_weighted_block(tex_astc_bits bits, tex_astc_block *block) {
    grid_form grid;
    if (!read_block_mode(bits.low, &grid))
        return false;
    unsigned count = grid.width * grid.height * grid.planes;
    unsigned weight_bits = tex_astc_sequence_bits(grid.range, count);
    block->partitions = 1 + tex_bit_field(bits.low, PARTITIONS_AT, 2);
    if (grid.width > block->format.width || grid.height > block->format.height ||
        count > TEX_ASTC_MOST_WEIGHTS || weight_bits < FEWEST_WEIGHT_BITS ||
        weight_bits > MOST_WEIGHT_BITS ||
        (grid.planes == 2 && block->partitions == TEX_ASTC_MOST_PARTITIONS) ||
        !read_endpoints(bits, BLOCK_BITS - weight_bits, grid.planes, block))
        return false;
    if (block->partitions > 1)
        tex_astc_set_sawteeth(block, tex_bit_field(bits.low, SEED_AT, 10));
    read_grid(bits, grid, block);
    return true;
}

/* A void-extent block has one colour, in its last 64 bits. Before that it names a rectangle of the
 * texture that has this colour too, or all ones for none. The unit only checks that it is legal. */
static tex_astc_endpoints read_void_extent(tex_astc_bits bits, tex_astc_profile profile) {
    enum { IS_HDR_AT = 9, RESERVED_AT = 10, EXTENT_AT = 12, BOUND_BITS = 13 };
    uint32_t bounds[4]; /* lowest and highest s, and the same of t */
    for (unsigned i = 0; i < 4; i++)
        bounds[i] = tex_bit_field(bits.low, EXTENT_AT + BOUND_BITS * i, BOUND_BITS);
    bool has_no_extent = ~bits.low >> EXTENT_AT == 0;
    bool is_hdr = tex_bit_field(bits.low, IS_HDR_AT, 1);
    if (tex_bit_field(bits.low, RESERVED_AT, 2) != 3 || (is_hdr && profile != TEX_ASTC_HDR) ||
        !(has_no_extent || (bounds[0] < bounds[1] && bounds[2] < bounds[3])))
        return tex_astc_error_color(profile);
    tex_astc_endpoints color;
    for (unsigned c = 0; c < 4; c++) {
        color.ends[0][c] = color.ends[1][c] = tex_bit_field(bits.high, 16 * c, 16);
        color.scales[c] = is_hdr ? TEX_ASTC_BINARY16 : TEX_ASTC_UNORM;
    }
    return color;
}

void tex_astc_parse(tex_astc_format format, const uint8_t *bytes, tex_astc_block *block) {
    enum { VOID_EXTENT = 0x1fc }; /* among the reserved block modes */
    tex_astc_bits bits = tex_bptc_load(bytes);
    block->format = format;
    if (read_weighted_block(bits, block))
        return;
    block->endpoints[0] = tex_bit_field(bits.low, 0, 9) == VOID_EXTENT
                              ? read_void_extent(bits, format.profile)
                              : tex_astc_error_color(format.profile);
    block->partitions = block->grid_width = block->grid_height = 1;
    block->second_channel = 0;
    memset(block->grid, 0, (1 + TEX_ASTC_GRID_SLACK) * sizeof *block->grid);
}
