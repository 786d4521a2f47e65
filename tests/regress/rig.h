/* Clocks a device at its ports, with every check on: the AXI4 rules, the response handshake, the
 * functional engine's values, the counters, a watchdog, and the device's own lockstep. */
#ifndef TESTS_REGRESS_RIG_H
#define TESTS_REGRESS_RIG_H

#include "tb/bench/device.h"
#include "tests/regress/bus.h"
#include "tests/regress/scoreboard.h"

typedef struct rig {
    device *device;
    texsim_config config;
    uint64_t random;
    pace pace; /* a test may set this, and `bus.failure_chance` */
    store memory;
    bus bus;
    axi_checker axi;
    scoreboard board;

    uint64_t now;
    uint64_t digest;          /* of every output in every cycle */
    texsim_response response; /* the last one shown */
    bool request_waits, response_waits, invalidate_waits;
    uint64_t invalidated_at, moved_at, answered_at;
    uint64_t invalidates, resets;

    /* Since the last reset, or for the last two the last drain. */
    struct {
        uint64_t cycles, quads, probes, failed_beats, errors;
    } seen;
} rig;

/* Takes over the device. It starts at full pace, with no textures. */
rig *rig_open(device *target, const texsim_config *config, uint64_t seed, error *err);
void rig_close(rig *self);

/* Clocks until the request is taken. Its texture is that of `memory.views[view_number]`. */
bool rig_send(rig *self, const texsim_request *request, int view_number, error *err);
bool rig_idle(rig *self, uint32_t cycles, error *err);
/* Clocks until every request is answered and the invalidate is taken. */
bool rig_drain(rig *self, error *err);

/* Raises invalidate_valid, which stays up beside whatever follows until it is taken. */
void rig_invalidate(rig *self);
/* Gives memory new bytes. Colours are judged again from the next invalidate. */
void rig_rewrite(rig *self);
/* Resets the unit and the bus, and forgets all that is in flight. */
void rig_reset(rig *self);

#endif
