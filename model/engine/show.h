/* Takes one quad's values out of the vectors, for an observer. */
#ifndef MODEL_ENGINE_SHOW_H
#define MODEL_ENGINE_SHOW_H

#include "model/engine/rounds.h"

TEX_INLINE void tex_copy_member(int32_t to[4], const vec *from, int member) {
    memcpy(to, (const vec_group *)from + member, sizeof(vec_group));
}

TEX_INLINE void tex_copy_member_if(bool wanted, int32_t to[4], const vec *from, int member) {
    vec_group group = ((const vec_group *)from)[member] & -(int32_t)wanted;
    memcpy(to, &group, sizeof group);
}

/* Large structs are filled in place and field by field: gcc clears or copies a whole one in ways
 * that cost more than the model's own work. */
TEX_INLINE void tex_copy_position(tex_position *to, const tex_position_v from[3], uint32_t axes,
                                  int member) {
    TEX_UNROLL
    for (int axis = 0; axis < 4; axis++) {
        tex_copy_member_if(axes >> axis & 1, &to->high[4 * axis], &from[axis % 3].high, member);
        tex_copy_member_if(axes >> axis & 1, &to->low[4 * axis], &from[axis % 3].low, member);
    }
}

TEX_INLINE uint32_t tex_used_axes(const tex_state *state) {
    return 1 | state->axes[1].used << 1 | state->axes[2].used << 2;
}

TEX_RARE void tex_show_plan(const texsim_unit *unit, const tex_state *state, uint32_t quad,
                            int member) {
    const tex_coords_v *all = &unit->workspace->coords;
    const tex_plan_v *plans = &unit->workspace->plan;
    int i = 4 * member;
    tex_coords coords;
    tex_copy_position(&coords.position, all->position, tex_used_axes(state), member);
    TEX_UNROLL
    for (int axis = 0; axis < 4; axis++) {
        const int32_t *pair = (const int32_t *)&all->derivatives[axis / 2] + i + axis % 2 * 2;
        vec_group both = {0};
        if (axis < state->dimensions)
            both = (vec_group){pair[0], pair[1], pair[0], pair[1]};
        memcpy(&coords.derivatives[4 * axis], &both, sizeof both);
    }
    tex_copy_member_if(state->cube, coords.face, &all->face, member);
    coords.spans_faces = all->spans_faces[i];

    bool spread = plans->spread && plans->points[i] > 1;
    tex_plan plan;
    tex_copy_position(&plan.half_step, plans->half_step, spread ? (1U << state->dimensions) - 1 : 0,
                      member);
    plan.lod = (int16_t)plans->lod[i];
    plan.level = plans->level[i];
    plan.level_fraction = plans->level_fraction[i];
    plan.points = spread ? plans->points[i] : 1;
    plan.lanes = plans->lanes[i];
    plan.linear = plans->linear[i];
    plan.dx_shorter = spread && plans->dx_shorter[i];
    plan.octant = spread ? plans->octant[i] : 0;
    uint32_t entry = quad & unit->quad_queue.mask;
    tex_moment when = {unit->quad_queue.ready_at[entry] - TEX_REQUEST_TO_PLAN, quad};
    unit->observer.planned(unit->observer.context, when, state, &unit->quads[entry], &coords,
                           &plan);
}

TEX_INLINE void tex_copy_footprint(tex_footprint *to, const tex_footprint_v *all, int member) {
    const tex_routing_v *routing = &all->routing;
    tex_copy_member(&to->weights[0], &all->across, member);
    tex_copy_member(&to->weights[4], &all->down, member);
    tex_copy_member(&to->weights[8], &all->weight, member);
    to->texel_taps = tex_tap_bits(all->texel_taps)[4 * member];
    to->border_taps = tex_tap_bits(all->border_taps)[4 * member];
    to->corner_taps = tex_tap_bits(all->corner_taps)[4 * member];
    to->half = routing->half;
    to->fold = routing->fold[4 * member];
    to->lanes = vec_bits(routing->lane == vec_slot_number()) >> 4 * member & 15;
    to->counted = routing->counted;
    to->last = routing->last[4 * member];
}

TEX_RARE void tex_show_probe(const texsim_unit *unit, const tex_round *round, int member) {
    const tex_state *state = round->state;
    tex_taps taps;
    tex_copy_footprint(&taps.footprint, &round->footprint, member);
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        tex_copy_member(&taps.x[4 * tap], &round->taps.x[tap], member);
        tex_copy_member(&taps.y[4 * tap], &round->taps.y[tap], member);
        tex_copy_member(&taps.slice[4 * tap], &round->taps.slice[tap], member);
    }
    tex_probe probe;
    tex_copy_position(&probe.position, round->probe.position, tex_used_axes(state), member);
    tex_copy_member(probe.weight, &round->probe.weight, member);
    tex_copy_member_if(state->cube, probe.face, &unit->workspace->coords.face, member);
    probe.level = round->probe.level[4 * member];
    probe.slice = round->probe.next_slice[4 * member] & 1;
    probe.half = taps.footprint.half;
    probe.fold = taps.footprint.fold;
    probe.lanes = taps.footprint.lanes;
    probe.counted = taps.footprint.counted;
    probe.last = taps.footprint.last;
    tex_moment when = {unit->r.now, unit->quad_queue.popped};
    unit->observer.addressed(unit->observer.context, when, state, &probe, &taps);
}

/* Filters the round ahead of its time. */
TEX_RARE void tex_show_filter(const texsim_unit *unit, const tex_round *round, int member) {
    const tex_state *state = round->state;
    tex_footprint footprint;
    tex_copy_footprint(&footprint, &round->footprint, member);
    int32_t words[16];
    tex_texels texels = {{{0}}, 0};
    tex_sum sum = {{0}, {0}, {0}};
    for (int tap = 0; tap < 4; tap++)
        tex_copy_member(&words[4 * tap], &round->words[tap], member);
    for (int channel = 0; channel < 4; channel++) {
        if (!tex_has_channel(state, &round->footprint, channel))
            continue;
        texels.channels |= 1 << channel;
        vec taps[4];
        tex_expand(state, &round->footprint, channel, round->words, unit->r.party_read->references,
                   taps);
        for (int tap = 0; tap < 4; tap++)
            tex_copy_member(&texels.tap[tap][4 * channel], &taps[tap], member);
        tex_sum_v term = tex_filter(state, &round->footprint, channel, taps);
        tex_copy_member(&sum.value[4 * channel], &term.value, member);
        tex_copy_member(&sum.exponent[4 * channel], &term.exponent, member);
        tex_copy_member(&sum.special[4 * channel], &term.special, member);
    }
    tex_moment when = {unit->r.now, unit->r.quads_filtered};
    unit->observer.filtered(unit->observer.context, when, state, &footprint,
                            (const uint32_t *)words, &texels, &sum);
}

#endif
