/* The HDR endpoint modes. A channel is a logarithm of 12 bits. The RGB modes store the largest
 * channel, which they call major, in red's place, and the others as differences from it. */
#include "model/format/astc/endpoints.h"
#include "model/format/decode.h"

enum { LOG_BITS = 12, LOG_HIGHEST = (1 << LOG_BITS) - 1, LOG_OF_ONE = 0x780, ALPHA = 3 };

typedef int32_t log_pair[2][4];

static void set_luma(int32_t first, int32_t second, log_pair to) {
    for (int channel = 0; channel < ALPHA; channel++) {
        to[0][channel] = first;
        to[1][channel] = second;
    }
}

/* Values in falling order stand for the points halfway between those in rising order. */
static void wide_luma(const uint16_t *v, log_pair to) {
    if (v[1] >= v[0])
        set_luma(v[0] << 4, v[1] << 4, to);
    else
        set_luma((v[1] << 4) + 8, (v[0] << 4) - 8, to);
}

static void narrow_luma(const uint16_t *v, log_pair to) {
    unsigned coarse = v[0] >> 7, difference_bits = 4 + coarse, shift = 1 + coarse;
    int32_t base = (v[1] >> difference_bits << 7 | (v[0] & 0x7f)) << shift;
    set_luma(base, base + (int32_t)(tex_bit_field(v[1], 0, difference_bits) << shift), to);
}

/* In the RGB modes, a submode shares some spare bits out among the fields. The place of a spare bit
 * is written as its field plus its number there: R + 9 is bit 9 of red. */
enum { FIELD = 16 };

static void place_spare_bits(const uint8_t *places, const uint8_t *spare, unsigned count,
                             int32_t *fields) {
    for (unsigned i = 0; i < count; i++)
        fields[places[i] / FIELD] |= (spare[i] & 1) << places[i] % FIELD;
}

static void put_major_in_place(unsigned major, log_pair pair) {
    for (int end = 0; end < 2; end++) {
        int32_t largest = pair[end][0];
        pair[end][0] = pair[end][major];
        pair[end][major] = largest;
    }
}

/* The second endpoint is (R, R - G, R - B), and the first is that less S. */
static void rgb_scale(const uint16_t *v, log_pair to) {
    enum { R = 0, G = FIELD, B = 2 * FIELD, S = 3 * FIELD, SPARE_BITS = 7, ABSOLUTE = 5 };
    static const struct {
        uint8_t shift, places[SPARE_BITS];
    } submodes[] = {
        {1, {R + 9, R + 8, R + 7, R + 10, R + 6, S + 6, S + 5}},
        {1, {R + 8, G + 5, R + 7, B + 5, R + 6, R + 10, R + 9}},
        {2, {R + 9, R + 8, R + 7, R + 6, S + 7, S + 6, S + 5}},
        {3, {R + 8, G + 5, R + 7, B + 5, R + 6, S + 6, S + 5}},
        {4, {G + 6, G + 5, B + 6, B + 5, R + 6, R + 7, S + 5}},
        {5, {G + 6, G + 5, B + 6, B + 5, R + 6, S + 6, S + 5}},
    };
    unsigned low = v[0] >> 6, high = v[1] >> 7 | v[2] >> 7 << 1;
    unsigned submode = high < 3 ? low : low < 3 ? 4 : ABSOLUTE;
    unsigned major = high < 3 ? high : low % 3;

    int32_t fields[] = {v[0] & 0x3f, v[1] & 0x1f, v[2] & 0x1f, v[3] & 0x1f};
    const uint8_t spare[] = {v[1] >> 6, v[1] >> 5, v[2] >> 6, v[2] >> 5,
                             v[3] >> 7, v[3] >> 6, v[3] >> 5};
    place_spare_bits(submodes[submode].places, spare, SPARE_BITS, fields);
    int32_t unit = 1 << submodes[submode].shift;
    for (int channel = 0; channel < ALPHA; channel++) {
        bool is_difference = channel && submode != ABSOLUTE;
        to[1][channel] = unit * (is_difference ? fields[0] - fields[channel] : fields[channel]);
        to[0][channel] = to[1][channel] - unit * fields[S / FIELD];
    }
    put_major_in_place(major, to);
}

