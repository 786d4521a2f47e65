#include "tests/regress/axi_checker.h"

#include <string.h>

enum { AXI_PAGE_BYTES = 4096 };

static const char *check_address(const axi_checker *self, const texsim_outputs *outputs) {
    if (!outputs->ar_valid)
        return self->ar_waits ? "ARVALID fell before ARREADY" : NULL;
    if (!self->clocked)
        return "ARVALID is high in reset";
    if (self->ar_waits &&
        (outputs->ar_address != self->address || outputs->ar_length != self->length))
        return "ARADDR or ARLEN changed before ARREADY";
    uint64_t bytes = (outputs->ar_length + 1U) * self->bus_bytes;
    if (outputs->ar_address % AXI_PAGE_BYTES + bytes > AXI_PAGE_BYTES)
        return "a burst crosses a 4 KiB boundary";
    /* AXI4 allows these two, but the unit promises not to. */
    if (outputs->ar_address % bytes)
        return "a burst is not aligned to its size";
    if (self->opened - self->closed == AXI_MOST_BURSTS)
        return "more bursts are open than any configuration has room for";
    return NULL;
}

static const char *check_data(const axi_checker *self, const texsim_inputs *inputs) {
    if (!inputs->r_data)
        return self->r_waits ? "RVALID fell before RREADY" : NULL;
    if (self->opened == self->closed)
        return "RVALID is high with no burst open";
    if (self->r_waits && (memcmp(inputs->r_data, self->data, self->bus_bytes) != 0 ||
                          inputs->r_error != self->error))
        return "RDATA or RRESP changed before RREADY";
    if (inputs->r_last != (self->beats == self->lengths[self->closed % AXI_MOST_BURSTS]))
        return "RLAST does not mark the burst's last beat";
    return NULL;
}

static void follow(axi_checker *self, const texsim_inputs *inputs, const texsim_outputs *outputs) {
    self->clocked = true;
    self->ar_waits = outputs->ar_valid && !inputs->ar_ready;
    self->address = outputs->ar_address;
    self->length = outputs->ar_length;
    if (outputs->ar_valid && inputs->ar_ready)
        self->lengths[self->opened++ % AXI_MOST_BURSTS] = outputs->ar_length;

    self->r_waits = inputs->r_data && !outputs->r_ready;
    if (self->r_waits) {
        memcpy(self->data, inputs->r_data, self->bus_bytes);
        self->error = inputs->r_error;
    } else if (inputs->r_data) {
        self->beats = inputs->r_last ? 0 : self->beats + 1;
        self->closed += inputs->r_last;
    }
}

const char *axi_check(axi_checker *self, const texsim_inputs *inputs,
                      const texsim_outputs *outputs) {
    const char *broken = check_address(self, outputs);
    if (!broken)
        broken = check_data(self, inputs);
    follow(self, inputs, outputs);
    return broken;
}
