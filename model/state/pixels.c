/* Pixels to and from numbers. */
#include "texsim/pixels.h"

#include <math.h>
#include <string.h>

enum {
    MAX_PIXEL_BYTES = 16,
    SMALL_FLOAT_BIAS = 15, /* floats of 16, 11 and 10 bits all have a 5-bit exponent */
    SHARED_MANTISSA_BITS = 9,
    SHARED_EXPONENT_SHIFT = 27,
};

/* Room to touch eight bytes from any channel's first. */
typedef struct pixel {
    uint8_t bytes[MAX_PIXEL_BYTES + 8];
} pixel;

static uint64_t ones(unsigned bits) {
    return ((uint64_t)1 << bits) - 1;
}

/* ldexp, without its checks, for exponents of a few dozen. */
static double scaled(double value, int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return value * power;
}

static uint32_t get_field(const pixel *from, unsigned shift, unsigned bits) {
    uint64_t word;
    memcpy(&word, from->bytes + shift / 8, sizeof word);
    return (uint32_t)(word >> shift % 8 & ones(bits));
}

static void put_field(pixel *to, unsigned shift, uint32_t code) {
    uint64_t word;
    memcpy(&word, to->bytes + shift / 8, sizeof word);
    word |= (uint64_t)code << shift % 8;
    memcpy(to->bytes + shift / 8, &word, sizeof word);
}

static bool has_shared_exponent(const texsim_pixel_layout *layout) {
    return layout->number == TEXSIM_FLOAT && layout->bits[0] == SHARED_MANTISSA_BITS;
}

static bool is_luminance(const texsim_pixel_layout *layout) {
    return layout->bits[0] && layout->bits[1] && layout->shift[0] == layout->shift[1];
}

/* Luminance is written once, from red. */
static bool is_written(const texsim_pixel_layout *layout, unsigned channel) {
    return layout->bits[channel] && !(is_luminance(layout) && (channel == 1 || channel == 2));
}

static int mantissa_bits(unsigned bits) {
    return bits == 16 ? 10 : (int)bits - 5;
}

static double small_float_value(uint32_t code, unsigned bits) {
    int width = mantissa_bits(bits), exponent = (int)(code >> width & 31);
    uint32_t mantissa = code & ones(width);
    double magnitude = exponent == 31 ? (mantissa ? NAN : INFINITY)
                                      : scaled(mantissa | (exponent > 0) << width,
                                               exponent + !exponent - SMALL_FLOAT_BIAS - width);
    return code >> 15 ? -magnitude : magnitude;
}

static uint32_t small_float_code(double value, unsigned bits) {
    int width = mantissa_bits(bits);
    uint32_t infinity = 31U << width, sign = signbit(value) ? 1U << 15 : 0;
    if (isnan(value))
        return infinity | 1U << (width - 1);
    if (sign && bits < 16)
        return 0;
    if (isinf(value))
        return sign | infinity;
    /* The implicit bit adds one to the exponent field, as does a mantissa that rounds up to 2. */
    int exponent = ilogb(fmin(fmax(fabs(value), 0x1p-14), 0x1p16));
    double code = scaled(exponent + SMALL_FLOAT_BIAS - 1, width) +
                  rint(scaled(fabs(value), width - exponent));
    return sign | (uint32_t)fmin(code, infinity - 1);
}

static double channel_value(uint32_t code, unsigned number, unsigned bits) {
    if (number == TEXSIM_UNORM)
        return code / (double)ones(bits);
    if (number == TEXSIM_SNORM) {
        int64_t signed_code = (int64_t)code - ((int64_t)(code >> (bits - 1)) << bits);
        return fmax((double)signed_code / (double)ones(bits - 1), -1);
    }
    if (bits < 32)
        return small_float_value(code, bits);
    float value;
    memcpy(&value, &code, sizeof value);
    return value;
}

