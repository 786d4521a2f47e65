/* The probe record: all that the unit's timing needs to know of its arithmetic.
 *
 * Cycle counts depend on addresses and never on texels, and addresses never depend on the cache.
 * So records can be made once, and timed on any number of units: see texsim_unit_create_timing.
 *
 * A probe has four slots, each a bilinear footprint of four taps. A set of taps has bit
 * 4 x tap + slot, where tap 0 is texel (i, j), 1 is (i + 1, j), 2 is (i, j + 1) and 3 the last. */
#ifndef TEXSIM_PROBE_H
#define TEXSIM_PROBE_H

#include "texsim/request.h"

TEXSIM_BEGIN_DECLS

/* Of a quad. Four lanes may each read two levels of their own, in five probes for 15 points, with
 * 2 slices and 4 parts. */
enum { TEXSIM_MAX_PROBES = 4 * 2 * 5 * 2 * 4 };

/* 4x4 words of a texture: one word, or part, of each of sixteen texels. */
typedef struct texsim_line {
    uint64_t name; /* equal names are the same line; it is never 0 */
    uint16_t x, y; /* in lines, from the level's corner */
    uint16_t slice;
    uint16_t taps; /* those that read it */
} texsim_line;

/* Of the bytes that the line is decoded from, except in ASTC: there it is the place of block (x,
 * y), plus 8 for sRGB. The rest of a name is the format and the part. */
static inline uint64_t texsim_line_address(const texsim_line *line) {
    return line->name & ((UINT64_C(1) << TEXSIM_ADDRESS_BITS) - 1);
}

/* How a texture's levels are laid out. */
typedef struct texsim_level_shape {
    uint8_t x_bits : 4, y_bits : 4; /* log2 of level 0's padded sides */
    uint8_t layout;                 /* texsim_layout */
} texsim_level_shape;

/* Its lines follow it in memory, in no fixed order. */
typedef struct texsim_probe {
    uint64_t words;     /* four bits a tap: 4 y + x in its line */
    uint16_t taps;      /* those that read a texel */
    uint8_t line_count; /* 0 to 16 */
    bool square;        /* each slot has one tap, or 2x2 neighbours as it has away from edges */
    uint8_t level, part, format;
    bool counted;                    /* false for a texel's later part: not a probe of its own */
    const struct texsim_probe *next; /* of the same quad, or NULL */
    uint16_t salt;                   /* a hash of the texture's address */
    texsim_level_shape shape;
    uint8_t priority;      /* the texture's */
    bool alone;            /* in a unit of eight slots, it takes no twin */
    uint16_t later_rounds; /* the cycles for which its quad holds back the next request */
} texsim_probe;

static inline const texsim_line *texsim_probe_lines(const texsim_probe *probe) {
    return (const texsim_line *)(probe + 1);
}

static inline unsigned texsim_probe_word(const texsim_probe *probe, unsigned tap_bit) {
    return probe->words >> 4 * tap_bit & 15;
}

/* Memory for records, aligned as malloc's. With this much left, at least one quad is recorded. */
enum { TEXSIM_RECORD_ROOM = 512 * 1024 };

typedef struct texsim_record_space {
    char *next, *end;
} texsim_record_space;

/* Records the probes of `count` quads, which lie `stride` bytes apart, and points `first[i]` at the
 * first of quad i. Returns how many quads there was room for. Like texsim_sample, it checks
 * nothing. It reads no texels. */
size_t texsim_record_probes(const texsim_texture_descriptor *texture,
                            const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                            size_t stride, size_t count, texsim_record_space *space,
                            const texsim_probe **first);

TEXSIM_END_DECLS

#endif
