/* A texture as the unit sees it: its descriptor, its tiles, and those decoded to cache lines. */
#include "model/format/pieces.h"
#include "model/state/object.h"
#include "model/state/parameter.h"
#include "model/state/srgb.h"
#include "texsim/config.h"
#include "texsim/layout.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WORDS = TEXSIM_LINE_BYTES / 4 };

/* One image's place in texture memory. */
typedef struct placement {
    tex_memory *memory;
    const texsim_image *image;
    unsigned face, level;   /* the descriptor's level */
    uint32_t margin;        /* border texels that are left out, as a cube's are */
    uint32_t width, height; /* of a slice, as stored */
    bool rows_are_slices;   /* a 1D array */
} placement;

typedef void tile_action(const placement *place, uint32_t slice, uint32_t x, uint32_t y,
                         uint64_t tile);

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static void decode_srgb16(const uint8_t *texels, size_t count, uint16_t *linear) {
    memcpy(linear, texels, count * 4 * sizeof *linear);
    for (size_t i = 0; i < 4 * count; i++)
        if (i % 4 != 3)
            linear[i] = (uint16_t)lrint(UINT16_MAX * tex_srgb_decode(linear[i] / 65535.0));
}

/* Copies one word of a row of wide texels to its part's line. */
static void store_word(uint8_t *row, size_t word, size_t parts, const uint8_t *words) {
    memcpy(row + word % parts * TEXSIM_LINE_BYTES + word / parts * 4, words + 4 * word, 4);
}

static void store_tile(const placement *place, uint32_t slice, uint32_t x, uint32_t y,
                       uint64_t tile) {
    texsim_format format = place->image->format;
    size_t tile_bytes = (size_t)1 << texsim_formats[format].tile_bytes_log2;
    uint8_t *to = place->memory->bytes + tile * tile_bytes;
    if (texsim_format_is_compressed(format)) {
        memcpy(to, tex_cell(place->image, x, y, slice), tile_bytes);
        return;
    }
    size_t texel_bytes = tile_bytes / 16, pitch = place->image->width * texel_bytes;
    size_t first_row = (size_t)slice * (place->rows_are_slices ? 1 : place->image->height) + y;
    const uint8_t *from = (const uint8_t *)place->image->texels +
                          (first_row + place->margin) * pitch + (x + place->margin) * texel_bytes;
    size_t columns = smaller(place->width - x, 4), rows = smaller(place->height - y, 4);
    for (size_t row = 0; row < rows; row++, from += pitch) {
        if (texel_bytes == 16) {
            for (size_t word = 0; word < 4 * columns; word++)
                store_word(to + 16 * row, word, 4, from);
        } else if (texel_bytes == 8) {
            uint16_t linear[4 * 4];
            const uint8_t *words = from;
            if (tex_is_srgb16(place->image)) {
                decode_srgb16(from, columns, linear);
                words = (const uint8_t *)linear;
            }
            for (size_t word = 0; word < 2 * columns; word++)
                store_word(to + 16 * row, word, 2, words);
        } else if (columns * texel_bytes == 16) { /* a constant size needs no call */
            memcpy(to + 16 * row, from, 16);
        } else {
            memcpy(to + 4 * row * texel_bytes, from, columns * texel_bytes);
        }
    }
}

/* Gives each line of the image that the block reaches its piece. */
static void decode_astc_tile(const placement *place, uint32_t slice, uint32_t x, uint32_t y,
                             uint64_t tile) {
    tex_memory *memory = place->memory;
    tex_decoded_block block;
    tex_decode_for_pieces(tex_astc_format_of(place->image->format, memory->descriptor.srgb),
                          memory->bytes + tile * TEX_ASTC_BLOCK_BYTES, &block);
    unsigned parts = texsim_format_parts(place->image->format);
    uint32_t right = smaller(x + block.format.width, place->width);
    uint32_t bottom = smaller(y + block.format.height, place->height);
    for (uint32_t row = y / 4; 4 * row < bottom; row++) {
        for (uint32_t column = x / 4; 4 * column < right; column++) {
            uint64_t line = texsim_layout_tile(&memory->descriptor, place->level,
                                               place->face + slice, column, row);
            for (unsigned part = 0; part < parts; part++)
                tex_copy_piece(&block, (int)(4 * column - x), (int)(4 * row - y), part,
                               memory->lines + (line * parts + part) * LINE_WORDS);
        }
    }
}