static uint32_t channel_code(double value, unsigned number, unsigned bits) {
    if (number != TEXSIM_FLOAT) {
        double low = number == TEXSIM_SNORM ? -1 : 0;
        double clamped = value > 1 ? 1 : value >= low ? value : value < low ? low : 0;
        return (uint32_t)(llrint(clamped * (double)ones(bits - (number == TEXSIM_SNORM))) &
                          ones(bits));
    }
    if (bits < 32)
        return small_float_code(value, bits);
    float narrow = (float)value;
    uint32_t code;
    memcpy(&code, &narrow, sizeof code);
    return code;
}

/* OpenGL 4.6, section 8.5.2. */
static uint32_t shared_exponent_code(const double rgb[3]) {
    double clamped[3], largest = 0x1p-16;
    for (unsigned channel = 0; channel < 3; channel++) {
        clamped[channel] = fmin(fmax(rgb[channel], 0), 0x1.ffp15);
        largest = fmax(largest, clamped[channel]);
    }
    int step = ilogb(largest) + 1 - SHARED_MANTISSA_BITS;
    step += round(scaled(largest, -step)) == 1 << SHARED_MANTISSA_BITS;
    uint32_t code = (uint32_t)(step + SMALL_FLOAT_BIAS + SHARED_MANTISSA_BITS)
                    << SHARED_EXPONENT_SHIFT;
    for (unsigned channel = 0; channel < 3; channel++)
        code |= (uint32_t)round(scaled(clamped[channel], -step)) << SHARED_MANTISSA_BITS * channel;
    return code;
}

void texsim_pixels_unpack(const texsim_pixel_layout *layout, const void *pixels, size_t count,
                          double *rgba) {
    pixel one = {{0}};
    for (size_t i = 0; i < count; i++, rgba += 4) {
        memcpy(one.bytes, (const uint8_t *)pixels + i * layout->bytes, layout->bytes);
        for (unsigned channel = 0; channel < 4; channel++) {
            unsigned bits = layout->bits[channel];
            uint32_t code = get_field(&one, layout->shift[channel], bits);
            if (!bits)
                rgba[channel] = channel == 3;
            else if (has_shared_exponent(layout))
                rgba[channel] = scaled(code, (int)get_field(&one, SHARED_EXPONENT_SHIFT, 5) -
                                                 SMALL_FLOAT_BIAS - SHARED_MANTISSA_BITS);
            else
                rgba[channel] = channel_value(code, layout->number, bits);
        }
    }
}

void texsim_pixels_pack(const texsim_pixel_layout *layout, const double *rgba, size_t count,
                        void *pixels) {
    for (size_t i = 0; i < count; i++, rgba += 4) {
        pixel one = {{0}};
        if (has_shared_exponent(layout))
            put_field(&one, 0, shared_exponent_code(rgba));
        else
            for (unsigned channel = 0; channel < 4; channel++)
                if (is_written(layout, channel))
                    put_field(&one, layout->shift[channel],
                              channel_code(rgba[channel], layout->number, layout->bits[channel]));
        memcpy((uint8_t *)pixels + i * layout->bytes, one.bytes, layout->bytes);
    }
}

/* Whether `to` has each channel of `from` with the same width, or with at least that width. */
static bool holds(const texsim_pixel_layout *to, const texsim_pixel_layout *from, bool exactly) {
    if (to->number != from->number || (is_luminance(to) && !is_luminance(from)) ||
        has_shared_exponent(to) != has_shared_exponent(from))
        return false;
    for (unsigned channel = 0; channel < 4; channel++) {
        unsigned has = to->bits[channel], needs = from->bits[channel];
        if (needs && (exactly ? has != needs : has < needs))
            return false;
    }
    return true;
}

static bool same_layout(const texsim_pixel_layout *a, const texsim_pixel_layout *b) {
    bool same = a->bytes == b->bytes && a->number == b->number;
    for (unsigned channel = 0; channel < 4; channel++)
        same &= a->bits[channel] == b->bits[channel] &&
                (!a->bits[channel] || a->shift[channel] == b->shift[channel]);
    return same;
}

