/* The advice is followed, and the second run must bear it out. */
#include "tb/util/names.h"
#include "tb/util/text.h"
#include "tests/cli/program.h"
#include "tests/report/browser.h"

#include <stdlib.h>

static const char *text_at(const char *dotted_name) {
    const char *quoted = json_text_at("stats.json", dotted_name);
    return scratch_keep(strndup(quoted + 1, strlen(quoted) - 2));
}

static double figure_with(const char *run, const char *options, const char *name) {
    succeed("texsim run %s %s --stats again.json", run, options);
    return json_number_at("again.json", name);
}

static const struct {
    const char *options, *limit, *setting;
} stalled[] = {
    {"--set memory.latency=400", "memory_latency", "fifo.depth=512"},
    {"--set memory.bus_bytes=4 --set memory.jitter=20", "memory_bandwidth", "memory.bus_bytes=8"},
    {"--set memory.beat_interval=16 --set memory.bus_bytes=64", "memory_bandwidth",
     "memory.beat_interval=8"},
    {"--set cache.banks=1 --set memory.latency=20", "bank_conflict", "cache.banks=4"},
    {"--texture-format RGBA16F --set memory.bus_bytes=64", "wide_texel", "unit.slots=8"},
    {"--set fifo.depth=2 --set memory.latency=1", "pipeline", "fifo.depth=32"},
    {"--set cache.size=256 --set cache.ways=1 --set memory.bus_bytes=64 --set fifo.depth=4096 "
     "--set cache.miss_depth=4096",
     "memory_latency", "cache."},
};

START_TEST(following_the_advice_gives_its_speedup) {
    const char *run = scratch_keep(
        text_format("builtin:tunnel --aniso 4 --size 320x180 %s", stalled[_i].options));
    const char *summary = succeed("texsim run %s --report r.html --stats stats.json", run);
    const char *options = text_at("analysis.verdict.options");
    ck_assert_str_eq(text_at("analysis.verdict.limit"), stalled[_i].limit);
    assert_contains(options, stalled[_i].setting);
    assert_contains(summary, options);
    ck_assert(!strstr(summary, "too short") && !strstr(summary, "the main limit. "));

    double gained = json_number_at("stats.json", "cycles") / figure_with(run, options, "cycles");
    ck_assert_double_gt(gained, 1.01);
    ck_assert_double_eq_tol(json_number_at("stats.json", "analysis.verdict.speedup"), gained, 1e-9);
}

static const char *const mixed[] = {
    /* A larger cache gains by reuse across the whole frame. */
    ("builtin:tunnel --size 640x360 --filter linear --set cache.size=128k --set "
     "memory.bus_bytes=64 "
     "--set fifo.depth=512 --set cache.miss_depth=512"),
    "builtin:tunnel --size 320x180 --aniso 16 --config mobile",
    "builtin:floor --size 320x180 --aniso 16 --set cache.banks=2 --set memory.latency=140",
};

START_TEST(every_trial_is_exact_and_the_best_single_one_is_advised) {
    succeed("texsim run %s --report r.html --stats stats.json", mixed[_i]);
    json_t *stats = json_load_file("stats.json", 0, NULL);
    const json_t *trials = json_at(stats, "analysis.verdict.trials");
    double best = 0;
    for (size_t i = 0; i < json_array_size(trials); i++) {
        const char *what, *options;
        double speedup;
        ck_assert(json_unpack(json_array_get(trials, i), "{s:s,s:s,s:f}", "what", &what, "options",
                              &options, "speedup", &speedup) == 0);
        double cycles = figure_with(mixed[_i], options, "cycles");
        ck_assert_double_eq_tol(speedup, json_number_at("stats.json", "cycles") / cycles, 1e-9);
        best = strstr(what, "together") || speedup < best ? best : speedup;
    }
    ck_assert_double_gt(best, 1.01);
    ck_assert_double_ge(json_number_at("stats.json", "analysis.verdict.speedup"), best);
    json_decref(stats);
}

