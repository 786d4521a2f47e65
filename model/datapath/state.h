/* The state stage works out what the descriptors and the operation mean for each later stage. None
 * of it depends on coordinates, so the engines do it once for a run of like requests. */
#ifndef MODEL_DATAPATH_STATE_H
#define MODEL_DATAPATH_STATE_H

#include "model/datapath/operation.h"
#include "texsim/probe.h"

enum {
    TEX_LOD_ONE = 1 << TEXSIM_LOD_FRACTION_BITS,

    /* The lod stage uses this many leading bits of a derivative, and of a texture's size. */
    TEX_DERIVATIVE_BITS = 16,
    TEX_SIZE_MANTISSA_BITS = 15,

    /* A coordinate that counts whole texels or layers is kept as a fraction of this size. */
    TEX_WHOLE_SIZE_LOG2 = 14,
    TEX_WHOLE_SIZE = 1 << TEX_WHOLE_SIZE_LOG2,

    /* A channel has 24 bits, as channel.h explains. A comparison gives a UNORM code of 8 bits, and
     * an sRGB code becomes one of 16. */
    TEX_CHANNEL_BITS = 24,
    TEX_COMPARISON_BITS = 8,
    TEX_SRGB_LINEAR_BITS = 16,

    TEX_LATER_ROUNDS = 3, /* see visits.h */
};

/* The faces of a cube are slices of its texture, in this order. */
enum {
    TEX_POSITIVE_X,
    TEX_NEGATIVE_X,
    TEX_POSITIVE_Y,
    TEX_NEGATIVE_Y,
    TEX_POSITIVE_Z,
    TEX_NEGATIVE_Z,
    TEX_CUBE_FACES
};

/* The axes are s, t and r. The last is the third axis of a volume, or the layer of an array. */
typedef struct tex_axis {
    int32_t size; /* of level 0 */
    uint8_t wrap; /* texsim_wrap */
    bool used;
    bool filtered; /* it has derivatives and mip levels, as a layer has not */
    bool whole;    /* the coordinate counts texels or layers, not texture widths */
    bool rounds;   /* the coordinate is rounded to the nearest layer */
    bool fetched;  /* nothing lies beyond the border texels */
    bool periodic; /* the wrap mode is repeat or mirrored repeat */
    bool border;   /* it has border texels */
} tex_axis;

/* A field says where a channel's code lies in a word, and how the code becomes the channel. */
typedef struct tex_field {
    int32_t shift, mask, bits; /* code = word >> shift & mask */
    int32_t copies;            /* channel = code * copies; a code under 5 bits is repeated to 8 */
    int32_t code_bits;         /* the code's length in the channel, without a sign */
    int32_t border_color;      /* a float held to the format's range, or an integer's channel */
    bool srgb;
} tex_field;

/* An extent has log2 of level 0's padded sides, in texels and slices. */
typedef struct tex_extent {
    int32_t x_bits, y_bits, slice_bits;
} tex_extent;

typedef struct tex_state {
    texsim_texture_descriptor texture;
    texsim_sampler_descriptor sampler;
    tex_axis axes[3];
    /* A side of the base level is size_mantissa * 2^(size_bits - 15). Each side stands twice, where
     * tex_coords_v has the two derivatives of that axis. */
    int32_t size_mantissa[2][4], size_bits[2][4];
    tex_field fields[4];
    tex_extent extent;
    texsim_level_shape level_shape;
    uint8_t line_offset; /* that a line's name adds to its address: see format/pieces.h */
    uint8_t swizzle[4];
    uint64_t operation; /* as operation.h packs it */
    uint8_t op, lod_source, component, sample;
    bool has_lod; /* the operation has one, and tex_forget_needless_lod has left it */
    bool compare;
    bool own_operands;  /* the request gives each lane its own */
    bool own_gradients; /* each lane has a footprint of its own */
    bool per_lane;      /* either of those: see visits.h */
    /* The sampler's filters, as far as they apply. */
    uint8_t mip, reduction;
    bool min_linear, mag_linear;
    uint8_t dimensions;
    uint8_t decoded;       /* the texsim_format that a line holds */
    uint8_t stored_number; /* UNORM, SNORM or FLOAT: see channel.h for integers */
    uint8_t number;        /* that of what is filtered, which a comparison makes UNORM */
    uint8_t channel;       /* the one that a gather or a comparison reads */
    /* A part is one 32-bit word of a decoded texel: (R, G), (B, A), or a channel of 32 bits. */
    uint8_t parts_log2, first_part, last_part; /* of a texel, and those that are read */
    bool parts_at_once; /* the engine addresses them all with one probe vector */
    uint8_t shown;      /* the set of channels that the swizzle takes */
    bool integer;
    bool cube;
    bool seamless;    /* it is a cube whose taps go on to the next face */
    bool multisample; /* it is a fetch from an array, whose layers may have samples */
    bool anisotropic;
    bool alone;       /* its probes take no twins: see timing/sequencer.h */
    bool one_probe;   /* a quad has only one, in which a slot has all the weight or none */
    bool point;       /* each lane reads one texel, with all the weight */
    bool halves;      /* each word that is read is two binary16 */
    bool flat, plain; /* see plain.h */
    bool one_channel; /* it is a gather or a comparison */
} tex_state;

