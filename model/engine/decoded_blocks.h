/* Saves the host from parsing and decoding an ASTC block again for each of its pieces. An entry is
 * checked against the block's bytes, so none is ever stale, and no cycle count depends on them. */
#ifndef MODEL_ENGINE_DECODED_BLOCKS_H
#define MODEL_ENGINE_DECODED_BLOCKS_H

#include "model/format/pieces.h"

#include <string.h>

enum { TEX_DECODED_BLOCKS = 512 };

/* It starts as zeros, which no ASTC format is. */
typedef struct tex_kept_block {
    uint8_t bytes[TEX_ASTC_BLOCK_BYTES];
    uint8_t format; /* texsim_format */
    bool srgb;
    tex_decoded_block block;
} tex_kept_block;

static inline const tex_decoded_block *tex_decode_once(tex_kept_block *entry, texsim_format format,
                                                       bool srgb, const uint8_t *bytes) {
    if (memcmp(entry->bytes, bytes, sizeof entry->bytes) != 0 || entry->format != format ||
        entry->srgb != srgb) {
        memcpy(entry->bytes, bytes, sizeof entry->bytes);
        entry->format = format;
        entry->srgb = srgb;
        tex_decode_for_pieces(tex_astc_format_of(format, srgb), bytes, &entry->block);
    }
    return &entry->block;
}

#endif
