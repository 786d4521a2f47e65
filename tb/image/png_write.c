#include "tb/image/png_write.h"

#include "tb/util/conveyor.h"

#include <endian.h>
#include <errno.h>
#include <string.h>
#include <zlib.h>

/* A band holds several of the longest rows. */
enum { BAND_BYTES = 1 << 19, PACKED_BYTES = BAND_BYTES + BAND_BYTES / 4 };
enum { FILTER_AVERAGE = 3, COLOR_RGB = 2, CHANNELS = 3, RAW_DEFLATE = -15, MEMORY_LEVEL = 8 };

/* Each is deflated alone and ends on a byte, so that bands join into one stream. */
typedef struct band {
    uint32_t first_row, rows;
    size_t size, packed_size; /* the second is 0 without memory */
    uLong adler;
    uint8_t filtered[BAND_BYTES], packed[PACKED_BYTES];
} band;

static uint8_t *filter_row(const png_pixels *image, uint32_t y, uint8_t *restrict out) {
    static const uint8_t zeros[BAND_BYTES / 4];
    const uint8_t *row = image->bytes + y * image->row_bytes;
    const uint8_t *above = y ? row - image->row_bytes : zeros;
    size_t step = CHANNELS, size = image->width * step;
    *out++ = FILTER_AVERAGE;
    for (size_t i = 0; i < step; i++)
        out[i] = row[i] - above[i] / 2;
#pragma omp simd
    for (size_t i = step; i < size; i++)
        out[i] = row[i] - (row[i - step] + above[i]) / 2;
    return out + size;
}

static void pack_band(void *context, void *slot) {
    const png_pixels *image = context;
    band *part = slot;
    uint8_t *end = part->filtered;
    for (uint32_t y = part->first_row; y < part->first_row + part->rows; y++)
        end = filter_row(image, y, end);
    part->size = end - part->filtered;
    part->adler = adler32_z(1, part->filtered, part->size);

    z_stream stream = {.next_in = part->filtered,
                       .avail_in = part->size,
                       .next_out = part->packed,
                       .avail_out = PACKED_BYTES};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, RAW_DEFLATE, MEMORY_LEVEL, Z_RLE) == Z_OK)
        deflate(&stream, part->first_row + part->rows == image->height ? Z_FINISH : Z_SYNC_FLUSH);
    part->packed_size = stream.total_out;
    deflateEnd(&stream);
}

/* A failed write sticks to the stream. */
static void put_chunk(FILE *file, const char *type, const void *bytes, size_t size) {
    uLong crc = crc32_z(crc32_z(0, (const Bytef *)type, 4), bytes, size);
    fwrite(&(uint32_t){htobe32(size)}, 4, 1, file);
    fwrite(type, 4, 1, file);
    fwrite(bytes, 1, size, file);
    fwrite(&(uint32_t){htobe32(crc)}, 4, 1, file);
}

static void put_header(FILE *file, const png_pixels *image) {
    uint8_t header[13] = {[8] = 8, [9] = COLOR_RGB};
    memcpy(header, (uint32_t[]){htobe32(image->width), htobe32(image->height)}, 8);
    fputs("\x89PNG\r\n\x1a\n", file);
    put_chunk(file, "IHDR", header, sizeof header);
    put_chunk(file, "sRGB", "", 1);
    put_chunk(file, "IDAT", "\x78\x01", 2); /* zlib's own header */
}

bool png_write_pixels(FILE *file, png_pixels image, error *err) {
    conveyor *bands = conveyor_open((conveyor_plan){sizeof(band), pack_band, &image, false}, err);
    if (!bands)
        return false;
    put_header(file, &image);
    uint32_t rows_a_band = BAND_BYTES / (image.width * CHANNELS + 1);
    uLong adler = 1;
    bool ok = true;
    for (uint32_t y = 0; y < image.height;) {
        band *part = conveyor_slot(bands);
        part->first_row = y;
        part->rows = image.height - y < rows_a_band ? image.height - y : rows_a_band;
        y += part->rows;
        conveyor_send(bands);
        while ((part = conveyor_collect(bands, y == image.height))) {
            ok = ok && (part->packed_size || fail(err, "out of memory"));
            adler = adler32_combine(adler, part->adler, (z_off_t)part->size);
            put_chunk(file, "IDAT", part->packed, part->packed_size);
        }
    }
    conveyor_close(bands);
    put_chunk(file, "IDAT", &(uint32_t){htobe32(adler)}, 4);
    put_chunk(file, "IEND", "", 0);
    return ok && (!(fflush(file) || ferror(file)) || fail(err, "%s", strerror(errno)));
}
