/* The traces in traces/, whose expected results are worked out from OpenGL's equations. */
#include "tb/util/names.h"
#include "tests/cli/program.h"

static const char *const traces[] = {"filters", "wrap",       "mipmaps",
                                     "targets", "operations", "state"};
static const char *const engines[] = {"run --engine functional", "run --engine cycle",
                                      "run --engine rtl", "cosim --stress 1"};

START_TEST(every_trace_is_in_the_list) {
    ck_assert_str_eq(succeed("set -- traces/*.jsonl; test $# -eq %zu", COUNT_OF(traces)), "");
}

/* The tolerance is a quarter of an 8-bit step. */
START_TEST(a_trace_gives_its_expected_results) {
    const char *name = traces[_i % COUNT_OF(traces)];
    succeed("texsim %s traces/%s.jsonl --results r.jsonl && "
            "texsim diff r.jsonl traces/expected/%s.jsonl --tolerance 0.00098",
            engines[_i / COUNT_OF(traces)], name, name);
}

START_TEST(conversion_there_and_back_keeps_every_result) {
    succeed("texsim convert traces/%s.jsonl a.qtr && texsim convert a.qtr b.jsonl && "
            "texsim convert b.jsonl c.qtr && cmp a.qtr c.qtr && "
            "texsim run traces/%s.jsonl --results first.jsonl && "
            "texsim run b.jsonl --results last.jsonl && cmp first.jsonl last.jsonl",
            traces[_i], traces[_i]);
}

START_TEST(a_rendered_trace_gives_the_scenes_results_and_image) {
    static const char *const forms[] = {"t.qtr", "t.jsonl"};
    const char *scene = "builtin:tunnel --size 48x32 --aniso 4";
    succeed("texsim run %s --results a.jsonl --image a.png && texsim render %s -o %s && "
            "texsim run %s --results b.jsonl --image b.png && "
            "test -s a.jsonl && cmp a.jsonl b.jsonl && cmp a.png b.png",
            scene, scene, forms[_i], forms[_i]);
}

START_TEST(a_trace_passes_through_pipes) {
    const char *out =
        succeed("texsim convert traces/wrap.jsonl - | texsim run - --results - | "
                "texsim diff /dev/stdin traces/expected/wrap.jsonl --tolerance 0.00098");
    assert_contains(out, "0 of 6 quads differ");
}

START_TEST(info_describes_a_trace_a_texture_and_a_scene) {
    const char *trace = succeed("texsim info traces/state.jsonl");
    assert_contains(trace, "quads             8\n");
    assert_contains(trace, "updates           1\n");
    assert_contains(trace, "level 1 is 1x1");
    assert_contains(succeed("texsim info traces/textures/ramp.png"), "4x1");
    assert_contains(succeed("texsim info builtin:floor"), "triangles");
}

/* With one slot, each beat has to pick its own lane's operands. */
START_TEST(a_narrow_unit_fetches_each_lanes_own_sample) {
    succeed("echo '{\"type\":\"texture\",\"id\":0,\"target\":\"2D_ARRAY\",\"samples\":2,\"file\":"
            "[\"traces/textures/red.png\",\"traces/textures/blue.png\"]}' >t.jsonl && "
            "echo '{\"type\":\"quad\",\"texture\":0,\"op\":\"fetch\",\"sample\":[0,1,2,1],"
            "\"coords\":[[0,0],[0,0],[0,0],[0,0]]}' >>t.jsonl");
    const char *results =
        succeed("texsim run t.jsonl --engine rtl --rtl-quick --results - --set unit.slots=1 "
                "--set features.all=off --set features.array=on --set features.fetch=on "
                "--set features.multisample=on --set features.per_lane=on");
    assert_contains(results, "[[1,0,0,1],[0,0,1,1],[0,0,0,0],[0,0,1,1]]");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("cli/traces");
    TCase *tcase = scratch_tcase(suite, "files");
    tcase_add_test(tcase, every_trace_is_in_the_list);
    tcase_add_loop_test(tcase, conversion_there_and_back_keeps_every_result, 0, COUNT_OF(traces));
    tcase_add_loop_test(tcase, a_rendered_trace_gives_the_scenes_results_and_image, 0, 2);
    tcase_add_test(tcase, a_trace_passes_through_pipes);
    tcase_add_test(tcase, info_describes_a_trace_a_texture_and_a_scene);
    tcase_add_loop_test(tcase, a_trace_gives_its_expected_results, 0, 2 * COUNT_OF(traces));
    tcase_add_test(scratch_tcase(suite, "narrow"), a_narrow_unit_fetches_each_lanes_own_sample);
    tcase_add_loop_test(scratch_tcase(suite, "rtl"), a_trace_gives_its_expected_results,
                        2 * COUNT_OF(traces), COUNT_OF(engines) * COUNT_OF(traces));
    return suite;
}
