/* Most requests are flat: a 2D sample with no integers, comparison, reduction or operands for each
 * lane. Most of those are plain, which means that the cache holds RGBA8, and a game's others mostly
 * read its render targets. The engines compile the same stages again for these, with a state whose
 * constants the compiler can see. It then drops every branch for another format, target or
 * operation. */
#ifndef MODEL_DATAPATH_PLAIN_H
#define MODEL_DATAPATH_PLAIN_H

#include "model/datapath/state.h"
#include "model/inline.h"

/* Assigns only what every flat state holds already. */
TEX_INLINE void tex_spell_out_flat(tex_state *state) {
    state->op = TEXSIM_OP_SAMPLE;
    state->dimensions = 2;
    state->first_part = 0;
    state->reduction = TEXSIM_REDUCE_AVERAGE;
    state->compare = state->one_channel = state->integer = false;
    state->cube = state->seamless = state->multisample = false;
    state->own_operands = state->own_gradients = state->per_lane = false;
    TEX_UNROLL
    for (int number = 0; number < 3; number++) {
        tex_axis *axis = &state->axes[number];
        axis->used = axis->filtered = number < 2;
        axis->whole = axis->rounds = axis->fetched = axis->border = false;
    }
}

/* The same, for four channels of `bits` bits each. */
TEX_INLINE void tex_spell_out_texel(tex_state *state, texsim_format format, texsim_number number,
                                    int32_t bits) {
    tex_spell_out_flat(state);
    state->decoded = format;
    state->plain = format == TEXSIM_RGBA8;
    state->halves = format == TEXSIM_RGBA16F;
    state->stored_number = state->number = number;
    state->parts_log2 = state->last_part = bits / 16;
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        tex_field *field = &state->fields[channel];
        field->shift = bits * channel % 32;
        field->bits = bits;
        field->mask = (1 << bits) - 1;
        field->srgb = false;
    }
}

/* The same, for what depends on whether a plain texture is sRGB. Alpha never is. */
TEX_INLINE void tex_spell_out_colors(tex_state *state, bool srgb) {
    TEX_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        tex_field *field = &state->fields[channel];
        field->srgb = srgb && channel < 3;
        field->code_bits = field->srgb ? TEX_SRGB_LINEAR_BITS : 8;
        field->copies = 1 << (TEX_CHANNEL_BITS - field->code_bits);
    }
}

/* The shortcuts for one probe are not worth their branch here. */
TEX_INLINE void tex_spell_out_plain(tex_state *state, bool srgb) {
    tex_spell_out_texel(state, TEXSIM_RGBA8, TEXSIM_UNORM, 8);
    tex_spell_out_colors(state, srgb);
    state->one_probe = false;
}

/* A full-screen pass reads a render target, which has no mip levels. */
TEX_INLINE bool tex_reads_half_float_target(const tex_state *state) {
    return state->flat && state->one_probe && state->decoded == TEXSIM_RGBA16F;
}

TEX_INLINE void tex_spell_out_half_float_target(tex_state *state) {
    tex_spell_out_texel(state, TEXSIM_RGBA16F, TEXSIM_FLOAT, 16);
    state->one_probe = true;
    state->anisotropic = false;
}

/* Other targets hold one channel, such as a depth. */
TEX_INLINE bool tex_reads_red_target(const tex_state *state) {
    return state->flat && state->one_probe && state->shown == 1 && !state->parts_log2;
}

TEX_INLINE void tex_spell_out_red_target(tex_state *state) {
    tex_spell_out_flat(state);
    state->shown = 1;
    state->parts_log2 = state->last_part = 0;
    state->one_probe = true;
    state->anisotropic = state->plain = false;
}

#define TEX_WITH_PLAIN_STATE(function, state, srgb, ...)                                           \
    do {                                                                                           \
        tex_state plain = *(state);                                                                \
        tex_spell_out_plain(&plain, srgb);                                                         \
        function(&plain, __VA_ARGS__);                                                             \
    } while (0)

/* Calls an inline function whose first parameter is the state, and which reads no texels. */
#define TEX_WITH_STATE(function, state, ...)                                                       \
    do {                                                                                           \
        if ((state)->flat) {                                                                       \
            tex_state flat = *(state);                                                             \
            tex_spell_out_flat(&flat);                                                             \
            function(&flat, __VA_ARGS__);                                                          \
        } else                                                                                     \
            function(state, __VA_ARGS__);                                                          \
    } while (0)

/* The same, for a function that filters. Its copies know the texels too. */
#define TEX_WITH_COLOR_STATE(function, state, ...)                                                 \
    do {                                                                                           \
        if ((state)->plain && (state)->texture.srgb)                                               \
            TEX_WITH_PLAIN_STATE(function, state, true, __VA_ARGS__);                              \
        else if ((state)->plain)                                                                   \
            TEX_WITH_PLAIN_STATE(function, state, false, __VA_ARGS__);                             \
        else if (tex_reads_half_float_target(state)) {                                             \
            tex_state halves = *(state);                                                           \
            tex_spell_out_half_float_target(&halves);                                              \
            function(&halves, __VA_ARGS__);                                                        \
        } else if (tex_reads_red_target(state)) {                                                  \
            tex_state red = *(state);                                                              \
            tex_spell_out_red_target(&red);                                                        \
            function(&red, __VA_ARGS__);                                                           \
        } else                                                                                     \
            function(state, __VA_ARGS__);                                                          \
    } while (0)

#endif
