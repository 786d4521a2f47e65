/* Texture files: images, and containers with levels of their own. */
#ifndef TB_TEXFILE_TEXFILE_H
#define TB_TEXFILE_TEXFILE_H

#include "tb/util/error.h"
#include "texsim/texture.h"

typedef struct texfile_options {
    bool srgb;    /* take an image as sRGB; a container says so itself */
    bool mipmaps; /* generate an image's mip chain; a container keeps its own levels */
} texfile_options;

/* A texture whose max level is its last level, or NULL. An image gives a 2D texture, in RGBA8
 * unless it is HDR. The message does not name the file: the caller does. */
texsim_texture *texfile_load(const char *path, texfile_options options, error *err);
texsim_texture *texfile_parse(const uint8_t *bytes, size_t size, texfile_options options,
                              error *err);

/* Whether the path has the extension of a texture file. */
bool texfile_is_texture_path(const char *path);

#endif
