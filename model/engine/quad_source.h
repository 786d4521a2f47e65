/* Fills quad vectors from an array of quads. */
#ifndef MODEL_ENGINE_QUAD_SOURCE_H
#define MODEL_ENGINE_QUAD_SOURCE_H

#include "model/datapath/quad_vector.h"
#include "model/engine/prefetch.h"

typedef struct tex_quad_source {
    const char *next;
    size_t left, stride;
} tex_quad_source;

/* Takes as many quads as suit the state, and returns whether any did. */
TEX_INLINE bool tex_take_quads(const tex_state *state, tex_quad_source *source,
                               tex_quad_vector *taken) {
    const char *next = source->next;
    size_t count = 0;
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        if (count < source->left && tex_state_suits(state, (const texsim_quad *)next)) {
            next += source->stride;
            count++;
        }
        if (!count)
            return false;
        taken->quads.quad[g] = next - source->stride;
    }
    source->next = next;
    source->left -= count;
    taken->members = count;
    return true;
}

/* The host stalls if it is asked for many lines at once, so a quad vector asks in two instalments,
 * 0 and 1. */
TEX_INLINE void tex_prefetch_quads(const tex_quad_vector *vector, size_t stride,
                                   size_t instalment) {
    enum { ASKS = TEX_PREFETCHES_A_QUAD * VEC_GROUPS / 2 };
    TEX_UNROLL
    for (size_t ask = 0; ask < ASKS; ask++)
        tex_prefetch_later_quad(vector->quads.quad[0], stride, instalment * ASKS + ask);
}

#endif
