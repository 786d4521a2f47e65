/* The axes of a pixel's footprint: the anisotropic half of the lod stage. */
#ifndef MODEL_DATAPATH_ELLIPSE_H
#define MODEL_DATAPATH_ELLIPSE_H

#include "model/datapath/cube.h"
#include "model/datapath/tables.h"

/* A sum of products, below 2^36 in magnitude: high * 2^9 + low, where `low` may be past 2^9. */
typedef struct tex_wide_v {
    vec high, low;
} tex_wide_v;

enum { TEX_WIDE_SPLIT = 9 };

typedef struct tex_ellipse_v {
    vec major_squared, minor_squared; /* over 2^8 */
    /* The major axis is dx cos(angle) + dy sin(angle). 65536 is a right angle; below two. */
    vec angle;
    vec dx_shorter; /* mask */
} tex_ellipse_v;

TEX_INLINE tex_wide_v tex_wide_product(vec a, vec b) {
    return (tex_wide_v){a * (b >> TEX_WIDE_SPLIT), a * (b & ((1 << TEX_WIDE_SPLIT) - 1))};
}

/* Rounded down; `shift` is at most the split. */
TEX_INLINE vec tex_wide_shifted(vec high, vec low, int shift) {
    return high * (1 << (TEX_WIDE_SPLIT - shift)) + (low >> shift);
}

/* `squares` is [|dx|^2, |dy|^2] twice, and `dot` is dx . dy. The eigenvalues of that matrix are
 * the squared axes, in any number of dimensions. A CORDIC gives the length and the angle of
 * (xx - yy, 2 xy): the gap between them, and twice the angle of the major axis. */
TEX_INLINE tex_ellipse_v tex_ellipse_of(tex_wide_v squares, tex_wide_v dot) {
    tex_wide_v xx = {vec_slot(squares.high, 0), vec_slot(squares.low, 0)};
    tex_wide_v yy = {vec_slot(squares.high, 1), vec_slot(squares.low, 1)};
    vec x = tex_wide_shifted(xx.high - yy.high, xx.low - yy.low, TEX_WIDE_SPLIT);
    vec y = tex_wide_shifted(dot.high, dot.low, TEX_WIDE_SPLIT - 1);
    vec sum = tex_wide_shifted(xx.high + yy.high, xx.low + yy.low, TEX_WIDE_SPLIT);
    vec dx_shorter = tex_wide_shifted(yy.high - xx.high, yy.low - xx.low, TEX_WIDE_SPLIT) >= 0;
    vec left = x >> 31, angle = left & 65536;
    x = vec_negate_if(left, x);
    y = vec_negate_if(left, y);
    TEX_UNROLL
    for (int i = 0; i <= TEX_CORDIC_STEPS; i++) {
        vec below = y < 0, from_x = x >> i, from_y = y >> i;
        angle = vec_select(below, angle - tex_half_arctangents[i], angle + tex_half_arctangents[i]);
        if (i < TEX_CORDIC_STEPS)
            x = vec_select(below, x - from_y, x + from_y);
        y = vec_select(below, y + from_x, y - from_x);
    }
    vec gap = vec_multiply_shift(x, vec_all(TEX_CORDIC_SCALE), 22);
    return (tex_ellipse_v){sum + gap, vec_max(sum - gap, vec_all(0)), angle & 0x1ffff, dx_shorter};
}

/* 1 / points in Q1.20, rounded. */
TEX_INLINE vec tex_share_of(vec points) {
    return (vec_divide(1 << 21, points) + 1) >> 1;
}

/* [cos(angle), sin(angle)] twice, times `share`, in Q0.17. */
TEX_INLINE vec tex_step_factors(vec angle, vec share) {
    vec entry = ((angle & 0xffff) + 512) >> 10;
    vec radians = ((angle & 0xffff) - entry * 1024) * 201 >> 7; /* Q0.16, past the entry */
    vec near_sine = vec_look_up_groups(tex_sine_table, entry);
    vec near_cosine = vec_look_up_groups(tex_sine_table, 64 - entry);
    vec sine = near_sine + (near_cosine * radians >> 16);
    vec cosine = near_cosine - (near_sine * radians >> 16);
    vec turned = angle > 0xffff;
    vec factors =
        vec_slots2(vec_select(turned, -sine, cosine), vec_select(turned, cosine, sine), 0, 5, 2, 7);
    return vec_multiply_shift(factors, share, 19);
}

/* A step that does not repeat is exact while the derivatives are under 64 widths. */
enum { TEX_STEP_MAX_SHIFT = 9 };

/* One axis of the major axis / (2 points): half the distance from one point to the next.
 * `derivatives` is that axis's [d/dx, d/dy] twice. */
TEX_INLINE tex_position_v tex_half_step(const tex_axis *axis, vec derivatives, vec factors) {
    vec exponent = tex_exponent(derivatives);
    vec top = vec_max(exponent, vec_slots(exponent, 1, 0, 3, 2));
    tex_wide_v part = tex_wide_product(tex_align_float(derivatives, top + 8), factors);
    vec step = tex_wide_shifted(part.high + vec_slots(part.high, 1, 0, 3, 2),
                                part.low + vec_slots(part.low, 1, 0, 3, 2), TEX_WIDE_SPLIT);
    return tex_to_position(step, top - 123, axis->periodic, TEX_STEP_MAX_SHIFT);
}

#endif
