/* Finds the distinct lines that a probe's sixteen taps lie in, for one probe of each quad in a
 * vector. In plain words: take the lowest tap that is left, collect all the taps in its line, and
 * go on until none is left. */
#ifndef MODEL_ENGINE_LINE_SEARCH_H
#define MODEL_ENGINE_LINE_SEARCH_H

#include "model/datapath/quad_vector.h"
#include "model/format/table.h"
#include "texsim/probe.h"

/* A probe vector on its way to its records. Lines are sought four at a time, one of each (x, y)
 * parity, as a probe seldom has more. Slot p then works for parity p. */
typedef struct tex_search_v {
    vec place[4], slice[4]; /* by tap; a place has x, and above it y, in 16 bits each */
    vec parity[4];
    vec taps, level;
    vec left;                        /* the taps whose line has not been found yet */
    vec found, its_place, its_slice; /* the last line that was */
    vec lines[4];                    /* those lines in a row: each group is a texsim_line */
    vec count;                       /* of them */
    vec head;                        /* each group is the start of a texsim_probe */
    uint32_t running;                /* bit 4 x member: that quad has a probe here */
    uint8_t part;
} tex_search_v;

/* From each slot's four bits to the probe's sixteen: bit 4 x tap + slot. */
TEX_INLINE vec tex_tap_bits(vec taps) {
    taps |= taps << 6;
    return vec_group_sum(vec_shift_left((taps & 0x101) | (taps & 0x202) << 3, vec_slot_number()));
}

/* The OR over a group of `low` is in slots 0 and 1, and that of `high` in slots 2 and 3. */
TEX_INLINE vec tex_gather_bits(vec low, vec high) {
    vec both = vec_slots2(low, high, 0, 1, 4, 5) | vec_slots2(low, high, 2, 3, 6, 7);
    return both | vec_slots(both, 1, 0, 3, 2);
}

/* Slot p has the set of the taps whose line has parity p. The four sets are gathered as the halves
 * of two words. */
TEX_INLINE vec tex_taps_by_parity(vec taps, const vec parity[4]) {
    vec low = vec_all(0), high = low;
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        vec bit = taps & vec_by_slot(1, 2, 4, 8) << 4 * tap;
        low |= vec_shift_left(bit, 16 * parity[tap]);
        high |= vec_shift_left(bit, 16 * parity[tap] - 32);
    }
    return vec_shift_right(tex_gather_bits(low, high), vec_by_slot(0, 16, 0, 16)) & 0xffff;
}

/* The value of the tap whose number is 4 x tap + slot. */
TEX_INLINE vec tex_pick_tap(const vec by_tap[4], vec number) {
    vec rows[4], odd = (number & 4) != 0;
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++)
        rows[tap] = vec_permute_slots(by_tap[tap], number & 3);
    return vec_select((number & 8) != 0, vec_select(odd, rows[3], rows[2]),
                      vec_select(odd, rows[1], rows[0]));
}

TEX_INLINE vec tex_lowest_tap(vec taps) {
    return tex_exponent(vec_float_bits(taps & -taps)) - tex_exponent(vec_all(FLOAT_ONE));
}

/* Sets `words`, `square`, and the fields that follow them. The rest of the head comes later. */
TEX_INLINE vec tex_start_head(const tex_state *state, const tex_taps_v *taps, vec level,
                              const tex_routing_v *routing) {
    _Static_assert(offsetof(texsim_probe, square) == 11 && offsetof(texsim_probe, next) == 16,
                   "the head is four words");
    vec word[4];
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++)
        word[tap] = (taps->x[tap] & 3) | (taps->y[tap] & 3) << 2;
    vec words = tex_gather_bits(vec_shift_left(word[0] | word[1] << 16, 4 * vec_slot_number()),
                                vec_shift_left(word[2] | word[3] << 16, 4 * vec_slot_number()));

    /* From tap 0 to a neighbour, the low bit of x changes, or that of y, or both. */
    enum { ACROSS = 1, DOWN = 4, BOTH = ACROSS | DOWN };
    vec odd =
        (word[0] ^ word[1] ^ ACROSS) | (word[0] ^ word[2] ^ DOWN) | (word[0] ^ word[3] ^ BOTH);
    vec square = ((vec_group_sum(odd & BOTH) == 0) | tex_mask_if(state->point)) & 1 << 24;
    vec kind = level | (routing->part << 8 | state->texture.format << 16 | routing->counted << 24);
    return vec_slots2(words, vec_slots2(square, kind, 0, 4, 2, 6), 0, 2, 4, 5);
}

/* A bit for each of the vector's quads that has a probe to come: bit 4 x member. */
TEX_INLINE uint32_t tex_running_members(const tex_quad_vector *quads) {
    return vec_bits(~quads->cursor.done) & 0x1111 & ((1U << 4 * quads->members) - 1);
}

TEX_INLINE bool tex_has_slices(const tex_state *state) {
    return state->cube || state->axes[2].used;
}

/* Takes the quads' next probes through the address stage. */
TEX_INLINE void tex_start_search(const tex_state *state, tex_quad_vector *quads,
                                 tex_addresses_v *addresses, tex_footprint_v *footprint,
                                 tex_search_v *restrict search) {
    const tex_taps_v *taps = &addresses->taps;
    search->running = tex_running_members(quads);
    tex_address_next_probes(state, quads, addresses, footprint);
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        search->place[tap] = taps->x[tap] >> 2 | taps->y[tap] >> 2 << 16;
        search->parity[tap] = (taps->x[tap] >> 2 & 1) | (taps->y[tap] >> 1 & 2);
        if (tex_has_slices(state))
            search->slice[tap] = taps->slice[tap];
    }
    search->taps = footprint->texel_taps;
    search->level = addresses->probe.level;
    search->head = tex_start_head(state, taps, search->level, &footprint->routing);
    search->part = footprint->routing.part;
}

