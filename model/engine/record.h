/* Writes probes out of the vectors, as the plain records that the timing takes. */
#ifndef MODEL_ENGINE_RECORD_H
#define MODEL_ENGINE_RECORD_H

#include "model/engine/line_search.h"

enum {
    TEX_RECORD_LINES = 16 + 3, /* they are written four at a time */
    TEX_MOST_RECORD_BYTES = sizeof(texsim_probe) + TEX_RECORD_LINES * sizeof(texsim_line),
    TEX_BACKLOG = 16,
};

/* For each quad of a vector, the pointer that is to lead to its next record. */
typedef struct tex_links {
    const texsim_probe **to[VEC_GROUPS];
} tex_links;

/* Probe vectors whose searches have been started, and are run together. */
typedef struct tex_backlog {
    tex_search_v searches[TEX_BACKLOG];
    tex_links *links[TEX_BACKLOG];
    char *homes[TEX_BACKLOG]; /* see tex_write_backlog */
    size_t count;
} tex_backlog;

TEX_INLINE texsim_line *tex_write_lines(const tex_search_v *search, size_t member,
                                        texsim_line *to) {
    TEX_UNROLL
    for (int i = 0; i < 4; i++)
        memcpy(&to[i], tex_group_of(&search->lines[i], member), sizeof *to);
    return to + tex_of_member(&search->count, member);
}

/* Returns the second half of a record, which is the same for all of a state's probes. */
TEX_INLINE vec_group tex_record_tail(const tex_state *state) {
    uint32_t salt = (uint32_t)(state->texture.base >> 7 ^ state->texture.base >> 23);
    salt ^= salt >> 8;
    texsim_probe common = {.salt = (salt ^ salt >> 4) & 0xffff,
                           .shape = state->level_shape,
                           .priority = state->texture.priority,
                           .alone = state->alone,
                           .later_rounds = tex_later_rounds(state)};
    vec_group tail;
    _Static_assert(sizeof common == 2 * sizeof tail, "a record is a head and a tail");
    memcpy(&tail, (const char *)&common + sizeof tail, sizeof tail);
    return tail;
}

/* The lines that the first search left. */
typedef struct tex_further_lines {
    uint32_t count[VEC_GROUPS];
    texsim_line lines[VEC_GROUPS][TEX_RECORD_LINES];
} tex_further_lines;

TEX_INLINE const tex_further_lines *
tex_search_further(const tex_state *state, const tex_search_v *first, tex_further_lines *further) {
    if (!vec_any(first->left))
        return NULL;
    tex_search_v search = *first;
    memset(further->count, 0, sizeof further->count);
    while (vec_any(search.left)) {
        tex_find_lines(state, &search);
        tex_close_gaps(&search);
        tex_name_lines(state, &search);
        for (int member = 0; member < VEC_GROUPS; member++) {
            texsim_line *lines = further->lines[member];
            further->count[member] =
                tex_write_lines(&search, member, lines + further->count[member]) - lines;
        }
    }
    return further;
}

/* Writes one quad's record, as the last of that quad, and returns its end. `further` is NULL where
 * the first search left no taps. */
TEX_INLINE void *tex_write_record(const tex_search_v *search, vec_group tail,
                                  const tex_further_lines *further, size_t member,
                                  texsim_probe *restrict probe) {
    memcpy(probe, tex_group_of(&search->head, member), sizeof(vec_group));
    memcpy((char *)probe + sizeof tail, &tail, sizeof tail);
    texsim_line *end = tex_write_lines(search, member, (texsim_line *)(probe + 1));
    if (!further)
        return end;
    probe->line_count += further->count[member];
    for (uint32_t i = 0; i < further->count[member]; i++)
        *end++ = further->lines[member][i];
    return end;
}

/* Writes a record for each quad that has a probe here, `stride` bytes apart or else packed. */
TEX_INLINE char *tex_write_records(const tex_state *state, const tex_search_v *search,
                                   vec_group tail, tex_links *links, size_t stride, char *first) {
    tex_further_lines room;
    const tex_further_lines *further = tex_search_further(state, search, &room);
    char *next = first;
    TEX_UNROLL
    for (int member = 0; member < VEC_GROUPS; member++) {
        if (!(search->running >> 4 * member & 1))
            continue;
        texsim_probe *probe = (texsim_probe *)(stride ? first + member * stride : next);
        next = tex_write_record(search, tail, further, member, probe);
        *links->to[member] = probe;
        links->to[member] = &probe->next;
    }
    return next;
}

/* Takes the quads' next probes through the address stage, and into the backlog, which has room. */
TEX_INLINE void tex_add_to_backlog(const tex_state *state, tex_backlog *backlog,
                                   tex_quad_vector *quads, tex_links *links,
                                   tex_addresses_v *addresses, tex_footprint_v *footprint) {
    backlog->links[backlog->count] = links;
    tex_start_search(state, quads, addresses, footprint, &backlog->searches[backlog->count++]);
}

/* With a `stride`, the records of each vector lie that far apart, from its home. With none, they
 * are packed from `next` on. Returns the end of the last. */
TEX_INLINE char *tex_write_backlog(const tex_state *state, tex_backlog *backlog, size_t stride,
                                   char *next) {
    tex_run_searches(state, backlog->searches, backlog->count);
    vec_group tail = tex_record_tail(state);
    for (size_t i = 0; i < backlog->count; i++) {
        tex_search_v *search = &backlog->searches[i];
        next = tex_write_records(state, search, tail, backlog->links[i], stride,
                                 stride ? backlog->homes[i] : next);
        while (state->parts_at_once && search->part < state->last_part) {
            tex_move_to_next_part(state, search);
            next = tex_write_records(state, search, tail, backlog->links[i], 0, next);
        }
    }
    backlog->count = 0;
    return next;
}

#endif
