/* The built-in scenes beyond plain 2D, through the RTL and through trace files. */
#include "tb/util/names.h"
#include "tests/cli/program.h"

static const struct {
    const char *name, *feature;
} scenes[] = {{"sky", "cube"}, {"shadow", "compare"}, {"volume", "volume"}};

START_TEST(the_rtl_and_both_trace_formats_give_one_image) {
    const char *name = scenes[_i].name;
    succeed("texsim cosim builtin:%s --size 40x24 --aniso 4 --stress 7 --image rtl.png", name);
    succeed("for trace in a.qtr a.jsonl; do"
            "  texsim render builtin:%s --size 40x24 --aniso 4 -o $trace &&"
            "  texsim run $trace --engine functional --image $trace.png &&"
            "  cmp rtl.png $trace.png || exit; "
            "done",
            name);
    outcome refused = shell("texsim run a.qtr --set features.%s=off", scenes[_i].feature);
    ck_assert_int_ne(refused.status, 0);
    assert_contains(refused.err, scenes[_i].feature);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("cli/scenes");
    TCase *tests = scratch_tcase(suite, "scenes");
    tcase_add_loop_test(tests, the_rtl_and_both_trace_formats_give_one_image, 0, COUNT_OF(scenes));
    return suite;
}