/* Where widths agree, codes move as they are. Both pixels fit in eight bytes. */
static void move_channels(const texsim_pixel_layout *from, const uint8_t *source, size_t count,
                          const texsim_pixel_layout *to, uint8_t *destination) {
    uint64_t masks[4], missing = 0;
    texsim_pixels_pack(to, (const double[]){0, 0, 0, !from->bits[3]}, 1, &missing);
    for (unsigned channel = 0; channel < 4; channel++)
        masks[channel] = is_written(to, channel) ? ones(from->bits[channel]) : 0;
    const texsim_pixel_layout in = *from, out = *to;
    for (size_t i = 0; i < count; i++, source += in.bytes, destination += out.bytes) {
        /* Whole words are quicker than odd sizes, and safe away from the end. */
        bool near_end = count - i < sizeof(uint64_t);
        uint64_t word = 0, moved = missing;
        near_end ? memcpy(&word, source, in.bytes) : memcpy(&word, source, sizeof word);
        for (unsigned channel = 0; channel < 4; channel++)
            moved |= (word >> in.shift[channel] & masks[channel]) << out.shift[channel];
        near_end ? memcpy(destination, &moved, out.bytes) : memcpy(destination, &moved, 8);
    }
}

void texsim_pixels_repack(const texsim_pixel_layout *from, const void *source, size_t count,
                          const texsim_pixel_layout *to, void *destination) {
    if (same_layout(from, to)) {
        memcpy(destination, source, count * to->bytes);
    } else if (holds(to, from, true) && from->bytes <= 8 && to->bytes <= 8) {
        move_channels(from, source, count, to, destination);
    } else {
        for (size_t i = 0; i < count; i++) {
            double rgba[4];
            texsim_pixels_unpack(from, (const uint8_t *)source + i * from->bytes, 1, rgba);
            texsim_pixels_pack(to, rgba, 1, (uint8_t *)destination + i * to->bytes);
        }
    }
}

void texsim_pixel_layout_place(texsim_pixel_layout *layout, char letter, unsigned shift,
                               unsigned bits) {
    for (unsigned channel = 0; channel < 4; channel++) {
        if (letter == "RGBA"[channel] || (letter == 'L' && channel < 3)) {
            layout->shift[channel] = (uint8_t)shift;
            layout->bits[channel] = (uint8_t)bits;
        }
    }
}

texsim_pixel_layout texsim_format_layout(texsim_format format) {
    const texsim_format_info *info = &texsim_formats[format];
    texsim_pixel_layout layout = {.bytes = (uint8_t)texsim_format_image_bytes(format, 1, 1, 1),
                                  .number = info->number};
    for (unsigned channel = 0; channel < 4; channel++) {
        if (info->swizzle[channel] <= TEXSIM_SWIZZLE_A) {
            layout.shift[channel] = info->shift[info->swizzle[channel]];
            layout.bits[channel] = info->bits[info->swizzle[channel]];
        }
    }
    return layout;
}

static unsigned channel_count(const texsim_pixel_layout *layout) {
    return !!layout->bits[0] + !!layout->bits[1] + !!layout->bits[2] + !!layout->bits[3];
}

texsim_format texsim_format_holding(const texsim_pixel_layout *layout) {
    texsim_format best = TEXSIM_FORMAT_COUNT;
    unsigned best_cost = UINT32_MAX;
    for (texsim_format format = 0; format < TEXSIM_FORMAT_COUNT; format++) {
        if (texsim_format_is_compressed(format) || texsim_format_is_depth(format))
            continue;
        texsim_pixel_layout stored = texsim_format_layout(format);
        if (same_layout(&stored, layout))
            return format;
        /* Widening rounds, so it goes to whole bytes, where it rounds least. */
        bool exact = holds(&stored, layout, true);
        if (!exact && (!holds(&stored, layout, false) || stored.bits[0] % 8 != 0))
            continue;
        unsigned cost = !exact << 8 | stored.bytes << 3 | channel_count(&stored);
        if (cost < best_cost)
            best = format, best_cost = cost;
    }
    return best;
}
