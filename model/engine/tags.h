/* The split and tags stages: a probe becomes passes, and each pass claims its cache lines.
 * A line is valid from the moment that it is claimed, long before its texels arrive. */
#ifndef MODEL_ENGINE_TAGS_H
#define MODEL_ENGINE_TAGS_H

#include "model/engine/rounds.h"

/* A slot reads one texel of each (x, y) parity a pass. Of taps that clash, the lowest goes. */
TEX_RARE uint32_t tex_clashing_taps(const uint32_t index[16], uint32_t taps) {
    uint32_t clashing = 0;
    for (int tap = 4; tap < 16; tap++)
        for (int lower = tap % 4; lower < tap; lower += 4)
            clashing |= (taps >> lower & (((index[lower] ^ index[tap]) & 5) == 0)) << tap;
    return clashing;
}

/* The way worth least leaves: one that is not valid, or else the one with the lowest stamp. */
TEX_INLINE uint32_t tex_choose_victim(const texsim_unit *unit, uint32_t first, uint32_t ways) {
    texsim_policy policy = unit->config.policy;
    const uint64_t *stamps = policy == TEXSIM_POLICY_FIFO ? unit->claim_stamps : unit->read_stamps;
    uint64_t counted = policy == TEXSIM_POLICY_PRIORITY
                           ? UINT64_MAX
                           : (UINT64_C(1) << TEX_STAMP_PRIORITY_SHIFT) - 1;
    uint64_t lowest = UINT64_MAX;
#pragma GCC unroll 4
    for (uint32_t way = 0; way < ways; way++) {
        uint64_t worth = (stamps[first + way] & counted & -(unit->tags[first + way] & 1)) | way;
        lowest = worth < lowest ? worth : lowest;
    }
    if (policy == TEXSIM_POLICY_RANDOM && lowest >= ways)
        return (unit->r.random & 255) * ways >> 8;
    return lowest & 15;
}

/* The line's fill must wait for its last reader, if that pass can still be in the FIFO. */
TEX_INLINE uint32_t tex_claim_line(texsim_unit *unit, uint32_t first, uint32_t ways, uint64_t tag,
                                   tex_miss *miss) {
    uint32_t line = first + tex_choose_victim(unit, first, ways);
    uint32_t pass = unit->pass_queue.pushed;
    uint16_t between = (uint16_t)(pass - (unit->read_stamps[line] >> TEX_STAMP_PASS_SHIFT) - 1);
    unit->tags[line] = tag;
    unit->claim_stamps[line] = unit->r.passes << TEX_STAMP_PASS_SHIFT;
    *miss =
        (tex_miss){.address = tex_tag_address(tag),
                   .line = line,
                   .release = pass - (uint32_t)min_i32(between, (int32_t)unit->config.fifo_depth),
                   .format = tex_tag_format(tag),
                   .half = tex_tag_half(tag)};
    return line;
}

/* A bit for the way that holds the tag, if one does. */
TEX_INLINE uint32_t tex_find_way(const uint64_t *set, uint32_t ways, uint64_t tag) {
    uint32_t matches = 0;
    for (uint32_t way = 0; way < ways; way += 4)
        matches |= vec_find_among_four(set + way, tag) << way;
    return matches & ((1U << ways) - 1);
}

TEX_RARE void tex_show_lookup(const texsim_unit *unit, uint32_t line, uint32_t taps, bool replay,
                              const tex_miss *miss) {
    uint64_t tag = unit->tags[line];
    uint32_t place = line / unit->config.ways;
    tex_lookup lookup = {.address = tex_tag_address(tag),
                         .bank = place % unit->config.banks,
                         .set = place / unit->config.banks,
                         .way = line % unit->config.ways,
                         .line = line,
                         .release = miss ? miss->release : 0,
                         .taps = taps,
                         .format = tex_tag_format(tag),
                         .half = tex_tag_half(tag),
                         .missed = miss,
                         .replay = replay};
    unit->observer.looked_up(unit->observer.context, (tex_moment){unit->r.now, unit->r.quads_split},
                             &lookup);
}

enum { TEX_TAP_VECTORS = 16 / VEC_LANES };

/* The taps whose line's number is among the bits of `lines`. */
TEX_INLINE uint32_t tex_taps_in(const vec index[TEX_TAP_VECTORS], uint32_t lines) {
    uint32_t taps = 0;
    TEX_UNROLL
    for (int part = 0; part < TEX_TAP_VECTORS; part++)
        taps |= vec_bits(vec_test_bits(vec_all((int32_t)lines), index[part] >> 4))
                << part * VEC_LANES;
    return taps;
}

TEX_RARE uint32_t tex_lines_of(const uint32_t index[16], uint32_t taps) {
    uint32_t lines = 0;
    for (; taps; taps &= taps - 1)
        lines |= 1U << (index[__builtin_ctz(taps)] >> 4);
    return lines;
}

