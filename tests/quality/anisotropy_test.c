#include "tests/mesa/context.h"
#include "tests/quality/rival.h"
#include "tests/support/suite.h"

START_TEST(sixteen_times_beats_trilinear_and_keeps_up_with_llvmpipe) {
    static const double turns[] = {0, -23, 22}, rolls[] = {0, 45, 110};
    bool is_floor = _i % 2;
    scene_options view = rival_view(320, 180, turns[_i / 2], rolls[_i / 2], is_floor);
    error err;
    rival_scores db = {0};
    mesa_context *mesa = mesa_context_open(&err);
    ck_assert_msg(
        mesa && rival_compare(is_floor ? "builtin:floor" : "builtin:tunnel", &view, &db, &err),
        "%s", err.text);
    mesa_context_close(mesa);
    ck_assert_double_eq_tol(db.trilinear, db.llvmpipe_trilinear, 0.5);
    ck_assert_double_ge(db.anisotropic, db.trilinear + 3);
    ck_assert_double_ge(db.anisotropic, db.llvmpipe - 0.5);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("quality/anisotropy");
    TCase *tcase = timed_tcase(suite, "against the ground truth", 120);
    tcase_add_loop_test(tcase, sixteen_times_beats_trilinear_and_keeps_up_with_llvmpipe, 0, 6);
    return suite;
}