TEX_INLINE void tex_sort_taps(tex_search_v *search) {
    search->taps = tex_tap_bits(search->taps);
    search->left = tex_taps_by_parity(search->taps, search->parity);
}

/* For each parity, takes the line of the lowest tap that is left, and finds its other taps. */
TEX_INLINE void tex_find_lines(const tex_state *state, tex_search_v *search) {
    vec lowest = tex_lowest_tap(search->left), found = vec_all(0);
    vec place = tex_pick_tap(search->place, lowest);
    vec slice = tex_has_slices(state) ? tex_pick_tap(search->slice, lowest) : vec_all(0);
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        vec same = vec_permute_slots(place, search->parity[tap]) == search->place[tap];
        if (tex_has_slices(state))
            same &= vec_permute_slots(slice, search->parity[tap]) == search->slice[tap];
        found |= same & vec_by_slot(1, 2, 4, 8) << 4 * tap;
    }
    search->found = vec_group_sum(found) & search->left;
    search->left ^= search->found;
    search->its_place = place;
    search->its_slice = slice;
}

/* Moves the lines that were found to the first slots. A line's rank is the number of lines before
 * it, and `sources` gathers each one's slot in the two bits for its rank. */
TEX_INLINE void tex_close_gaps(tex_search_v *search) {
    vec has_line = search->found != 0;
    vec up_to_pair = has_line + vec_slots2(vec_all(0), has_line, 0, 4, 2, 6);
    vec up_to_here = -up_to_pair - vec_slots2(vec_all(0), up_to_pair, 0, 1, 5, 5);
    vec sources = vec_shift_left(vec_slot_number() & has_line, 2 * up_to_here - 2);
    vec source = vec_shift_right(vec_group_sum(sources), 2 * vec_slot_number()) & 3;
    search->count = vec_slot(up_to_here, 3);
    search->found = vec_permute_slots(search->found, source);
    search->its_place = vec_permute_slots(search->its_place, source);
    search->its_slice = vec_permute_slots(search->its_slice, source);
}

TEX_INLINE void tex_name_lines(const tex_state *state, tex_search_v *search) {
    _Static_assert(sizeof(texsim_line) == sizeof(vec_group), "a line is one group");
    texsim_layout layout = state->texture.layout;
    tex_level_v level = tex_level_of(state->extent, search->level);
    vec place = search->its_place, slice = tex_has_slices(state) ? search->its_slice : vec_all(0);
    vec index = tex_index_of_column(&level, layout, (place & 0xffff) << 2) |
                tex_index_of_row(&level, layout, place >> 16 << 2) |
                tex_index_of_slice(&level, slice);
    uvec block = (uvec)(level.first_block + (index >> 4));

    uint32_t bytes_log2 = texsim_formats[state->texture.format].tile_bytes_log2;
    uint64_t base = state->texture.base + state->line_offset +
                    tex_part_offset(state->texture.format, search->part);
    uvec low = (block << bytes_log2) + (uint32_t)base;
    uvec high =
        (block >> (32 - bytes_log2)) + (uint32_t)(base >> 32) - (uvec)(low < (uint32_t)base);
    enum { HIGH_BITS = TEXSIM_ADDRESS_BITS - 32, NEVER_ZERO = 1 << 30 };
    int32_t kind = NEVER_ZERO | (state->texture.format << 8 | search->part) << HIGH_BITS;
    vec lines[4] = {(vec)low, ((vec)high & ((1 << HIGH_BITS) - 1)) | kind, place,
                    slice | (vec)((uvec)search->found << 16)};
    vec_transpose(lines);
    memcpy(search->lines, lines, sizeof lines);
}

/* A texel's next part has the same taps, in the next lines, and is not counted as a probe. */
TEX_INLINE void tex_move_to_next_part(const tex_state *state, tex_search_v *search) {
    enum { HIGH_ONE = 1 << (TEXSIM_ADDRESS_BITS - 32) };
    vec address_bits = vec_by_slot(-1, HIGH_ONE - 1, 0, 0);
    vec step = vec_by_slot((int32_t)tex_part_offset(state->texture.format, 1), 0, 0, 0);
    TEX_UNROLL
    for (int i = 0; i < 4; i++) {
        vec moved = (vec)((vec_pairs)search->lines[i] + (vec_pairs)step);
        search->lines[i] =
            vec_select(address_bits, moved, search->lines[i] + vec_by_slot(0, HIGH_ONE, 0, 0));
    }
    search->head =
        (search->head + vec_by_slot(0, 0, 0, 1 << 8)) & vec_by_slot(-1, -1, -1, 0xffffff);
    search->part++;
}

/* Each step is a long chain, so it runs over all the vectors, which the processor overlaps. */
TEX_INLINE void tex_run_searches(const tex_state *state, tex_search_v *searches, size_t count) {
    for (size_t i = 0; i < count; i++)
        tex_sort_taps(&searches[i]);
    for (size_t i = 0; i < count; i++)
        tex_find_lines(state, &searches[i]);
    for (size_t i = 0; i < count; i++)
        tex_close_gaps(&searches[i]);
    for (size_t i = 0; i < count; i++) {
        tex_search_v *search = &searches[i];
        tex_name_lines(state, search);
        search->head |= (search->taps | search->count << 16) & vec_by_slot(0, 0, -1, 0);
    }
}

#endif