/* The second endpoint is (A, A - B0, A - B1), and the first is that less (C, C + D0, C + D1). */
static void rgb(const uint16_t *v, log_pair to) {
    enum { A = 0, B0 = FIELD, B1 = 2 * FIELD, C = 3 * FIELD, D0 = 4 * FIELD, D1 = 5 * FIELD };
    enum { SPARE_BITS = 6, ABSOLUTE = 3 };
    static const struct {
        uint8_t d_bits, places[SPARE_BITS];
    } submodes[] = {
        {7, {B0 + 6, B1 + 6, D0 + 6, D1 + 6, D0 + 5, D1 + 5}},
        {6, {B0 + 6, B1 + 6, B0 + 7, B1 + 7, D0 + 5, D1 + 5}},
        {7, {A + 9, C + 6, D0 + 6, D1 + 6, D0 + 5, D1 + 5}},
        {6, {B0 + 6, B1 + 6, A + 9, C + 6, D0 + 5, D1 + 5}},
        {5, {B0 + 6, B1 + 6, B0 + 7, B1 + 7, A + 9, A + 10}},
        {6, {A + 9, A + 10, C + 7, C + 6, D0 + 5, D1 + 5}},
        {5, {B0 + 6, B1 + 6, A + 11, C + 6, A + 9, A + 10}},
        {6, {A + 9, A + 10, A + 11, C + 6, D0 + 5, D1 + 5}},
    };
    unsigned major = v[4] >> 7 | v[5] >> 7 << 1;
    if (major == ABSOLUTE) {
        for (int end = 0; end < 2; end++) {
            to[end][0] = v[end] << 4;
            to[end][1] = v[2 + end] << 4;
            to[end][2] = (v[4 + end] & 0x7f) << 5;
        }
        return;
    }
    unsigned submode = v[1] >> 7 | v[2] >> 7 << 1 | v[3] >> 7 << 2;
    int32_t fields[] = {
        v[0] | (v[1] & 0x40) << 2, v[2] & 0x3f, v[3] & 0x3f, v[1] & 0x3f, v[4] & 0x1f, v[5] & 0x1f};
    const uint8_t spare[] = {v[2] >> 6, v[3] >> 6, v[4] >> 6, v[5] >> 6, v[4] >> 5, v[5] >> 5};
    place_spare_bits(submodes[submode].places, spare, SPARE_BITS, fields);
    int32_t unit = 8 >> submode / 2;
    for (int channel = 0; channel < ALPHA; channel++) {
        int32_t b = channel ? fields[channel] : 0;
        int32_t d =
            channel ? tex_sign_extend(fields[C / FIELD + channel], submodes[submode].d_bits) : 0;
        to[1][channel] = unit * (fields[A] - b);
        to[0][channel] = to[1][channel] - unit * (fields[C / FIELD] + d);
    }
    put_major_in_place(major, to);
}

/* A base and a signed difference. Each further submode moves a bit from the one to the other. */
static void hdr_alpha(const uint16_t *v, log_pair to) {
    enum { ABSOLUTE = 3 };
    unsigned submode = v[0] >> 7 | v[1] >> 7 << 1;
    int32_t first = v[0] & 0x7f, second = v[1] & 0x7f;
    if (submode == ABSOLUTE) {
        to[0][ALPHA] = first << 5;
        to[1][ALPHA] = second << 5;
        return;
    }
    unsigned bits = 6 - submode;
    int32_t unit = 16 >> submode;
    to[0][ALPHA] = unit * (second >> bits << 7 | first);
    to[1][ALPHA] = to[0][ALPHA] + unit * tex_sign_extend(tex_bit_field(second, 0, bits), bits);
}

static int32_t clamp_log(int32_t value) {
    return value < 0 ? 0 : value > LOG_HIGHEST ? LOG_HIGHEST : value;
}

void tex_astc_decode_hdr_endpoints(tex_astc_endpoint_mode mode, const uint16_t *values,
                                   tex_astc_endpoints *to) {
    log_pair pair = {{[ALPHA] = LOG_OF_ONE}, {[ALPHA] = LOG_OF_ONE}};
    if (mode == TEX_ASTC_HDR_LUMA_WIDE)
        wide_luma(values, pair);
    else if (mode == TEX_ASTC_HDR_LUMA_NARROW)
        narrow_luma(values, pair);
    else if (mode == TEX_ASTC_HDR_RGB_SCALE)
        rgb_scale(values, pair);
    else
        rgb(values, pair);
    if (mode == TEX_ASTC_HDR_RGBA)
        hdr_alpha(values + 6, pair);

    tex_astc_set_scales(to, TEX_ASTC_LOGARITHM);
    for (int end = 0; end < 2; end++)
        for (int channel = 0; channel < 4; channel++)
            to->ends[end][channel] = clamp_log(pair[end][channel]) << (16 - LOG_BITS);
    if (mode == TEX_ASTC_HDR_RGB_LDR_ALPHA) {
        to->scales[ALPHA] = TEX_ASTC_UNORM;
        for (int end = 0; end < 2; end++)
            to->ends[end][ALPHA] = values[6 + end] << 8 | values[6 + end];
    }
}
