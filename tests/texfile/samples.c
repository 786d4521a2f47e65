#include "tests/texfile/samples.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define PUT_WORDS(file, ...)                                                                       \
    put(file, (const uint32_t[]){__VA_ARGS__}, sizeof(const uint32_t[]){__VA_ARGS__})

static void put(sample_file *file, const void *bytes, size_t count) {
    memcpy(file->bytes + file->size, bytes, count);
    file->size += count;
}

/* Bytes that count up from 0, so that a texel shows where it came from. */
static void put_ramp(sample_file *file, size_t count) {
    for (size_t i = 0; i < count; i++)
        file->bytes[file->size++] = (uint8_t)i;
}

/* `format` is the flags, FourCC, bit count and four masks. */
static void put_dds(sample_file *file, uint32_t width, uint32_t height, uint32_t depth,
                    uint32_t levels, const uint32_t format[7], uint32_t caps2) {
    put(file, "DDS ", 4);
    PUT_WORDS(file, 124, 0x1007, height, width, 0, depth, levels, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
              32);
    put(file, format, 28);
    PUT_WORDS(file, 0x1000, caps2, 0, 0, 0);
}

enum { DX10 = 0x30315844, DXT1 = 0x31545844 };

static void dds_bgr(sample_file *file) {
    /* A FourCC without its flag means nothing. */
    put_dds(file, 3, 2, 0, 2, (const uint32_t[]){0x40, DX10, 24, 0xFF0000, 0xFF00, 0xFF, 0}, 0);
    put_ramp(file, 18 + 3);
}

static void dds_swapped_masks(sample_file *file) {
    put_dds(file, 1, 1, 0, 0,
            (const uint32_t[]){0x41, 0, 32, 0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}, 0);
    put_ramp(file, 4);
}

static void dds_cube(sample_file *file) {
    put_dds(file, 8, 8, 0, 2, (const uint32_t[7]){4, DXT1}, 0xFE00);
    put_ramp(file, 6 * (32 + 8));
}

static void dds_volume(sample_file *file) {
    put_dds(file, 2, 2, 4, 2, (const uint32_t[7]){4, 26 /* A4R4G4B4 */}, 0x200000);
    put_ramp(file, 32 + 4);
}

static void dds_array(sample_file *file) {
    put_dds(file, 4, 1, 0, 2, (const uint32_t[7]){4, DX10}, 0);
    PUT_WORDS(file, 29 /* R8G8B8A8_UNORM_SRGB */, 2, 0, 3, 0);
    put_ramp(file, 3 * (16 + 8));
}

/* `fields` goes from the type to the level count. */
static void put_ktx(sample_file *file, const uint32_t fields[11]) {
    put(file, "\xabKTX 11\xbb\r\n\x1a\n\1\2\3\4", 16);
    put(file, fields, 44);
    PUT_WORDS(file, 0);
}

static void put_ktx_rgb(sample_file *file, uint32_t stated, size_t stored) {
    put_ktx(file, (const uint32_t[]){0x1401, 1, 0x1907, 0x8051, 0x1907, 3, 4, 0, 0, 1, 1});
    PUT_WORDS(file, stated);
    put_ramp(file, stored);
}

static void ktx_padded(sample_file *file) {
    put_ktx_rgb(file, 48, 48);
}

static void ktx_understated(sample_file *file) {
    put_ktx_rgb(file, 36, 48);
}

static void ktx_unpadded(sample_file *file) {
    put_ktx_rgb(file, 36, 36);
}

static void ktx_cube(sample_file *file) {
    put_ktx(file, (const uint32_t[]){0, 1, 0, 0x9275, 0x1907, 4, 4, 0, 0, 6, 2});
    for (unsigned level = 0; level < 2; level++) {
        PUT_WORDS(file, 8);
        put_ramp(file, 6 * 8);
    }
}

