/* Parameters, limits and completeness. tests/gl compares the same rules with Mesa's. */
#include "tests/support/suite.h"
#include "texsim/texture.h"

#include <math.h>
#include <string.h>

static texsim_texture *texture;

static void create(void) {
    texture = texsim_texture_create(TEXSIM_GL_TEXTURE_2D);
}

static void release(void) {
    texsim_texture_release(texture);
}

static void put(unsigned level, uint32_t width, uint32_t height, texsim_format format) {
    texsim_image image = {.format = format, .width = width, .height = height, .depth = 1};
    ck_assert_uint_eq(texsim_texture_set_level(texture, 0, level, &image), 0);
}

static void put_chain(void) {
    put(0, 8, 3, TEXSIM_RGBA8);
    put(1, 4, 1, TEXSIM_RGBA8);
    put(2, 2, 1, TEXSIM_RGBA8);
    put(3, 1, 1, TEXSIM_RGBA8);
}

static void set(uint32_t name, double value) {
    ck_assert_uint_eq(texsim_texture_set(texture, name, &value), 0);
}

static texsim_resident resident(void) {
    texsim_resident result;
    ck_assert_uint_eq(texsim_texture_resident(texture, texsim_texture_sampler(texture),
                                              TEXSIM_LAYOUT_MORTON, &result),
                      0);
    return result;
}

START_TEST(a_sampler_descriptor_holds_fixed_point_values) {
    set(TEXSIM_GL_TEXTURE_MIN_FILTER, TEXSIM_GL_LINEAR_MIPMAP_NEAREST);
    set(TEXSIM_GL_TEXTURE_WRAP_T, TEXSIM_GL_CLAMP);
    set(TEXSIM_GL_TEXTURE_LOD_BIAS, -1.25);
    set(TEXSIM_GL_TEXTURE_MAX_LOD, NAN);
    set(TEXSIM_GL_TEXTURE_MAX_ANISOTROPY, 64);
    set(TEXSIM_GL_TEXTURE_COMPARE_FUNC, TEXSIM_GL_NOTEQUAL);
    texsim_sampler_descriptor got = texsim_sampler_describe(texsim_texture_sampler(texture));
    ck_assert(got.min_linear && got.mag_linear && got.mip == TEXSIM_MIP_NEAREST);
    ck_assert(got.wrap[0] == TEXSIM_WRAP_REPEAT && got.wrap[1] == TEXSIM_WRAP_CLAMP);
    ck_assert_int_eq(got.lod_bias, -320);
    ck_assert_int_eq(got.min_lod, INT16_MIN);
    ck_assert_int_eq(got.max_lod, 0);
    ck_assert_int_eq(got.max_anisotropy_log2, 4 << 11);
    ck_assert_int_eq(got.compare_func, 1 | 4);
}

START_TEST(a_value_that_is_not_a_number_is_refused_where_it_has_no_meaning) {
    const double nan = NAN;
    ck_assert_uint_eq(texsim_texture_set(texture, TEXSIM_GL_TEXTURE_WRAP_S, &nan),
                      TEXSIM_GL_INVALID_ENUM);
    ck_assert_uint_eq(texsim_texture_set(texture, TEXSIM_GL_TEXTURE_BASE_LEVEL, &nan),
                      TEXSIM_GL_INVALID_VALUE);
    ck_assert_uint_eq(texsim_texture_set(texture, TEXSIM_GL_TEXTURE_MAX_ANISOTROPY, &nan),
                      TEXSIM_GL_INVALID_VALUE);
}

START_TEST(a_bad_swizzle_changes_no_channel) {
    double swizzle[4] = {TEXSIM_GL_ONE, TEXSIM_GL_ONE, TEXSIM_GL_LINEAR, TEXSIM_GL_ONE};
    ck_assert_uint_eq(texsim_texture_set(texture, TEXSIM_GL_TEXTURE_SWIZZLE_RGBA, swizzle),
                      TEXSIM_GL_INVALID_ENUM);
    texsim_texture_get(texture, TEXSIM_GL_TEXTURE_SWIZZLE_RGBA, swizzle);
    ck_assert(swizzle[0] == TEXSIM_GL_RED && swizzle[3] == TEXSIM_GL_ALPHA);
}

START_TEST(the_users_swizzle_applies_on_top_of_the_formats) {
    put(0, 1, 1, TEXSIM_L8);
    set(TEXSIM_GL_TEXTURE_SWIZZLE_R, TEXSIM_GL_ALPHA);
    set(TEXSIM_GL_TEXTURE_SWIZZLE_G, TEXSIM_GL_ZERO);
    set(TEXSIM_GL_TEXTURE_SWIZZLE_A, TEXSIM_GL_BLUE);
    set(TEXSIM_GL_TEXTURE_PRIORITY, 0.4);
    const uint8_t wanted[] = {TEXSIM_SWIZZLE_ONE, TEXSIM_SWIZZLE_ZERO, TEXSIM_SWIZZLE_R,
                              TEXSIM_SWIZZLE_R};
    texsim_texture_descriptor got = resident().descriptor;
    ck_assert_mem_eq(got.swizzle, wanted, 4);
    ck_assert_int_eq(got.priority, 6);
}

