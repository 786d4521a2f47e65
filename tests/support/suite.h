/* Each *_test.c is a program of its own: it defines test_suite, and support/main.c runs it. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

Suite *test_suite(void);

#endif
