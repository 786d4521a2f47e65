/* Numbers as JSON text, several times as fast as printf. Each function may scribble on
 * DECIMAL_MAX_BYTES, and returns the end of its text, which it does not terminate. */
#ifndef TB_UTIL_DECIMAL_H
#define TB_UTIL_DECIMAL_H

#include <stddef.h>
#include <stdint.h>

enum { DECIMAL_MAX_BYTES = 40 };

char *decimal_unsigned(char *text, uint64_t value);

/* digits / 10^places, without trailing zeros. `digits` is below 10^16 in size, and `places`
 * at most 15. */
char *decimal_fixed(char *text, int64_t digits, unsigned places);

/* Short text that reads back as this float, directly or by way of a double. NaN and the infinities
 * are the strings "nan", "inf" and "-inf". */
char *decimal_float(char *text, float value);

/* "[a,b,...]" of `count` floats that lie `step` floats apart. */
char *decimal_floats(char *text, const float *values, size_t count, size_t step);

#endif
