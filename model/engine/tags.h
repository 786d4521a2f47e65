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

TEX_INLINE uint32_t tex_choose_victim(const texsim_unit *unit, const tex_way *set) {
    uint32_t ways = unit->config.ways, victim = 0;
    bool by_priority = unit->config.policy == TEXSIM_POLICY_PRIORITY;
    uint64_t lowest = UINT64_MAX;
    for (uint32_t way = 0; way < ways; way++) {
        uint64_t worth = set[way].used_at | (uint64_t)(by_priority ? set[way].priority : 0) << 60;
        worth = set[way].tag ? worth : 0;
        victim = worth < lowest ? way : victim;
        lowest = worth < lowest ? worth : lowest;
    }
    if (unit->config.policy == TEXSIM_POLICY_RANDOM && lowest)
        return (unit->r.random & 255) * ways >> 8;
    return victim;
}

/* The fill must wait for the victim's last reader, if that pass can still be in the FIFO. */
TEX_INLINE uint32_t tex_release_of(const texsim_unit *unit, const tex_way *victim) {
    uint32_t pass = unit->pass_queue.pushed;
    uint16_t between = (uint16_t)(pass - victim->reader - 1);
    return pass - (uint32_t)min_i32(between, (int32_t)unit->config.fifo_depth);
}

/* Returns the line that holds the tile, or will. On a miss, fills in `miss`. */
TEX_INLINE uint32_t tex_look_up(texsim_unit *unit, const tex_round *round, uint32_t tile,
                                uint32_t place, tex_miss *miss, bool *missed) {
    const texsim_texture_descriptor *texture = &round->state->texture;
    uint32_t half = round->footprint.routing.half;
    unsigned tile_bytes_log2 = texsim_formats[texture->format].tile_bytes_log2;
    uint64_t address = texture->base + ((uint64_t)tile << tile_bytes_log2) +
                       (tile_bytes_log2 == 7 ? half * TEXSIM_LINE_BYTES : 0);
    address &= (UINT64_C(1) << TEXSIM_ADDRESS_BITS) - 1;
    uint64_t tag = address << 8 | texture->format << 2 | half << 1 | 1;

    uint32_t ways = unit->config.ways, first = place * ways, way = ways;
    tex_way *set = &unit->ways[first];
    for (uint32_t i = 0; i < ways; i++)
        way = set[i].tag == tag ? i : way;
    *missed = way == ways;
    if (*missed) {
        way = tex_choose_victim(unit, set);
        set[way].tag = tag;
        *miss = (tex_miss){.address = address,
                           .line = first + way,
                           .release = tex_release_of(unit, &set[way]),
                           .format = texture->format,
                           .half = half};
    }
    if (*missed || unit->config.policy != TEXSIM_POLICY_FIFO)
        set[way].used_at = unit->r.now;
    set[way].reader = (uint16_t)unit->pass_queue.pushed;
    set[way].priority = texture->priority;
    return first + way;
}

TEX_RARE void tex_show_lookup(const texsim_unit *unit, uint32_t line, uint32_t taps, bool replay,
                              const tex_miss *miss) {
    uint64_t tag = unit->ways[line].tag;
    uint32_t place = line / unit->config.ways;
    tex_lookup lookup = {.address = tag >> 8,
                         .bank = place % unit->config.banks,
                         .set = place / unit->config.banks,
                         .way = line % unit->config.ways,
                         .line = line,
                         .release = miss ? miss->release : 0,
                         .taps = taps,
                         .format = tag >> 2 & 63,
                         .half = tag >> 1 & 1,
                         .missed = miss,
                         .replay = replay};
    unit->observer.looked_up(unit->observer.context, (tex_moment){unit->r.now, unit->r.quads_split},
                             &lookup);
}

