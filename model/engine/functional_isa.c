/* The functional engine runs every stage in turn, with texels straight from memory.
 *
 * Its speed is set by waiting: for the host's caches, and for long chains of arithmetic. So it
 * takes a batch of quad vectors through each step together, and asks for texels well before it
 * reads them. */
#include "model/engine/isa.h"
#include "model/engine/quad_source.h"
#include "model/format/table.h"

/* A larger batch would overflow the host's first cache. */
enum { BATCH = 8 };

/* What a quad vector has between its plan and its response. All but the totals belong to its
 * current probe vector. */
typedef struct reading {
    tex_footprint_v footprint;
    vec first_block; /* of the level */
    vec index[4];    /* by tap */
    vec outer_index; /* see outer_taps */
    tex_totals_v totals;
    const uint32_t *level[VEC_GROUPS]; /* the first block's words, from which the indices count */
    tex_quad_vector *vector;
    bool is_last;
    vec words[4 * TEX_MOST_PARTS]; /* by tap, for each part that is read */
} reading;

typedef struct job {
    tex_quad_source source;
    const uint32_t *lines;
    texsim_response *responses;
} job;

/* A block has a line for each part of its texels, and those lines lie one after the other. */
TEX_INLINE vec word_index(const tex_state *state, vec index, uint8_t part) {
    if (!state->parts_log2)
        return index;
    vec line = (index >> TEX_LINE_WORDS_LOG2 << state->parts_log2) + part;
    return vec_shift_left_unsigned(line, TEX_LINE_WORDS_LOG2) |
           tex_low_bits(index, TEX_LINE_WORDS_LOG2);
}

/* Picks the tap of each slot that faces away from the opposite slot. Those four are the probe's
 * outer corners, however it is rotated, and between them they reach nearly all of its lines. Slots
 * that share their texels face the way that they lie in the quad. */
TEX_INLINE vec outer_taps(const tex_taps_v *taps, const vec index[4]) {
    vec x = taps->x[0], y = taps->y[0];
    vec right = x - tex_lane_mask(vec_all(TEX_RIGHT_COLUMN)) > vec_reverse(x);
    vec bottom = y - tex_lane_mask(vec_all(TEX_BOTTOM_ROW)) > vec_reverse(y);
    return vec_select(bottom, vec_select(right, index[3], index[2]),
                      vec_select(right, index[1], index[0]));
}

TEX_INLINE void address_probes(const tex_state *state, reading *work) {
    tex_addresses_v addresses;
    tex_address_next_probes(state, work->vector, &addresses, &work->footprint);
    uint8_t part = state->first_part;
    work->index[0] = word_index(state, addresses.index[0], part);
    work->index[1] = word_index(state, addresses.index[1], part);
    work->index[2] = word_index(state, addresses.index[2], part);
    work->index[3] = word_index(state, addresses.index[3], part);
    work->outer_index = outer_taps(&addresses.taps, work->index);
    work->first_block = addresses.first_block;
    work->is_last = state->one_probe || !tex_has_probes_left(work->vector);
}

TEX_INLINE void prefetch_words(const tex_state *state, const uint32_t *lines, reading *work) {
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        size_t first_line = (size_t)tex_of_member(&work->first_block, g) << state->parts_log2;
        work->level[g] = lines + (first_line << TEX_LINE_WORDS_LOG2);
        const volatile uint32_t *index = tex_group_of(&work->outer_index, g);
        TEX_UNROLL
        for (int slot = 0; slot < 4; slot++)
            __builtin_prefetch(work->level[g] + index[slot]);
    }
}

/* A point sample has no use for the other taps. A later part has the same places in the next line.
 */
TEX_INLINE void read_words(const tex_state *state, reading *work) {
    for (size_t part = 0; state->first_part + part <= state->last_part; part++) {
        vec *words = &work->words[4 * part];
        for (int g = 0; g < VEC_GROUPS; g++) {
            const uint32_t *lines = work->level[g] + (part << TEX_LINE_WORDS_LOG2);
            const uint32_t *index = tex_group_of(work->index, g);
            if (work->footprint.point)
                vec_gather_group(words, 1, g, lines, index, VEC_LANES);
            else
                vec_gather_group(words, 4, g, lines, index, VEC_LANES);
        }
    }
}

/* Addresses the next probe vector of `work`, and puts it at the end of a list that holds `count`.
 * Its indices take a while to work out, so the words that are asked for are those of the one
 * before.
 */
TEX_INLINE void join_list(const tex_state *state, const uint32_t *lines, reading *work,
                          reading **list, size_t count) {
    address_probes(state, work);
    if (count)
        prefetch_words(state, lines, list[count - 1]);
    list[count] = work;
}

/* Each repeat of the outer loop filters one probe vector of every quad vector that has one left. */
TEX_INLINE void filter_vectors(const tex_state *state, const job *rest, reading *batch,
                               size_t count) {
    reading *running[BATCH];
    const uint32_t *lines = rest->lines;
    for (size_t i = 0; i < count; i++) {
        join_list(state, lines, &batch[i], running, i);
        tex_prefetch_quads(batch[i].vector, rest->source.stride, 0);
    }
    while (count) {
        prefetch_words(state, lines, running[count - 1]);
        /* One vector's loads run beside another's arithmetic. */
        read_words(state, running[0]);
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            reading *work = running[i];
            if (i + 1 < count)
                read_words(state, running[i + 1]);
            tex_add_probes(state, &work->footprint, work->words,
                           tex_references(state, &work->vector->quads), &work->totals);
            if (!work->is_last)
                join_list(state, lines, work, running, left++);
        }
        count = left;
    }
}

TEX_INLINE void respond(const tex_state *state, const reading *work, texsim_response *responses) {
    tex_quad_vector *vector = work->vector;
    texsim_response spare[VEC_GROUPS], *to = vector->members == VEC_GROUPS ? responses : spare;
    if (!state->texture.complete)
        vector->probes = vec_all(1); /* the empty one */
    tex_respond(state, &work->totals, &vector->plan.mask, &vector->plan.lod, &vector->probes,
                &vector->plan.query, to);
    if (to == spare)
        memcpy(responses, spare, vector->members * sizeof *spare);
}

/* Samples quads for as long as the state suits them. */
TEX_INLINE void sample_run(const tex_state *state, job *rest) {
    tex_quad_vector vectors[BATCH];
    reading batch[BATCH];
    size_t count;
    do {
        for (count = 0; count < BATCH && tex_take_quads(state, &rest->source, &vectors[count]);
             count++) {
            batch[count].vector = &vectors[count];
            tex_clear_totals(state, &batch[count].totals);
        }
        tex_plan_quads(state, vectors, count);
        if (state->texture.complete)
            filter_vectors(state, rest, batch, count);
        for (size_t i = 0; i < count; rest->responses += vectors[i++].members) {
            tex_prefetch_quads(&vectors[i], rest->source.stride, 1);
            respond(state, &batch[i], rest->responses);
        }
    } while (count == BATCH);
}

size_t TEX_VARIANT(tex_sample)(const tex_state *state, const uint32_t *lines,
                               const texsim_quad *quads, size_t stride, size_t count,
                               texsim_response *responses) {
    job rest = {{(const char *)quads, count, stride}, lines, responses};
    TEX_WITH_COLOR_STATE(sample_run, state, &rest);
    return count - rest.source.left;
}
