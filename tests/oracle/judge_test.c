/* The oracle against worked examples, and that its verdict can go either way. */
#include "tests/oracle/judge.h"
#include "tests/sampler/request.h"
#include "tests/sampler/specimen.h"
#include "tests/support/suite.h"

#include <math.h>

START_TEST(texels_unpack_to_the_values_of_the_specification) {
    static const struct {
        texsim_format format;
        bool srgb;
        uint64_t texel;
        double rgba[4];
    } rows[] = {
        {TEXSIM_BGRA8, false, 0x0033ff00, {0.2, 1, 0, 0}},
        {TEXSIM_LA8, true, 0x33bc, {0.5028865, 0.5028865, 0.5028865, 0.2}},
        {TEXSIM_RGBA8_SNORM, false, 0x007f8180, {-1, -1, 1, 0}},
        {TEXSIM_RGB565, false, 0xf801, {1, 0, 1 / 31.0, 1}},
        {TEXSIM_RGB10A2, false, 0x400003ff, {1, 0, 0, 1 / 3.0}},
        {TEXSIM_DEPTH24, false, 0xff555555, {1 / 3.0, 0, 0, 1}},
        {TEXSIM_RGBA16F, false, 0x02007bffc1003c00, {1, -2.5, 65504, 0x1p-15}},
        {TEXSIM_R11G11B10F, false, 0x7c1c03c0, {1, 0.5, 1.5, 1}},
        {TEXSIM_RGB9E5, false, 0x80010100, {1, 0.5, 0, 1}},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        double rgba[4];
        oracle_unpack(rows[i].format, rows[i].srgb, rows[i].texel, rgba);
        for (int channel = 0; channel < 4; channel++)
            ck_assert_double_eq_tol(rgba[channel], rows[i].rgba[channel], 1e-7);
    }
}
END_TEST

/* On a numbered texture red is x in steps, and alpha the level. Only lane 0 is judged. */
static bool accepts(uint32_t min_filter, texsim_quad quad, double lod, double x, double level) {
    specimen subject = specimen_numbered(oracle_shape(TEXSIM_GL_TEXTURE_2D, TEXSIM_RGBA8, 8, 1, 1));
    texsim_sampler sampler = sampler_with(min_filter, TEXSIM_GL_REPEAT);
    texsim_response response = {.rgba = {{x / 255, 0, 0, level / 255}}, .lod = lod * 256};
    quad.mask = 1;
    error err;
    bool verdict =
        oracle_judge(&subject.oracle, &sampler, &quad, &response, &oracle_unit_bounds, &err);
    specimen_destroy(&subject);
    return verdict;
}

START_TEST(a_colour_a_hundredth_of_a_step_off_fails_where_the_texture_is_smooth) {
    texsim_quad quad = quad_at_lod(2.75F / 8, 0.5F, 0);
    ck_assert(accepts(TEXSIM_GL_LINEAR, quad, 0, 2.25, 0));
    ck_assert(accepts(TEXSIM_GL_LINEAR, quad, 0, 2.25 + 1 / 512.0, 0));
    ck_assert(!accepts(TEXSIM_GL_LINEAR, quad, 0, 2.26, 0));
    ck_assert(!accepts(TEXSIM_GL_LINEAR, quad, 0, 2.24, 0));
    ck_assert(!accepts(TEXSIM_GL_LINEAR, quad, 0, NAN, 0));
}
END_TEST

START_TEST(either_texel_passes_only_right_at_their_boundary) {
    for (int texel = 2; texel <= 3; texel++) {
        ck_assert(accepts(TEXSIM_GL_NEAREST, quad_at_lod(3 / 8.0F, 0.5F, 0), 0, texel, 0));
        ck_assert(accepts(TEXSIM_GL_NEAREST, quad_at_lod(3.00001F / 8, 0.5F, 0), 0, texel, 0) ==
                  (texel == 3));
    }
}
END_TEST

START_TEST(the_lod_must_be_within_1_128_and_the_colour_must_follow_it) {
    /* Two texels a pixel is LOD 1, and s = 1/8 is in texel 0 of levels 1 and 2. */
    texsim_quad quad = quad_spanning(0.125F, 0.5F, 0.25F, 0, 0, 0);
    uint32_t filter = TEXSIM_GL_NEAREST_MIPMAP_LINEAR;
    ck_assert(accepts(filter, quad, 1, 0, 1));
    ck_assert(accepts(filter, quad, 1 + 2 / 256.0, 0, 1 + 2 / 256.0));
    ck_assert(!accepts(filter, quad, 1 + 2 / 256.0, 0, 1));
    ck_assert(!accepts(filter, quad, 1 + 3 / 256.0, 0, 1 + 3 / 256.0));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("oracle/judge");
    TCase *tests = tcase_create("judge");
    tcase_add_test(tests, texels_unpack_to_the_values_of_the_specification);
    tcase_add_test(tests, a_colour_a_hundredth_of_a_step_off_fails_where_the_texture_is_smooth);
    tcase_add_test(tests, either_texel_passes_only_right_at_their_boundary);
    tcase_add_test(tests, the_lod_must_be_within_1_128_and_the_colour_must_follow_it);
    suite_add_tcase(suite, tests);
    return suite;
}
