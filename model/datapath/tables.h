/* The datapath's constants, each rounded to nearest. rtl/tex_tables_pkg.sv has the same. */
#ifndef MODEL_DATAPATH_TABLES_H
#define MODEL_DATAPATH_TABLES_H

#include <stdbool.h>
#include <stdint.h>

/* log2(1 + i/256) in Q0.10. */
extern const uint16_t tex_log2_table[256];

/* sin(i/64 of a right angle) in Q1.16. */
extern const int32_t tex_sine_table[65];

/* The linear light of an sRGB code, where 65535 is 1. */
extern const uint16_t tex_srgb_table[256];

/* Where a cube face's edge leads. The index along the edge is kept, or reversed. */
typedef struct tex_seam {
    uint8_t face;
    bool along_x; /* the edge is a row of that face, not a column */
    bool reversed;
    bool far_side; /* its last row or column, not its first */
} tex_seam;

/* [face][left, right, top, bottom] */
extern const tex_seam tex_seams[6][4];

enum {
    TEX_CORDIC_STEPS = 12,
    TEX_CORDIC_SCALE = 2547004, /* 1 / the gain of those steps, in Q0.22 */
};

/* Half of atan(2^-i), where 65536 is a right angle. */
static const int32_t tex_half_arctangents[TEX_CORDIC_STEPS + 1] = {
    16384, 9672, 5110, 2594, 1302, 652, 326, 163, 81, 41, 20, 10, 5};

/* log2(n + 1/16) in Q4.11, for n from 1: a larger ratio takes more than n points. */
static const int32_t tex_ratio_thresholds[16] = {179,  2139, 3307, 4142, 4792, 5325, 5776, 6167,
                                                 6512, 6822, 7102, 7357, 7593, 7811, 8014, 8204};

#endif
