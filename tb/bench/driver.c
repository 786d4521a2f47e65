#include "tb/bench/driver.h"

#include <inttypes.h>

/* The slowest quad has 128 probe halves of 16 taps, and every tap may miss. */
enum { MOST_MISSES_A_QUAD = 128 * 16 };

driver driver_start(device *target, memory *texture_memory, stress *disturbance,
                    driver_hooks hooks) {
    const memory_config *timing = &texture_memory->config;
    uint64_t beats = 1 + TEXSIM_LINE_BYTES / texture_memory->bus_bytes;
    uint64_t slowest_miss =
        2 * (uint64_t)timing->latency + timing->jitter + beats * timing->beat_interval + 64;
    uint64_t interval = MOST_MISSES_A_QUAD + 4 * slowest_miss;
    return (driver){target,
                    texture_memory,
                    disturbance,
                    hooks,
                    .patience = MOST_MISSES_A_QUAD * slowest_miss,
                    .interval = interval,
                    .looks_at = interval};
}

static void start_waiting(driver *self) {
    self->waiting_since = self->now;
    self->looks_at = self->now + self->interval;
}

/* A unit that does any work is given as long as the slowest quad can take. */
static bool is_at_work(driver *self) {
    const uint64_t *counters = self->device->outputs->counters;
    uint64_t work = self->memory->answered + counters[TEXSIM_CYCLE_INVALIDATE];
    for (int i = 0; i <= TEXSIM_CYCLE_WIDE_TEXEL; i++)
        work += counters[i];
    bool worked = work != self->work_seen;
    self->work_seen = work;
    self->looks_at = self->now + self->interval;
    return worked && self->now - self->waiting_since < self->patience;
}

/* One more clock shows which cause the unit charges its cycles to. */
static const char *cause_of_hang(driver *self) {
    texsim_outputs before = *self->device->outputs;
    self->device->tick(self->device, &(texsim_inputs){0});
    for (int i = TEXSIM_CYCLE_PROBE; i < TEXSIM_COUNTER_COUNT; i++)
        if (self->device->outputs->counters[i] != before.counters[i])
            return texsim_counters[i].description;
    return "its counters have stopped";
}

static bool report_hang(driver *self, const texsim_inputs *inputs, error *err) {
    const char *awaited = self->answered < self->sent ? "the response to"
                          : inputs->invalidate_valid  ? "invalidate_ready, before"
                                                      : "request_ready, for";
    self->unit_failed = true;
    bool beat_refused = inputs->r_data && !self->device->outputs->r_ready;
    return fail(err,
                "hang at cycle %" PRIu64 ": waited %" PRIu64 " cycles for %s quad %" PRIu64
                "; %" PRIu64 " quads and %" PRIu32
                " memory reads are outstanding%s; the unit says: %s",
                self->now, self->now - self->waiting_since, awaited, self->answered,
                self->sent - self->answered, self->memory->accepted - self->memory->answered,
                beat_refused ? ", and a beat waits for r_ready" : "", cause_of_hang(self));
}

static bool report_mismatch(const driver *self, error *err) {
    return fail(err,
                "mismatch at %s, at quad %" PRIu64 " (the next to be answered; %" PRIu64 " sent)",
                self->device->mismatch, self->answered, self->sent);
}

static inline bool take_response(driver *self, const texsim_response *response, error *err) {
    if (self->answered == self->sent || response->tag != (uint16_t)self->answered) {
        self->unit_failed = true;
        return fail(err, "cycle %" PRIu64 ": a response with tag %u came in place of quad %" PRIu64,
                    self->now, response->tag, self->answered);
    }
    self->hooks.on_response(self->hooks.context, response, self->now);
    self->answered++;
    start_waiting(self);
    return true;
}

/* One cycle. Clears `*request` and `*invalidate` once they have been taken. */
static inline __attribute__((always_inline)) bool step(driver *self, const texsim_request **request,
                                                       bool *invalidate, error *err) {
    const texsim_outputs *outputs = self->device->outputs;
    texsim_inputs inputs = {
        .request = *request, .response_ready = true, .invalidate_valid = *invalidate};
    memory_drive(self->memory, self->now, &inputs);
    if (self->stress)
        stress_disturb(self->stress, &inputs, outputs, &self->memory->config);
    if (self->now > self->looks_at && !is_at_work(self))
        return report_hang(self, &inputs, err);

    if (outputs->response && inputs.response_ready && !take_response(self, outputs->response, err))
        return false;
    if (inputs.request && outputs->request_ready) {
        *request = NULL;
        self->sent++;
    }
    if (*invalidate && outputs->invalidate_ready) {
        *invalidate = false;
        start_waiting(self);
    }
    memory_clock(self->memory, self->now, &inputs, outputs);
    self->device->tick(self->device, &inputs);
    self->now++;
    return !self->device->mismatch || report_mismatch(self, err);
}

static inline __attribute__((always_inline)) bool run(driver *self, const texsim_request *request,
                                                      bool invalidate, bool drain, error *err) {
    while (request || invalidate || (drain && self->answered < self->sent))
        if (!step(self, &request, &invalidate, err))
            return false;
    return true;
}

bool driver_send(driver *self, texsim_request *request, error *err) {
    request->tag = (uint16_t)self->sent;
    return run(self, request, false, false, err);
}

bool driver_invalidate(driver *self, error *err) {
    return run(self, NULL, true, false, err);
}

bool driver_drain(driver *self, error *err) {
    return run(self, NULL, false, true, err);
}
