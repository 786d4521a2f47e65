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

/* The same for all of a texture's probes. */
TEX_INLINE uint32_t tex_salt_of(const tex_state *state) {
    uint32_t salt = (uint32_t)(state->texture.base >> 7 ^ state->texture.base >> 23);
    salt ^= salt >> 8;
    return (salt ^ salt >> 4) & 0xffff;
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
TEX_INLINE void *tex_write_record(const tex_state *state, const tex_search_v *search,
                                  const tex_further_lines *further, size_t member,
                                  texsim_probe *restrict probe) {
    memcpy(probe, tex_group_of(&search->head, member), sizeof(vec_group));
    probe->next = NULL;
    probe->salt = tex_salt_of(state);
    probe->shape = state->level_shape;
    probe->priority = state->texture.priority;
    probe->alone = state->alone;
    probe->later_rounds = tex_later_rounds(state);
    texsim_line *end = tex_write_lines(search, member, (texsim_line *)(probe + 1));
    if (!further)
        return end;
    probe->line_count += further->count[member];
    for (uint32_t i = 0; i < further->count[member]; i++)
        *end++ = further->lines[member][i];
    return end;
}

/* A texel's next part has the same taps, in the lines that follow. Writes that record at `to`. */
TEX_INLINE texsim_probe *tex_write_next_part(const tex_state *state, texsim_probe *before,
                                             void *to) {
    const uint64_t address_mask = (UINT64_C(1) << TEXSIM_ADDRESS_BITS) - 1;
    texsim_probe *probe = to;
    *probe = *before;
    probe->part++;
    probe->counted = false;
    before->next = probe;
    texsim_line *lines = (texsim_line *)(probe + 1);
    for (uint32_t i = 0; i < before->line_count; i++) {
        texsim_line line = texsim_probe_lines(before)[i];
        uint64_t address = line.name + tex_part_offset(state->texture.format, 1);
        line.name = ((line.name | address_mask) + 1) | (address & address_mask);
        lines[i] = line;
    }
    return probe;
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
    for (size_t i = 0; i < backlog->count; i++) {
        const tex_search_v *search = &backlog->searches[i];
        tex_links *links = backlog->links[i];
        tex_further_lines room;
        const tex_further_lines *further = tex_search_further(state, search, &room);
        TEX_UNROLL
        for (int member = 0; member < VEC_GROUPS; member++) {
            if (!(search->running >> 4 * member & 1))
                continue;
            texsim_probe *probe =
                (texsim_probe *)(stride ? backlog->homes[i] + member * stride : next);
            next = tex_write_record(state, search, further, member, probe);
            *links->to[member] = probe;
            for (int part = state->first_part; state->parts_at_once && part < state->last_part;
                 part++) {
                probe = tex_write_next_part(state, probe, next);
                next = (char *)(texsim_probe_lines(probe) + probe->line_count);
            }
            links->to[member] = &probe->next;
        }
    }
    backlog->count = 0;
    return next;
}

#endif
