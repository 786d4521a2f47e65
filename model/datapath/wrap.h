/* One axis of a probe: from each slot's position to its two texel indices and the second's weight.
 */
#ifndef MODEL_DATAPATH_WRAP_H
#define MODEL_DATAPATH_WRAP_H

#include "model/datapath/sequencer.h"

typedef struct tex_indices_v {
    vec texel[2];   /* always inside the level, border texels counted */
    vec outside[2]; /* mask: it takes the border colour, or another face, instead */
    vec fraction;   /* Q0.8 */
    vec size;       /* of the level */
} tex_indices_v;

/* In Q.14 texels. An axis that does not repeat is first held to where every mode has settled:
 * two widths away, or sixteen where an offset could cross a tiny level. */
TEX_INLINE vec tex_to_texels(const tex_axis *axis, tex_position_v position, vec size) {
    vec scale = axis->whole ? vec_all(1 << TEX_SPLIT) : size, high;
    if (axis->periodic) {
        high = position.high & (((axis->wrap == TEXSIM_WRAP_REPEAT ? 1 : 2) << TEX_SPLIT) - 1);
    } else {
        vec limit = vec_select(scale < 16, vec_all(16 << TEX_SPLIT), vec_all(2 << TEX_SPLIT));
        high = vec_clamp(position.high, -limit, limit);
    }
    return high * scale + (position.low * scale >> TEX_SPLIT);
}

/* The offset less whole periods, so that one step brings any index back. */
TEX_INLINE vec tex_offset_of(const tex_axis *axis, int number, vec offsets, vec period) {
    vec offset = vec_shift_left(offsets, vec_all(24 - 8 * number)) >> 24;
    return axis->periodic && vec_bits(period <= -TEXSIM_MIN_OFFSET) ? offset % period : offset;
}

/* Of the indices a period apart, the one within the period is the least without its sign. */
TEX_INLINE void tex_repeat(const tex_axis *axis, vec index, vec period, tex_indices_v *out) {
    index = vec_min_unsigned(index, vec_min_unsigned(index + period, index - period));
    out->texel[0] = index;
    out->texel[1] = vec_min_unsigned(index + 1, index + (1 - period));
    TEX_UNROLL
    for (int i = 0; i < 2; i++) {
        if (axis->wrap == TEXSIM_WRAP_MIRRORED_REPEAT)
            out->texel[i] = vec_min(out->texel[i], period - 1 - out->texel[i]);
        out->outside[i] = vec_all(0);
    }
}

TEX_INLINE void tex_clamp(const tex_axis *axis, vec index, tex_indices_v *out) {
    bool bordered = axis->wrap == TEXSIM_WRAP_CLAMP_TO_BORDER || axis->wrap == TEXSIM_WRAP_CLAMP;
    int32_t reach = bordered && axis->border;
    int32_t can_leave = -(bordered && (!axis->border || axis->whole));
    TEX_UNROLL
    for (int i = 0; i < 2; i++) {
        vec wanted = index + i;
        if (axis->wrap == TEXSIM_WRAP_MIRROR_CLAMP_TO_EDGE)
            wanted ^= wanted >> 31;
        out->texel[i] = vec_clamp(wanted, vec_all(-reach), out->size - 1 + reach);
        out->outside[i] = (out->texel[i] != wanted) & can_leave;
    }
}

TEX_INLINE tex_indices_v tex_wrap(const tex_state *state, int number, const tex_plan_v *plan,
                                  const tex_probe_v *probe) {
    const tex_axis *axis = &state->axes[number];
    tex_indices_v out = {{{0}, {0}}, {{0}, {0}}, {0}, vec_all(axis->size)};
    if (!axis->used)
        return out;
    if (axis->filtered)
        out.size = vec_max(vec_shift_right(out.size, probe->level), vec_all(1));
    vec period = axis->wrap == TEXSIM_WRAP_MIRRORED_REPEAT ? 2 * out.size : out.size;
    vec texels = tex_to_texels(axis, probe->position[number], out.size);
    if (plan->has_offsets && axis->filtered)
        texels += tex_offset_of(axis, number, plan->offsets, period) * (1 << TEX_SPLIT);
    if (axis->wrap == TEXSIM_WRAP_CLAMP)
        texels = vec_clamp(texels, vec_all(0), (out.size << TEX_SPLIT) - 1);

    if (axis->filtered) {
        /* Less half a texel, and rounded to 8 fraction bits. */
        texels -= plan->linear & ((1 << (TEX_SPLIT - 1)) - (1 << (TEX_SPLIT - 9)));
        out.fraction = texels >> (TEX_SPLIT - 8) & 255 & plan->linear;
    } else if (axis->rounds) {
        texels += 1 << (TEX_SPLIT - 1);
    }
    if (axis->periodic)
        tex_repeat(axis, texels >> TEX_SPLIT, period, &out);
    else
        tex_clamp(axis, texels >> TEX_SPLIT, &out);

    /* Two taps on one texel are one tap. */
    out.fraction &= (out.texel[0] != out.texel[1]) | (out.outside[0] ^ out.outside[1]);
    if (axis->border) {
        out.texel[0] += 1;
        out.texel[1] += 1;
    }
    return out;
}

#endif
