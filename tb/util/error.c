#include "tb/util/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text, sizeof err->text, format, arguments);
    va_end(arguments);
}

void error_prefix(error *err, const char *format, ...) {
    error cause = *err;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text, sizeof err->text, format, arguments);
    va_end(arguments);
    size_t used = strlen(err->text);
    snprintf(err->text + used, sizeof err->text - used, ": %.*s", (int)(sizeof err->text - 3),
             cause.text);
}
