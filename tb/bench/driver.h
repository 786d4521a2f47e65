/* The unit's caller. It offers its work cycle by cycle and takes every response at once. It never
 * waits: the clock in gpu.h runs until the driver has done what it was asked. */
#ifndef TB_BENCH_DRIVER_H
#define TB_BENCH_DRIVER_H

#include "model/engine/prefetch.h"
#include "tb/bench/issue.h"
#include "texsim/unit.h"

#include <string.h>

/* More quads than the largest unit holds. */
enum { DRIVER_RING = 8192 };

typedef struct driver_work {
    size_t count;
    /* Either the quads, `stride` bytes apart, with the descriptors that they share, */
    const texsim_quad *quads;
    size_t stride;
    const texsim_request *descriptors;
    /* or, for a unit that only keeps time, each one's first probe. */
    const texsim_probe *const *probes;
    bool drain;      /* it is done only once every quad has been answered */
    bool invalidate; /* it goes with no quads */
} driver_work;

typedef struct driver_listener {
    /* Called in order, with the cycles of the quad's two handshakes. It may be NULL. */
    void (*on_response)(void *context, const texsim_response *response, uint64_t issued,
                        uint64_t done);
    void *context;
} driver_listener;

typedef struct driver {
    driver_work left; /* its `probes` point past the last */
    uint64_t sent, answered, invalidates;
    uint64_t latency_sum, latency_min, latency_max; /* from request to response */
    driver_listener listener;
    issue_config issue;
    uint64_t next_issue_at;
    texsim_request request;
    uint64_t issued[DRIVER_RING];
} driver;

static inline void driver_start(driver *self, driver_listener listener, issue_config issue) {
    self->latency_min = UINT64_MAX;
    self->issue = issue;
    self->listener = listener;
}

static inline void driver_load_request(driver *self) {
    driver_work *left = &self->left;
    if (!left->count || left->probes)
        return;
    TEX_UNROLL
    for (size_t ask = 0; ask < TEX_PREFETCHES_A_QUAD; ask++)
        tex_prefetch_later_quad(left->quads, left->stride, ask);
    memcpy(&self->request.quad, left->quads, TEXSIM_QUAD_HEAD_BYTES);
    if (left->quads->per_lane)
        memcpy(self->request.quad.lanes, left->quads->lanes, sizeof left->quads->lanes);
    self->request.tag = (uint16_t)self->sent;
    left->quads = (const texsim_quad *)((const char *)left->quads + left->stride);
}

/* Its side of the unit's inputs. */
static inline texsim_inputs driver_offer(const driver *self) {
    const driver_work *left = &self->left;
    texsim_inputs inputs = {.response_ready = true, .invalidate_valid = left->invalidate};
    if (left->count && left->probes)
        inputs.probes = *(left->probes - left->count);
    else if (left->count)
        inputs.request = &self->request;
    return inputs;
}

/* The first cycle in which the issue limits allow a request, unless a response comes before. */
static inline uint64_t driver_may_issue_at(const driver *self) {
    bool is_full = self->issue.in_flight && self->sent - self->answered >= self->issue.in_flight;
    return is_full ? UINT64_MAX : self->next_issue_at;
}

/* Only while it is not busy. What `work` points at must last for as long as it is. */
static inline void driver_assign(driver *self, const driver_work *work) {
    self->left = *work;
    if (work->descriptors)
        self->request = *work->descriptors;
    if (work->probes)
        self->left.probes += work->count;
    driver_load_request(self);
}

static inline bool driver_is_busy(const driver *self) {
    return self->left.count || self->left.invalidate ||
           (self->left.drain && self->answered < self->sent);
}

/* The three handshakes. The first two come after the clock edge, which still reads the offer. */

static inline void driver_note_request(driver *self, uint64_t cycle) {
    self->issued[self->sent++ % DRIVER_RING] = cycle;
    self->left.count--;
    driver_load_request(self);
}

static inline void driver_note_invalidate(driver *self) {
    self->invalidates += self->left.invalidate;
    self->left.invalidate = false;
}

/* Returns whether it is the one that was due. */
static inline bool driver_take_response(driver *self, const texsim_response *response,
                                        uint64_t cycle) {
    if (self->answered == self->sent || response->tag != (uint16_t)self->answered)
        return false;
    uint64_t issued = self->issued[self->answered++ % DRIVER_RING], latency = cycle - issued;
    self->latency_sum += latency;
    self->latency_min = latency < self->latency_min ? latency : self->latency_min;
    self->latency_max = latency > self->latency_max ? latency : self->latency_max;
    if (self->listener.on_response)
        self->listener.on_response(self->listener.context, response, issued, cycle);
    return true;
}

#endif
