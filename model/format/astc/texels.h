/* A texel's colour: it finds its partition, and is interpolated between that one's endpoints by its
 * weights. An element of a vector is a texel, and the channels go in pairs, (R, G) and (B, A). */
#ifndef MODEL_FORMAT_ASTC_TEXELS_H
#define MODEL_FORMAT_ASTC_TEXELS_H

#include "model/format/astc/binary16.h"
#include "model/format/astc/halves.h"

enum { TEX_ASTC_PAIRS = 2 };

/* One pair of channels of each texel's endpoints. */
typedef struct tex_astc_pair_v {
    vec first, second, scales;
} tex_astc_pair_v;

TEX_INLINE void tex_astc_take_endpoints(const tex_astc_endpoints *from, vec mask,
                                        tex_astc_pair_v to[TEX_ASTC_PAIRS]) {
    TEX_UNROLL
    for (size_t i = 0; i < TEX_ASTC_PAIRS; i++) {
        to[i].first = vec_select(mask, tex_repeat_pair(&from->ends[0][2 * i]), to[i].first);
        to[i].second = vec_select(mask, tex_repeat_pair(&from->ends[1][2 * i]), to[i].second);
        to[i].scales = vec_select(mask, tex_repeat_pair(&from->scales[2 * i]), to[i].scales);
    }
}

/* Returns floor(texel / width), by way of a reciprocal that is fine enough for 144 texels. */
TEX_INLINE vec tex_astc_row_of(vec texel, int32_t width) {
    enum { BITS = 12 };
    return tex_small_product(texel, (1 << BITS) / width + 1) >> BITS;
}

TEX_INLINE vec tex_astc_score(const tex_astc_sawtooth *tooth, vec x, vec y) {
    vec sum = tex_small_product(x, tooth->per_x) + tex_small_product(y, tooth->per_y);
    return (sum + tooth->offset) & 63;
}

/* The partition with the highest score wins, and of equal ones the first. */
TEX_INLINE void tex_astc_find_endpoints(const tex_astc_block *block, vec texel,
                                        tex_astc_pair_v ends[TEX_ASTC_PAIRS]) {
    tex_astc_take_endpoints(&block->endpoints[0], vec_all(-1), ends);
    if (block->partitions == 1)
        return;
    vec y = tex_astc_row_of(texel, block->format.width);
    vec x = texel - tex_small_product(y, block->format.width);
    vec highest = tex_astc_score(&block->sawteeth[0], x, y);
    for (unsigned partition = 1; partition < block->partitions; partition++) {
        vec score = tex_astc_score(&block->sawteeth[partition], x, y);
        tex_astc_take_endpoints(&block->endpoints[partition], score > highest, ends);
        highest = vec_max(highest, score);
    }
}

/* One channel takes the second plane's weight, and the others the first's. */
TEX_INLINE vec tex_astc_weights_of(const tex_astc_block *block, size_t pair, vec planes) {
    static const uint16_t is_second[4][4] = {
        {UINT16_MAX}, {0, UINT16_MAX}, {0, 0, UINT16_MAX}, {0, 0, 0, UINT16_MAX}};
    return vec_select(tex_repeat_pair(&is_second[block->second_channel][2 * pair]),
                      tex_in_both_halves(tex_high_half(planes)),
                      tex_in_both_halves(tex_low_half(planes)));
}

/* Returns floor(((64 - w) a + w b + 32) / 64). That sum would need 22 bits, so it is taken in two
 * steps: for the endpoints' whole sixty-fours, and for the rest. */
TEX_INLINE vec tex_astc_interpolate(const tex_astc_pair_v *ends, vec weights) {
    tex_halves a = (tex_halves)ends->first, b = (tex_halves)ends->second, w = (tex_halves)weights;
    tex_halves whole = (64 - w) * (a / 64) + w * (b / 64);
    tex_halves rest = (64 - w) * (a % 64) + w * (b % 64);
    return (vec)(whole + (rest + 32) / 64);
}

/* Moves the high byte of each half into the element's low 16 bits. */
TEX_INLINE vec tex_astc_high_bytes(vec pair) {
    vec bytes = (vec)((tex_halves)pair >> 8);
    return tex_low_half(bytes | bytes >> 8);
}

TEX_INLINE vec tex_astc_pair_to_binary16(vec pair, vec scales) {
    return tex_join_halves(tex_astc_to_binary16(tex_low_half(pair), tex_low_half(scales)),
                           tex_astc_to_binary16(tex_high_half(pair), tex_high_half(scales)));
}

/* Texels are numbered in row order, and `planes` has their weights. Under HDR each pair is a part.
 * Otherwise there is one part, which has each channel's high byte. */
TEX_INLINE void tex_astc_find_colors(const tex_astc_block *block, vec texel, vec planes,
                                     bool is_hdr, vec parts[TEX_ASTC_PAIRS]) {
    tex_astc_pair_v ends[TEX_ASTC_PAIRS] = {0};
    tex_astc_find_endpoints(block, texel, ends);
    TEX_UNROLL
    for (size_t i = 0; i < TEX_ASTC_PAIRS; i++) {
        vec pair = tex_astc_interpolate(&ends[i], tex_astc_weights_of(block, i, planes));
        parts[i] =
            is_hdr ? tex_astc_pair_to_binary16(pair, ends[i].scales) : tex_astc_high_bytes(pair);
    }
    if (!is_hdr)
        parts[0] = tex_join_halves(parts[0], parts[1]);
}

#endif
