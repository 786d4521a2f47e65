/* The cycle model's state. Each queue is named after what waits in it. */
#ifndef MODEL_ENGINE_UNIT_STATE_H
#define MODEL_ENGINE_UNIT_STATE_H

#include "model/engine/isa.h"
#include "model/engine/observer.h"
#include "model/engine/queue.h"
#include "model/engine/timing.h"

enum {
    TEX_MAX_BANKS = 16,
    TEX_MAX_PARTY = 4,
    TEX_MOST_ROUNDS = 128, /* 16 points, 2 levels, 2 slices, 2 halves */
};

/* Vectors, whose size depends on the instruction set: see rounds.h. */
typedef struct tex_round tex_round;
typedef struct tex_workspace tex_workspace;

/* From the request to the filter. Quads that follow each other with one state are worked on
 * together, as the members of a party. */
typedef struct tex_quad_info {
    const tex_state *state;
    int16_t lod;
    uint16_t tag;
    uint8_t mask;
    uint8_t member;
    bool ends_party;
} tex_quad_info;

/* One member's probe in a round. */
typedef struct tex_addressed_probe {
    tex_round *round;
    uint16_t texel_taps;
    uint8_t flags;
    uint8_t lines; /* how many distinct ones it reads */
    uint8_t member;
} tex_addressed_probe;

enum {
    TEX_PROBE_LAST = 1,    /* of its quad */
    TEX_PROBE_COUNTED = 2, /* not a wide texel's second half */
    TEX_PROBE_CLASHES = 4, /* two taps of a slot have the same (x, y) parity */
};

typedef struct tex_pass {
    _Alignas(64) uint32_t index[16]; /* of each tap's word in the data RAM */
    tex_addressed_probe probe;
    uint32_t fills_needed;
    uint16_t taps;
    uint8_t lookups, misses;
    bool starts_probe, ends_probe;
} tex_pass;

typedef struct tex_miss {
    uint64_t address;
    uint32_t line;
    uint32_t release; /* the line may be written once this many passes have been read */
    uint8_t format, half;
    uint8_t raw_entry; /* set by fetch, where the tile is smaller than a beat */
    bool raw_hit;
} tex_miss;

typedef struct tex_read {
    uint64_t address;
    uint8_t length;
} tex_read;

/* A tag has the address in its top bits, so that it wraps round as the RTL's does, and below that
 * the format, the half and a valid bit. */
enum { TEX_TAG_ADDRESS_SHIFT = 64 - TEXSIM_ADDRESS_BITS };

TEX_INLINE uint64_t tex_tag_of(uint64_t address, uint32_t format, uint32_t half) {
    return address << TEX_TAG_ADDRESS_SHIFT | format << 2 | half << 1 | 1;
}

TEX_INLINE uint64_t tex_tag_address(uint64_t tag) {
    return tag >> TEX_TAG_ADDRESS_SHIFT;
}

TEX_INLINE uint8_t tex_tag_format(uint64_t tag) {
    return tag >> 2 & 63;
}

TEX_INLINE uint8_t tex_tag_half(uint64_t tag) {
    return tag >> 1 & 1;
}

/* A stamp is a pass's number, with its texture's priority above it and four clear bits below. The
 * numbers order the ways of a set as the RTL's ranks do, and their low 16 bits are its readers. */
enum { TEX_STAMP_PASS_SHIFT = 4, TEX_STAMP_PRIORITY_SHIFT = 60, TEX_FIRST_PASS = 1 << 16 };

typedef struct tex_raw_beat {
    uint8_t bytes[TEXSIM_MAX_BUS_BYTES];
    bool error;
} tex_raw_beat;

/* All that reset clears. */
typedef struct tex_registers {
    tex_round *sent_round;  /* of the last probe of a quad that has more to send */
    tex_round *party_sent;  /* the first round of the party at the sequencer */
    tex_round *party_read;  /* and of the one at the read stage */
    tex_round *free_rounds; /* the newest first, as it is still in the processor's cache */
    uint32_t rounds_made;
    uint64_t now;
    uint64_t passes; /* issued, from TEX_FIRST_PASS */
    uint64_t sweep_ends_at, tags_idle_at;
    uint32_t states_made, quads_taken, quads_planned, quads_split, quads_filtered, quads_resolved;
    uint32_t fills_done;
    uint32_t filling; /* a bit for each line in the decoder; bit 0 is written this cycle */
    uint32_t beat_bytes;
    uint32_t next_raw_entry;
    uint16_t pending_taps, pending_lines, seen_lines; /* of a probe that is between passes */
    uint16_t random;
    uint8_t probes;
    bool error, saw_error;
} tex_registers;

struct texsim_unit {
    tex_registers r;
    texsim_outputs outputs;
    texsim_config config;
    tex_tick_function *tick;
    tex_observer observer;
    bool usual; /* four ways and no observer */
    int32_t bank_bits, set_bits, bus_bits;

    tex_queue quad_queue, probe_queue, pass_queue, miss_queue, read_queue, fill_queue,
        response_queue;
    texsim_quad *quads;
    tex_addressed_probe *probes;
    tex_pass *passes;
    tex_miss *misses, *fills;
    tex_read *reads;
    texsim_response *responses;

    /* Rings that hold every quad in flight, so they never fill. Like requests share a state. */
    tex_quad_info *infos;
    tex_state *states;
    uint32_t info_mask;
    tex_workspace *workspace;

    /* By line: [set][bank][way]. */
    uint64_t *tags;         /* 0 where not valid */
    uint64_t *read_stamps;  /* of the last pass to read it */
    uint64_t *claim_stamps; /* of the pass that claimed it */
    uint32_t *data;         /* sixteen words a line */
    bool *line_errors;      /* the line's read failed */
    uint64_t *raw_tags;     /* 0 where not valid */
    tex_raw_beat *raw_beats;
    uint8_t burst[TEXSIM_MAX_BUS_BYTES];
    bool burst_error;
};

TEX_INLINE uint32_t tex_line_count(const texsim_unit *unit) {
    return unit->config.cache_bytes / TEXSIM_LINE_BYTES;
}

#endif
