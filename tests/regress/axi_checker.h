/* Watches an AXI4 read port with one ID, and names the first rule that either side breaks. */
#ifndef TESTS_REGRESS_AXI_CHECKER_H
#define TESTS_REGRESS_AXI_CHECKER_H

#include "texsim/unit.h"

enum { AXI_MOST_BURSTS = 8192 };

/* Starts as {.bus_bytes = N}, and so again after each reset. */
typedef struct axi_checker {
    uint32_t bus_bytes;
    bool clocked;

    /* What was offered and not taken in the cycle before. */
    bool ar_waits, r_waits;
    uint64_t address;
    uint8_t length;
    uint8_t data[TEXSIM_MAX_BUS_BYTES];
    bool error;

    uint8_t lengths[AXI_MOST_BURSTS]; /* a ring */
    uint32_t opened, closed, beats;
} axi_checker;

/* One cycle's signals, before the clock edge. NULL if they keep every rule. */
const char *axi_check(axi_checker *self, const texsim_inputs *inputs,
                      const texsim_outputs *outputs);

#endif
