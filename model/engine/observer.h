/* A view of what the cycle model's stages compute, for reports and debugging. A stretch reports in
 * the cycle in which it starts, and each kind of event comes in transaction order. Observing
 * changes nothing. Pointers last only for the call. */
#ifndef MODEL_ENGINE_OBSERVER_H
#define MODEL_ENGINE_OBSERVER_H

#include "model/datapath/filter.h"
#include "texsim/unit.h"

/* Quads are numbered from reset, in the order of their requests. */
typedef struct tex_moment {
    uint64_t cycle;
    uint32_t quad;
} tex_moment;

/* One bank's line in one pass. */
typedef struct tex_lookup {
    uint64_t address;
    uint32_t bank, set, way;
    uint32_t line;    /* (set x banks + bank) x ways + way */
    uint32_t release; /* on a miss: the fill waits until this many passes have been read */
    uint16_t taps;    /* the waiting taps that lie in it */
    uint8_t format, half;
    bool missed;
    bool replay; /* the pass before had this line too, so it is not counted again */
} tex_lookup;

/* Any function may be NULL. */
typedef struct tex_observer {
    void (*planned)(void *context, tex_moment when, const tex_state *state, const texsim_quad *quad,
                    const tex_coords *coords, const tex_plan *plan);
    void (*addressed)(void *context, tex_moment when, const tex_state *state,
                      const tex_probe *probe, const tex_taps *taps);
    /* A pass's lookups, in no fixed order, and then the pass itself. */
    void (*looked_up)(void *context, tex_moment when, const tex_lookup *lookup);
    void (*split)(void *context, tex_moment when, uint16_t taps, bool ends_probe);
    void (*filled)(void *context, uint64_t cycle, uint32_t line, const uint32_t words[16],
                   bool error);
    /* Taps that are not texels or border have no meaning in `words` and `texels`. */
    void (*filtered)(void *context, tex_moment when, const tex_state *state,
                     const tex_footprint *footprint, const vec *words, const tex_texels *texels,
                     const tex_sum *term);
    /* Every cycle: its cause, the oldest quad not yet filtered, and the queues' credits in use. */
    void (*spent)(void *context, tex_moment when, texsim_counter cause, uint32_t passes,
                  uint32_t fills);
    void (*invalidated)(void *context, uint64_t cycle);
    void *context;
} tex_observer;

void tex_observe(texsim_unit *unit, const tex_observer *observer);

#endif
