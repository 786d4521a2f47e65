/* The advice is followed, and the second run must bear it out. */
#include "tb/util/names.h"
#include "tb/util/text.h"
#include "tests/cli/program.h"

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
    {"--set fifo.depth=2 --set memory.latency=1", "pipeline", "fifo.depth=32"},
    {"--set cache.size=256 --set cache.ways=1 --set memory.bus_bytes=64 --set fifo.depth=4096 "
     "--set cache.miss_depth=4096",
     "memory_latency", "cache."},
};

/* A short run is tried whole, and a long one by sample. */
START_TEST(following_the_advice_gives_its_speedup) {
    bool whole = _i % 2;
    const char *run =
        scratch_keep(text_format("builtin:tunnel --aniso 4 --size %s %s",
                                 whole ? "160x90" : "480x270", stalled[_i / 2].options));
    const char *summary = succeed("texsim run %s --report r.html --stats stats.json", run);
    const char *options = text_at("analysis.verdict.options");
    ck_assert_str_eq(text_at("analysis.verdict.limit"), stalled[_i / 2].limit);
    ck_assert_str_eq(json_text_at("stats.json", "analysis.verdict.whole"),
                     whole ? "true" : "false");
    assert_contains(options, stalled[_i / 2].setting);
    assert_contains(summary, options);

    double promised = json_number_at("stats.json", "analysis.verdict.speedup");
    double gained = json_number_at("stats.json", "cycles") / figure_with(run, options, "cycles");
    ck_assert_double_gt(gained, 1.01);
    /* An estimate must be within a third of the cycles that were saved. */
    ck_assert_double_eq_tol(1 / promised, 1 / gained, whole ? 1e-12 : (1 - 1 / gained) / 3);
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
    const char *advice = text_at("analysis.verdict.advice"), *percent = strrchr(advice, '%');
    double promised = strtod(percent - 2, NULL) / 100;
    double saved = 1 - figure_with(cases[_i][0], cases[_i][1], "probes") /
                           json_number_at("stats.json", "probes");
    ck_assert_msg(promised > 0.1 && saved >= promised && (_i || saved < promised + 0.01),
                  "%s It saved %f", advice, saved);
    ck_assert_double_lt(json_number_at("again.json", "cycles"),
                        0.9 * json_number_at("stats.json", "cycles"));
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
    tcase_add_loop_test(tcase, following_the_advice_gives_its_speedup, 0, 2 * COUNT_OF(stalled));
    tcase_add_test(tcase, a_trial_keeps_the_pauses_of_updates);
    tcase_add_loop_test(tcase, at_the_peak_the_advice_is_fewer_probes, 0, 2);
    tcase_add_test(tcase, no_option_is_advised_where_none_would_be_true);
    return suite;
}