static void decode_tile(const placement *place, uint32_t slice, uint32_t x, uint32_t y,
                        uint64_t tile) {
    texsim_format format = place->image->format;
    if (texsim_format_is_astc(format)) {
        decode_astc_tile(place, slice, x, y, tile);
        return;
    }
    const uint8_t *bytes = place->memory->bytes + (tile << texsim_formats[format].tile_bytes_log2);
    unsigned parts = texsim_format_parts(format);
    for (unsigned part = 0; part < parts; part++)
        texsim_decode_line(format, bytes, part,
                           place->memory->lines + (tile * parts + part) * LINE_WORDS);
}

/* The tiles of a box. A row is a row of tiles in one slice. */
typedef struct visit {
    const placement *place;
    tile_action *action;
    tex_box box;
    uint32_t width, height; /* of a tile */
    size_t rows_a_slice;
    const uint32_t *columns; /* how far each lies from the start of its row */
} visit;

static void visit_rows(void *context, size_t first, size_t end) {
    const visit self = *(const visit *)context;
    for (size_t index = first; index < end; index++) {
        uint32_t slice = self.box.low[2] + (uint32_t)(index / self.rows_a_slice);
        uint32_t y = self.box.low[1] + (uint32_t)(index % self.rows_a_slice) * self.height;
        uint64_t row = texsim_layout_tile(&self.place->memory->descriptor, self.place->level,
                                          self.place->face + slice, 0, y / self.height);
        const uint32_t *column = self.columns;
        for (uint32_t x = self.box.low[0]; x < self.box.high[0]; x += self.width)
            self.action(self.place, slice, x, y, row + *column++);
    }
}

static void visit_box(texsim_texture *texture, unsigned face, unsigned level, tex_box box,
                      tile_action *action) {
    const texsim_image *image = &texture->images[face][level];
    placement place = {
        .memory = &texture->memory,
        .image = image,
        .face = face,
        .level = level - texture->chain.first,
        .margin = texture->info->cube && image->border,
        .rows_are_slices = texture->info->axes == 1,
    };
    place.width = image->width - 2 * place.margin;
    place.height = place.rows_are_slices ? 1 : image->height - 2 * place.margin;
    if (place.rows_are_slices)
        box = (tex_box){{box.low[0], 0, box.low[1]}, {box.high[0], 1, box.high[1]}};
    const uint32_t sides[] = {texsim_formats[image->format].block_width,
                              texsim_formats[image->format].block_height};
    for (unsigned axis = 0; axis < 2; axis++) {
        box.low[axis] -= smaller(box.low[axis], place.margin);
        box.low[axis] -= box.low[axis] % sides[axis];
        box.high[axis] = smaller(box.high[axis] - place.margin, axis ? place.height : place.width);
    }
    /* In either layout a column lies equally far from the start of every row. */
    const texsim_texture_descriptor *descriptor = &texture->memory.descriptor;
    uint32_t columns[TEXSIM_MAX_SIZE / 4 + 1];
    uint64_t origin = texsim_layout_tile(descriptor, place.level, 0, 0, 0);
    for (uint32_t x = box.low[0], i = 0; x < box.high[0]; x += sides[0])
        columns[i++] = texsim_layout_tile(descriptor, place.level, 0, x / sides[0], 0) - origin;
    if (box.low[0] >= box.high[0] || box.low[1] >= box.high[1])
        return;
    visit all = {&place,   action,   box,
                 sides[0], sides[1], (box.high[1] - box.low[1] + sides[1] - 1) / sides[1],
                 columns};
    tex_run_bands(texture, all.rows_a_slice * (box.high[2] - box.low[2]),
                  (size_t)sides[1] * (box.high[0] - box.low[0]), visit_rows, &all);
}

