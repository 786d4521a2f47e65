/* Strings and numbers as users type them. */
#ifndef TB_UTIL_TEXT_H
#define TB_UTIL_TEXT_H

#include "tb/util/error.h"

#include <stddef.h>
#include <stdint.h>

#define TEXT_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define TEXT_SPACE " \t\r\n\f\v"

/* A new string, or NULL without memory. */
__attribute__((format(printf, 1, 2))) char *text_format(const char *format, ...);

/* Cuts white space from both ends, in place. */
char *text_trim(char *text);

/* Each takes white space around the number, and nothing else. */
bool text_to_double(const char *text, double *value, error *err);
bool text_to_unsigned(const char *text, uint64_t min, uint64_t max, uint64_t *value, error *err);

#define TEXT_PLAIN_MARKS "_-+=.,:/@"

/* Whether it is a word of letters, digits and those marks, in which a shell sees nothing. */
bool text_is_plain(const char *text);

#endif
