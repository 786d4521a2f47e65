/* BC1 to BC5 in float64, from the equations of the Khronos Data Format Specification, with colour
 * endpoints first widened to 8 bits as in Direct3D. */
#ifndef TESTS_DECODE_EQUATIONS_H
#define TESTS_DECODE_EQUATIONS_H

#include "texsim/format.h"

typedef struct exact_tile {
    double colors[16][4];
    double spans[4]; /* the distance between each channel's endpoints */
} exact_tile;

exact_tile exact_bc(texsim_format format, const uint8_t *tile);

#endif