static void ktx_big_endian(sample_file *file) {
    put_ktx(file, (const uint32_t[]){0x1403, 2, 0x1903, 0x822A, 0x1903, 2, 0, 0, 0, 1, 1});
    PUT_WORDS(file, 4);
    for (size_t offset = 12; offset < file->size; offset += 4) {
        const uint8_t *word = file->bytes + offset;
        memcpy(file->bytes + offset, (uint8_t[]){word[3], word[2], word[1], word[0]}, 4);
    }
    put_ramp(file, 4);
}

/* Two layers of 2x2 B5G6R5, swizzled. */
static void put_ktx2(sample_file *file, uint32_t scheme) {
    sample_file plain = {0}, packed = {0};
    put_ramp(&plain, 16);
    uLongf size = sizeof packed.bytes;
    if (scheme == 3)
        compress(packed.bytes, &size, plain.bytes, plain.size);
    else
        size = scheme ? ZSTD_compress(packed.bytes, size, plain.bytes, plain.size, 1) : plain.size;
    put(file, "\xabKTX 20\xbb\r\n\x1a\n", 12);
    PUT_WORDS(file, 5, 2, 2, 2, 0, 2, 1, 1, scheme, 0, 0, 104, 20, 0, 0, 0, 0);
    PUT_WORDS(file, 124, 0, (uint32_t)size, 0, 16, 0, 16);
    put(file, "KTXswizzle\0bg01", 16);
    put(file, scheme ? packed.bytes : plain.bytes, size);
}

static void ktx2_plain(sample_file *file) {
    put_ktx2(file, 0);
}

static void ktx2_zstd(sample_file *file) {
    put_ktx2(file, 2);
}

static void ktx2_zlib(sample_file *file) {
    put_ktx2(file, 3);
}

// clang-format off
#define SAMPLE(name, target, levels, format, srgb, width, height, depth, ...) \
    {#name, name, TEXSIM_GL_TEXTURE_##target, levels, \
     {TEXSIM_##format, srgb, false, width, height, depth, (const uint8_t[]){__VA_ARGS__}}}
// clang-format on

const sample samples[] = {
    SAMPLE(dds_bgr, 2D, 2, RGBX8, false, 1, 1, 1, 20, 19, 18, 0),
    SAMPLE(dds_swapped_masks, 2D, 1, RGB10A2, false, 1, 1, 1, 0, 1, 2, 3),
    SAMPLE(dds_cube, CUBE_MAP, 2, BC1A, false, 4, 4, 1, 232, 233, 234, 235, 236, 237, 238, 239),
    SAMPLE(dds_volume, 3D, 2, RGBA4, false, 1, 1, 2, 0x22, 0x32),
    SAMPLE(dds_array, 1D_ARRAY, 2, RGBA8, true, 2, 3, 1, 68, 69, 70, 71),
    SAMPLE(ktx_padded, 2D, 1, RGBX8, false, 3, 4, 1, 42, 43, 44, 0),
    SAMPLE(ktx_understated, 2D, 1, RGBX8, false, 3, 4, 1, 42, 43, 44, 0),
    SAMPLE(ktx_unpadded, 2D, 1, RGBX8, false, 3, 4, 1, 33, 34, 35, 0),
    SAMPLE(ktx_cube, CUBE_MAP, 2, ETC2_RGB, true, 2, 2, 1, 40, 41, 42, 43, 44, 45, 46, 47),
    SAMPLE(ktx_big_endian, 1D, 1, R16, false, 2, 1, 1, 3, 2),
    SAMPLE(ktx2_plain, 2D_ARRAY, 1, RGB565, false, 2, 2, 2, 0x01, 0x77),
    SAMPLE(ktx2_zstd, 2D_ARRAY, 1, RGB565, false, 2, 2, 2, 0x01, 0x77),
    SAMPLE(ktx2_zlib, 2D_ARRAY, 1, RGB565, false, 2, 2, 2, 0x01, 0x77),
};
const size_t sample_count = sizeof samples / sizeof *samples;

sample_file sample_build(const char *name) {
    sample_file file = {0};
    for (size_t i = 0; i < sample_count; i++)
        if (strcmp(samples[i].name, name) == 0)
            samples[i].build(&file);
    return file;
}