START_TEST(a_pipe_gets_the_advice_of_its_file) {
    const char *options = _i ? "--config phone --set dram.channels=1 --set dram.device=ddr3"
                             : "--set memory.latency=400 --frames 1:2";
    succeed("texsim render builtin:tunnel --size 160x90 --move 0,0,1 -o in.qtr && "
            "texsim run in.qtr %s --report r.html --stats file.json && "
            "cat in.qtr | texsim run - %s --report r.html --stats stats.json",
            options, options);
    ck_assert_double_gt(json_number_at("stats.json", "analysis.verdict.speedup"), 1.01);
    ck_assert_str_eq(json_text_at("stats.json", "analysis.verdict"),
                     json_text_at("file.json", "analysis.verdict"));
}

START_TEST(a_limit_with_no_remedy_and_a_short_run_are_named) {
    assert_contains(succeed("texsim run builtin:floor --size 320x180 --texture-format RGBA16F "
                            "--set unit.slots=2 --report r.html --stats stats.json"),
                    "the main limit. ");
    ck_assert_str_eq(text_at("analysis.verdict.limit"), "wide_texel");
    ck_assert_str_eq(json_text_at("stats.json", "analysis.verdict.too_short"), "false");
    assert_contains(succeed("texsim run builtin:floor --size 16x9 --report r.html"), "too short");
}

START_TEST(a_trial_keeps_the_pauses_of_updates) {
    const char *run = "traces/state.jsonl --set memory.bus_bytes=4 --set memory.beat_interval=8";
    succeed("texsim run %s --report r.html --stats stats.json", run);
    ck_assert_double_eq_tol(json_number_at("stats.json", "cycles") /
                                json_number_at("stats.json", "analysis.verdict.speedup"),
                            figure_with(run, text_at("analysis.verdict.options"), "cycles"), 1e-6);
    ck_assert_double_gt(json_number_at("stats.json", "analysis.verdict.speedup"), 1);
}

START_TEST(at_the_peak_the_advice_is_fewer_probes) {
    static const char *const cases[][2] = {
        {"builtin:floor", "--filter bilinear"},
        {"builtin:floor --aniso 16 --set cache.banks=16 --set memory.latency=1 "
         "--set memory.bus_bytes=64 --set cache.size=64k",
         "--aniso 1"}};
    succeed("texsim run %s --report r.html --stats stats.json", cases[_i][0]);
    ck_assert_str_eq(text_at("analysis.verdict.limit"), "probe");
    ck_assert_str_eq(text_at("analysis.verdict.options"), cases[_i][1]);
    double promised = strtod(strrchr(text_at("analysis.verdict.advice"), '%') - 2, NULL) / 100;
    double saved = 1 - figure_with(cases[_i][0], cases[_i][1], "probes") /
                           json_number_at("stats.json", "probes");
    ck_assert_msg(promised > 0.1 && saved >= promised && saved < promised + 0.01, "it saved %f",
                  saved);
    ck_assert_double_eq_tol(
        json_number_at("stats.json", "analysis.verdict.speedup"),
        json_number_at("stats.json", "cycles") / json_number_at("again.json", "cycles"), 1e-9);
}

START_TEST(no_option_is_advised_where_none_would_be_true) {
    static const char *const runs[] = {
        "floor.qtr", "builtin:floor --size 96x54 --stress 1",
        "builtin:floor --filter nearest --set memory.bus_bytes=64 --set memory.latency=1",
        "empty.jsonl"};
    succeed("texsim render builtin:floor -o floor.qtr &&"
            "echo '{\"type\":\"draw\",\"name\":\"none\"}' > empty.jsonl");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        succeed("texsim run %s --report r.html --stats stats.json", runs[i]);
        ck_assert_str_eq(text_at("analysis.verdict.options"), "");
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("report/verdict");
    TCase *tcase = scratch_tcase(suite, "advice");
    tcase_add_loop_test(tcase, following_the_advice_gives_its_speedup, 0, COUNT_OF(stalled));
    tcase_add_loop_test(tcase, every_trial_is_exact_and_the_best_single_one_is_advised, 0,
                        COUNT_OF(mixed));
    tcase_add_loop_test(tcase, a_pipe_gets_the_advice_of_its_file, 0, 2);
    tcase_add_test(tcase, a_limit_with_no_remedy_and_a_short_run_are_named);
    tcase_add_test(tcase, a_trial_keeps_the_pauses_of_updates);
    tcase_add_loop_test(tcase, at_the_peak_the_advice_is_fewer_probes, 0, 2);
    tcase_add_test(tcase, no_option_is_advised_where_none_would_be_true);
    return suite;
}
