#include "tests/regress/bus.h"

#include "tb/util/random.h"

#include <inttypes.h>

void bus_drive(bus *self, uint64_t now, const pace *timing, uint64_t dice, texsim_inputs *inputs) {
    const burst *next = &self->bursts[self->closed % AXI_MOST_BURSTS];
    bool ready = self->closed != self->opened && now >= next->ready_at;
    if (!self->shown && ready && !pace_holds(timing, PORT_R, dice)) {
        store_bytes(next->seed, next->address, self->bytes, self->beat);
        for (uint32_t i = 0; next->failing & 1 && i < self->bytes; i++)
            self->beat[i] ^= 0xff;
        self->shown = true;
    }
    inputs->ar_ready = !pace_holds(timing, PORT_AR, dice);
    inputs->r_data = self->shown ? self->beat : NULL;
    /* Without RVALID the other signals mean nothing, so they are noise. */
    inputs->r_error = self->shown ? next->failing & 1 : dice >> 62 & 1;
    inputs->r_last = self->shown ? next->beats == 1 : dice >> 63;
}

static void take_beat(bus *self) {
    burst *next = &self->bursts[self->closed % AXI_MOST_BURSTS];
    self->beats++;
    self->shown = false;
    next->address += self->bytes;
    next->failing >>= 1;
    self->closed += --next->beats == 0;
}

bool bus_clock(bus *self, uint64_t now, const pace *timing, uint64_t *random, store *memory,
               const texsim_inputs *inputs, const texsim_outputs *outputs, error *err) {
    if (self->shown && outputs->r_ready)
        take_beat(self);
    if (!outputs->ar_valid || !inputs->ar_ready)
        return true;

    burst taken = {outputs->ar_address, memory->seed, now + 1, outputs->ar_length + 1U, 0};
    taken.ready_at += timing->latency + random_below(random, timing->jitter + 1);
    if (random_below(random, 256) < self->failure_chance)
        taken.failing = 1U << random_below(random, taken.beats) % 32;
    self->bursts[self->opened++ % AXI_MOST_BURSTS] = taken;
    return store_note_read(memory, taken.address, taken.beats * self->bytes,
                           taken.failing ? now : 0) ||
           fail(err, "the read of 0x%" PRIx64 " lies outside every texture", taken.address);
}
