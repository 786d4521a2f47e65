/* Clocks a device: offers it requests, connects it to memory, and collects its responses. */
#ifndef TB_BENCH_DRIVER_H
#define TB_BENCH_DRIVER_H

#include "tb/bench/device.h"
#include "tb/bench/stress.h"

typedef struct driver_hooks {
    /* Called in order, in the cycle of the response's handshake. */
    void (*on_response)(void *context, const texsim_response *response, uint64_t cycle);
    void *context;
} driver_hooks;

typedef struct driver {
    device *device;
    memory *memory;
    stress *stress; /* or NULL */
    driver_hooks hooks;
    uint64_t now;
    uint64_t sent, answered;
    /* The watchdog looks at `looks_at` whether any work was done since it last did. */
    uint64_t patience, interval, waiting_since, looks_at, work_seen;
    bool unit_failed; /* it hung, or answered out of order */
} driver;

driver driver_start(device *target, memory *texture_memory, stress *disturbance,
                    driver_hooks hooks);

/* Each runs the clock until it is done, and fails on a mismatch, a hang or a response out of
 * order. A request's tag is set here, and its handshake was in cycle `now - 1`. */
bool driver_send(driver *self, texsim_request *request, error *err);
bool driver_invalidate(driver *self, error *err);
bool driver_drain(driver *self, error *err);

#endif
