/* Textures whose blocks an encoder has made. Random bytes would not do for ASTC: most are illegal
 * blocks, which cost the decoder next to nothing. */
#ifndef TESTS_BENCHMARK_PICTURE_H
#define TESTS_BENCHMARK_PICTURE_H

#include "tb/util/error.h"
#include "texsim/texture.h"

/* A square of the tests' scenery with all its levels, stored as --texture-format would; or NULL. */
texsim_texture *picture_texture(uint32_t side, texsim_format format, bool srgb, error *err);

#endif
