#include "tests/support/suite.h"

TCase *timed_tcase(Suite *suite, const char *name, double seconds) {
    TCase *tcase = tcase_create(name);
    tcase_set_timeout(tcase, seconds);
    suite_add_tcase(suite, tcase);
    return tcase;
}

void require(bool ok, const error *err) {
    if (!ok)
        ck_abort_msg("%s", err->text);
}
