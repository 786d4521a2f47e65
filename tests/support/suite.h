/* Each *_test.c is a program of its own: it defines test_suite, and support/main.c runs it. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include "tb/util/error.h"

/* Check has a deprecated macro of the same name as the one in tb/util/error.h. */
#pragma push_macro("fail")
#include <check.h>
#pragma pop_macro("fail")

Suite *test_suite(void);

/* A new case in the suite. Each of its tests may take this long; 0 is for ever. */
TCase *timed_tcase(Suite *suite, const char *name, double seconds);

/* The first test to use a configuration of the RTL waits for Verilator. */
enum { SECONDS_WITH_RTL = 900 };

/* Fails the test with the error's text. Unlike ck_assert it costs nothing when it passes. */
void require(bool ok, const error *err);

/* A passing ck_assert writes to a file, which is too slow for every event. */
#define EXPECT(condition) ((condition) ? (void)0 : ck_abort_msg("not so: %s", #condition))

#endif
