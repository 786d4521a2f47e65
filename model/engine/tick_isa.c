/* One clock of the cycle model. Stages run from the front to the back, so that each sees the
 * credits that the cycle began with; what a stage pushes shows only in a later cycle. */
#include "model/engine/fill.h"
#include "model/engine/tags.h"

TEX_INLINE const tex_state *state_for(texsim_unit *unit, const texsim_request *request) {
    tex_state *state = &unit->states[unit->r.states_made & unit->info_mask];
    /* Bytes are compared, padding too: a needless difference costs only time. */
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison)
    bool same = memcmp(&state->texture, &request->texture, sizeof state->texture) == 0 &&
                memcmp(&state->sampler, &request->sampler, sizeof state->sampler) == 0;
    // NOLINTEND(bugprone-suspicious-memory-comparison)
    if (same && tex_state_suits(state, &request->quad))
        return state;
    state = &unit->states[++unit->r.states_made & unit->info_mask];
    tex_set_state(state, &request->texture, &request->sampler, &request->quad);
    return state;
}

TEX_INLINE void take_request(texsim_unit *unit, const texsim_request *request) {
    const texsim_quad *quad = &request->quad;
    const tex_state *state = state_for(unit, request);
    tex_planned_quad *planned =
        &unit->quads[queue_push(&unit->quad_queue, unit->r.now + TEX_REQUEST_TO_PLAN)];
    tex_coords coords = tex_coords_of(state, quad);
    tex_make_plan(state, quad, &coords, &planned->plan);
    planned->coords = coords;
    planned->state = state;
    memcpy(planned->offset, quad->offset, sizeof planned->offset);

    if (unit->observer.planned)
        unit->observer.planned(unit->observer.context,
                               (tex_moment){unit->r.now, unit->r.quads_taken}, state, quad,
                               &planned->coords, &planned->plan);

    tex_quad_info *info = &unit->infos[unit->r.quads_taken++ & unit->info_mask];
    *info = (tex_quad_info){
        .state = state, .lod = planned->plan.lod, .tag = request->tag, .mask = quad->mask};
    memcpy(info->ref, quad->ref, sizeof info->ref);
}

TEX_INLINE void send_probe(texsim_unit *unit) {
    tex_registers *r = &unit->r;
    const tex_planned_quad *quad = &unit->quads[queue_head(&unit->quad_queue)];
    const tex_state *state = quad->state;
    if (!r->sequencing)
        r->cursor = tex_first_cursor(state, &quad->plan);
    tex_probe probe = tex_next_probe(&quad->coords, &quad->plan, &r->cursor);
    tex_taps taps = tex_taps_of(state, &probe, quad->plan.linear, quad->offset);
    tex_level level = tex_level_of(state->extent, probe.level);

    tex_addressed_probe *addressed =
        &unit->probes[queue_push(&unit->probe_queue, r->now + TEX_PLAN_TO_PROBE)];
    addressed->tile = tex_tiles_of(state, level, &taps) + (int32_t)level.first_tile;
    addressed->word = tex_words_of(&taps);
    addressed->place = tex_places_of(unit, state, &probe, &taps);
    addressed->footprint = taps.footprint;
    addressed->state = state;
    if (unit->observer.addressed) {
        /* Copies, here and below, let the originals stay in registers. */
        tex_probe seen_probe = probe;
        tex_taps seen_taps = taps;
        unit->observer.addressed(unit->observer.context,
                                 (tex_moment){r->now, unit->quad_queue.popped}, state, &seen_probe,
                                 &seen_taps);
    }
    r->sequencing = !probe.last;
    if (probe.last)
        queue_pop(&unit->quad_queue);
}

TEX_INLINE void respond(texsim_unit *unit, const tex_quad_info *info) {
    tex_registers *r = &unit->r;
    texsim_response *response =
        &unit->responses[queue_push(&unit->response_queue, r->now + TEX_PASS_TO_RESPONSE)];
    tex_resolve(info->state, &r->total, info->mask, response->rgba);
    response->lod = info->lod;
    response->tag = info->tag;
    response->probes = r->probes;
    response->mask = info->mask;
    response->error = r->error;
    r->total = (tex_sum){{0}, {0}, {0}};
    r->probes = 0;
    r->error = false;
    r->quads_filtered++;
}

TEX_INLINE void filter_probe(texsim_unit *unit, const tex_footprint *footprint, vec words) {
    tex_registers *r = &unit->r;
    const tex_quad_info *info = &unit->infos[r->quads_filtered & unit->info_mask];
    const tex_state *state = info->state;
    vec references = state->compare ? tex_references(state, info->ref) : vec_all(0);
    tex_texels texels = tex_expand(state, footprint, words, &references);
    tex_sum term = tex_filter(state, footprint, texels);
    tex_accumulate(state, &r->total, term);
    if (unit->observer.filtered) {
        tex_texels seen_texels = texels;
        tex_sum seen_term = term;
        unit->observer.filtered(unit->observer.context, (tex_moment){r->now, r->quads_filtered},
                                state, footprint, &r->words, &seen_texels, &seen_term);
    }
    r->probes += footprint->counted;
    if (footprint->last)
        respond(unit, info);
}

