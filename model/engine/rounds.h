/* The cycle model's use of the datapath. Timing goes probe by probe, but the arithmetic goes a
 * vector at a time: a party of quads is planned together, each of its rounds is made when a member
 * first needs it, and its rounds are filtered together once their words have been read. */
#ifndef MODEL_ENGINE_ROUNDS_H
#define MODEL_ENGINE_ROUNDS_H

#include "model/datapath/plain.h"
#include "model/datapath/resolve.h"
#include "model/engine/unit_state.h"
#include "texsim/layout.h"

enum { TEX_TILE_BITS = TEXSIM_MAX_TILES_LOG2, TEX_TILE_MASK = (1 << TEX_TILE_BITS) - 1 };

struct tex_round {
    /* A probe's distinct lines are numbered in the order of their lowest taps. */
    uint32_t index[VEC_GROUPS][16]; /* [member][tap][slot]: 16 x the line's number + word */
    vec summary;                    /* a tex_addressed_probe's texel_taps, flags and lines */
    vec words[4];
    tex_footprint_v footprint;
    const tex_state *state;
    tex_round *next;
    uint64_t base_tag;    /* of the texture's first tile */
    uint32_t tile_shift;  /* from a tile's index to its part of a tag */
    vec references, mask; /* of the party, in its first round */
    vec lines[16];        /* slot 0: the tile, from the base; slot 1: set x banks + bank */
    /* Kept only for an observer. */
    tex_probe_v probe;
    tex_taps_v taps;
};

struct tex_workspace {
    /* Of the party at the sequencer. */
    tex_coords_v coords;
    tex_plan_v plan;
    tex_cursor_v cursor;
    tex_round rounds[];
};

/* Neighbouring tiles go to different banks. Sets form a lattice that is even along rows, columns
 * and compact patches, and that each texture, level, slice and half enters at another place. */
TEX_INLINE void tex_set_places(const texsim_unit *unit, const tex_state *state, vec level,
                               uint8_t half, const tex_taps_v *taps, vec place[4]) {
    uint32_t salt = (uint32_t)(state->texture.base >> 7 ^ state->texture.base >> 23);
    salt ^= salt >> 8;
    salt = (salt ^ salt >> 4) & 0xffff;
    int32_t bank_bits = unit->bank_bits, banks = 1 << bank_bits, sets = 1 << unit->set_bits;
    int32_t row_step = (1 << unit->set_bits / 2) | 1;
    vec start = level * 11 + ((int32_t)(salt >> 2) + half * sets / 2);
    vec turn = (level ^ (int32_t)salt) & (banks - 1);

    vec across[4], down[4];
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        vec x = taps->x[tap] >> 2, y = taps->y[tap] >> 2;
        across[tap] = tap & 2 && !state->cube ? across[tap - 2]
                                              : (x >> (bank_bits + 1) / 2) << bank_bits |
                                                    (((x & 1) | (x & 2) << 1) & (banks - 1));
        down[tap] = tap & 1 && !state->cube
                        ? down[tap - 1]
                        : ((y >> bank_bits / 2) * row_step + taps->slice[tap] * 7 + start)
                                  << bank_bits |
                              (((y & 1) << 1 | (y & 2) << 2) & (banks - 1));
        place[tap] = ((across[tap] + down[tap]) ^ turn) & (sets * banks - 1);
    }
}

/* From each slot's four bits to the probe's sixteen: bit 4 x tap + slot. */
TEX_INLINE vec tex_tap_bits(vec taps) {
    taps |= taps << 6;
    return vec_group_sum(vec_shift_left((taps & 0x101) | (taps & 0x202) << 3, vec_slot_number()));
}

TEX_INLINE vec tex_summary_of(const tex_footprint_v *footprint, const vec index[4]) {
    /* Each texel tap adds one to the count of its parity, which has four bits. */
    vec parities = vec_all(0), taps = footprint->texel_taps;
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++)
        parities += vec_shift_left(taps >> tap & 1, (index[tap] & 5) << 2);
    vec clashes = vec_group_max(parities & 0x660066) != 0;
    return tex_tap_bits(taps) | (footprint->routing.last & TEX_PROBE_LAST << 16) |
           (clashes & TEX_PROBE_CLASHES << 16) |
           (footprint->routing.counted ? TEX_PROBE_COUNTED << 16 : 0);
}

/* Puts each line's number in place of its tile in `index`, and returns how many there are.
 * Keys are inverted, so that the lowest tap has the largest, and a tap that is done has -1. */
