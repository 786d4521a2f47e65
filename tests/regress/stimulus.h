/* Random requests for a unit with some features: those of tests/sampler, which aim at texel edges,
 * widened to what no oracle can judge: any size, any bits in a float, and walks that hurt a cache.
 */
#ifndef TESTS_REGRESS_STIMULUS_H
#define TESTS_REGRESS_STIMULUS_H

#include "tests/sampler/generate.h"
#include "texsim/config.h"

typedef struct stimulus {
    uint64_t random;
    uint32_t features;
    float recent_color; /* as a reference depth, it can equal a texel */
} stimulus;

typedef struct random_texture {
    oracle_texture shape; /* of no format, and with no texels */
    texsim_texture_descriptor descriptor;
} random_texture;

/* It may lie on, beside, or one address bit away from one of the `count` others. It is within
 * the size and the address bits of `bounds`. */
random_texture stimulus_texture(stimulus *self, const texsim_config *bounds,
                                const random_texture *others, int count);

typedef enum walk { WALK_SCATTER, WALK_RASTER, WALK_STRIDE, WALK_WILD } walk;

/* Quads that share their state and their instruction. */
typedef struct draw {
    oracle_texture shape;
    texsim_request request;
    walk walk;
    bool per_lane; /* most of its quads are */
    float step[2]; /* from one quad to the next */
    uint32_t period, count;
    texsim_quad first;
} draw;

draw stimulus_draw(stimulus *self, const random_texture *texture);
const texsim_request *stimulus_next(stimulus *self, draw *from);

/* Changes the descriptors as little as they can change, which the model must not take for the same
 * state. `texture` is the draw's. */
void stimulus_change_one_field(stimulus *self, const random_texture *texture, draw *from);

#endif
