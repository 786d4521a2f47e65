/* An ASTC block is larger than a line, and need not be aligned with one. A piece is the share of a
 * line that lies in one block, so a line has one, two or four.
 *
 * A level is laid out as if its blocks were 4x4, and those that it has take the places of the first
 * columns and rows. So each line has an address of its own as its name, though its bytes lie
 * elsewhere. */
#ifndef MODEL_FORMAT_PIECES_H
#define MODEL_FORMAT_PIECES_H

#include "model/format/astc/astc.h"
#include "model/format/table.h"
#include "texsim/probe.h"

enum { TEX_LINE_SIDE = 4, TEX_MOST_PIECES = 4 };

/* sRGB rounds differently, so the name of such a line has this added. */
enum { TEX_SRGB_LINE = 8 };

static inline tex_astc_format tex_astc_format_of(texsim_format format, bool srgb) {
    const texsim_format_info *info = &texsim_formats[format];
    return (tex_astc_format){info->block_width, info->block_height,
                             info->number == TEXSIM_FLOAT ? TEX_ASTC_HDR
                             : srgb                       ? TEX_ASTC_SRGB
                                                          : TEX_ASTC_LDR};
}

/* What a line's pieces follow from. */
typedef struct tex_line_place {
    uint16_t x, y; /* in lines */
    texsim_level_shape shape;
    uint8_t level;
} tex_line_place;

static inline tex_line_place tex_place_of(const texsim_probe *probe, const texsim_line *line) {
    return (tex_line_place){line->x, line->y, probe->shape, probe->level};
}

typedef struct tex_piece {
    uint64_t address; /* of its block */
    int8_t x, y;      /* the line's corner, counted from the block's: -3 to 11 */
} tex_piece;

/* Lists them in row order, and returns how many there are. */
unsigned tex_cut_line(texsim_format format, uint64_t line_address, tex_line_place place,
                      tex_piece pieces[TEX_MOST_PIECES]);

/* A block's texels, from which its pieces are copied. A line may reach past a row on either side,
 * so the parts have a margin before and after them. */
enum { TEX_DECODED_MARGIN = TEX_LINE_SIDE - 1 };

typedef struct tex_decoded_block {
    tex_astc_format format;
    uint32_t
        words[TEX_DECODED_MARGIN + TEX_ASTC_HDR_PARTS * TEX_ASTC_MOST_TEXELS + TEX_DECODED_MARGIN];
} tex_decoded_block;

void tex_decode_for_pieces(tex_astc_format format, const uint8_t *bytes, tex_decoded_block *block);

/* Sets those words of the line at (x, y) of a block that lie in the block. It touches only their
 * rows, so another thread may be writing the others. */
void tex_copy_piece(const tex_decoded_block *block, int x, int y, unsigned part, uint32_t line[16]);

#endif
