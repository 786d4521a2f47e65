#include "tb/util/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? NULL : text;
}

static size_t leading_space(const char *text) {
    return strspn(text, TEXT_SPACE);
}

char *text_trim(char *text) {
    text += leading_space(text);
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

bool text_to_double(const char *text, double *value, error *err) {
    char *end;
    *value = strtod(text, &end);
    return (end != text && !end[leading_space(end)]) || fail(err, "\"%s\" is not a number", text);
}

bool text_to_unsigned(const char *text, uint64_t min, uint64_t max, uint64_t *value, error *err) {
    const char *digits = text + leading_space(text);
    char *end;
    errno = 0;
    *value = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    if (!isdigit((unsigned char)*digits) || end[leading_space(end)] || errno || *value < min ||
        *value > max)
        return fail(err, "\"%s\" is not a whole number from %" PRIu64 " to %" PRIu64, text, min,
                    max);
    return true;
}

bool text_is_plain(const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789" TEXT_PLAIN_MARKS;
    return *text && !text[strspn(text, plain)];
}
