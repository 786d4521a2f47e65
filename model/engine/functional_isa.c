/* The functional engine: every stage in turn, with texels straight from memory. Each stage is a
 * long chain of steps, so it runs over several vectors in a row, which the processor overlaps. */
#include "model/datapath/plain.h"
#include "model/datapath/resolve.h"
#include "model/engine/isa.h"

enum { BATCH = 8, QUADS_AHEAD = 128, CACHE_LINE = 64 };

/* A vector's worth of quads. */
typedef struct party {
    tex_coords_v coords;
    tex_plan_v plan;
    tex_cursor_v cursor;
    tex_footprint_v footprint;
    vec index[4], words[4];
    const uint32_t *level[VEC_GROUPS]; /* what the indices count from */
    tex_totals_v totals;
    vec probes;
    tex_quads quads; /* the last one stands in for any that are missing */
    size_t count;
} party;

typedef struct job {
    const char *next; /* quad */
    size_t left, stride;
    const uint32_t *lines;
    texsim_response *responses;
} job;

/* Takes as many quads as suit the state. */
TEX_INLINE bool take_quads(const tex_state *state, job *rest, party *taken) {
    const char *next = rest->next;
    size_t count = 0;
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        if (count < rest->left && tex_state_suits(state, (const texsim_quad *)next)) {
            next += rest->stride;
            count++;
        }
        if (!count)
            return false;
        taken->quads.quad[g] = next - rest->stride;
    }
    rest->next = next;
    rest->left -= count;
    taken->count = count;
    return true;
}

/* Quads stream in from memory a few at a time, between other work. A prefetch cannot fault. */
TEX_INLINE void prefetch_quads(const party *work, size_t stride) {
    uintptr_t ahead = (uintptr_t)work->quads.quad[0] + QUADS_AHEAD * stride;
    TEX_UNROLL
    for (size_t line = 0; line < 5 * VEC_GROUPS / 2; line++)
        __builtin_prefetch(
            (const void *)(ahead + line * CACHE_LINE)); // NOLINT(performance-no-int-to-ptr)
}

TEX_INLINE void address_round(const tex_state *state, const uint32_t *lines, party *work) {
    tex_probe_v probe;
    tex_taps_v taps;
    vec running = ~work->cursor.done;
    tex_next_round(state, &work->coords, &work->plan, &work->cursor, &probe,
                   &work->footprint.routing);
    tex_set_taps(state, &work->coords, &work->plan, &probe, &taps, &work->footprint);
    tex_level_v level = tex_level_of(state->extent, probe.level);
    tex_set_indices(state, &level, &taps, work->index);
    work->probes += running & (int32_t)work->footprint.routing.counted;
    for (int tap = 0; state->wide && tap < 4; tap++)
        work->index[tap] = (vec)((uvec)work->index[tap] + (uvec)(work->index[tap] & ~15) +
                                 16U * work->footprint.routing.half);

    /* The quad's four outer corners reach nearly all of its lines. */
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        work->level[g] = lines + ((size_t)level.first_tile[4 * g] << (4 + state->wide));
        const volatile uint32_t *index = (const uint32_t *)work->index + 4 * g;
        TEX_UNROLL
        for (int tap = 0; tap < 4; tap++)
            __builtin_prefetch(work->level[g] + index[tap * VEC_LANES + tap]);
    }
}

TEX_INLINE void filter_parties(const tex_state *state, const job *rest, party *batch,
                               size_t count) {
    party *running[BATCH];
    for (size_t i = 0; i < count; i++) {
        running[i] = &batch[i];
        address_round(state, rest->lines, &batch[i]);
    }
    while (count) {
        for (size_t i = 0; i < count; i++)
            for (int g = 0; g < VEC_GROUPS; g++)
                vec_gather_group(running[i]->words, g, running[i]->level[g],
                                 (const uint32_t *)running[i]->index + 4 * g, VEC_LANES);
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            party *work = running[i];
            tex_add_round(state, &work->footprint, work->words, tex_references(state, &work->quads),
                          &work->totals);
            if (vec_bits(~work->cursor.done)) {
                address_round(state, rest->lines, work);
                running[left++] = work;
            }
        }
        count = left;
    }
}

TEX_INLINE void respond(const tex_state *state, const party *work, texsim_response *responses) {
    texsim_response spare[VEC_GROUPS], *to = work->count == VEC_GROUPS ? responses : spare;
    tex_resolve(state, &work->totals, work->plan.mask, to);
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        to[g].lod = (int16_t)work->plan.lod[4 * g];
        to[g].tag = 0;
        to[g].probes = work->probes[4 * g];
        to[g].mask = work->plan.mask[4 * g];
        to[g].error = false;
    }
    if (to == spare)
        memcpy(responses, spare, work->count * sizeof *spare);
}

/* Samples quads for as long as the state suits them. */
TEX_INLINE void sample_run(const tex_state *state, job *rest) {
    party batch[BATCH];
    size_t count;
    do {
        for (count = 0; count < BATCH && take_quads(state, rest, &batch[count]); count++)
            tex_set_coords(state, &batch[count].quads, &batch[count].coords);
        for (party *work = batch; work < batch + count; work++) {
            tex_set_plan(state, &work->quads, &work->coords, &work->plan);
            prefetch_quads(work, rest->stride);
            tex_start_cursor(state, &work->plan, &work->cursor);
            tex_clear_totals(state, &work->totals);
            work->probes = vec_all(!state->texture.complete); /* the empty one */
        }
        if (state->texture.complete)
            filter_parties(state, rest, batch, count);
        for (party *work = batch; work < batch + count; rest->responses += work++->count)
            respond(state, work, rest->responses);
    } while (count == BATCH);
}

void TEX_VARIANT(tex_sample)(const texsim_texture_descriptor *texture, const uint32_t *lines,
                             const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                             size_t stride, size_t count, texsim_response *responses) {
    job rest = {(const char *)quads, count, stride, lines, responses};
    while (rest.left) {
        tex_state state;
        tex_set_state(&state, texture, sampler, (const texsim_quad *)rest.next);
        TEX_WITH_STATE(sample_run, &state, &rest);
    }
}
