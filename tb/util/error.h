/* A message on its way to the user. */
#ifndef TB_UTIL_ERROR_H
#define TB_UTIL_ERROR_H

#include <stdbool.h>

typedef struct error {
    char text[2048];
} error;

__attribute__((format(printf, 2, 3))) void error_set(error *err, const char *format, ...);

/* Puts "PLACE: " before the message, as it passes a caller who knows the place. */
__attribute__((format(printf, 2, 3))) void error_prefix(error *err, const char *format, ...);

/* For `return fail(...)`. Macros, so that static analysis sees the false. */
#define fail(...) (error_set(__VA_ARGS__), false)
#define fail_at(...) (error_prefix(__VA_ARGS__), false)

#endif
