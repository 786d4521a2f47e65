/* Each rule of the protocol checker fires on a script that breaks it, and on no other. */
#include "tb/util/names.h"
#include "tests/regress/axi_checker.h"
#include "tests/support/suite.h"

enum { BUS_BYTES = 16, MOST_CYCLES = 7 };

static const uint8_t ones[BUS_BYTES] = {1}, others[BUS_BYTES] = {1, [BUS_BYTES - 1] = 2};

typedef struct cycle {
    texsim_outputs master;
    texsim_inputs slave;
} cycle;

// clang-format off
#define QUIET {{0}, {0}}
#define READ(address, length, ready) \
    {{.ar_valid = true, .ar_address = (address), .ar_length = (length)}, {.ar_ready = (ready)}}
#define BEAT(data, failed, last, ready) \
    {{.r_ready = (ready)}, {.r_data = (data), .r_error = (failed), .r_last = (last)}}

static const struct {
    const char *complaint;
    cycle cycles[MOST_CYCLES];
} scripts[] = {
    {"", {QUIET, READ(4064, 1, 0), READ(4064, 1, 1), BEAT(ones, 0, 0, 0), BEAT(ones, 0, 0, 1),
          BEAT(others, 1, 1, 1)}},
    {"", {QUIET, READ(0, 0, 1), READ(32, 1, 1), BEAT(ones, 0, 1, 1), BEAT(ones, 0, 0, 1), QUIET,
          BEAT(ones, 0, 1, 1)}},
    {"ARVALID is high in reset", {READ(0, 0, 1)}},
    {"ARVALID fell", {QUIET, READ(0, 0, 0), QUIET}},
    {"ARADDR or ARLEN changed", {QUIET, READ(0, 0, 0), READ(16, 0, 1)}},
    {"ARADDR or ARLEN changed", {QUIET, READ(0, 0, 0), READ(0, 1, 1)}},
    {"4 KiB", {QUIET, READ(4080, 1, 1)}},
    {"not aligned", {QUIET, READ(16, 1, 1)}},
    {"no burst open", {QUIET, BEAT(ones, 0, 1, 1)}},
    {"no burst open", {QUIET, READ(0, 0, 1), BEAT(ones, 0, 1, 1), BEAT(ones, 0, 1, 1)}},
    {"RVALID fell", {QUIET, READ(0, 0, 1), BEAT(ones, 0, 1, 0), QUIET}},
    {"RDATA or RRESP", {QUIET, READ(0, 0, 1), BEAT(ones, 0, 1, 0), BEAT(others, 0, 1, 1)}},
    {"RDATA or RRESP", {QUIET, READ(0, 0, 1), BEAT(ones, 0, 1, 0), BEAT(ones, 1, 1, 1)}},
    {"RLAST", {QUIET, READ(0, 1, 1), BEAT(ones, 0, 1, 1)}},
    {"RLAST", {QUIET, READ(0, 0, 1), BEAT(ones, 0, 0, 1)}},
};
// clang-format on

START_TEST(a_script_draws_its_complaint) {
    axi_checker checker = {.bus_bytes = BUS_BYTES};
    const char *complaint = NULL;
    for (const cycle *now = scripts[_i].cycles;
         !complaint && now < scripts[_i].cycles + MOST_CYCLES; now++)
        complaint = axi_check(&checker, &now->slave, &now->master);
    if (*scripts[_i].complaint)
        ck_assert_msg(complaint && strstr(complaint, scripts[_i].complaint), "it said: %s",
                      complaint ? complaint : "nothing");
    else
        ck_assert_pstr_eq(complaint, NULL);
}

START_TEST(bursts_that_never_close_are_noticed) {
    axi_checker checker = {.bus_bytes = BUS_BYTES};
    const cycle quiet = QUIET, read = READ(0, 0, 1);
    int taken = 0;
    axi_check(&checker, &quiet.slave, &quiet.master);
    while (taken <= AXI_MOST_BURSTS && !axi_check(&checker, &read.slave, &read.master))
        taken++;
    ck_assert_int_eq(taken, AXI_MOST_BURSTS);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("regress/axi_checker");
    TCase *tests = timed_tcase(suite, "rules", 20);
    tcase_add_loop_test(tests, a_script_draws_its_complaint, 0, COUNT_OF(scripts));
    tcase_add_test(tests, bursts_that_never_close_are_noticed);
    return suite;
}
