/* The cache's fill decoder: the bytes of a block become a line of sixteen words. */
#include "decode.h"

#include "model/format/pieces.h"

#include <string.h>

/* Of one colour or one channel, in every codec but BC6H and BC7. A block holds one or two. */
enum { CODE_BYTES = 8 };

static void spread(const uint8_t *restrict bytes, unsigned texel_bytes, uint32_t *restrict line) {
    switch (texel_bytes) {
    case 1:
        for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
            line[k] = bytes[k];
        break;
    case 2:
        for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
            line[k] = bytes[2 * k] | (uint32_t)bytes[2 * k + 1] << 8;
        break;
    default:
        memcpy(line, bytes, TEX_BLOCK_TEXELS * sizeof *line);
    }
}

typedef void channel_decoder(const uint8_t *block, tex_channel_kind kind, uint16_t *values);

static void decode_red_green(channel_decoder *decode, const texsim_format_info *info,
                             const uint8_t *bytes, uint32_t *line) {
    tex_channel_kind kind = info->number == TEXSIM_SNORM ? TEX_CHANNEL_SNORM : TEX_CHANNEL_UNORM;
    uint16_t red[TEX_BLOCK_TEXELS];
    uint16_t green[TEX_BLOCK_TEXELS] = {0};
    decode(bytes, kind, red);
    if (1U << info->tile_bytes_log2 > CODE_BYTES)
        decode(bytes + CODE_BYTES, kind, green);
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

static void add_coded_alpha(channel_decoder *decode, const uint8_t *block, uint32_t *line) {
    uint16_t alpha[TEX_BLOCK_TEXELS];
    decode(block, TEX_CHANNEL_ALPHA, alpha);
    for (unsigned k = 0; k < TEX_BLOCK_TEXELS; k++)
        line[k] = with_alpha(line[k], alpha[k] >> 8);
}

/* Writes the corner of a block that has the given size. */
static void decode_astc(tex_astc_format format, const uint8_t *bytes, size_t width, size_t height,
                        unsigned part, uint32_t *words) {
    tex_astc_block block;
    uint32_t whole[TEX_ASTC_HDR_PARTS * TEX_ASTC_MOST_TEXELS];
    tex_astc_parse(format, bytes, &block);
    tex_astc_decode(&block, whole);
    size_t first_row = format.profile == TEX_ASTC_HDR && part ? format.height : 0;
    for (size_t y = 0; y < height; y++)
        memcpy(&words[y * width], &whole[(first_row + y) * format.width], width * sizeof *words);
}

void texsim_decode_line(texsim_format format, const uint8_t *bytes, unsigned part,
                        uint32_t line[16]) {
    const texsim_format_info *info = &texsim_formats[format];
    const tex_decoding *how = &tex_decodings[format];
    bool cutout = how->alpha == TEX_ALPHA_CUTOUT;
    bool alpha_first = how->alpha != TEX_ALPHA_OWN && !cutout;
    const uint8_t *color = bytes + (alpha_first ? CODE_BYTES : 0);
    switch ((tex_codec)how->codec) {
    case TEX_CODEC_NONE:
        spread(bytes, (1U << info->tile_bytes_log2) / TEX_BLOCK_TEXELS, line);
        break;
    case TEX_CODEC_BC1:
        tex_decode_bc1(color,
                       alpha_first ? TEX_BC1_FOUR_COLORS
                       : cutout    ? TEX_BC1_PUNCHTHROUGH
                                   : TEX_BC1_OPAQUE,
                       line);
        break;
    case TEX_CODEC_ETC:
        tex_decode_etc(color, cutout, line);
        break;
    case TEX_CODEC_BC4:
        decode_red_green(tex_decode_bc4, info, bytes, line);
        break;
    case TEX_CODEC_EAC:
        decode_red_green(tex_decode_eac, info, bytes, line);
        break;
    case TEX_CODEC_BC6H:
        tex_decode_bc6h(bytes, how->has_sign, part, line);
        break;
    case TEX_CODEC_BC7:
        tex_decode_bc7(bytes, line);
        break;
    case TEX_CODEC_ASTC:
        decode_astc(tex_astc_format_of(format, false), bytes, TEX_LINE_SIDE, TEX_LINE_SIDE, part,
                    line);
        break;
    }
    if (how->alpha == TEX_ALPHA_NIBBLES)
        add_stored_alpha(bytes, line);
    else if (alpha_first)
        add_coded_alpha(how->alpha == TEX_ALPHA_BC4 ? tex_decode_bc4 : tex_decode_eac, bytes, line);
}

void texsim_decode_block(texsim_format format, bool srgb, const uint8_t *bytes, unsigned part,
                         uint32_t *words) {
    tex_astc_format astc = tex_astc_format_of(format, srgb);
    if (texsim_format_is_astc(format))
        decode_astc(astc, bytes, astc.width, astc.height, part, words);
    else
        texsim_decode_line(format, bytes, part, words);
}
