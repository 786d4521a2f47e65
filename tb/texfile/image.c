/* Plain images, through stb_image. */
#include "tb/texfile/readers.h"
#include "texsim/pixels.h"

#include <errno.h>
#include <limits.h>
#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

/* stb_image fills a truncated image up with zeros, so its reads are watched. It may only come up
 * short when it refills its own small buffer, which is the first thing that it reads into. */
typedef struct stream {
    const uint8_t *next, *end;
    const char *buffer;
    bool truncated;
    bool endless; /* on the zeros that it assumes past the end, its Radiance reader never stops */
} stream;

static int stream_read(void *user, char *into, int wanted) {
    stream *self = user;
    int count = self->end - self->next < wanted ? (int)(self->end - self->next) : wanted;
    self->buffer = self->buffer ? self->buffer : into;
    self->truncated |= count < wanted && (count == 0 || into != self->buffer);
    if (count == 0 && self->endless) {
        *into = 1;
        return 1;
    }
    memcpy(into, self->next, (size_t)count);
    self->next += count;
    return count;
}

static void stream_skip(void *user, int count) {
    stream *self = user;
    self->next += self->end - self->next < count ? self->end - self->next : count;
}

static int stream_ended(void *user) {
    const stream *self = user;
    return self->next == self->end;
}

/* RGB9E5 has the shared exponent of a Radiance pixel, and one more bit a mantissa. */
static void *load_radiance(const stbi_io_callbacks *io, stream *from) {
    static const texsim_pixel_layout floats = {12, TEXSIM_FLOAT, {0, 32, 64}, {32, 32, 32}};
    int width, height;
    float *rgb = stbi_loadf_from_callbacks(io, from, &width, &height, NULL, 3);
    void *texels = rgb ? malloc((size_t)width * height * 4) : NULL;
    texsim_pixel_layout packed = texsim_format_layout(TEXSIM_RGB9E5);
    if (texels)
        texsim_pixels_repack(&floats, rgb, (size_t)width * height, &packed, texels);
    stbi_image_free(rgb);
    return texels;
}

/* stb_image will not say how large a PNG is that it finds too large. */
static bool size_png(const uint8_t *bytes, size_t size, int *width, int *height) {
    if (size < 24 || png_sig_cmp(bytes, 0, 8) || memcmp(bytes + 12, "IHDR", 4) != 0)
        return false;
    *width = png_get_int_32(bytes + 16);
    *height = png_get_int_32(bytes + 20);
    return true;
}

static bool decode(const uint8_t *bytes, size_t size, bool srgb, texsim_image *image, error *err) {
    int width, height;
    if (size > INT_MAX)
        return fail(err, "an image file may have at most 2 GiB");
    if (!size_png(bytes, size, &width, &height) &&
        !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL))
        return fail(err,
                    "not a readable PNG, JPEG, TGA, BMP, PPM, Radiance HDR, DDS, KTX or KTX2 file");
    bool hdr = stbi_is_hdr_from_memory(bytes, (int)size);
    *image = (texsim_image){.format = hdr ? TEXSIM_RGB9E5 : TEXSIM_RGBA8,
                            .srgb = srgb && !hdr,
                            .width = (uint32_t)width,
                            .height = (uint32_t)labs(height), /* negative in a top-down BMP */
                            .depth = 1};
    const char *why = "it has no pixels";
    if (texsim_image_check(TEXSIM_GL_TEXTURE_2D, 0, image, &why) || !width || !height)
        return fail(err, "the image is %ux%u, but %s", image->width, image->height, why);

    const stbi_io_callbacks io = {stream_read, stream_skip, stream_ended};
    stream from = {.next = bytes, .end = bytes + size, .endless = hdr};
    errno = 0;
    void *texels = hdr ? load_radiance(&io, &from)
                       : stbi_load_from_callbacks(&io, &from, &width, &height, NULL, 4);
    if (!texels && errno == ENOMEM) /* stb_image may then give an earlier reason */
        return fail(err, "out of memory for an image of %ux%u", image->width, image->height);
    if (from.truncated) {
        free(texels);
        return fail(err, "the image is cut short after %zu bytes", size);
    }
    image->texels = texels;
    return texels || fail(err, "cannot decode the image: %s", stbi_failure_reason());
}

texsim_texture *image_read(const uint8_t *bytes, size_t size, texfile_options options, error *err) {
    texsim_image image;
    if (!decode(bytes, size, options.srgb, &image, err))
        return NULL;
    texsim_texture *texture = texfile_new_texture(TEXSIM_GL_TEXTURE_2D);
    bool stored = texture && !texsim_texture_set_level(texture, 0, 0, &image);
    free((void *)image.texels);
    if (stored && !(options.mipmaps && texsim_texture_generate_mipmaps(texture)))
        return texture;
    texsim_texture_release(texture);
    error_set(err, "out of memory");
    return NULL;
}
