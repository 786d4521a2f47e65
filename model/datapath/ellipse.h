/* The axes of a pixel's footprint: the anisotropic half of the lod stage. */
#ifndef MODEL_DATAPATH_ELLIPSE_H
#define MODEL_DATAPATH_ELLIPSE_H

#include "model/datapath/number.h"
#include "model/datapath/tables.h"

/* |dx|^2, |dy|^2 and dx . dy, each below 2^36. The eigenvalues of this matrix are the squared
 * axes of the footprint, in any number of dimensions. */
typedef struct tex_gram {
    int64_t xx, yy, xy;
} tex_gram;

typedef struct tex_ellipse {
    int64_t major_squared, minor_squared;
    /* The major axis is dx cos(angle) + dy sin(angle). 65536 is a right angle; below two. */
    int32_t angle;
} tex_ellipse;

enum { TEX_CORDIC_DROPPED_BITS = 9 };

/* A CORDIC gives the length and the angle of (xx - yy, 2 xy): the gap between the eigenvalues,
 * and twice the angle of the major axis. */
TEX_INLINE tex_ellipse tex_ellipse_of(tex_gram gram) {
    int32_t x = (int32_t)((gram.xx - gram.yy) >> TEX_CORDIC_DROPPED_BITS);
    int32_t y = (int32_t)(gram.xy >> (TEX_CORDIC_DROPPED_BITS - 1));
    int32_t sum = (int32_t)((gram.xx + gram.yy) >> TEX_CORDIC_DROPPED_BITS);
    int32_t left = x >> 31;
    int32_t angle = left & 65536;
    x = (x ^ left) - left;
    y = (y ^ left) - left;
#pragma GCC unroll 12
    for (int i = 0; i < TEX_CORDIC_STEPS; i++) {
        int32_t below = y >> 31;
        int32_t next_x = x + (((y >> i) ^ below) - below);
        y -= ((x >> i) ^ below) - below;
        x = next_x;
        angle += (tex_half_arctangents[i] ^ below) - below;
    }
    int32_t last = tex_half_arctangents[TEX_CORDIC_STEPS];
    int32_t gap = (int32_t)((int64_t)x * TEX_CORDIC_SCALE >> 22);
    return (tex_ellipse){(int64_t)(sum + gap) << (TEX_CORDIC_DROPPED_BITS - 1),
                         (int64_t)max_i32(sum - gap, 0) << (TEX_CORDIC_DROPPED_BITS - 1),
                         (angle + (y < 0 ? -last : last)) & 0x1ffff};
}

/* In Q0.20, rounded. */
TEX_INLINE int32_t tex_share_of(int32_t points) {
    static const int32_t shares[TEXSIM_MAX_ANISOTROPY + 1] = {
        0,      1048576, 524288, 349525, 262144, 209715, 174763, 149797, 131072,
        116508, 104858,  95325,  87381,  80660,  74898,  69905,  65536};
    return shares[points];
}

/* A step that does not repeat is exact while the derivatives are under 64 widths. */
enum { TEX_STEP_MAX_SHIFT = 9 };

/* The major axis / (2 points): half the distance from one point to the next. */
TEX_INLINE tex_position tex_half_step(vec derivatives, int32_t angle, int32_t points,
                                      vec periodic) {
    int32_t entry = ((angle & 0xffff) + 512) >> 10;
    int32_t radians = ((angle & 0xffff) - entry * 1024) * 201 >> 7; /* Q0.16, past the entry */
    int32_t near_sine = tex_sine_table[entry], near_cosine = tex_sine_table[64 - entry];
    int32_t sine = near_sine + (near_cosine * radians >> 16);
    int32_t cosine = near_cosine - (near_sine * radians >> 16);
    bool turned = angle >> 16;
    int64_t share = tex_share_of(points);
    int32_t of_dx = (int32_t)((turned ? -sine : cosine) * share >> 19); /* Q0.17 */
    int32_t of_dy = (int32_t)((turned ? cosine : sine) * share >> 19);

    vec exponent = tex_exponent(derivatives);
    vec top = vec_max(exponent, vec_slots(exponent, 1, 0, 3, 2));
    vec aligned = vec_negate_if(derivatives >> 31,
                                vec_shift_right(tex_mantissa(derivatives) >> 8, top - exponent));
    /* (dx of_dx + dy of_dy) >> 9, in two parts that fit the lanes. */
    vec factor = vec_select(-(vec_slot_number() & 1), vec_all(of_dy), vec_all(of_dx));
    vec high = aligned * (factor >> 9), low = aligned * (factor & 511);
    vec step = high + vec_slots(high, 1, 0, 3, 2) + ((low + vec_slots(low, 1, 0, 3, 2)) >> 9);
    return tex_to_position(step, top - 123, periodic, TEX_STEP_MAX_SHIFT);
}

#endif
