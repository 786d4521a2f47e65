/* One clock of the cycle model. Stages run from the front to the back, so that each sees the
 * credits that the cycle began with; what a stage pushes shows only in a later cycle. */
#include "model/engine/fill.h"
#include "model/engine/show.h"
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

TEX_INLINE tex_quad_info *info_of(const texsim_unit *unit, uint32_t quad) {
    return &unit->infos[quad & unit->info_mask];
}

TEX_INLINE void take_request(texsim_unit *unit, const texsim_request *request) {
    unit->quads[queue_push(&unit->quad_queue, unit->r.now + TEX_REQUEST_TO_PLAN)] = request->quad;
    tex_quad_info *info = info_of(unit, unit->r.quads_taken++);
    info->state = state_for(unit, request);
    info->tag = request->tag;
    info->mask = request->quad.mask;
}

/* The quad at the head, with those behind it that share its state. By now they have been in the
 * unit for many cycles, so a steady stream fills the vector. */
TEX_RARE void plan_party(texsim_unit *unit) {
    tex_registers *r = &unit->r;
    const tex_state *state = info_of(unit, r->quads_planned)->state;
    uint32_t first = r->quads_planned, count = 0;
    tex_quads quads;
    for (int g = 0; g < VEC_GROUPS; g++) {
        count += first + count != r->quads_taken && info_of(unit, first + count)->state == state;
        quads.quad[g] = &unit->quads[(first + count - 1) & unit->quad_queue.mask];
    }
    r->party_sent = tex_start_party(unit, state, &quads);
    r->quads_planned += count;
    for (uint32_t member = 0; member < count; member++) {
        tex_quad_info *info = info_of(unit, first + member);
        info->lod = (int16_t)unit->workspace->plan.lod[4 * member];
        info->member = member;
        info->ends_party = member + 1 == count;
        if (unit->observer.planned)
            tex_show_plan(unit, state, first + member, (int)member);
    }
}

TEX_INLINE void send_probe(texsim_unit *unit) {
    tex_registers *r = &unit->r;
    if (unit->quad_queue.popped == r->quads_planned)
        plan_party(unit);
    tex_round *round = r->party_sent;
    if (r->sent_round) {
        if (!r->sent_round->next)
            r->sent_round->next = tex_make_round(unit, round->state);
        round = r->sent_round->next;
    }
    uint8_t member = info_of(unit, unit->quad_queue.popped)->member;
    int32_t summary = round->summary[4 * member];
    unit->probes[queue_push(&unit->probe_queue, r->now + TEX_PLAN_TO_PROBE)] =
        (tex_addressed_probe){round, (uint16_t)summary, (uint8_t)(summary >> 16),
                              (uint8_t)(summary >> 24), member};
    if (unit->observer.addressed)
        tex_show_probe(unit, round, member);
    r->sent_round = summary >> 16 & TEX_PROBE_LAST ? NULL : round;
    if (!r->sent_round)
        queue_pop(&unit->quad_queue);
}

/* Filters the party at the read stage, and gives its finished quads their colours. That waits
 * until all have finished, or until the response of one is due. */
TEX_RARE void resolve_party(texsim_unit *unit) {
    tex_registers *r = &unit->r;
    texsim_response responses[VEC_GROUPS];
    tex_finish_party(r->party_read->state, r->party_read, responses);
    for (; r->quads_resolved != r->quads_filtered; r->quads_resolved++)
        memcpy(unit->responses[r->quads_resolved & unit->response_queue.mask].rgba,
               responses[info_of(unit, r->quads_resolved)->member].rgba, sizeof responses->rgba);
}

TEX_INLINE void respond(texsim_unit *unit) {
    tex_registers *r = &unit->r;
    const tex_quad_info *info = info_of(unit, r->quads_filtered++);
    texsim_response *response =
        &unit->responses[queue_push(&unit->response_queue, r->now + TEX_PASS_TO_RESPONSE)];
    response->lod = info->lod;
    response->tag = info->tag;
    response->probes = r->probes;
    response->mask = info->mask;
    response->error = r->error;
    r->probes = 0;
    r->error = false;
    if (info->ends_party) {
        resolve_party(unit);
        tex_free_party(unit, r->party_read);
        r->party_read = NULL;
    }
}