/* Each bank takes the line of its lowest waiting tap, or keeps a line that is not finished. */
TEX_INLINE void tex_issue_pass(texsim_unit *unit) {
    tex_registers *r = &unit->r;
    const tex_addressed_probe *probe = &unit->probes[queue_head(&unit->probe_queue)];
    const tex_round *round = probe->round;
    const uint32_t *index = round->index[probe->member];
    uint32_t pending = r->pending_taps ? r->pending_taps : probe->texel_taps;
    uint64_t ready_at = r->now + TEX_PROBE_TO_PASS;
    tex_pass *pass = &unit->passes[unit->pass_queue.pushed & unit->pass_queue.mask];

    enum { PARTS = 16 / VEC_LANES };
    vec tiles[PARTS], words[PARTS];
    TEX_UNROLL
    for (int part = 0; part < PARTS; part++) {
        memcpy(&words[part], index + part * VEC_LANES, sizeof(vec));
        tiles[part] = words[part] >> 4;
        words[part] &= 15;
    }
    tex_miss misses[TEX_MAX_BANKS];
    uint32_t chosen = 0, busy_banks = 0, missed_banks = 0, lookups = 0;
    for (uint32_t open = pending; open;) {
        uint32_t held = open & r->held_taps, sharing = 0;
        int tap = __builtin_ctz(held ? held : open);
        int32_t tile = (int32_t)(index[tap] >> 4);
        TEX_UNROLL
        for (int part = 0; part < PARTS; part++)
            sharing |= vec_bits(tiles[part] == tile) << part * VEC_LANES;
        sharing &= pending;
        open &= ~sharing;
        uint32_t place = round->place[tap / 4][4 * probe->member + tap % 4];
        uint32_t bank = place & (unit->config.banks - 1);
        if (busy_banks >> bank & 1)
            continue;
        busy_banks |= 1U << bank;
        chosen |= sharing;
        lookups += !held;
        bool missed;
        uint32_t line = tex_look_up(unit, round, round->first_tile[4 * probe->member] + tile, place,
                                    &misses[bank], &missed);
        missed_banks |= (uint32_t)missed << bank;
        if (unit->observer.looked_up)
            tex_show_lookup(unit, line, sharing, held, missed ? &misses[bank] : NULL);
        TEX_UNROLL
        for (int part = 0; part < PARTS; part++)
            words[part] |= (tiles[part] == tile) & (int32_t)line * 16;
    }
    uint32_t served =
        chosen & ~(probe->flags & TEX_PROBE_CLASHES ? tex_clashing_taps(index, chosen) : 0);
    pass->starts_probe = !r->pending_taps;
    r->pending_taps = pending & ~served;
    r->held_taps = chosen & ~served;

    queue_push(&unit->pass_queue, ready_at);
    memcpy(pass->index, words, sizeof words);
    pass->probe = *probe;
    pass->taps = served;
    pass->lookups = lookups;
    pass->misses = __builtin_popcount(missed_banks);
    for (; missed_banks; missed_banks &= missed_banks - 1)
        unit->misses[queue_push(&unit->miss_queue, ready_at)] = misses[__builtin_ctz(missed_banks)];
    pass->fills_needed = unit->miss_queue.pushed;
    pass->ends_probe = !r->pending_taps;
    if (unit->observer.split)
        unit->observer.split(unit->observer.context, (tex_moment){r->now, r->quads_split}, served,
                             pass->ends_probe);
    if (pass->ends_probe) {
        r->quads_split += probe->flags & TEX_PROBE_LAST;
        queue_pop(&unit->probe_queue);
    }

    r->tags_idle_at = r->now + TEX_TAGS_LATENCY;
    r->random ^= r->random << 7;
    r->random ^= r->random >> 9;
    r->random ^= r->random << 8;
}

/* The RTL clears one set a cycle. Readers stay, as their passes may still be in the FIFO. */
static inline void tex_invalidate(texsim_unit *unit) {
    for (uint32_t line = 0; line < tex_line_count(unit); line++)
        unit->ways[line].tag = 0;
    memset(unit->raw_tags, 0, unit->config.raw_beats * sizeof *unit->raw_tags);
    unit->r.sweep_ends_at = unit->r.now + 1 + (1U << unit->set_bits);
    if (unit->observer.invalidated)
        unit->observer.invalidated(unit->observer.context, unit->r.now);
}

#endif