START_TEST(incompleteness_names_the_level_and_the_fault) {
    ck_assert_str_eq(resident().incomplete, "level 0 is missing");
    put_chain();
    ck_assert_ptr_null(resident().incomplete);
    put(2, 0, 0, TEXSIM_RGBA8);
    ck_assert_str_eq(resident().incomplete, "level 2 is missing");
    put(2, 2, 2, TEXSIM_RGBA8);
    ck_assert_str_eq(resident().incomplete, "level 2 is 2x2 RGBA8 but should be 2x1 RGBA8");
    put(2, 2, 1, TEXSIM_RG8);
    ck_assert_str_eq(resident().incomplete, "level 2 is 2x1 RG8 but should be 2x1 RGBA8");
    texsim_resident got = resident();
    ck_assert(!got.descriptor.complete && !got.bytes && got.descriptor.width == 1);
    set(TEXSIM_GL_TEXTURE_BASE_LEVEL, 3);
    set(TEXSIM_GL_TEXTURE_MAX_LEVEL, 2);
    ck_assert_str_eq(resident().incomplete, "the base level is above the max level");
    set(TEXSIM_GL_TEXTURE_BASE_LEVEL, 1e9);
    ck_assert_str_eq(resident().incomplete, "level 1000000000 is missing");
}

START_TEST(an_incomplete_cube_names_the_face) {
    release();
    texture = texsim_texture_create(TEXSIM_GL_TEXTURE_CUBE_MAP);
    put(0, 1, 1, TEXSIM_RGBA8);
    ck_assert_str_eq(resident().incomplete, "face -X of level 0 is missing");
    ck_assert_int_eq(resident().descriptor.target, TEXSIM_TARGET_CUBE);
}

START_TEST(the_descriptor_spans_the_levels_that_fit_the_base_level) {
    put_chain();
    put(0, 7, 7, TEXSIM_RGBA8);
    set(TEXSIM_GL_TEXTURE_BASE_LEVEL, 2);
    texsim_texture_descriptor got = resident().descriptor;
    ck_assert(got.width == 4 && got.base_level == 1 && got.last_level == 2);

    put(3, 0, 0, TEXSIM_RGBA8);
    set(TEXSIM_GL_TEXTURE_BASE_LEVEL, 1);
    set(TEXSIM_GL_TEXTURE_MIN_FILTER, TEXSIM_GL_LINEAR);
    got = resident().descriptor;
    ck_assert(got.complete && got.base_level == 0 && got.last_level == 1);
}

START_TEST(memory_outlasts_a_change_of_max_level_or_sampler) {
    put_chain();
    texsim_resident before = resident();
    set(TEXSIM_GL_TEXTURE_MAX_LEVEL, 1);
    set(TEXSIM_GL_TEXTURE_MIN_FILTER, TEXSIM_GL_NEAREST);
    texsim_resident after = resident();
    ck_assert(before.bytes == after.bytes && before.byte_count == after.byte_count);
    ck_assert(before.descriptor.last_level == 3 && after.descriptor.last_level == 1);
}

static const struct {
    uint32_t target;
    unsigned level;
    texsim_image image;
    const char *why;
} refusals[] = {
    {TEXSIM_GL_TEXTURE_2D, 0, {.width = 16385, .height = 1, .depth = 1}, "16384"},
    {TEXSIM_GL_TEXTURE_2D, 14, {.width = 2, .height = 1, .depth = 1}, "16384"},
    {TEXSIM_GL_TEXTURE_2D, 15, {.width = 1, .height = 1, .depth = 1}, "0 to 14"},
    {TEXSIM_GL_TEXTURE_2D, 0, {.width = 1, .height = 1, .depth = 2}, "dimensions"},
    {TEXSIM_GL_TEXTURE_2D, 0, {.border = true, .width = 1, .height = 4, .depth = 1}, "border"},
    {TEXSIM_GL_TEXTURE_2D, 0, {TEXSIM_R16, true, false, 1, 1, 1, NULL}, "sRGB"},
    {TEXSIM_GL_TEXTURE_2D, 0, {TEXSIM_BC1, false, true, 6, 6, 1, NULL}, "border"},
    {TEXSIM_GL_TEXTURE_1D, 0, {TEXSIM_BC1, false, false, 4, 1, 1, NULL}, "compressed"},
    {TEXSIM_GL_TEXTURE_3D, 0, {.width = 2048, .height = 2048, .depth = 513}, "2^31"},
    {TEXSIM_GL_TEXTURE_1D_ARRAY, 0, {.width = 1, .height = 2049, .depth = 1}, "layers"},
    {TEXSIM_GL_TEXTURE_CUBE_MAP, 0, {.width = 2, .height = 1, .depth = 1}, "square"},
    {TEXSIM_GL_TEXTURE_CUBE_MAP_ARRAY, 0, {.width = 1, .height = 1, .depth = 7}, "of 6"},
};

START_TEST(an_impossible_image_is_refused_with_the_cause) {
    const char *why = "";
    ck_assert(
        texsim_image_check(refusals[_i].target, refusals[_i].level, &refusals[_i].image, &why));
    ck_assert_msg(strstr(why, refusals[_i].why), "%s", why);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("state/texture");
    TCase *tests = timed_tcase(suite, "texture", 20);
    tcase_add_checked_fixture(tests, create, release);
    tcase_add_test(tests, a_sampler_descriptor_holds_fixed_point_values);
    tcase_add_test(tests, a_value_that_is_not_a_number_is_refused_where_it_has_no_meaning);
    tcase_add_test(tests, a_bad_swizzle_changes_no_channel);
    tcase_add_test(tests, the_users_swizzle_applies_on_top_of_the_formats);
    tcase_add_test(tests, incompleteness_names_the_level_and_the_fault);
    tcase_add_test(tests, an_incomplete_cube_names_the_face);
    tcase_add_test(tests, the_descriptor_spans_the_levels_that_fit_the_base_level);
    tcase_add_test(tests, memory_outlasts_a_change_of_max_level_or_sampler);
    tcase_add_loop_test(tests, an_impossible_image_is_refused_with_the_cause, 0,
                        sizeof refusals / sizeof *refusals);
    return suite;
}
