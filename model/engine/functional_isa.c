/* The functional engine: every stage in turn, with texels straight from memory. */
#include "model/datapath/resolve.h"
#include "model/engine/isa.h"

/* Planning is one long chain of steps, so several vectors are planned together and overlap. */
enum { BATCH = 4 };

typedef struct planned {
    tex_coords_v coords;
    tex_plan_v plan;
    tex_quads quads; /* the last one stands in for any that are missing */
    size_t count;
} planned;

TEX_INLINE void read_words(const tex_state *state, const uint32_t *lines, const tex_probe_v *probe,
                           const tex_taps_v *taps, uint8_t half, vec words[4]) {
    tex_level_v level = tex_level_of(state->extent, probe->level);
    vec index[4];
    tex_set_indices(state, &level, taps, index);
    if (state->wide)
        for (int tap = 0; tap < 4; tap++)
            index[tap] = (vec)((uvec)index[tap] + (uvec)(index[tap] & ~15) + 16U * half);
    const uint32_t *first[VEC_GROUPS];
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++)
        first[g] = lines + ((size_t)level.first_tile[4 * g] << (4 + state->wide));
    TEX_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        vec_group groups[VEC_GROUPS];
        TEX_UNROLL
        for (int g = 0; g < VEC_GROUPS; g++)
            groups[g] = vec_gather_group(first[g], (const uint32_t *)&index[tap] + 4 * g);
        words[tap] = vec_join(groups);
    }
}

TEX_INLINE void sample(const tex_state *state, const uint32_t *lines, const planned *work,
                       texsim_response responses[VEC_GROUPS]) {
    const tex_plan_v *plan = &work->plan;
    vec references = tex_references(state, &work->quads),
        probes = vec_all(!state->texture.complete);
    tex_totals_v totals;
    tex_cursor_v cursor;
    tex_clear_totals(state, &totals);
    tex_start_cursor(state, plan, &cursor);
    while (state->texture.complete && vec_bits(~cursor.done)) {
        tex_probe_v probe;
        tex_taps_v taps;
        tex_footprint_v footprint;
        vec words[4], running = ~cursor.done;
        tex_next_round(state, &work->coords, plan, &cursor, &probe, &footprint.routing);
        tex_set_taps(state, &work->coords, plan, &probe, &taps, &footprint);
        read_words(state, lines, &probe, &taps, footprint.routing.half, words);
        tex_add_round(state, &footprint, words, references, &totals);
        probes += running & (int32_t)footprint.routing.counted;
    }
    tex_resolve(state, &totals, plan->mask, responses);
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        responses[g].lod = (int16_t)plan->lod[4 * g];
        responses[g].tag = 0;
        responses[g].probes = probes[4 * g];
        responses[g].mask = plan->mask[4 * g];
        responses[g].error = false;
    }
}

typedef struct quad_source {
    const char *next, *end;
    size_t stride;
} quad_source;

/* Takes as many quads as suit the state, up to a vector's worth. */
TEX_INLINE size_t take_quads(const tex_state *state, quad_source *source, tex_quads *quads) {
    size_t count = 0;
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        if (source->next != source->end &&
            tex_state_suits(state, (const texsim_quad *)source->next)) {
            source->next += source->stride;
            count++;
        }
        quads->quad[g] = count ? source->next - source->stride : NULL;
    }
    return count;
}

void TEX_VARIANT(tex_sample)(const texsim_texture_descriptor *texture, const uint32_t *lines,
                             const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                             size_t stride, size_t count, texsim_response *responses) {
    quad_source source = {(const char *)quads, (const char *)quads + count * stride, stride};
    tex_state state;
    tex_set_state(&state, texture, sampler, quads);
    while (source.next != source.end) {
        if (!tex_state_suits(&state, (const texsim_quad *)source.next))
            tex_set_state(&state, texture, sampler, (const texsim_quad *)source.next);
        planned batch[BATCH], *end = batch;
        for (; end < batch + BATCH && (end->count = take_quads(&state, &source, &end->quads));
             end++)
            tex_set_coords(&state, &end->quads, &end->coords);
        for (planned *work = batch; work < end; work++)
            tex_set_plan(&state, &work->quads, &work->coords, &work->plan);
        for (planned *work = batch; work < end; work++) {
            texsim_response spare[VEC_GROUPS];
            sample(&state, lines, work, work->count == VEC_GROUPS ? responses : spare);
            if (work->count < VEC_GROUPS)
                memcpy(responses, spare, work->count * sizeof *spare);
            responses += work->count;
        }
    }
}