/* Each bank takes the first of its lines that still has waiting taps. */
TEX_INLINE void tex_issue_pass(texsim_unit *unit, uint32_t ways, bool observed) {
    tex_registers *r = &unit->r;
    const tex_addressed_probe *probe = &unit->probes[queue_head(&unit->probe_queue)];
    const tex_round *round = probe->round;
    const int32_t lane = 4 * probe->member;
    tex_pass *pass = &unit->passes[unit->pass_queue.pushed & unit->pass_queue.mask];
    pass->starts_probe = !r->pending_taps;
    uint32_t pending = pass->starts_probe ? probe->texel_taps : r->pending_taps;
    uint32_t waiting = pass->starts_probe ? (1U << probe->lines) - 1 : r->pending_lines;
    uint32_t seen = pass->starts_probe ? 0 : r->seen_lines;

    const vec *index = (const vec *)round->index[probe->member];
    vec words[TEX_TAP_VECTORS];
    TEX_UNROLL
    for (int part = 0; part < TEX_TAP_VECTORS; part++)
        words[part] = index[part] & 15;
    tex_miss misses[TEX_MAX_BANKS];
    uint32_t chosen_lines = 0, busy_banks = 0, missed_banks = 0;
    uint64_t stamp = r->passes << TEX_STAMP_PASS_SHIFT | (uint64_t)round->state->texture.priority
                                                             << TEX_STAMP_PRIORITY_SHIFT;
    for (; waiting; waiting &= waiting - 1) {
        int32_t number = __builtin_ctz(waiting);
        uint32_t tile = round->lines[number][lane], place = round->lines[number][lane + 1];
        uint32_t bank = place & (unit->config.banks - 1);
        if (busy_banks >> bank & 1)
            continue;
        busy_banks |= 1U << bank;
        chosen_lines |= 1U << number;
        uint64_t tag = round->base_tag + ((uint64_t)tile << round->tile_shift);
        uint32_t first = place * ways, hit = tex_find_way(&unit->tags[first], ways, tag);
        uint32_t line = hit ? first + __builtin_ctz(hit)
                            : tex_claim_line(unit, first, ways, tag, &misses[bank]);
        if (!hit)
            missed_banks |= 1U << bank;
        unit->read_stamps[line] = stamp;
        if (observed && unit->observer.looked_up)
            tex_show_lookup(unit, line, tex_taps_in(index, 1U << number) & pending,
                            seen >> number & 1, hit ? NULL : &misses[bank]);
        TEX_UNROLL
        for (int part = 0; part < TEX_TAP_VECTORS; part++)
            words[part] |= (index[part] >> 4 == number) & (int32_t)line * 16;
    }
    uint32_t served = tex_taps_in(index, chosen_lines) & pending;
    if (probe->flags & TEX_PROBE_CLASHES)
        served &= ~tex_clashing_taps(round->index[probe->member], served);
    r->pending_taps = 0;
    if (served != pending) {
        r->pending_taps = pending & ~served;
        r->pending_lines = tex_lines_of(round->index[probe->member], r->pending_taps);
        r->seen_lines = seen | chosen_lines;
    }

    uint64_t ready_at = r->now + TEX_PROBE_TO_PASS;
    queue_push(&unit->pass_queue, ready_at);
    memcpy(pass->index, words, sizeof words);
    pass->probe = *probe;
    pass->taps = served;
    pass->lookups = __builtin_popcount(chosen_lines & ~seen);
    pass->misses = __builtin_popcount(missed_banks);
    for (; missed_banks; missed_banks &= missed_banks - 1)
        unit->misses[queue_push(&unit->miss_queue, ready_at)] = misses[__builtin_ctz(missed_banks)];
    pass->fills_needed = unit->miss_queue.pushed;
    pass->ends_probe = !r->pending_taps;
    if (observed && unit->observer.split)
        unit->observer.split(unit->observer.context, (tex_moment){r->now, r->quads_split}, served,
                             pass->ends_probe);
    if (pass->ends_probe) {
        r->quads_split += probe->flags & TEX_PROBE_LAST;
        queue_pop(&unit->probe_queue);
    }

    r->passes++;
    r->tags_idle_at = r->now + TEX_TAGS_LATENCY;
    r->random ^= r->random << 7;
    r->random ^= r->random >> 9;
    r->random ^= r->random << 8;
}

/* The RTL clears one set a cycle. Readers stay, as their passes may still be in the FIFO. */
static inline void tex_invalidate(texsim_unit *unit) {
    memset(unit->tags, 0, tex_line_count(unit) * sizeof *unit->tags);
    memset(unit->raw_tags, 0, unit->config.raw_beats * sizeof *unit->raw_tags);
    unit->r.sweep_ends_at = unit->r.now + 1 + (1U << unit->set_bits);
    if (unit->observer.invalidated)
        unit->observer.invalidated(unit->observer.context, unit->r.now);
}

#endif
