/* The front of the datapath alone: quads to probe records, with no texels. */
#include "model/engine/isa.h"
#include "model/engine/quad_source.h"
#include "model/engine/record.h"

enum { VECTORS_AT_ONCE = 8 };
_Static_assert((TEXSIM_MAX_PROBES + TEX_BACKLOG * TEX_MOST_PARTS) * VEC_GROUPS *
                       TEX_MOST_RECORD_BYTES <=
                   TEXSIM_RECORD_ROOM,
               "there is room for any vector of quads, behind the searches that wait");

typedef struct job {
    tex_quad_source source;
    texsim_record_space space;
    const texsim_probe **first; /* for the next quad */
} job;

TEX_INLINE bool has_room(const job *rest) {
    return rest->space.end - rest->space.next >= TEXSIM_RECORD_ROOM;
}

/* Stops early where the room runs out. */
TEX_INLINE void record_vectors(const tex_state *state, tex_quad_vector *vectors, size_t count,
                               job *rest) {
    tex_backlog backlog;
    backlog.count = 0;
    tex_links links[VECTORS_AT_ONCE];
    for (size_t i = 0; i < count && has_room(rest); i++) {
        tex_quad_vector *quads = &vectors[i];
        for (uint32_t member = 0; member < VEC_GROUPS; member++)
            links[i].to[member] = rest->first + (member < quads->members ? member : 0);
        rest->first += quads->members;
        tex_prefetch_quads(quads, rest->source.stride, 0);
        do {
            if (backlog.count == TEX_BACKLOG)
                rest->space.next = tex_write_backlog(state, &backlog, 0, rest->space.next);
            tex_addresses_v addresses;
            tex_footprint_v footprint;
            tex_add_to_backlog(state, &backlog, quads, &links[i], &addresses, &footprint);
        } while (tex_has_probes_left(quads));
        tex_prefetch_quads(quads, rest->source.stride, 1);
    }
    rest->space.next = tex_write_backlog(state, &backlog, 0, rest->space.next);
}

/* Records quads for as long as the state suits them and there is room. */
TEX_INLINE void record_run(const tex_state *state, job *rest) {
    tex_quad_vector vectors[VECTORS_AT_ONCE];
    size_t count;
    do {
        count = 0;
        while (count < VECTORS_AT_ONCE && tex_take_quads(state, &rest->source, &vectors[count]))
            count++;
        tex_plan_quads(state, vectors, count);
        record_vectors(state, vectors, count, rest);
    } while (count == VECTORS_AT_ONCE && has_room(rest));
}

size_t TEX_VARIANT(tex_record)(const texsim_texture_descriptor *texture,
                               const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                               size_t stride, size_t count, texsim_record_space *space,
                               const texsim_probe **first) {
    job rest = {{(const char *)quads, count, stride}, *space, first};
    while (rest.source.left && has_room(&rest)) {
        tex_state state;
        tex_set_state(&state, texture, sampler, (const texsim_quad *)rest.source.next);
        state.parts_at_once = true;
        tex_forget_needless_lod(&state);
        TEX_WITH_STATE(record_run, &state, &rest);
    }
    *space = rest.space;
    return rest.first - first;
}