TEX_RARE bool reads_failed_line(const texsim_unit *unit, const tex_pass *pass) {
    for (uint32_t taps = pass->taps; taps; taps &= taps - 1)
        if (unit->line_errors[pass->index[__builtin_ctz(taps)] / 16])
            return true;
    return false;
}

TEX_INLINE texsim_counter read_pass(texsim_unit *unit, const tex_pass *pass) {
    tex_registers *r = &unit->r;
    uint64_t *counters = unit->outputs.counters;
    r->words = vec_select(vec_from_bits(pass->taps), vec_gather(unit->data, pass->index), r->words);
    if (r->saw_error)
        r->error |= reads_failed_line(unit, pass);
    counters[TEXSIM_COUNT_LOOKUPS] += pass->lookups;
    counters[TEXSIM_COUNT_MISSES] += pass->misses;
    queue_pop(&unit->pass_queue);
    if (!pass->ends_probe)
        return TEXSIM_CYCLE_BANK_CONFLICT;
    filter_probe(unit, &pass->footprint, r->words);
    counters[TEXSIM_COUNT_PROBES] += pass->footprint.counted;
    return pass->footprint.counted ? TEXSIM_CYCLE_PROBE : TEXSIM_CYCLE_WIDE_TEXEL;
}

/* Returns what the cycle was spent on. */
TEX_INLINE texsim_counter run_read_stage(texsim_unit *unit, bool beat_taken, bool holds_quads,
                                         bool sweeping) {
    const tex_pass *pass = &unit->passes[queue_head(&unit->pass_queue)];
    if (!queue_shows(&unit->pass_queue, unit->r.now))
        return sweeping      ? TEXSIM_CYCLE_INVALIDATE
               : holds_quads ? TEXSIM_CYCLE_PIPELINE
                             : TEXSIM_CYCLE_IDLE;
    if ((int32_t)(unit->r.fills_done - pass->fills_needed) < 0)
        return beat_taken ? TEXSIM_CYCLE_MEMORY_BANDWIDTH : TEXSIM_CYCLE_MEMORY_LATENCY;
    if (!queue_has_credit(&unit->response_queue) && pass->ends_probe && pass->footprint.last)
        return TEXSIM_CYCLE_RESPONSE_STALL;
    return read_pass(unit, pass);
}

TEX_INLINE void drive_outputs(texsim_unit *unit) {
    const tex_registers *r = &unit->r;
    texsim_outputs *outputs = &unit->outputs;
    const tex_read *read = &unit->reads[queue_head(&unit->read_queue)];
    const tex_miss *fill = tex_released_fill(unit);
    outputs->response = queue_shows(&unit->response_queue, r->now)
                            ? &unit->responses[queue_head(&unit->response_queue)]
                            : NULL;
    outputs->ar_valid = queue_shows(&unit->read_queue, r->now);
    outputs->ar_address = read->address;
    outputs->ar_length = read->length;
    outputs->r_ready = fill && !fill->raw_hit;
    outputs->request_ready = queue_has_credit(&unit->quad_queue);
    outputs->invalidate_ready =
        (r->now >= r->sweep_ends_at) & (r->now >= r->tags_idle_at) & !r->pending_taps;
}

void TEX_VARIANT(tex_tick)(texsim_unit *unit, const texsim_inputs *inputs) {
    tex_registers *r = &unit->r;
    texsim_outputs *outputs = &unit->outputs;
    uint64_t now = r->now;
    bool holds_quads = r->quads_taken != unit->response_queue.popped;
    bool sweeping = now < r->sweep_ends_at;

    if (inputs->request && outputs->request_ready)
        take_request(unit, inputs->request);
    if (queue_shows(&unit->quad_queue, now) && queue_has_credit(&unit->probe_queue))
        send_probe(unit);
    if (queue_shows(&unit->probe_queue, now) && queue_has_credit(&unit->pass_queue) && !sweeping &&
        (!inputs->invalidate_valid || r->pending_taps))
        tex_issue_pass(unit);
    if (queue_shows(&unit->miss_queue, now) && queue_has_credit(&unit->fill_queue) &&
        queue_has_credit(&unit->read_queue))
        tex_fetch(unit);
    if (inputs->invalidate_valid && outputs->invalidate_ready)
        tex_invalidate(unit);
    if (outputs->ar_valid && inputs->ar_ready)
        queue_pop(&unit->read_queue);
    const tex_miss *fill = tex_released_fill(unit);
    if (fill)
        tex_fill(unit, fill, inputs);
    tex_moment when = {now, r->quads_filtered};
    texsim_counter cause =
        run_read_stage(unit, outputs->r_ready && inputs->r_data, holds_quads, sweeping);
    outputs->counters[cause]++;
    if (unit->observer.spent)
        unit->observer.spent(unit->observer.context, when, cause, queue_length(&unit->pass_queue),
                             queue_length(&unit->fill_queue));
    if (outputs->response && inputs->response_ready) {
        queue_pop(&unit->response_queue);
        outputs->counters[TEXSIM_COUNT_QUADS]++;
    }

    r->fills_done += r->filling & 1;
    r->filling >>= 1;
    r->now++;
    drive_outputs(unit);
}
