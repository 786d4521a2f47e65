/* What follows from the number of slots that the unit filters in a clock. A probe always has four.
 * With 1 or 2 slots it goes through in beats, and with 8 it may take a second probe as its twin.
 * rtl/tex_stage_pkg.sv has the same rules. */
#ifndef MODEL_TIMING_WIDTH_H
#define MODEL_TIMING_WIDTH_H

#include "model/inline.h"
#include "model/timing/latency.h"
#include "texsim/config.h"

enum { TEX_PROBE_SLOTS = 4, TEX_MOST_TWINS = 2, TEX_ALL_TAPS = 0xffff };

TEX_INLINE uint32_t tex_beats_of(uint32_t slots) {
    return slots < TEX_PROBE_SLOTS ? TEX_PROBE_SLOTS / slots : 1;
}

TEX_INLINE uint32_t tex_twins_of(uint32_t slots) {
    return slots > TEX_PROBE_SLOTS ? TEX_MOST_TWINS : 1;
}

/* Bit 4 x tap + slot, for the slots that a beat has. */
TEX_INLINE uint32_t tex_taps_of_beat(uint32_t slots, uint32_t beat) {
    return slots < TEX_PROBE_SLOTS ? 0x1111 * ((1U << slots) - 1) << slots * beat : TEX_ALL_TAPS;
}

/* A queue of quads covers the same cycles with fewer entries, as each quad takes more of them. */
TEX_INLINE uint32_t tex_depth_for(uint32_t depth, uint32_t slots) {
    return slots < TEX_PROBE_SLOTS ? depth / tex_beats_of(slots) + 2 : depth;
}

/* With one slot the cache's RAMs are one word wide, and a line goes in a quarter at a time. */
TEX_INLINE uint32_t tex_write_clocks(uint32_t slots) {
    return slots == 1 ? 4 : 0;
}

/* The misses of twins pass one more register on their way to the fetch stage. */
TEX_INLINE uint32_t tex_probe_to_miss(uint32_t slots) {
    return TEX_PROBE_TO_PASS + (tex_twins_of(slots) > 1);
}

/* Under anisotropy a probe's slots may belong to one lane, so its beats wait for each other: after
 * the cache, for their common exponent, and for their sum. */
TEX_INLINE uint32_t tex_pass_to_response(const texsim_config *config) {
    uint32_t beats = tex_beats_of(config->slots);
    bool regroups = beats > 1 && config->features & TEXSIM_FEATURE_ANISOTROPY;
    return TEX_PASS_TO_RESPONSE + (regroups ? 3 * beats - 1 : 0) +
           (tex_twins_of(config->slots) > 1 ? TEX_MERGE_LATENCY : 0);
}

#endif
