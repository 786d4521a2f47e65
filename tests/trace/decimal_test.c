#include "tb/util/decimal.h"
#include "tb/util/names.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stdlib.h>

static const struct {
    float value;
    const char *text;
} examples[] = {
    {0, "0"},           {-0.0F, "-0.0"},          {-1, "-1"},
    {0.1F, "0.1"},      {1 / 3.0F, "0.33333334"}, {16383, "16383"},
    {1e-5F, "0.00001"}, {NAN, "\"nan\""},         {-INFINITY, "\"-inf\""},
};

START_TEST(a_float_is_short_json) {
    char text[DECIMAL_MAX_BYTES + 1];
    *decimal_float(text, examples[_i].value) = '\0';
    ck_assert_str_eq(text, examples[_i].text);
}

START_TEST(floats_of_every_exponent_read_back_exactly) {
    for (uint32_t bits = 1; bits < 0x7f800000; bits += 4099) {
        float value;
        memcpy(&value, &bits, sizeof value);
        value = bits & 1 ? value : -value;
        char text[DECIMAL_MAX_BYTES + 1];
        *decimal_float(text, value) = '\0';
        if (strtof(text, NULL) != value || (float)strtod(text, NULL) != value)
            ck_abort_msg("%a was written as %s", value, text);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("trace/decimal");
    TCase *tcase = timed_tcase(suite, "floats", 60);
    tcase_add_loop_test(tcase, a_float_is_short_json, 0, COUNT_OF(examples));
    tcase_add_test(tcase, floats_of_every_exponent_read_back_exactly);
    return suite;
}
