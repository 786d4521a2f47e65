/* Each *_test.c is a program of its own: it defines test_suite, and support/main.c runs it. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

/* Check has a deprecated macro of the same name as the one in tb/util/error.h. */
#pragma push_macro("fail")
#include <check.h>
#pragma pop_macro("fail")

Suite *test_suite(void);

#endif
