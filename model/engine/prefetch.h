/* Later quads stream in from the host's memory between other work. A prefetch cannot fault. */
#ifndef MODEL_ENGINE_PREFETCH_H
#define MODEL_ENGINE_PREFETCH_H

#include "model/inline.h"
#include "texsim/request.h"

#include <stdint.h>

/* What is read of a quad is its head, and the fields that a caller keeps just before it. Those
 * bytes lie in up to four of the host's lines. */
enum { TEX_CALLERS_BYTES = 32, TEX_PREFETCHES_A_QUAD = 4 };

/* Asks for one line of a quad that lies well after this one; `ask` counts on into the next quads.
 * It must be inlined, as gcc drops a call that does nothing but prefetch. */
TEX_INLINE void tex_prefetch_later_quad(const void *quad, size_t stride, size_t ask) {
    enum { QUADS_AHEAD = 256, LAST_BYTE = TEX_CALLERS_BYTES + TEXSIM_QUAD_HEAD_BYTES - 1 };
    uintptr_t later = (uintptr_t)quad + (QUADS_AHEAD + ask / TEX_PREFETCHES_A_QUAD) * stride;
    size_t byte = ask % TEX_PREFETCHES_A_QUAD * LAST_BYTE / (TEX_PREFETCHES_A_QUAD - 1);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)(later - TEX_CALLERS_BYTES + byte));
}

#endif
