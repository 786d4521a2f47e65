#include "tb/util/random.h"
#include "tests/support/suite.h"
#include "texsim/gl.h"

START_TEST(names_come_and_go_in_any_order) {
    enum { NAMES = 64 };
    texsim_gl *gl = texsim_gl_create(1, 1);
    bool exists[NAMES + 1] = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 4000; step++) {
        uint32_t name = 1 + (uint32_t)random_below(&seed, NAMES);
        exists[name] = random_below(&seed, 8) < (step / 500 % 2 ? 1U : 7U); /* fills, and empties */
        if (exists[name])
            texsim_gl_bind_texture(gl, TEXSIM_GL_TEXTURE_2D, name);
        else
            texsim_gl_delete_textures(gl, 1, &name);
        for (uint32_t other = 1; other <= NAMES; other++)
            if (texsim_gl_is_texture(gl, other) != exists[other])
                ck_abort_msg("name %u is wrong after step %d", other, step);
    }
    ck_assert_uint_eq(texsim_gl_get_error(gl), TEXSIM_GL_NO_ERROR);
    texsim_gl_destroy(gl);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("gl/names");
    TCase *tcase = timed_tcase(suite, "names", 20);
    tcase_add_test(tcase, names_come_and_go_in_any_order);
    return suite;
}