static void visit_chain(texsim_texture *texture, tile_action *action) {
    for (unsigned level = texture->chain.first; level <= texture->chain.last; level++) {
        for (unsigned face = 0; face < texture->info->faces; face++) {
            const texsim_image *image = &texture->images[face][level];
            tex_box whole = {.high = {image->width, image->height, image->depth}};
            visit_box(texture, face, level, whole, action);
        }
    }
}

/* calloc leaves pages of padding unmapped, where aligned_alloc and memset would touch them. */
static void *allocate_lines(size_t size, void **allocation) {
    uint8_t *start = *allocation = calloc(size + TEXSIM_LINE_BYTES, 1);
    return start ? start + -(uintptr_t)start % TEXSIM_LINE_BYTES : NULL;
}

static void drop_memory(tex_memory *memory) {
    free(memory->bytes_allocation);
    free(memory->lines_allocation);
    *memory = (tex_memory){0};
}

/* The chain's shape and size in tiles, with no bytes yet. */
static tex_memory plan_memory(const texsim_texture *texture, texsim_layout layout) {
    texsim_texture_descriptor descriptor =
        tex_describe_shape(texture->info, &texture->images[0][texture->chain.first]);
    descriptor.layout = (uint8_t)layout;
    descriptor.last_level = (uint8_t)(texture->chain.last - texture->chain.first);
    size_t size = texsim_layout_tile_count(&descriptor)
                  << texsim_formats[descriptor.format].tile_bytes_log2;
    return (tex_memory){descriptor, .byte_count = size + -size % TEXSIM_BASE_ALIGNMENT};
}

static bool has_memory(const texsim_texture *texture, texsim_layout layout) {
    return texture->memory.bytes && texture->memory.descriptor.layout == layout;
}

static bool build_memory(texsim_texture *texture, texsim_layout layout) {
    tex_memory *memory = &texture->memory;
    drop_memory(memory);
    *memory = plan_memory(texture, layout);
    memory->bytes = allocate_lines(memory->byte_count, &memory->bytes_allocation);
    if (memory->bytes)
        visit_chain(texture, store_tile);
    return memory->bytes != NULL;
}

void tex_forget_chain(texsim_texture *texture) {
    texture->chain.known = false;
    drop_memory(&texture->memory);
}

void tex_refresh_memory(texsim_texture *texture, unsigned face, unsigned level, tex_box box) {
    if (!texture->memory.bytes || level < texture->chain.first || level > texture->chain.last)
        return;
    visit_box(texture, face, level, box, store_tile);
    if (texture->memory.lines)
        visit_box(texture, face, level, box, decode_tile);
}

static bool only_picks(const texsim_sampler *sampler) {
    return sampler->mag_filter == TEXSIM_GL_NEAREST &&
           (sampler->min_filter == TEXSIM_GL_NEAREST ||
            sampler->min_filter == TEXSIM_GL_NEAREST_MIPMAP_NEAREST);
}

/* An incomplete texture keeps only whether its 1 is an integer. */
static texsim_format format_when_incomplete(const texsim_texture *texture) {
    const texsim_image *base = texsim_texture_level(texture, 0, texture->base_level);
    if (!base || !texsim_format_is_integer(base->format))
        return TEXSIM_RGBA8;
    return texsim_formats[base->format].number == TEXSIM_SINT ? TEXSIM_RGBA8I : TEXSIM_RGBA8UI;
}

const char *texsim_texture_incomplete(texsim_texture *texture, const texsim_sampler *sampler) {
    const tex_chain *chain = tex_find_chain(texture);
    if (chain->base_fault[0])
        return chain->base_fault;
    const texsim_image *base = &texture->images[0][texture->base_level];
    if (base->depth % (1U << texture->samples_log2))
        return "its layers are not a multiple of its samples";
    if (texture->samples_log2)
        return NULL;
    if (texsim_format_is_integer(base->format) && !only_picks(sampler))
        return "an integer format needs nearest filters";
    if (sampler->min_filter == TEXSIM_GL_NEAREST || sampler->min_filter == TEXSIM_GL_LINEAR ||
        (sampler->unnormalized && !texture->info->cube))
        return NULL;
    if (texture->base_level > texture->max_level)
        return "the base level is above the max level";
    return chain->last < smaller(chain->smallest, texture->max_level) ? chain->mip_fault : NULL;
}

