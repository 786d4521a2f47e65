/* The cycle model: a timing, and around it the arithmetic that makes its probe records and filters
 * the texels that it reads. */
#ifndef MODEL_ENGINE_UNIT_STATE_H
#define MODEL_ENGINE_UNIT_STATE_H

#include "model/engine/decoded_blocks.h"
#include "model/engine/isa.h"
#include "model/engine/observer.h"
#include "model/timing/state.h"

enum {
    TEX_MAX_GROUPS = 4,    /* in a vector, on any instruction set */
    TEX_VECTORS_AHEAD = 8, /* of quads, whose records are made together */
    TEX_REQUEST_RING = 64,
    TEX_RESPONSE_RING = 2 * TEX_RESPONSE_DEPTH,
};

/* Its size depends on the instruction set: see probe_vector.h. */
typedef struct tex_probe_vector tex_probe_vector;

typedef struct tex_waiting_quad {
    texsim_quad quad;
    uint16_t tag;
    const tex_state *state;
} tex_waiting_quad;

/* What one read brought. */
typedef struct tex_burst {
    uint8_t bytes[TEXSIM_MAX_BUS_BYTES];
    bool failed;
} tex_burst;

/* All that reset clears, beside the timing. */
typedef struct tex_progress {
    uint64_t quads_started, quads_read, quads_resolved;
    tex_probe_vector *last_read;    /* the first of the last quad to leave the read stage */
    tex_probe_vector *free_vectors; /* the newest first, as it is still in the processor's cache */
    uint32_t vectors_made, states_made;
    uint32_t bursts_received, bursts_decoded, bytes_received;
    bool saw_error;
    bool line_has_failed; /* in an earlier piece */
} tex_progress;

struct texsim_unit {
    tex_timing timing;
    tex_tick_function *tick;
    void *allocation; /* that the unit and all its arrays lie in */
    bool observed;
    tex_observer observer;
    tex_progress r;

    /* Rings, by the quad's number. Those of a vector lie in a row, from its first quad's place. */
    tex_waiting_quad *requests;
    texsim_response *responses;
    const texsim_response *response_of[TEX_RESPONSE_RING];
    /* A ring with room for every quad in flight. Like requests share a state. */
    tex_state *states;
    uint64_t *state_ends; /* for each: the number after that of its last quad */
    uint32_t state_mask;
    tex_probe_vector *vectors;

    tex_burst *bursts; /* a ring: the beat FIFO's bytes */
    uint32_t burst_mask;
    tex_burst *raw_beats;
    tex_burst *stored_blocks; /* by the block store's slot */
    tex_kept_block *decoded_blocks;
    uint32_t *words;    /* sixteen for each of the cache's entries */
    uint32_t *gathered; /* by twin and tap, over a probe's passes */
    bool *failed;       /* by entry: its read did */
};

/* The shape, with constants for what the usual unit has: four slots, four banks, and LRU. */
TEX_INLINE tex_shape tex_usual_shape(const tex_timing *timing, uint32_t ways) {
    return (tex_shape){ways, 2, timing->shape.set_bits, TEXSIM_POLICY_LRU, TEX_PROBE_SLOTS, true};
}

TEX_INLINE bool tex_has_usual_shape(const tex_timing *timing, uint32_t ways) {
    tex_shape shape = timing->shape, usual = tex_usual_shape(timing, ways);
    return shape.ways == usual.ways && shape.bank_bits == usual.bank_bits &&
           shape.policy == usual.policy && shape.slots == usual.slots;
}

#endif
