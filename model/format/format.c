#include "texsim/format.h"

#include "texsim/config.h"

enum {
    R = TEXSIM_SWIZZLE_R,
    G = TEXSIM_SWIZZLE_G,
    B = TEXSIM_SWIZZLE_B,
    A = TEXSIM_SWIZZLE_A,
    ZERO = TEXSIM_SWIZZLE_ZERO,
    ONE = TEXSIM_SWIZZLE_ONE,
};

#define RGBA R, G, B, A
#define RGB1 R, G, B, ONE
#define RG01 R, G, ZERO, ONE
#define R001 R, ZERO, ZERO, ONE
#define LIST(...) __VA_ARGS__

// clang-format off
#define PLAIN(name, tile, number, shift, bits, swizzle, srgb, feature) \
    [TEXSIM_##name] = {#name, tile, TEXSIM_##name, TEXSIM_##number, {LIST shift}, {LIST bits}, \
                       {LIST swizzle}, srgb, feature}
#define BLOCK(name, tile, decoded, number, swizzle, srgb, feature) \
    [TEXSIM_##name] = {#name, tile, TEXSIM_##decoded, TEXSIM_##number, {0}, {0}, \
                       {LIST swizzle}, srgb, TEXSIM_FEATURE_##feature}

enum { PACKED = TEXSIM_FEATURE_PACKED, FLOATS = TEXSIM_FEATURE_FLOAT };

const texsim_format_info texsim_formats[TEXSIM_FORMAT_COUNT] = {
    PLAIN(RGBA8,        6, UNORM, (0, 8, 16, 24),  (8, 8, 8, 8),     (RGBA), true,  0),
    PLAIN(RGBX8,        6, UNORM, (0, 8, 16),      (8, 8, 8),        (RGB1), true,  PACKED),
    PLAIN(BGRA8,        6, UNORM, (16, 8, 0, 24),  (8, 8, 8, 8),     (RGBA), true,  PACKED),
    PLAIN(R8,           4, UNORM, (0),             (8),              (R001), true,  PACKED),
    PLAIN(RG8,          5, UNORM, (0, 8),          (8, 8),           (RG01), true,  PACKED),
    PLAIN(A8,           4, UNORM, (0),             (0, 0, 0, 8), (ZERO, ZERO, ZERO, A), false, PACKED),
    PLAIN(L8,           4, UNORM, (0),             (8),          (R, R, R, ONE), true, PACKED),
    PLAIN(LA8,          5, UNORM, (0, 0, 0, 8),    (8, 0, 0, 8), (R, R, R, A),   true, PACKED),
    PLAIN(R8_SNORM,     4, SNORM, (0),             (8),              (R001), false, PACKED),
    PLAIN(RG8_SNORM,    5, SNORM, (0, 8),          (8, 8),           (RG01), false, PACKED),
    PLAIN(RGBA8_SNORM,  6, SNORM, (0, 8, 16, 24),  (8, 8, 8, 8),     (RGBA), false, PACKED),
    PLAIN(BGRA8_SNORM,  6, SNORM, (16, 8, 0, 24),  (8, 8, 8, 8),     (RGBA), false, PACKED),
    PLAIN(RGB565,       5, UNORM, (11, 5, 0),      (5, 6, 5),        (RGB1), false, PACKED),
    PLAIN(RGBA4,        5, UNORM, (12, 8, 4, 0),   (4, 4, 4, 4),     (RGBA), false, PACKED),
    PLAIN(RGB5A1,       5, UNORM, (11, 6, 1, 0),   (5, 5, 5, 1),     (RGBA), false, PACKED),
    PLAIN(RGB10A2,      6, UNORM, (0, 10, 20, 30), (10, 10, 10, 2),  (RGBA), false, PACKED),
    PLAIN(R16,          5, UNORM, (0),             (16),             (R001), false, PACKED),
    PLAIN(RG16,         6, UNORM, (0, 16),         (16, 16),         (RG01), false, PACKED),
    PLAIN(RGBA16,       7, UNORM, (0, 16, 32, 48), (16, 16, 16, 16), (RGBA), false, PACKED),
    PLAIN(R16_SNORM,    5, SNORM, (0),             (16),             (R001), false, PACKED),
    PLAIN(RG16_SNORM,   6, SNORM, (0, 16),         (16, 16),         (RG01), false, PACKED),
    PLAIN(RGBA16_SNORM, 7, SNORM, (0, 16, 32, 48), (16, 16, 16, 16), (RGBA), false, PACKED),
    PLAIN(DEPTH16,      5, UNORM, (0),             (16),             (R001), false, PACKED),
    PLAIN(DEPTH24,      6, UNORM, (0),             (24),             (R001), false, PACKED),
    PLAIN(DEPTH32F,     6, FLOAT, (0),             (32),             (R001), false, FLOATS),
    PLAIN(R16F,         5, FLOAT, (0),             (16),             (R001), false, FLOATS),
    PLAIN(RG16F,        6, FLOAT, (0, 16),         (16, 16),         (RG01), false, FLOATS),
    PLAIN(RGBA16F,      7, FLOAT, (0, 16, 32, 48), (16, 16, 16, 16), (RGBA), false, FLOATS),
    PLAIN(R11G11B10F,   6, FLOAT, (0, 11, 22),     (11, 11, 10),     (RGB1), false, FLOATS),
    PLAIN(RGB9E5,       6, FLOAT, (0, 9, 18),      (9, 9, 9),        (RGB1), false, FLOATS),
    PLAIN(R32F,         6, FLOAT, (0),             (32),             (R001), false, FLOATS),

    BLOCK(BC1,            3, RGBA8,      UNORM, (RGB1), true,  BC),
    BLOCK(BC1A,           3, RGBA8,      UNORM, (RGBA), true,  BC),
    BLOCK(BC2,            4, RGBA8,      UNORM, (RGBA), true,  BC),
    BLOCK(BC3,            4, RGBA8,      UNORM, (RGBA), true,  BC),
    BLOCK(BC4,            3, RG16,       UNORM, (R001), false, BC),
    BLOCK(BC4_SNORM,      3, RG16_SNORM, SNORM, (R001), false, BC),
    BLOCK(BC5,            4, RG16,       UNORM, (RG01), false, BC),
    BLOCK(BC5_SNORM,      4, RG16_SNORM, SNORM, (RG01), false, BC),
    BLOCK(BC6H_UFLOAT,    4, RGBA16F,    FLOAT, (RGB1), false, BC6H),
    BLOCK(BC6H_SFLOAT,    4, RGBA16F,    FLOAT, (RGB1), false, BC6H),
    BLOCK(BC7,            4, RGBA8,      UNORM, (RGBA), true,  BC7),
    BLOCK(ETC1,           3, RGBA8,      UNORM, (RGB1), false, ETC),
    BLOCK(ETC2_RGB,       3, RGBA8,      UNORM, (RGB1), true,  ETC),
    BLOCK(ETC2_RGB_A1,    3, RGBA8,      UNORM, (RGBA), true,  ETC),
    BLOCK(ETC2_RGBA,      4, RGBA8,      UNORM, (RGBA), true,  ETC),
    BLOCK(EAC_R11,        3, RG16,       UNORM, (R001), false, ETC),
    BLOCK(EAC_R11_SNORM,  3, RG16_SNORM, SNORM, (R001), false, ETC),
    BLOCK(EAC_RG11,       4, RG16,       UNORM, (RG01), false, ETC),
    BLOCK(EAC_RG11_SNORM, 4, RG16_SNORM, SNORM, (RG01), false, ETC),
};
// clang-format on

size_t texsim_format_image_bytes(texsim_format format, uint32_t width, uint32_t height,
                                 uint32_t depth) {
    unsigned tile_bytes_log2 = texsim_formats[format].tile_bytes_log2;
    if (texsim_format_is_compressed(format))
        return ((size_t)((width + 3) / 4) * ((height + 3) / 4) * depth) << tile_bytes_log2;
    return ((size_t)width * height * depth) << (tile_bytes_log2 - 4);
}