TEX_RARE bool reads_failed_line(const texsim_unit *unit, const tex_pass *pass) {
    for (uint32_t taps = pass->taps; taps; taps &= taps - 1)
        if (unit->line_errors[pass->index[__builtin_ctz(taps)] / 16])
            return true;
    return false;
}

/* A probe's first pass takes all sixteen words; those of later passes are put right then. */
TEX_INLINE void read_words(const texsim_unit *unit, const tex_pass *pass) {
    vec *words = pass->probe.round->words;
    if (pass->starts_probe) {
        vec_gather_group(words, pass->probe.member, unit->data, pass->index, 4);
        return;
    }
    for (uint32_t taps = pass->taps; taps; taps &= taps - 1) {
        int tap = __builtin_ctz(taps);
        words[tap / 4][4 * pass->probe.member + tap % 4] = (int32_t)unit->data[pass->index[tap]];
    }
}

TEX_INLINE texsim_counter read_pass(texsim_unit *unit, const tex_pass *pass) {
    tex_registers *r = &unit->r;
    uint64_t *counters = unit->outputs.counters;
    read_words(unit, pass);
    if (r->saw_error)
        r->error |= reads_failed_line(unit, pass);
    counters[TEXSIM_COUNT_LOOKUPS] += pass->lookups;
    counters[TEXSIM_COUNT_MISSES] += pass->misses;
    queue_pop(&unit->pass_queue);
    if (!pass->ends_probe)
        return TEXSIM_CYCLE_BANK_CONFLICT;

    bool counted = pass->probe.flags & TEX_PROBE_COUNTED;
    counters[TEXSIM_COUNT_PROBES] += counted;
    r->probes += counted;
    r->party_read = r->party_read ? r->party_read : pass->probe.round;
    if (unit->observer.filtered)
        tex_show_filter(unit, pass->probe.round, pass->probe.member);
    if (pass->probe.flags & TEX_PROBE_LAST)
        respond(unit);
    return counted ? TEXSIM_CYCLE_PROBE : TEXSIM_CYCLE_WIDE_TEXEL;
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
    if (!queue_has_credit(&unit->response_queue) && pass->ends_probe &&
        pass->probe.flags & TEX_PROBE_LAST)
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
    if (outputs->response && unit->response_queue.popped == r->quads_resolved)
        resolve_party(unit);
    outputs->ar_valid = queue_shows(&unit->read_queue, r->now);
    outputs->ar_address = read->address;
    outputs->ar_length = read->length;
    outputs->r_ready = fill && !fill->raw_hit;
    outputs->request_ready = queue_has_credit(&unit->quad_queue);
    outputs->invalidate_ready =
        (r->now >= r->sweep_ends_at) & (r->now >= r->tags_idle_at) & !r->pending_taps;
}

TEX_INLINE void tick(texsim_unit *unit, const texsim_inputs *inputs, uint32_t ways, bool observed) {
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
        tex_issue_pass(unit, ways, observed);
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
    if (observed && unit->observer.spent)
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

TEX_RARE void tick_any(texsim_unit *restrict unit, const texsim_inputs *restrict inputs) {
    tick(unit, inputs, unit->config.ways, true);
}

/* The same clock, compiled a second time with the usual case's constants. */
void TEX_VARIANT(tex_tick)(texsim_unit *restrict unit, const texsim_inputs *restrict inputs) {
    if (unit->usual)
        tick(unit, inputs, 4, false);
    else
        tick_any(unit, inputs);
}

size_t TEX_VARIANT(tex_workspace_bytes)(size_t rounds) {
    return sizeof(tex_workspace) + rounds * sizeof(tex_round);
}
