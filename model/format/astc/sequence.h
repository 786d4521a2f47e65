/* ASTC stores its endpoints and its weights as sequences of integers, all of one range. A range has
 * 2^n, 3 x 2^n or 5 x 2^n values. So a value is n low bits, and perhaps a high digit in base 3 (a
 * trit) or 5 (a quint). The digits of a group of values are packed together: five trits in 8 bits,
 * or three quints in 7. A piece of those bits follows each value's low bits. */
#ifndef MODEL_FORMAT_ASTC_SEQUENCE_H
#define MODEL_FORMAT_ASTC_SEQUENCE_H

#include "model/format/decode_bptc.h"

#include <string.h>

/* Ranges are numbered by size: 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40 and so on to 256.
 * Weights have those up to 32, and endpoints those from 6. */
enum { TEX_ASTC_RANGE_6 = 4, TEX_ASTC_RANGE_256 = 20 };

/* The readers work on whole groups and vectors, so their arrays need this many further elements. */
enum { TEX_ASTC_SEQUENCE_SLACK = 8 };

typedef tex_bptc_block tex_astc_bits;

typedef uint16_t tex_astc_eight __attribute__((vector_size(16)));

static inline tex_astc_eight tex_astc_load_eight(const uint16_t *from) {
    tex_astc_eight values;
    memcpy(&values, from, sizeof values);
    return values;
}

/* The bits that `count` values take. */
unsigned tex_astc_sequence_bits(unsigned range, unsigned count);

/* The largest range of which `count` values fit in `room` bits. The smallest must fit. */
unsigned tex_astc_largest_range(unsigned room, unsigned count);

/* Reads values from bit `start` up, and scales them to 0..255. */
void tex_astc_read_colors(tex_astc_bits block, unsigned start, unsigned range, unsigned count,
                          uint16_t *values);

/* Reads values from the block's last bit down, and scales them to 0..64. */
void tex_astc_read_weights(tex_astc_bits block, unsigned range, unsigned count, uint16_t *weights);

#endif
