/* The level of detail, the choice of levels, and anisotropy. */
#include "tb/util/random.h"
#include "tests/oracle/footprint.h"
#include "tests/sampler/expect.h"
#include "tests/sampler/generate.h"
#include "tests/support/suite.h"

#include <math.h>

enum { SIDE = 64, LEVEL = 3 };

static oracle_texture square(void) {
    return oracle_shape(TEXSIM_GL_TEXTURE_2D, TEXSIM_RGBA8, SIDE, SIDE, 1);
}

/* Derivatives in texels. */
static texsim_quad quad_stepping(double du_dx, double dv_dx, double du_dy, double dv_dy) {
    return quad_spanning(0.25F, 0.25F, du_dx / SIDE, dv_dx / SIDE, du_dy / SIDE, dv_dy / SIDE);
}

static texsim_sampler anisotropic(uint32_t min_filter, float max_anisotropy) {
    texsim_sampler sampler = sampler_with(min_filter, TEXSIM_GL_REPEAT);
    sampler.max_anisotropy = max_anisotropy;
    return sampler;
}

START_TEST(four_equal_coordinates_have_the_lowest_lod_and_magnify) {
    harness *unit = harness_open(_i);
    specimen subject = specimen_numbered(square());
    for (int max_anisotropy = 1; max_anisotropy <= 16; max_anisotropy += 15) {
        texsim_sampler sampler = anisotropic(TEXSIM_GL_LINEAR_MIPMAP_LINEAR, max_anisotropy);
        sampler.mag_filter = TEXSIM_GL_NEAREST;
        texsim_quad quad = quad_at(10.1F / SIDE, 0.5F);
        for (int gradients = 0; gradients < 2; gradients++) {
            quad.lod_source = gradients ? TEXSIM_LOD_GRADIENTS : TEXSIM_LOD_IMPLICIT;
            texsim_response response = sample_one(unit, &subject, &sampler, quad);
            ck_assert_double_eq(lod_of(&response), -32);
            ck_assert_int_eq(response.probes, 1);
            expect_color(&response, (double[4]){10 / 255.0, 32 / 255.0, 0, 0}, 0);
        }
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

/* Red is a checker whose white squares are darker at each level. */
static uint64_t paint_checkers(void *context, const oracle_texture *shape, int level,
                               const int index[3]) {
    (void)context, (void)shape;
    return (index[0] + index[1]) % 2 ? 0 : 240 >> level;
}

START_TEST(the_texel_filter_and_the_mip_filter_are_not_swapped) {
    harness *unit = harness_open(_i);
    specimen subject = specimen_create(square(), paint_checkers, NULL);
    /* At level 1 the point is at (0.75, 0.5), a quarter of the way to the black texel 1. At
     * level 2 it is at (0.375, 0.25), and white has 7/8 x 3/4 + 1/8 x 1/4 of the weight. */
    const double nearest[] = {240, 120, 60}, linear[] = {0, 120 * 0.75, 60 * 0.6875};
    const double expected[] = {
        nearest[1],
        linear[1],
        0.75 * nearest[1] + 0.25 * nearest[2],
        0.75 * linear[1] + 0.25 * linear[2],
    };
    for (int i = 0; i < COUNT_OF(expected); i++) {
        texsim_sampler sampler = sampler_with(all_min_filters[2 + i], TEXSIM_GL_REPEAT);
        texsim_response response =
            sample_one(unit, &subject, &sampler, quad_at_lod(1.5F / SIDE, 1.0F / SIDE, 1.25F));
        expect_color(&response, (double[4]){expected[i] / 255}, 0x1p-20);
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

static uint64_t paint_odd_levels_white(void *context, const oracle_texture *shape, int level,
                                       const int index[3]) {
    (void)context, (void)shape, (void)index;
    return level % 2 ? 255 : 0;
}

START_TEST(all_eight_bits_of_the_lod_fraction_blend_two_levels) {
    harness *unit = harness_open(_i);
    specimen subject = specimen_create(square(), paint_odd_levels_white, NULL);
    texsim_quad quads[2 * 256 + 1];
    for (int i = 0; i < COUNT_OF(quads); i++)
        quads[i] = quad_at_lod(0.3F, 0.7F, i / 256.0F);
    for (int filter = 2; filter < COUNT_OF(all_min_filters); filter++) {
        texsim_sampler sampler = sampler_with(all_min_filters[filter], TEXSIM_GL_REPEAT);
        const texsim_response *responses =
            harness_sample(unit, subject.texture, &sampler, quads, COUNT_OF(quads));
        for (int i = 0; i < COUNT_OF(quads); i++) {
            double blended = 1 - fabs(i / 256.0 - 1), nearest = i > 128 && i <= 384;
            expect_color(&responses[i], (double[4]){filter < 4 ? nearest : blended}, 0x1p-20);
        }
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

START_TEST(a_lod_beyond_the_chain_reads_only_the_last_level) {
    oracle_texture shape = square();
    shape.levels = 3;
    shape.max_level = 2;
    harness *unit = harness_open(_i);
    specimen subject = specimen_numbered(shape);
    const texsim_quad quads[] = {quad_at_lod(0.4F, 0.4F, 9), quad_at_lod(0.4F, 0.4F, 2.5F),
                                 quad_at_lod(0.4F, 0.4F, 1e9F)};
    harness_texture(unit, 0, subject.texture);
    for (int filter = 2; filter < COUNT_OF(all_min_filters); filter++) {
        texsim_sampler sampler = sampler_with(all_min_filters[filter], TEXSIM_GL_REPEAT);
        harness_sampler(unit, 0, &sampler);
        harness_push(unit, 0, quads, COUNT_OF(quads));
        const texsim_response *responses = harness_finish(unit);
        for (int i = 0; i < COUNT_OF(quads); i++) {
            ck_assert_float_eq(responses[i].rgba[0][LEVEL], 2 / 255.0F);
            ck_assert_int_eq(responses[i].probes, 1);
        }
    }
    /* Texels 5 and 6 of level 2 lie in one tile. */
    ck_assert_uint_eq(harness_counter(unit, TEXSIM_COUNT_MISSES), _i != ENGINE_FUNCTIONAL);
    specimen_destroy(&subject);
    harness_close(unit);
}

START_TEST(the_lod_is_within_1_128_over_its_whole_range) {
    uint64_t random = 5;
    harness *unit = harness_open(_i);
    specimen subject =
        specimen_numbered(oracle_shape(TEXSIM_GL_TEXTURE_2D, TEXSIM_RGBA8, 1023, 6, 1));
    texsim_sampler sampler = sampler_with(TEXSIM_GL_NEAREST, TEXSIM_GL_REPEAT);
    for (int round = 0; round < 32 * soak_rounds(); round++) {
        texsim_quad quads[1024];
        for (int i = 0; i < COUNT_OF(quads); i++) {
            double scale = exp2(random_unit(&random) * 88 - 52), at[6];
            for (int j = 0; j < 6; j++)
                at[j] = (random_unit(&random) - 0.5) * scale * (j % 2 ? 170 : 1);
            /* Far from the origin, the lanes differ only in their lowest bits. */
            double away = exp2(random_below(&random, 24));
            quads[i] = quad_spanning(at[0] * away, at[1] * away, at[2], at[3], at[4], at[5]);
        }
        expect_oracle(unit, &subject, &sampler, quads, COUNT_OF(quads));
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

START_TEST(anisotropy_takes_the_true_axes_of_a_sheared_footprint) {
    harness *unit = harness_open(_i);
    specimen subject = specimen_numbered(square());
    texsim_sampler sampler = anisotropic(TEXSIM_GL_LINEAR_MIPMAP_NEAREST, 16);
    /* The determinant is 64 and the squares sum to 912, so the axes are 30.12 and 2.125 long,
     * and their ratio is 14.18. Mirrors and swaps of the derivatives change nothing. */
    const texsim_quad quads[] = {quad_stepping(16, 16, 16, 12), quad_stepping(16, 12, 16, 16),
                                 quad_stepping(-16, 16, -16, 12), quad_stepping(16, 16, -12, -16)};
    const texsim_response *responses =
        expect_oracle(unit, &subject, &sampler, quads, COUNT_OF(quads));
    for (int i = 0; i < COUNT_OF(quads); i++) {
        ck_assert_double_eq_tol(lod_of(&responses[i]), log2(2.1246), 1.0 / 128);
        ck_assert_int_eq(responses[i].probes, 15);
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

START_TEST(n_points_cost_n_probes_at_any_turn_and_also_at_lod_0) {
    uint64_t random = 6;
    harness *unit = harness_open(_i);
    specimen subject = specimen_noise(square(), &random);
    for (int limit = 2; limit <= 16; limit *= 2) {
        texsim_sampler sampler = anisotropic(TEXSIM_GL_LINEAR_MIPMAP_NEAREST, limit);
        texsim_quad quads[60];
        for (int i = 0; i < COUNT_OF(quads); i++) {
            int ratio = 1 + i / 3;
            double minor = exp2(i % 3 - 1), major = ratio * fmax(minor, 1);
            double turn = random_unit(&random) * 2 * M_PI;
            quads[i] = quad_stepping(major * cos(turn), major * sin(turn), -minor * sin(turn),
                                     minor * cos(turn));
        }
        const texsim_response *responses =
            expect_oracle(unit, &subject, &sampler, quads, COUNT_OF(quads));
        /* From 12 up, 1/16 is less than the error that the ratio may have. */
        for (int i = 0; i < COUNT_OF(quads); i++) {
            int points = 1 + i / 3 < limit ? 1 + i / 3 : limit;
            ck_assert_int_ge(responses[i].probes, points);
            ck_assert_int_le(responses[i].probes, points + (points >= 12 && points < limit));
        }
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

START_TEST(anisotropic_points_keep_their_places_on_a_large_texture) {
    harness *unit = harness_open(_i);
    uint64_t random = 21;
    specimen subject =
        specimen_noise(oracle_shape(TEXSIM_GL_TEXTURE_2D, TEXSIM_RGBA8, 1000, 512, 1), &random);
    for (int round = 0; round < TEXSIM_WRAP_COUNT * soak_rounds(); round++) {
        texsim_sampler sampler =
            sampler_with(TEXSIM_GL_LINEAR_MIPMAP_LINEAR, all_wraps[round % TEXSIM_WRAP_COUNT]);
        sampler.max_anisotropy = 16;
        texsim_quad quads[256];
        for (int i = 0; i < COUNT_OF(quads); i++)
            quads[i] = random_quad(&random, &subject.oracle, (texsim_quad){0});
        expect_oracle(unit, &subject, &sampler, quads, COUNT_OF(quads));
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

START_TEST(a_nan_lane_under_anisotropy_is_a_lane_at_zero) {
    uint64_t random = 7;
    harness *unit = harness_open(_i);
    specimen subject = specimen_noise(square(), &random);
    texsim_sampler sampler = anisotropic(TEXSIM_GL_LINEAR_MIPMAP_LINEAR, 16);
    texsim_quad quads[8];
    for (int i = 0; i < COUNT_OF(quads); i++) {
        quads[i] = quad_stepping(1, 0, 0, 1);
        quads[i].coords[i / 4][i % 4] = NAN;
    }
    const texsim_response *responses =
        expect_oracle(unit, &subject, &sampler, quads, COUNT_OF(quads));
    for (int i = 0; i < COUNT_OF(quads); i++)
        ck_assert_int_le(responses[i].probes, 2 * 16);
    specimen_destroy(&subject);
    harness_close(unit);
}

START_TEST(a_quad_across_a_cube_edge_has_the_lod_of_its_neighbours) {
    harness *unit = harness_open(_i);
    specimen subject =
        specimen_numbered(oracle_shape(TEXSIM_GL_TEXTURE_CUBE_MAP, TEXSIM_RGBA8, SIDE, SIDE, 6));
    texsim_sampler sampler = sampler_with(TEXSIM_GL_LINEAR_MIPMAP_LINEAR, TEXSIM_GL_REPEAT);
    /* From each face over each of its edges, in steps of 4 texels. */
    const float step = 4 * 2.0F / SIDE;
    texsim_quad quads[24];
    for (int i = 0; i < COUNT_OF(quads); i++) {
        int major = i % 3, across = (major + 1 + i / 3 % 2) % 3, along = 3 - major - across;
        quads[i] = quad_at(0, 0);
        quad_set(&quads[i], major, i / 6 % 2 ? -1 : 1);
        for (int lane = 0; lane < 4; lane++) {
            quads[i].coords[across][lane] = (i / 12 ? -1 : 1) * (1 + (lane % 2 - 0.5F) * step);
            quads[i].coords[along][lane] = lane < 2 ? 0 : step;
        }
    }
    const texsim_response *responses =
        expect_oracle(unit, &subject, &sampler, quads, COUNT_OF(quads));
    for (int i = 0; i < COUNT_OF(quads); i++)
        ck_assert_double_eq_tol(lod_of(&responses[i]), 2, 1.0 / 128);
    specimen_destroy(&subject);
    harness_close(unit);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("sampler/lod");
    harness_add_test(suite, four_equal_coordinates_have_the_lowest_lod_and_magnify, ON_ALL_THREE);
    harness_add_test(suite, the_texel_filter_and_the_mip_filter_are_not_swapped, ON_ALL_THREE);
    harness_add_test(suite, all_eight_bits_of_the_lod_fraction_blend_two_levels, ON_ALL_THREE);
    harness_add_test(suite, a_lod_beyond_the_chain_reads_only_the_last_level, ON_ALL_THREE);
    harness_add_test(suite, the_lod_is_within_1_128_over_its_whole_range, ON_ALL_THREE);
    harness_add_test(suite, anisotropy_takes_the_true_axes_of_a_sheared_footprint, ON_ALL_THREE);
    harness_add_test(suite, n_points_cost_n_probes_at_any_turn_and_also_at_lod_0, ON_ALL_THREE);
    harness_add_test(suite, anisotropic_points_keep_their_places_on_a_large_texture, ON_ALL_THREE);
    harness_add_test(suite, a_nan_lane_under_anisotropy_is_a_lane_at_zero, ON_ALL_THREE);
    harness_add_test(suite, a_quad_across_a_cube_edge_has_the_lod_of_its_neighbours, ON_ALL_THREE);
    return suite;
}
