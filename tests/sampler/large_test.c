/* Textures too large for the oracle to hold, whose addresses and positions need every bit. */
#include "tb/util/random.h"
#include "tests/oracle/cube.h"
#include "tests/sampler/expect.h"
#include "tests/sampler/generate.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { QUADS = 128 };

/* Every bit of x and y changes it. */
static uint8_t texel_at(uint32_t x, uint32_t y) {
    return (x * 0x9e3779b1 >> 24) + (y * 0x85ebca6b >> 24);
}

static texsim_texture *create_large(uint32_t target, uint32_t side, unsigned faces) {
    uint8_t *texels = malloc((size_t)side * side);
    texsim_texture *texture = texsim_texture_create(target);
    ck_assert(texels && texture);
    for (uint32_t x = 0; x < side; x++)
        texels[x] = texel_at(x, 0);
    for (uint32_t y = 1; y < side; y++) {
        uint8_t step = texel_at(0, y), *row = texels + (size_t)y * side;
        for (uint32_t x = 0; x < side; x++)
            row[x] = texels[x] + step;
    }
    texsim_image image = {TEXSIM_R8, .width = side, .height = side, .depth = 1, .texels = texels};
    for (unsigned face = 0; face < faces; face++)
        ck_assert_uint_eq(texsim_texture_set_level(texture, face, 0, &image), 0);
    free(texels);
    return texture;
}

/* The first quad is on the four corners. */
static uint32_t pick_index(uint64_t *random, int sample, int axis, uint32_t side) {
    return sample < 4 ? (sample >> axis & 1) * (side - 1) : random_below(random, side);
}

static void expect_exact_centres(bench_engine engine, uint32_t target, uint32_t side) {
    bool cube = target == TEXSIM_GL_TEXTURE_CUBE_MAP;
    uint64_t random = 20;
    texsim_quad quads[QUADS];
    uint8_t expected[4 * QUADS];
    for (int i = 0; i < 4 * QUADS; i++) {
        uint32_t x = pick_index(&random, i, 0, side), y = pick_index(&random, i, 1, side);
        expected[i] = texel_at(x, y);
        double coords[3] = {(x + 0.5) / side, (y + 0.5) / side};
        if (cube) {
            double length = (float)(1 + random_unit(&random));
            double projected[3] = {(2 * coords[0] - 1) * length, (2 * coords[1] - 1) * length,
                                   length};
            oracle_cube_unproject(i % 6, projected, coords);
        }
        if (i % 4 == 0)
            quads[i / 4] = quad_at_lod(0, 0, 0);
        for (int axis = 0; axis < 3; axis++)
            quads[i / 4].coords[axis][i % 4] = coords[axis];
    }

    harness *unit = harness_open(engine);
    texsim_texture *texture = create_large(target, side, cube ? 6 : 1);
    texsim_sampler sampler = sampler_with(TEXSIM_GL_LINEAR, TEXSIM_GL_REPEAT);
    const texsim_response *responses = harness_sample(unit, texture, &sampler, quads, QUADS);
    for (int i = 0; i < 4 * QUADS; i++)
        expect_lane(&responses[i / 4], i % 4, (double[4]){expected[i] / 255.0, 0, 0, 1}, 0);
    texsim_texture_release(texture);
    harness_close(unit);
}

START_TEST(texel_centres_of_16384_by_16384_are_exact) {
    expect_exact_centres(_i, TEXSIM_GL_TEXTURE_2D, TEXSIM_MAX_SIZE);
}

START_TEST(texel_centres_of_a_large_cube_are_exact_at_any_distance) {
    expect_exact_centres(_i, TEXSIM_GL_TEXTURE_CUBE_MAP, soak_rounds() > 1 ? 8191 : 2047);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("sampler/large");
    /* The functional engine's decoded copy takes another GiB, so it joins only a soak. */
    harness_add_test(suite, texel_centres_of_16384_by_16384_are_exact,
                     soak_rounds() > 1 ? ON_ALL_THREE : ON_COSIM);
    harness_add_test(suite, texel_centres_of_a_large_cube_are_exact_at_any_distance, ON_ALL_THREE);
    return suite;
}
