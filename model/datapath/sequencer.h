/* The sequencer: turns a quad's plan into probes.
 *
 * A probe has four slots. Points that lie close together share a probe, so that they share cache
 * lines: with N = 4a + 2b + c points, each lane first sends a probes of four points, then each
 * pair of lanes sends b probes of two points each, then all lanes send their last c together. */
#ifndef MODEL_DATAPATH_SEQUENCER_H
#define MODEL_DATAPATH_SEQUENCER_H

#include "model/datapath/lod.h"

enum {
    /* Step 4g + l is group g of lane l. The pairs and the last point follow. */
    TEX_STEP_PAIRS = 16,
    TEX_STEP_LAST_POINT = 18,
    TEX_WEIGHT_ONE = 1 << 16,
};

/* Loops, from the outside in: level, step, then part (bit 2 x slice + half). */
typedef struct tex_cursor {
    uint32_t all_steps, steps;
    uint8_t all_parts, parts;
    bool next_level;
} tex_cursor;

typedef struct tex_probe {
    tex_position position; /* [axis][slot] */
    vec weight;            /* by slot, Q1.16; a lane's weights over the quad sum to exactly 1 */
    vec face;              /* by slot */
    uint8_t level;
    uint8_t slice; /* the first or second of a volume's two */
    uint8_t half;  /* of a wide texel */
    uint8_t fold;  /* slots that differ only in these bits belong to one lane */
    uint8_t lanes; /* the lanes that it adds to */
    bool counted;  /* false for the second half, which is not a probe of its own */
    bool last;
} tex_probe;

TEX_INLINE tex_cursor tex_first_cursor(const tex_state *state, const tex_plan *plan) {
    uint32_t lanes = plan->lanes, points = plan->points;
    uint32_t first_pair = plan->dx_shorter ? 0x3 : 0x5;
    uint32_t pairs = (lanes & first_pair ? 1 : 0) | (lanes & ~first_pair ? 2 : 0);
    uint32_t steps = (lanes * 0x1111 & ((1U << (points & ~3U)) - 1)) |
                     (points & 2 ? pairs << TEX_STEP_PAIRS : 0) |
                     (points & 1) << TEX_STEP_LAST_POINT;
    uint8_t parts = state->halves * (state->dimensions == 3 && plan->linear ? 5 : 1);
    return (tex_cursor){steps, steps, parts, parts, false};
}

/* Moves each slot to its point on the major axis, and gives it that point's share of the weight. */
TEX_INLINE void tex_spread_points(const tex_plan *plan, int32_t step, int32_t level_weight,
                                  tex_probe *probe) {
    int32_t points = plan->points;
    vec slot = vec_slot_number(), point = vec_all(points - 1);
    int32_t lane_bits = 0;
    if (step < TEX_STEP_PAIRS) {
        probe->fold = 3;
        lane_bits = step & 3;
        probe->lanes = 1 << lane_bits;
        point = slot + (step & 12);
    } else if (step < TEX_STEP_LAST_POINT) {
        probe->fold = plan->dx_shorter ? 2 : 1;
        lane_bits = step & 1 ? probe->fold : 0;
        probe->lanes = (plan->dx_shorter ? 0x3 : 0x5) << lane_bits;
        point = (slot >> (probe->fold - 1) & 1) + (points & 12);
    }
    vec lane = (slot & ~probe->fold) | lane_bits;
    vec steps = 2 * point + 1 - points;
    vec low = vec_permute_slots(probe->position.low, lane) + steps * plan->half_step.low;
    probe->position.high = vec_permute_slots(probe->position.high, lane) +
                           steps * plan->half_step.high + (low >> TEX_SPLIT);
    probe->position.low = low & TEX_LOW_MASK;

    int32_t share = (level_weight * tex_share_of(points) + (1 << 11)) >> 12;
    int32_t last_share = (level_weight << 8) - share * (points - 1);
    probe->weight = vec_test_bits(plan->lanes, lane) &
                    vec_select(tex_is(point, points - 1), vec_all(last_share), vec_all(share));
}

TEX_INLINE tex_probe tex_next_probe(const tex_coords *coords, const tex_plan *plan,
                                    tex_cursor *cursor) {
    int32_t part = __builtin_ctz(cursor->parts);
    int32_t level_weight =
        cursor->next_level ? plan->level_fraction : TEX_LOD_ONE - plan->level_fraction;
    tex_probe probe = {
        .position = coords->position,
        .face = coords->face, /* the lanes agree wherever slots are not lanes */
        .level = plan->level + cursor->next_level,
        .slice = part >> 1,
        .half = part & 1,
        .lanes = 15,
        .counted = !(part & 1 && cursor->all_parts & 1),
    };
    if (plan->points > 1)
        tex_spread_points(plan, __builtin_ctz(cursor->steps), level_weight, &probe);
    else
        probe.weight = vec_test_bits(plan->lanes, vec_slot_number()) & level_weight << 8;

    cursor->parts &= cursor->parts - 1;
    if (cursor->parts)
        return probe;
    cursor->parts = cursor->all_parts;
    cursor->steps &= cursor->steps - 1;
    if (cursor->steps)
        return probe;
    cursor->steps = cursor->all_steps;
    probe.last = cursor->next_level || !plan->level_fraction;
    cursor->next_level = true;
    return probe;
}

#endif
