/* A texture's long work gives the same bytes however a runner orders its jobs. */
#include "tb/util/names.h"
#include "tests/state/noise.h"
#include "tests/support/suite.h"
#include "texsim/layout.h"

static size_t jobs_run;

static void run_backwards(size_t count, void (*job)(void *context, size_t index), void *context) {
    for (jobs_run += count; count-- > 0;)
        job(context, count);
}

static const struct {
    noise_target target;
    texsim_format format;
} cases[] = {
    {{TEXSIM_GL_TEXTURE_2D, 2, {1501, 1003, 1}}, TEXSIM_RG8},
    {{TEXSIM_GL_TEXTURE_3D, 3, {131, 70, 301}}, TEXSIM_R8},
    {{TEXSIM_GL_TEXTURE_2D_ARRAY, 2, {301, 203, 21}}, TEXSIM_RGB565},
};

START_TEST(mip_levels_tiles_and_lines_do_not_depend_on_the_runner) {
    uint64_t seed = 1;
    texsim_texture *textures[2] = {
        noise_texture(&cases[_i].target, cases[_i].format, false, false, &seed)};
    textures[1] = texsim_texture_copy(textures[0]);
    texsim_texture_set_runner(textures[1], run_backwards);
    texsim_sampler sampler = texsim_sampler_default();
    texsim_resident residents[2];
    for (size_t i = 0; i < 2; i++) {
        jobs_run = 0;
        ck_assert(!texsim_texture_generate_mipmaps(textures[i]));
        size_t for_mips = jobs_run;
        ck_assert(
            !texsim_texture_resident(textures[i], &sampler, TEXSIM_LAYOUT_MORTON, &residents[i]));
        ck_assert_int_eq(for_mips > 1 && jobs_run > for_mips, i);
    }
    ck_assert(memcmp(residents[0].bytes, residents[1].bytes, residents[0].byte_count) == 0);
    size_t tiles = texsim_layout_tile_count(&residents[0].descriptor);
    ck_assert(memcmp(texsim_texture_lines(textures[0]), texsim_texture_lines(textures[1]),
                     tiles * 16 * sizeof(uint32_t)) == 0);
    texsim_texture_release(textures[0]);
    texsim_texture_release(textures[1]);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("state/runner");
    TCase *tcase = timed_tcase(suite, "runner", 60);
    tcase_add_loop_test(tcase, mip_levels_tiles_and_lines_do_not_depend_on_the_runner, 0,
                        COUNT_OF(cases));
    return suite;
}
