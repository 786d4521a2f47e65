/* The LDR endpoint modes. Their values come in pairs, one pair a channel. */
#define VEC_ONE_GROUP

#include "model/format/astc/endpoints.h"

#include "model/datapath/vector.h"
#include "model/format/decode.h"

enum { BLUE = 2, OPAQUE = UINT8_MAX };

typedef struct color_pair {
    vec first, second;
} color_pair;

/* An offset mode has a base and a signed difference of 6 bits. The base's value holds only its low
 * seven bits, and its highest comes from the difference's value. */
static color_pair from_offsets(color_pair stored) {
    vec base = stored.first >> 1 | (stored.second & 0x80);
    vec difference = ((stored.second >> 1 & 0x3f) ^ 0x20) - 0x20;
    return (color_pair){base, base + difference};
}

static vec contract_blue(vec color) {
    return (color + vec_slots(color, BLUE, BLUE, BLUE, 3)) >> 1;
}

/* The order of the endpoints is a bit that costs nothing to store. With the brighter one first, red
 * and green lie half as far from blue as they say, which gives colours near grey a further bit. */
static color_pair in_order(color_pair pair) {
    vec rise = pair.second - pair.first;
    vec falls = vec_all(rise[0] + rise[1] + rise[2]) < 0;
    return (color_pair){vec_select(falls, contract_blue(pair.second), pair.first),
                        vec_select(falls, contract_blue(pair.first), pair.second)};
}

static color_pair luma_alpha(const uint16_t *v) {
    return (color_pair){{v[0], v[0], v[0], v[2]}, {v[1], v[1], v[1], v[3]}};
}

static color_pair rgba(const uint16_t *v) {
    return (color_pair){{v[0], v[2], v[4], v[6]}, {v[1], v[3], v[5], v[7]}};
}

static color_pair rgb_scale_alpha(const uint16_t *v) {
    return (color_pair){{v[0] * v[3] >> 8, v[1] * v[3] >> 8, v[2] * v[3] >> 8, v[4]},
                        {v[0], v[1], v[2], v[5]}};
}

static color_pair luma_offset(const uint16_t *v) {
    int32_t base = v[0] >> 2 | (v[1] & 0xc0);
    return (color_pair){vec_all(base), vec_all(base + (v[1] & 0x3f))};
}

static color_pair opaque(color_pair pair) {
    pair.first[3] = pair.second[3] = OPAQUE;
    return pair;
}

/* A mode without alpha is the mode with it, whose alpha comes from the values that follow and is
 * then replaced. The result is not yet clamped. */
static bool decode_ldr(tex_astc_endpoint_mode mode, const uint16_t *v, color_pair *pair) {
    // clang-format off
    switch (mode) {
    case TEX_ASTC_LUMA:              *pair = opaque(luma_alpha(v)); break;
    case TEX_ASTC_LUMA_OFFSET:       *pair = opaque(luma_offset(v)); break;
    case TEX_ASTC_LUMA_ALPHA:        *pair = luma_alpha(v); break;
    case TEX_ASTC_LUMA_ALPHA_OFFSET: *pair = from_offsets(luma_alpha(v)); break;
    case TEX_ASTC_RGB_SCALE:         *pair = opaque(rgb_scale_alpha(v)); break;
    case TEX_ASTC_RGB_SCALE_ALPHA:   *pair = rgb_scale_alpha(v); break;
    case TEX_ASTC_RGB:               *pair = opaque(in_order(rgba(v))); break;
    case TEX_ASTC_RGB_OFFSET:        *pair = opaque(in_order(from_offsets(rgba(v)))); break;
    case TEX_ASTC_RGBA:              *pair = in_order(rgba(v)); break;
    case TEX_ASTC_RGBA_OFFSET:       *pair = in_order(from_offsets(rgba(v))); break;
    default:                         return false;
    }
    // clang-format on
    return true;
}

/* To 16 bits. An sRGB byte becomes the middle of the range that it stands for, in alpha too. */
static void widen(tex_astc_profile profile, vec color, uint16_t to[4]) {
    color = vec_min(vec_max(color, vec_all(0)), vec_all(UINT8_MAX));
    color = color << 8 | (profile == TEX_ASTC_SRGB ? vec_all(0x80) : color);
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++)
        to[channel] = color[channel];
}

void tex_astc_decode_endpoints(tex_astc_profile profile, tex_astc_endpoint_mode mode,
                               const uint16_t *values, tex_astc_endpoints *to) {
    color_pair pair;
    if (decode_ldr(mode, values, &pair)) {
        widen(profile, pair.first, to->ends[0]);
        widen(profile, pair.second, to->ends[1]);
        tex_astc_set_scales(to, TEX_ASTC_UNORM);
    } else if (profile == TEX_ASTC_HDR) {
        tex_astc_decode_hdr_endpoints(mode, values, to);
    } else {
        *to = tex_astc_error_color(profile);
    }
}

tex_astc_endpoints tex_astc_error_color(tex_astc_profile profile) {
    enum { ONES = UINT16_MAX };
    uint16_t green = profile == TEX_ASTC_HDR ? ONES : 0;
    tex_astc_endpoints color = {.ends = {{ONES, green, ONES, ONES}, {ONES, green, ONES, ONES}}};
    tex_astc_set_scales(&color, TEX_ASTC_BINARY16);
    return color;
}
