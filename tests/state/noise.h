/* Textures of random bytes, in any target and format. */
#ifndef TESTS_STATE_NOISE_H
#define TESTS_STATE_NOISE_H

#include "texsim/texture.h"

typedef struct noise_target {
    uint32_t name;
    unsigned axes;    /* that shrink from level to level */
    uint32_t size[3]; /* odd, and more than a tile where the target allows */
} noise_target;

enum { NOISE_TARGET_COUNT = 7 };
extern const noise_target noise_targets[NOISE_TARGET_COUNT];

/* The shape of a level, worked out here and not by the model. */
texsim_image noise_shape(const noise_target *target, texsim_format format, bool border,
                         unsigned level);

/* The caller frees them. */
uint8_t *noise_bytes(size_t count, uint64_t *seed);

/* A whole chain, or NULL where the target cannot have such images. */
texsim_texture *noise_texture(const noise_target *target, texsim_format format, bool srgb,
                              bool border, uint64_t *seed);

#endif
