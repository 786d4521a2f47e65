/* The cache's fill decoder: the bytes of a tile become a line of sixteen words. */
#include "decode.h"

#include "texsim/config.h"
#include "texsim/format.h"

#include <string.h>

/* 16-byte formats other than BC6H and BC7 are two blocks of this size. */
enum { BLOCK_BYTES = 8 };

static void spread(const uint8_t *restrict bytes, unsigned tile_bytes_log2,
                   uint32_t *restrict line) {
    switch (tile_bytes_log2) {
    case 4:
        for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
            line[k] = bytes[k];
        break;
    case 5:
        for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
            line[k] = bytes[2 * k] | (uint32_t)bytes[2 * k + 1] << 8;
        break;
    default:
        memcpy(line, bytes, TEX_BLOCK_TEXELS * sizeof *line);
    }
}

static void decode_channel(const texsim_format_info *info, const uint8_t *block,
                           tex_channel_kind kind, uint16_t *values) {
    if (info->feature == TEXSIM_FEATURE_ETC)
        tex_decode_eac(block, kind, values);
    else
        tex_decode_bc4(block, kind, values);
}

static void decode_red_green(const texsim_format_info *info, const uint8_t *bytes, uint32_t *line) {
    tex_channel_kind kind = info->number == TEXSIM_SNORM ? TEX_CHANNEL_SNORM : TEX_CHANNEL_UNORM;
    uint16_t red[TEX_BLOCK_TEXELS];
    uint16_t green[TEX_BLOCK_TEXELS] = {0};
    decode_channel(info, bytes, kind, red);
    if (1U << info->tile_bytes_log2 > BLOCK_BYTES)
        decode_channel(info, bytes + BLOCK_BYTES, kind, green);
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        line[k] = red[k] | (uint32_t)green[k] << 16;
}

static uint32_t with_alpha(uint32_t texel, uint32_t alpha) {
    return (texel & 0xffffffU) | alpha << 24;
}

static void add_stored_alpha(const uint8_t *block, uint32_t *line) {
    uint64_t nibbles = tex_little_endian(block);
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++, nibbles >>= 4)
        line[k] = with_alpha(line[k], tex_widen_to_byte(nibbles & 15, 4));
}

static void add_coded_alpha(const texsim_format_info *info, const uint8_t *block, uint32_t *line) {
    uint16_t alpha[TEX_BLOCK_TEXELS];
    decode_channel(info, block, TEX_CHANNEL_ALPHA, alpha);
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        line[k] = with_alpha(line[k], alpha[k] >> 8);
}

void texsim_decode_line(texsim_format format, const uint8_t *bytes, unsigned half,
                        uint32_t line[16]) {
    const texsim_format_info *info = &texsim_formats[format];
    switch (format) {
    case TEXSIM_BC1:
        tex_decode_bc1(bytes, TEX_BC1_OPAQUE, line);
        break;
    case TEXSIM_BC1A:
        tex_decode_bc1(bytes, TEX_BC1_PUNCHTHROUGH, line);
        break;
    case TEXSIM_BC2:
        tex_decode_bc1(bytes + BLOCK_BYTES, TEX_BC1_FOUR_COLORS, line);
        add_stored_alpha(bytes, line);
        break;
    case TEXSIM_BC3:
        tex_decode_bc1(bytes + BLOCK_BYTES, TEX_BC1_FOUR_COLORS, line);
        add_coded_alpha(info, bytes, line);
        break;
    case TEXSIM_BC6H_UFLOAT:
    case TEXSIM_BC6H_SFLOAT:
        tex_decode_bc6h(bytes, format == TEXSIM_BC6H_SFLOAT, half, line);
        break;
    case TEXSIM_BC7:
        tex_decode_bc7(bytes, line);
        break;
    case TEXSIM_ETC1:
    case TEXSIM_ETC2_RGB:
    case TEXSIM_ETC2_RGB_A1:
        tex_decode_etc(bytes, format == TEXSIM_ETC2_RGB_A1, line);
        break;
    case TEXSIM_ETC2_RGBA:
        tex_decode_etc(bytes + BLOCK_BYTES, false, line);
        add_coded_alpha(info, bytes, line);
        break;
    default:
        if (texsim_format_is_compressed(format))
            decode_red_green(info, bytes, line); /* BC4, BC5 and EAC */
        else
            spread(bytes, info->tile_bytes_log2, line);
    }
}