TEX_INLINE vec tex_number_lines(vec texel_taps, vec first_tile, const vec place[4], vec index[4],
                                vec lines[16]) {
    vec keys[4], tiles[4], count = vec_all(0);
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        tiles[tap] = index[tap] >> 4;
        index[tap] &= 15;
        keys[tap] = (((vec_slot_number() + 4 * tap) << TEX_TILE_BITS | tiles[tap]) ^ INT32_MAX) |
                    ~tex_has_tap(texel_taps, tap);
    }
    for (int32_t number = 0;; number++) {
        vec first = vec_group_max(vec_max(vec_max(keys[0], keys[1]), vec_max(keys[2], keys[3])));
        if (!vec_bits(~first))
            return count;
        count += 1 + (first >> 31);
        /* Where none is left, this is no tile. */
        vec tile = (first ^ INT32_MAX) & (TEX_TILE_MASK | INT32_MIN), its_place = vec_all(0);
        TEX_UNROLL
        for (int tap = 0; tap < 4; tap++) {
            vec shares = tiles[tap] == tile;
            keys[tap] |= shares;
            its_place |= shares & place[tap];
            index[tap] |= shares & number << 4;
        }
        lines[number] = vec_slots2(first_tile + tile, vec_group_max(its_place), 0, 5, 2, 7);
    }
}

TEX_INLINE void tex_address_round(const tex_state *state, const texsim_unit *unit,
                                  tex_round *restrict round) {
    tex_workspace *work = unit->workspace;
    tex_probe_v probe;
    tex_taps_v taps;
    vec index[4], place[4];
    tex_next_round(state, &work->coords, &work->plan, &work->cursor, &probe,
                   &round->footprint.routing);
    tex_set_taps(state, &work->coords, &work->plan, &probe, &taps, &round->footprint);
    tex_level_v level = tex_level_of(state->extent, probe.level);
    tex_set_indices(state, &level, &taps, index);
    /* An uncompressed wide tile is stored as its two lines. */
    uint32_t half = round->footprint.routing.half,
             bytes_log2 = texsim_formats[state->texture.format].tile_bytes_log2;
    round->base_tag =
        tex_tag_of(state->texture.base + (bytes_log2 == 7 ? half * TEXSIM_LINE_BYTES : 0),
                   state->texture.format, half);
    round->tile_shift = bytes_log2 + TEX_TAG_ADDRESS_SHIFT;
    round->summary = tex_summary_of(&round->footprint, index);
    tex_set_places(unit, state, probe.level, half, &taps, place);
    round->summary |=
        tex_number_lines(round->footprint.texel_taps, level.first_tile, place, index, round->lines)
        << 24;
    vec_store_by_group(round->index, sizeof round->index[0], index);
    if (unit->observer.addressed) {
        round->probe = probe;
        round->taps = taps;
    }
}

TEX_RARE tex_round *tex_make_round(texsim_unit *unit, const tex_state *restrict state) {
    tex_round *round = unit->r.free_rounds;
    if (round)
        unit->r.free_rounds = round->next;
    else
        round = &unit->workspace->rounds[unit->r.rounds_made++];
    round->next = NULL;
    round->state = state;
    TEX_WITH_STATE(tex_address_round, state, unit, round);
    return round;
}

TEX_INLINE void tex_plan_party(const tex_state *state, const tex_quads *quads,
                               tex_workspace *restrict work) {
    tex_set_coords(state, quads, &work->coords);
    tex_set_plan(state, quads, &work->coords, &work->plan);
    tex_start_cursor(state, &work->plan, &work->cursor);
}

/* Returns its first round. */
TEX_RARE tex_round *tex_start_party(texsim_unit *unit, const tex_state *restrict state,
                                    const tex_quads *quads) {
    tex_workspace *work = unit->workspace;
    TEX_WITH_STATE(tex_plan_party, state, quads, work);
    tex_round *first = tex_make_round(unit, state);
    first->references = tex_references(state, quads);
    first->mask = work->plan.mask;
    return first;
}

/* The colours of members whose words have not all been read mean nothing. */
TEX_INLINE void tex_filter_party(const tex_state *state, const tex_round *first,
                                 texsim_response responses[VEC_GROUPS]) {
    tex_totals_v totals;
    tex_clear_totals(state, &totals);
    for (const tex_round *round = first; round; round = round->next)
        tex_add_round(state, &round->footprint, round->words, first->references, &totals);
    tex_resolve(state, &totals, first->mask, responses);
}

TEX_RARE void tex_finish_party(const tex_state *restrict state, const tex_round *first,
                               texsim_response *responses) {
    TEX_WITH_STATE(tex_filter_party, state, first, responses);
}

TEX_INLINE void tex_free_party(texsim_unit *unit, tex_round *first) {
    tex_round *last = first;
    while (last->next)
        last = last->next;
    last->next = unit->r.free_rounds;
    unit->r.free_rounds = first;
}

#endif
