#include "tests/decode/equations.h"

#include "tests/decode/blocks.h"

#include <math.h>

static int field(const uint8_t *bytes, int first_bit, int count) {
    int value = 0;
    for (int i = 0; i < count; i++)
        value |= (bytes[(first_bit + i) / 8] >> (first_bit + i) % 8 & 1) << i;
    return value;
}

/* Index 0 is a, 1 is b, and 2 and up divide the way between them into equal parts. */
static double on_line(double a, double b, int index, int parts) {
    int along = index == 0 ? 0 : index == 1 ? parts : index - 1;
    return (a * (parts - along) + b * along) / parts;
}

static double color_endpoint(const uint8_t *bytes, int channel) {
    int bits = channel == 1 ? 6 : 5;
    int value = field(bytes, channel == 0 ? 11 : channel == 1 ? 5 : 0, bits);
    return floor(value * ((1 << bits) + 1) / exp2(2 * bits - 8)) / 255;
}

static void add_color(texsim_format format, const uint8_t *block, exact_tile *tile) {
    bool may_have_three = format == TEXSIM_BC1 || format == TEXSIM_BC1A;
    int parts = may_have_three && field(block, 0, 16) <= field(block, 16, 16) ? 2 : 3;
    for (int channel = 0; channel < 3; channel++) {
        double a = color_endpoint(block, channel), b = color_endpoint(block + 2, channel);
        tile->spans[channel] = fabs(a - b);
        for (int k = 0; k < 16; k++) {
            int index = field(block, 32 + 2 * k, 2);
            tile->colors[k][channel] = index > parts ? 0 : on_line(a, b, index, parts);
            if (index > parts && format == TEXSIM_BC1A)
                tile->colors[k][3] = 0;
        }
    }
}

static void add_channel(bool is_signed, const uint8_t *block, int channel, exact_tile *tile) {
    int codes[2];
    double ends[2];
    for (int i = 0; i < 2; i++) {
        codes[i] = is_signed && block[i] > 127 ? block[i] - 256 : block[i];
        ends[i] = is_signed ? fmax(codes[i] / 127.0, -1) : codes[i] / 255.0;
    }
    int parts = codes[0] > codes[1] ? 7 : 5;
    tile->spans[channel] = fabs(ends[0] - ends[1]);
    for (int k = 0; k < 16; k++) {
        int index = field(block, 16 + 3 * k, 3);
        double extreme = index == 7 ? 1 : is_signed ? -1 : 0;
        tile->colors[k][channel] =
            index > parts ? extreme : on_line(ends[0], ends[1], index, parts);
    }
}

exact_tile exact_bc(texsim_format format, const uint8_t *tile) {
    exact_tile result = {0};
    for (int k = 0; k < 16; k++)
        result.colors[k][3] = format == TEXSIM_BC2 ? field(tile, 4 * k, 4) / 15.0 : 1;
    bool is_signed = format == TEXSIM_BC4_SNORM || format == TEXSIM_BC5_SNORM;
    for (int b = 0; b < 2; b++) {
        if (format_blocks[format][b] == BLOCK_BC1)
            add_color(format, tile + 8 * b, &result);
        if (format_blocks[format][b] == BLOCK_BC4)
            add_channel(is_signed, tile + 8 * b, format == TEXSIM_BC3 ? 3 : b, &result);
    }
    return result;
}
