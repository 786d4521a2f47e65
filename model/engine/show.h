/* Takes one quad's values out of the vectors, for an observer. */
#ifndef MODEL_ENGINE_SHOW_H
#define MODEL_ENGINE_SHOW_H

#include "model/engine/rounds.h"

TEX_INLINE void tex_copy_member(int32_t to[4], const vec *from, int member) {
    memcpy(to, (const vec_group *)from + member, sizeof(vec_group));
}

TEX_INLINE tex_position tex_member_position(const tex_position_v from[3], uint32_t axes,
                                            int member) {
    tex_position position = {{0}, {0}};
    for (int axis = 0; axis < 3; axis++)
        if (axes >> axis & 1) {
            tex_copy_member(&position.high[4 * axis], &from[axis].high, member);
            tex_copy_member(&position.low[4 * axis], &from[axis].low, member);
        }
    return position;
}

TEX_INLINE uint32_t tex_used_axes(const tex_state *state) {
    return 1 | state->axes[1].used << 1 | state->axes[2].used << 2;
}

TEX_RARE void tex_show_plan(const texsim_unit *unit, const tex_state *state, uint32_t quad,
                            int member) {
    const tex_coords_v *all = &unit->workspace->coords;
    const tex_plan_v *plans = &unit->workspace->plan;
    int i = 4 * member;
    tex_coords coords = {.position =
                             tex_member_position(all->position, tex_used_axes(state), member),
                         .spans_faces = all->spans_faces[i]};
    for (int k = 0; k < 4 * state->dimensions; k++)
        coords.derivatives[k] = all->derivatives[k / 8][i + k / 4 % 2 * 2 + k % 2];
    if (state->cube)
        tex_copy_member(coords.face, &all->face, member);

    bool spread = plans->spread && plans->points[i] > 1;
    tex_plan plan = {
        .half_step = tex_member_position(plans->half_step,
                                         spread ? (1U << state->dimensions) - 1 : 0, member),
        .lod = (int16_t)plans->lod[i],
        .level = plans->level[i],
        .level_fraction = plans->level_fraction[i],
        .points = spread ? plans->points[i] : 1,
        .lanes = plans->lanes[i],
        .linear = plans->linear[i],
        .dx_shorter = spread && plans->dx_shorter[i],
    };
    uint32_t entry = quad & unit->quad_queue.mask;
    tex_moment when = {unit->quad_queue.ready_at[entry] - TEX_REQUEST_TO_PLAN, quad};
    unit->observer.planned(unit->observer.context, when, state, &unit->quads[entry], &coords,
                           &plan);
}

TEX_INLINE tex_footprint tex_member_footprint(const tex_footprint_v *all, int member) {
    const tex_routing_v *routing = &all->routing;
    tex_footprint footprint = {
        .texel_taps = tex_tap_bits(all->texel_taps)[4 * member],
        .border_taps = tex_tap_bits(all->border_taps)[4 * member],
        .corner_taps = tex_tap_bits(all->corner_taps)[4 * member],
        .half = routing->half,
        .fold = routing->fold[4 * member],
        .lanes = vec_bits(routing->lane == vec_slot_number()) >> 4 * member & 15,
        .counted = routing->counted,
        .last = routing->last[4 * member],
    };
    tex_copy_member(&footprint.weights[0], &all->across, member);
    tex_copy_member(&footprint.weights[4], &all->down, member);
    tex_copy_member(&footprint.weights[8], &all->weight, member);
    return footprint;
}

TEX_RARE void tex_show_probe(const texsim_unit *unit, const tex_round *round, int member) {
    const tex_state *state = round->state;
    tex_taps taps = {.footprint = tex_member_footprint(&round->footprint, member)};
    for (int tap = 0; tap < 4; tap++) {
        tex_copy_member(&taps.x[4 * tap], &round->taps.x[tap], member);
        tex_copy_member(&taps.y[4 * tap], &round->taps.y[tap], member);
        tex_copy_member(&taps.slice[4 * tap], &round->taps.slice[tap], member);
    }
    tex_probe probe = {
        .position = tex_member_position(round->probe.position, tex_used_axes(state), member),
        .level = round->probe.level[4 * member],
        .slice = round->probe.next_slice[4 * member] & 1,
        .half = taps.footprint.half,
        .fold = taps.footprint.fold,
        .lanes = taps.footprint.lanes,
        .counted = taps.footprint.counted,
        .last = taps.footprint.last,
    };
    tex_copy_member(probe.weight, &round->probe.weight, member);
    if (state->cube)
        tex_copy_member(probe.face, &unit->workspace->coords.face, member);
    tex_moment when = {unit->r.now, unit->quad_queue.popped};
    unit->observer.addressed(unit->observer.context, when, state, &probe, &taps);
}

/* Filters the round ahead of its time. */
TEX_RARE void tex_show_filter(const texsim_unit *unit, const tex_round *round, int member) {
    const tex_state *state = round->state;
    tex_footprint footprint = tex_member_footprint(&round->footprint, member);
    int32_t words[16];
    tex_texels texels = {{{0}}};
    tex_sum sum = {{0}, {0}, {0}};
    for (int tap = 0; tap < 4; tap++)
        tex_copy_member(&words[4 * tap], &round->words[tap], member);
    for (int channel = 0; channel < 4; channel++) {
        if (!tex_has_channel(state, &round->footprint, channel))
            continue;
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