texsim_error texsim_texture_describe(texsim_texture *texture, const texsim_sampler *sampler,
                                     texsim_layout layout, texsim_resident *resident) {
    if (layout != TEXSIM_LAYOUT_MORTON && layout != TEXSIM_LAYOUT_ROW_MAJOR)
        return TEXSIM_GL_INVALID_ENUM;
    const char *why = texsim_texture_incomplete(texture, sampler);
    if (why) {
        *resident = (texsim_resident){
            .descriptor = {.width = 1,
                           .height = 1,
                           .depth = texture->info->cube ? TEX_CUBE_FACES : 1,
                           .target = texture->info->target,
                           .format = (uint8_t)format_when_incomplete(texture),
                           .layout = (uint8_t)layout,
                           .swizzle = {0, 1, 2, 3}},
            .incomplete = why,
        };
        return TEXSIM_GL_NO_ERROR;
    }
    tex_memory memory =
        has_memory(texture, layout) ? texture->memory : plan_memory(texture, layout);
    texsim_texture_descriptor descriptor = memory.descriptor;
    uint32_t base = texture->base_level, last = smaller(texture->chain.last, texture->max_level);
    descriptor.base_level = (uint8_t)(base - texture->chain.first);
    descriptor.last_level = (uint8_t)((last > base ? last : base) - texture->chain.first);
    descriptor.priority = (uint8_t)roundf(texture->priority * TEXSIM_MAX_PRIORITY);
    descriptor.complete = true;
    descriptor.samples_log2 = texture->samples_log2;
    for (unsigned channel = 0; channel < 4; channel++) {
        uint8_t source = texture->swizzle[channel];
        descriptor.swizzle[channel] =
            source <= TEXSIM_SWIZZLE_A ? texsim_formats[descriptor.format].swizzle[source] : source;
    }
    *resident = (texsim_resident){descriptor, .byte_count = memory.byte_count};
    return TEXSIM_GL_NO_ERROR;
}

texsim_error texsim_texture_resident(texsim_texture *texture, const texsim_sampler *sampler,
                                     texsim_layout layout, texsim_resident *resident) {
    texsim_error refusal = texsim_texture_describe(texture, sampler, layout, resident);
    if (refusal || resident->incomplete)
        return refusal;
    if (!has_memory(texture, layout) && !build_memory(texture, layout))
        return TEXSIM_GL_OUT_OF_MEMORY;
    resident->bytes = texture->memory.bytes;
    return TEXSIM_GL_NO_ERROR;
}

const uint32_t *texsim_texture_lines(texsim_texture *texture) {
    tex_memory *memory = &texture->memory;
    if (!memory->bytes)
        return NULL;
    texsim_format format = memory->descriptor.format;
    if (!texsim_format_is_compressed(format) && tex_cell_bytes(format) >= 4)
        return (const void *)memory->bytes;
    if (!memory->lines) {
        size_t lines = texsim_layout_tile_count(&memory->descriptor) * texsim_format_parts(format);
        memory->lines = allocate_lines(lines * TEXSIM_LINE_BYTES, &memory->lines_allocation);
        if (memory->lines)
            visit_chain(texture, decode_tile);
    }
    return memory->lines;
}

texsim_error texsim_texture_share(texsim_texture *texture, texsim_layout layout) {
    /* Under any other sampler, a texture that is complete is so under this one too. */
    const texsim_sampler without_mipmaps = {TEXSIM_GL_NEAREST, .mag_filter = TEXSIM_GL_NEAREST};
    texsim_resident resident;
    texsim_error refusal = texsim_texture_resident(texture, &without_mipmaps, layout, &resident);
    if (refusal || resident.incomplete)
        return refusal;
    return texsim_texture_lines(texture) ? TEXSIM_GL_NO_ERROR : TEXSIM_GL_OUT_OF_MEMORY;
}