static inline bool tex_is_cube(texsim_target target) {
    return target == TEXSIM_TARGET_CUBE || target == TEXSIM_TARGET_CUBE_ARRAY;
}

static inline bool tex_is_array(texsim_target target) {
    return target >= TEXSIM_TARGET_2D_ARRAY;
}

/* Returns the number of axes that are filtered. A cube's face has two. */
static inline int32_t tex_dimensions(texsim_target target) {
    if (target == TEXSIM_TARGET_1D || target == TEXSIM_TARGET_1D_ARRAY)
        return 1;
    return target == TEXSIM_TARGET_3D ? 3 : 2;
}

static inline bool tex_is_unnormalized(const texsim_texture_descriptor *texture,
                                       const texsim_sampler_descriptor *sampler) {
    return sampler->unnormalized && !tex_is_cube(texture->target);
}

static inline bool tex_is_anisotropic(const texsim_texture_descriptor *texture,
                                      const texsim_sampler_descriptor *sampler,
                                      const texsim_quad *quad) {
    return sampler->max_anisotropy_log2 && sampler->min_linear && tex_has_lod(quad->op) &&
           quad->lod_source != TEXSIM_LOD_EXPLICIT && !sampler->reduction &&
           !tex_is_unnormalized(texture, sampler) && !texsim_format_is_integer(texture->format);
}

/* On a cube, even one pair of gradients is projected at each lane's own direction. */
static inline bool tex_has_own_gradients(const texsim_texture_descriptor *texture,
                                         const texsim_quad *quad) {
    return tex_has_lod(quad->op) && quad->lod_source == TEXSIM_LOD_GRADIENTS &&
           (quad->per_lane || tex_is_cube(texture->target));
}

/* Returns the last level, counted from the base level. */
static inline int32_t tex_last_level(const tex_state *state) {
    return state->texture.last_level - state->texture.base_level;
}

/* Returns a response's `integers`. */
static inline int32_t tex_integers_of(const tex_state *state) {
    return state->integer && state->op != TEXSIM_OP_LOD ? texsim_formats[state->decoded].number : 0;
}

/* Returns the clocks after its first that a quad takes to enter the unit. */
static inline uint32_t tex_later_rounds(const tex_state *state) {
    return state->own_gradients ? TEX_LATER_ROUNDS : 0;
}

static inline bool tex_shows(const tex_state *state, int channel) {
    return state->shown >> channel & 1;
}

/* Returns the part of a texel that holds a channel. */
static inline int tex_part_of(const tex_state *state, int channel) {
    return (state->fields[0].bits == 32 ? channel : channel / 2) & ((1 << state->parts_log2) - 1);
}

static inline bool tex_takes_probe_a_part(const tex_state *state) {
    return state->first_part != state->last_part && !state->parts_at_once;
}

static inline bool tex_reads_many_parts(const tex_state *state) {
    return state->first_part != state->last_part && state->parts_at_once;
}

/* Returns the field that a filtered channel is made from. */
static inline const tex_field *tex_field_of(const tex_state *state, int channel) {
    return &state->fields[state->one_channel ? state->channel : channel];
}

static inline int32_t tex_code_bits(const tex_state *state, int channel) {
    return state->compare ? TEX_COMPARISON_BITS : tex_field_of(state, channel)->code_bits;
}

/* These three describe a filtered channel that is not a float. */
static inline int32_t tex_magnitude_bits(const tex_state *state) {
    return TEX_CHANNEL_BITS - (state->number == TEXSIM_SNORM);
}

static inline int32_t tex_bits_below_code(const tex_state *state, int channel) {
    return tex_magnitude_bits(state) - tex_code_bits(state, channel);
}

static inline int32_t tex_channel_one(const tex_state *state, int channel) {
    return ((1 << tex_code_bits(state, channel)) - 1) << tex_bits_below_code(state, channel);
}

static inline int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* x must be above 0. */
static inline int32_t ceil_log2(uint32_t x) {
    return 31 - __builtin_clz(2 * x - 1);
}

tex_extent tex_extent_of(const texsim_texture_descriptor *texture);

void tex_set_state(tex_state *state, const texsim_texture_descriptor *texture,
                   const texsim_sampler_descriptor *sampler, const texsim_quad *quad);

/* For a caller that has no use for the LOD itself. With one level and one filter, every LOD leads
 * to the same taps. */
void tex_forget_needless_lod(tex_state *state);

static inline bool tex_state_suits(const tex_state *state, const texsim_quad *quad) {
    return state->operation == tex_operation_of(quad);
}

#endif
