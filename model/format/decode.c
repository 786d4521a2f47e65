/* The cache's fill decoder: the bytes of a tile become a line of sixteen words. */
#include "texsim/format.h"

#include <string.h>

void texsim_decode_line(texsim_format format, const uint8_t *bytes, unsigned half,
                        uint32_t line[16]) {
    (void)half;
    switch (texsim_formats[format].tile_bytes_log2) {
    case 3:
        memset(line, 0, 16 * sizeof *line);
        break;
    case 4:
        for (unsigned k = 0; k < 16; k++)
            line[k] = bytes[k];
        break;
    case 5:
        for (unsigned k = 0; k < 16; k++)
            line[k] = bytes[2 * k] | (uint32_t)bytes[2 * k + 1] << 8;
        break;
    default:
        memcpy(line, bytes, 16 * sizeof *line);
    }
}
