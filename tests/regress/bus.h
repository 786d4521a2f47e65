/* The store behind an AXI4 read port that stalls, and whose reads can fail. A burst's bytes are
 * those of the cycle in which it was taken, so old ones may still arrive after a rewrite. */
#ifndef TESTS_REGRESS_BUS_H
#define TESTS_REGRESS_BUS_H

#include "tests/regress/axi_checker.h"
#include "tests/regress/pace.h"
#include "tests/regress/store.h"

typedef struct burst {
    uint64_t address, seed, ready_at;
    uint32_t beats;
    uint32_t failing; /* a bit for each beat, from the next */
} burst;

typedef struct bus {
    uint32_t bytes;
    uint32_t failure_chance; /* in 256ths, for each burst */
    uint64_t beats;

    burst bursts[AXI_MOST_BURSTS]; /* a ring */
    uint32_t opened, closed;
    bool shown;
    uint8_t beat[TEXSIM_MAX_BUS_BYTES];
} bus;

/* Sets the memory's side of the port. A beat that fails has every bit wrong. */
void bus_drive(bus *self, uint64_t now, const pace *timing, uint64_t dice, texsim_inputs *inputs);

/* Carries out the cycle's handshakes. Fails on a read outside every texture. */
bool bus_clock(bus *self, uint64_t now, const pace *timing, uint64_t *random, store *memory,
               const texsim_inputs *inputs, const texsim_outputs *outputs, error *err);

#endif
