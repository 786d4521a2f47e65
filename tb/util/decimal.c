#include "tb/util/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Writes at least `width` digits. */
static char *put_digits(char *text, uint64_t value, unsigned width) {
    char reversed[DECIMAL_MAX_BYTES];
    unsigned count = 0;
    do {
        reversed[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0 || count < width);
    while (count > 0)
        *text++ = reversed[--count];
    return text;
}

char *decimal_unsigned(char *text, uint64_t value) {
    return put_digits(text, value, 1);
}

char *decimal_fixed(char *text, int64_t digits, unsigned places) {
    if (digits < 0)
        *text++ = '-';
    char *end = put_digits(text, digits < 0 ? -(uint64_t)digits : (uint64_t)digits, places + 1);
    char *point = end - places;
    while (end > point && end[-1] == '0')
        end--;
    if (end == point)
        return end;
    memmove(point + 1, point, end - point);
    *point = '.';
    return end + 1;
}

/* A double halfway between two floats may round another way than the decimal that it came from. */
static bool is_float_tie(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x1fffffff) == 0x10000000;
}

char *decimal_float(char *text, float value) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    double magnitude = fabsf(value);
    if (magnitude == 0 || magnitude == 1)
        return stpcpy(text, value == 1 ? "1" : value < 0 ? "-1" : signbit(value) ? "-0.0" : "0");
    if (!isfinite(value))
        return stpcpy(text, isnan(value) ? "\"nan\"" : value < 0 ? "\"-inf\"" : "\"inf\"");
    if (magnitude >= 1e-6 && magnitude < 1e6) {
        unsigned first = 0;
        while (magnitude * powers[first] < 1e5)
            first++;
        /* Six to nine digits. Both operands of the division are exact, so that the quotient is
         * the double that a reader gets. */
        for (unsigned places = first; places < first + 4; places++) {
            int64_t digits = (int64_t)(magnitude * powers[places] + 0.5); // NOLINT: not negative
            double read_back = (double)digits / powers[places];
            if ((float)read_back == (float)magnitude && !is_float_tie(read_back))
                return decimal_fixed(text, value < 0 ? -digits : digits, places);
        }
    }
    return text + snprintf(text, DECIMAL_MAX_BYTES, "%.9g", value);
}

char *decimal_floats(char *text, const float *values, size_t count, size_t step) {
    for (size_t i = 0; i < count; i++) {
        *text++ = i == 0 ? '[' : ',';
        text = decimal_float(text, values[i * step]);
    }
    *text++ = ']';
    return text;
}
