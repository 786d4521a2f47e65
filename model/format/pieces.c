#define VEC_ONE_GROUP

#include "model/format/pieces.h"

#include "model/datapath/block.h"

/* The lanes are the left and the right block, and then the line itself. */
enum { FIRST, LAST, LINE };

static vec blocks_under(int32_t line, int32_t side) {
    int32_t start = TEX_LINE_SIDE * line, first = start / side;
    return (vec){first, first + (start + TEX_LINE_SIDE > (first + 1) * side), line};
}

unsigned tex_cut_line(texsim_format format, uint64_t line_address, tex_line_place place,
                      tex_piece pieces[TEX_MOST_PIECES]) {
    int32_t width = texsim_formats[format].block_width,
            height = texsim_formats[format].block_height;
    tex_level_v level =
        tex_level_of((tex_extent){place.shape.x_bits, place.shape.y_bits, 0}, vec_all(place.level));
    vec xs = blocks_under(place.x, width), ys = blocks_under(place.y, height);
    /* An index counts sixteen texels a block, and a block has as many bytes. */
    vec columns = tex_index_of_column(&level, place.shape.layout, TEX_LINE_SIDE * xs);
    vec rows = tex_index_of_row(&level, place.shape.layout, TEX_LINE_SIDE * ys);
    uint64_t slice = (line_address & ~(uint64_t)TEX_SRGB_LINE) - (columns[LINE] | rows[LINE]);
    unsigned across = 1 + xs[LAST] - xs[FIRST], down = 1 + ys[LAST] - ys[FIRST];
    /* Four are always written, which needs no branch. One that repeats another is overwritten, or
     * lies past the count. */
    TEX_UNROLL
    for (int row = FIRST; row <= LAST; row++) {
        TEX_UNROLL
        for (int column = FIRST; column <= LAST; column++)
            pieces[row * across + column] = (tex_piece){
                slice + (columns[column] | rows[row]), TEX_LINE_SIDE * place.x - width * xs[column],
                TEX_LINE_SIDE * place.y - height * ys[row]};
    }
    return across * down;
}

static size_t start_of_part(tex_astc_format format, unsigned part) {
    return TEX_DECODED_MARGIN + part * format.width * format.height;
}

void tex_decode_for_pieces(tex_astc_format format, const uint8_t *bytes, tex_decoded_block *block) {
    const size_t margin_bytes = TEX_DECODED_MARGIN * sizeof *block->words;
    unsigned parts = format.profile == TEX_ASTC_HDR ? TEX_ASTC_HDR_PARTS : 1;
    tex_astc_block parsed;
    tex_astc_parse(format, bytes, &parsed);
    block->format = format;
    memset(block->words, 0, margin_bytes);
    tex_astc_decode(&parsed, &block->words[start_of_part(format, 0)]);
    memset(&block->words[start_of_part(format, parts)], 0, margin_bytes);
}

/* In place of a row outside the block, the nearest inside is copied again: that needs no branch. */
void tex_copy_piece(const tex_decoded_block *block, int x, int y, unsigned part,
                    uint32_t line[16]) {
    int32_t width = block->format.width, height = block->format.height;
    const uint32_t *texels = &block->words[start_of_part(block->format, part)];
    vec inside = vec_within(x + vec_slot_number(), 0, width - 1);
    TEX_UNROLL
    for (int32_t i = 0; i < TEX_LINE_SIDE; i++) {
        int32_t row = min_i32(max_i32(y + i, 0), height - 1);
        uint32_t *to = &line[TEX_LINE_SIDE * (row - y)];
        vec fresh, kept;
        memcpy(&fresh, &texels[row * width + x], sizeof fresh);
        memcpy(&kept, to, sizeof kept);
        kept = vec_select(inside, fresh, kept);
        memcpy(to, &kept, sizeof kept);
    }
}
