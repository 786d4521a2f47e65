/* DirectDraw Surface files, with a legacy or a DX10 header. */
#include "tb/texfile/container.h"
#include "tb/texfile/readers.h"

typedef struct dds_header {
    uint32_t magic, size, flags, height, width, pitch, depth, levels, reserved[11];
    uint32_t format_size, format_flags, fourcc, pixel_bits, masks[4];
    uint32_t caps, caps2, unused[3];
} dds_header;

typedef struct dx10_header {
    uint32_t format, dimension, flags, layers, alpha_mode;
} dx10_header;

enum {
    FORMAT_ALPHA_PIXELS = 0x1,
    FORMAT_ALPHA_ONLY = 0x2,
    FORMAT_FOURCC = 0x4,
    FORMAT_PALETTE = 0x20,
    FORMAT_YUV = 0x200,
    FORMAT_LUMINANCE = 0x20000,
    FORMAT_BUMP_LUMINANCE = 0x40000,
    FORMAT_SIGNED = 0x80000,
    CAPS2_CUBE = 0x200,
    CAPS2_ALL_FACES = 0xFC00,
    CAPS2_VOLUME = 0x200000,
    FOURCC_DX10 = 0x30315844,
    DX10_1D = 2,
    DX10_2D = 3,
    DX10_3D = 4,
    DX10_CUBE = 0x4,
};

static bool format_from_masks(const dds_header *header, file_format *format, error *err) {
    uint32_t flags = header->format_flags, bits = header->pixel_bits;
    if (flags & (FORMAT_PALETTE | FORMAT_YUV | FORMAT_BUMP_LUMINANCE))
        return file_format_refuse(flags & FORMAT_PALETTE ? "P8 (palette)"
                                  : flags & FORMAT_YUV   ? "YUV"
                                                         : "L6V5U5 or X8L8V8U8 (bump)",
                                  err);
    char name[96];
    snprintf(name, sizeof name, "of %u bits with masks %x/%x/%x/%x", bits, header->masks[0],
             header->masks[1], header->masks[2], header->masks[3]);
    texsim_pixel_layout layout = {.bytes = (uint8_t)(bits / 8),
                                  .number = flags & FORMAT_SIGNED ? TEXSIM_SNORM : TEXSIM_UNORM};
    bool has_alpha = flags & (FORMAT_ALPHA_PIXELS | FORMAT_ALPHA_ONLY | FORMAT_SIGNED);
    /* D3DX wrote the red and blue masks of 10-bit colour swapped, and later tools follow it. */
    bool swapped = header->masks[1] == 0xFFC00;
    const char *letters = flags & FORMAT_LUMINANCE ? "L--A" : swapped ? "BGRA" : "RGBA";
    uint64_t used = 0;
    for (unsigned channel = 0; channel < 3U + has_alpha; channel++) {
        uint64_t mask = header->masks[channel];
        if (!mask || letters[channel] == '-')
            continue;
        unsigned shift = (unsigned)__builtin_ctzll(mask), width = __builtin_popcountll(mask);
        if (mask >> shift >> width || mask & used || (width == 1 && flags & FORMAT_SIGNED))
            return file_format_refuse(name, err);
        texsim_pixel_layout_place(&layout, letters[channel], shift, width);
        used |= mask;
    }
    if (!used || bits % 8 != 0 || bits > 32 || used >> bits)
        return file_format_refuse(name, err);
    return file_format_from_layout(name, layout, false, format, err);
}

static bool apply_dx10(const dx10_header *dx10, container *shape, error *err) {
    if (dx10->dimension < DX10_1D || dx10->dimension > DX10_3D)
        return fail(err, "the DX10 header's resource dimension is %u, not 2, 3 or 4",
                    dx10->dimension);
    if (dx10->dimension == DX10_1D && shape->height <= 1)
        shape->height = 0;
    shape->layers = dx10->layers > 1 ? dx10->layers : 0;
    if (dx10->flags & DX10_CUBE)
        shape->faces = 6;
    return file_format_from_code(CODES_DXGI, dx10->format, &shape->format, err);
}

/* Writers get the header's own flags, sizes and pitch wrong, so none of them is relied on. */
static bool read_header(const uint8_t *bytes, size_t size, container *shape, size_t *end,
                        error *err) {
    dds_header header;
    if (!container_take(bytes, size, 0, sizeof header, &header, "the DDS header", err))
        return false;
    *end = sizeof header;
    *shape = (container){.width = header.width,
                         .height = header.height,
                         .faces = header.caps2 & (CAPS2_CUBE | CAPS2_ALL_FACES) ? 6 : 1,
                         .levels = header.levels ? header.levels : 1};
    uint32_t faces = header.caps2 & CAPS2_ALL_FACES, depth = header.depth ? header.depth : 1;
    if (faces && faces != CAPS2_ALL_FACES)
        return fail(err, "the cube has only %d of its 6 faces", __builtin_popcount(faces));

    if (header.format_flags & FORMAT_FOURCC && header.fourcc == FOURCC_DX10) {
        dx10_header dx10;
        *end += sizeof dx10;
        if (!container_take(bytes, size, sizeof header, sizeof dx10, &dx10, "the DX10 header", err))
            return false;
        shape->depth = dx10.dimension == DX10_3D ? depth : 0;
        return apply_dx10(&dx10, shape, err);
    }
    shape->depth = header.caps2 & CAPS2_VOLUME ? depth : 0;
    return header.format_flags & FORMAT_FOURCC
               ? file_format_from_code(CODES_D3D9, header.fourcc, &shape->format, err)
               : format_from_masks(&header, &shape->format, err);
}

texsim_texture *dds_read(const uint8_t *bytes, size_t size, texfile_options options, error *err) {
    container shape;
    size_t offset;
    if (!read_header(bytes, size, &shape, &offset, err) || !container_check(&shape, err))
        return NULL;

    /* Each face of each layer has its whole chain before the next begins. */
    size_t chain_bytes = 0, images = container_level_of(&shape, 0, 1).images;
    for (unsigned level = 0; level < shape.levels; level++)
        chain_bytes += container_level_of(&shape, level, 1).image_pitch;
    if (!container_take(bytes, size, offset, chain_bytes * images, NULL, "the texel data", err))
        return NULL;

    texsim_texture *texture = container_create(&shape, err);
    bool whole = texture != NULL;
    for (unsigned level = 0; whole && level < shape.levels; level++) {
        container_level source = container_level_of(&shape, level, 1);
        source.start = bytes + offset;
        offset += source.image_pitch;
        source.image_pitch = chain_bytes;
        whole = container_store(&shape, texture, level, &source, err);
    }
    return container_finish(&shape, texture, whole, options.mipmaps, err);
}
