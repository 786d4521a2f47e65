#include "tb/util/json_strings.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

json_t *value_from_text(const char *text) {
    json_t *value = json_string(text);
    char *ascii = value ? NULL : strdup(text);
    if (!ascii)
        return value;
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > 127)
            *c = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

json_t *value_from_bytes(const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *from = bytes;
    size_t length = (size + 2) / 3 * 4;
    char *text = malloc(length + 1), *to = text;
    if (!text)
        return NULL;
    for (size_t i = 0; i < size; i += 3) {
        bool second = i + 1 < size, third = i + 2 < size;
        uint32_t group =
            from[i] << 16 | (second ? from[i + 1] << 8 : 0) | (third ? from[i + 2] : 0);
        *to++ = digits[group >> 18];
        *to++ = digits[group >> 12 & 63];
        *to++ = second ? digits[group >> 6 & 63] : '=';
        *to++ = third ? digits[group & 63] : '=';
    }
    json_t *value = json_stringn_nocheck(text, length);
    free(text);
    return value;
}
