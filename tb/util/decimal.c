#include "tb/util/decimal.h"

#include <endian.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Lengths are unpredictable, so nothing here loops over digits or branches on their number. */
enum { DIGITS = 16, TRIES = 4 };
#define EIGHT_DIGITS UINT64_C(100000000)
#define ASCII_ZEROS UINT64_C(0x3030303030303030)

/* A digit in each byte, with the leading one lowest: the number is halved in place three times. */
static inline uint64_t spread_digits(uint64_t below_1e8) {
    uint64_t fours = below_1e8 / 10000 | below_1e8 % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
    return tens | (twos - 10 * tens) << 8;
}

static unsigned leading_zeros(uint64_t digits) {
    return __builtin_ctzll(digits | UINT64_C(1) << 63) / 8 + !digits;
}

static unsigned trailing_zeros(uint64_t digits) {
    return __builtin_clzll(digits | 1) / 8 + !digits;
}

char *decimal_fixed(char *text, int64_t digits, unsigned places) {
    *text = '-';
    text += digits < 0;
    uint64_t magnitude = digits < 0 ? -(uint64_t)digits : (uint64_t)digits;
    uint64_t high = spread_digits(magnitude / EIGHT_DIGITS);
    uint64_t low = spread_digits(magnitude % EIGHT_DIGITS);
    unsigned point = DIGITS - places;
    unsigned first = leading_zeros(high) + !high * leading_zeros(low);
    unsigned end = DIGITS - trailing_zeros(low) - !low * trailing_zeros(high);
    first = first < point ? first : point - 1;

    const uint64_t all[4] = {htole64(high | ASCII_ZEROS), htole64(low | ASCII_ZEROS)};
    memcpy(text, (const char *)all + first, DIGITS);
    text += point - first;
    *text = '.';
    memcpy(text + 1, (const char *)all + point, DIGITS);
    return text + (end > point ? end - point + 1 : 0);
}

char *decimal_unsigned(char *text, uint64_t value) {
    if (value < EIGHT_DIGITS * EIGHT_DIGITS)
        return decimal_fixed(text, (int64_t)value, 0);
    return text + snprintf(text, DECIMAL_MAX_BYTES, "%" PRIu64, value);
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
        /* The places that give six digits. 1233 / 4096 is log10(2). */
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        unsigned first = 5 - (((int)(bits >> 23 & 255) - 127) * 1233 >> 12), exact = 0;
        first -= magnitude * powers[first] >= 1e6;
        /* Six to nine digits. Both operands of the division are exact, so that the quotient is
         * the double that a reader gets. */
        int32_t digits[TRIES];
#pragma GCC unroll 4
        for (unsigned more = 0; more < TRIES; more++) {
            digits[more] = (int32_t)(magnitude * powers[first + more] + 0.5); // NOLINT: positive
            double read_back = digits[more] / powers[first + more];
            exact |= (unsigned)(((float)read_back == (float)magnitude) & !is_float_tie(read_back))
                     << more;
        }
        if (exact) {
            unsigned more = __builtin_ctz(exact);
            return decimal_fixed(text, value < 0 ? -digits[more] : digits[more], first + more);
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
