#include "tb/util/names.h"
#include "tests/cli/program.h"

#include <string.h>

#define RUN "texsim run traces/state.jsonl "

static long count_of(const char *port) {
    return strtol(succeed("grep -c '\"port\":\"%s\"' a.jsonl", port), NULL, 10);
}

START_TEST(a_port_trace_has_every_transaction_at_its_cycle) {
    succeed(RUN "--port-trace a.jsonl --stats s.json --results r.jsonl");
    ck_assert_int_eq(count_of("request"), json_number_at("s.json", "quads"));
    ck_assert_int_eq(count_of("r") * 32, json_number_at("s.json", "memory.bytes_read"));
    ck_assert_int_eq(count_of("ar"), json_number_at("s.json", "cache.misses"));
    ck_assert_int_eq(count_of("invalidate"),
                     strtol(succeed("grep -c 'type.:.update' traces/state.jsonl"), NULL, 10));
    ck_assert_str_eq(
        succeed("sed -n 's/{\"cycle\":\\([0-9]*\\),\"port\":\"response.*/\\1/p' a.jsonl"),
        succeed("sed 's/.*\"done\":\\([0-9]*\\).*/\\1/' r.jsonl"));
}

START_TEST(both_timed_engines_write_the_same_ports) {
    succeed(RUN "--stress 2 --port-trace a.jsonl && " RUN
                "--stress 2 --engine rtl --port-trace b.jsonl && cmp a.jsonl b.jsonl");
    ck_assert(strncmp(succeed("texsim diff a.jsonl b.jsonl"), "0 of ", 5) == 0);
}

START_TEST(another_latency_changes_cycles_and_no_value) {
    succeed(RUN "--port-trace a.jsonl && " RUN "--set memory.latency=7 --port-trace b.jsonl");
    const char *text = assert_status(shell("texsim diff a.jsonl b.jsonl"), 1).out;
    assert_contains(text, "First difference: r 0 ");
    assert_contains(text, "cycle is");
    succeed("texsim diff a.jsonl b.jsonl --values-only");
}

#define READ(cycle, address) "{\"cycle\":" cycle ",\"port\":\"ar\",\"address\":" address "}\n"
#define RESPONSE(red, more)                                                                        \
    "{\"cycle\":9,\"port\":\"response\",\"rgba\":[null,[" red ",0,0,\"nan\"],null,null]" more "}"  \
    "\n"

static const struct {
    const char *other, *options;
    int status;
    const char *message;
} comparisons[] = {
    {"\xEF\xBB\xBF" READ("3", "64") "\r\n" RESPONSE("0.50", ""), "", 0, "0 of 2"},
    {"{\"port\":\"ar\",\"address\":64}\n" RESPONSE("0.5", ""), "", 0, "0 of 2"},
    {READ("3", "128") RESPONSE("1", ""), "", 1,
     "ar 0 (a.jsonl:1, b.jsonl:1): address is 64 against 128\n2 of 2"},
    {READ("3", "64") RESPONSE("0.501", ""), "", 1, "rgba[1][0] is 0.5 against 0.501"},
    {READ("3", "64") RESPONSE("0.501", ""), "--tolerance 0.002", 0, "0 of 2"},
    {READ("3", "64") RESPONSE("0.5", ",\"error\":true"), "", 1, "error is absent against true"},
    {READ("3", "64") READ("4", "0") RESPONSE("0.5", ""), "", 1, "ar 1 is only in b.jsonl"},
    {READ("4", "0") RESPONSE("0.5", ""), "--values-only", 0, "0 of 1"},
    {"", "", 1, "2 of 2"},
    {"{\"quad\":0,\"rgba\":[null,null,null,null]}", "", 2, "b.jsonl:1: no \"port\""},
    {"{\"port\":\"aw\"}", "", 2, "b.jsonl:1:"},
};

START_TEST(diff_names_the_first_transaction_that_differs) {
    scratch_write_text("a.jsonl", READ("3", "64") RESPONSE("0.5", ""));
    scratch_write_text("b.jsonl", comparisons[_i].other);
    outcome result = shell("texsim diff a.jsonl b.jsonl %s 2>&1", comparisons[_i].options);
    assert_contains(assert_status(result, comparisons[_i].status).out, comparisons[_i].message);
}

START_TEST(values_only_lets_the_rtl_set_the_pace) {
    succeed("texsim cosim traces/state.jsonl --values-only --stress 1 --results r.jsonl && "
            "texsim diff r.jsonl traces/expected/state.jsonl --tolerance 0.001");
}

static const char *const refusals[][2] = {
    {RUN "--engine functional --port-trace p.jsonl", "needs a timed engine"},
    {RUN "--port-trace /dev/full", "/dev/full: cannot write"},
    {RUN "--engine rtl --wave no/such/w.fst", "no/such/w.fst: cannot write"},
    {RUN "--engine rtl --wave /dev/null", "needs a regular file"},
    {RUN "--rtl-dir traces", "--rtl-dir is for the RTL"},
    {RUN "--engine rtl --rtl-dir traces", "traces/tex_unit.f: No such file"},
    {"texsim export-vectors traces/state.jsonl", "needs -o DIR"},
    {"texsim export-vectors traces/state.jsonl -o no/such", "no/such: No such file"},
    {"texsim export-vectors no.jsonl -o vectors", "no.jsonl"},
};

START_TEST(a_refusal_leaves_no_file) {
    assert_contains(assert_status(shell("%s", refusals[_i][0]), 2).err, refusals[_i][1]);
    ck_assert_uint_eq(scratch_file_count(), 0);
}

START_TEST(verilator_s_errors_name_the_user_s_file) {
    outcome result = shell("mkdir 'my rtl' && printf 'a.sv\\r\\n' >'my rtl/tex_unit.f' && "
                           "printf 'module tex_unit;\\nwire;\\nendmodule\\n' >'my rtl/a.sv' && "
                           "TEXSIM_CACHE=cache texsim cosim traces/wrap.jsonl --rtl-dir 'my rtl'");
    assert_contains(assert_status(result, 2).err, "my rtl: Verilator could not compile");
    assert_contains(result.err, "%Error: a.sv:2:");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("debug/ports");
    TCase *tcase = scratch_tcase(suite, "ports"), *rtl = scratch_tcase(suite, "rtl");
    tcase_add_test(tcase, a_port_trace_has_every_transaction_at_its_cycle);
    tcase_add_test(tcase, another_latency_changes_cycles_and_no_value);
    tcase_add_loop_test(tcase, diff_names_the_first_transaction_that_differs, 0,
                        COUNT_OF(comparisons));
    tcase_add_loop_test(tcase, a_refusal_leaves_no_file, 0, COUNT_OF(refusals));
    tcase_add_test(rtl, both_timed_engines_write_the_same_ports);
    tcase_add_test(rtl, values_only_lets_the_rtl_set_the_pace);
    tcase_add_test(rtl, verilator_s_errors_name_the_user_s_file);
    return suite;
}
