/* rtl/core in C, round the unit's cycle model. It has no table and converts no coordinate: it is
 * told which request each quad stands for, and the RTL has to arrive at the same. */
#ifndef TESTS_CORE_MODEL_H
#define TESTS_CORE_MODEL_H

#include "tests/core/ports.h"

enum { CORE_STAGES = 3, CORE_LAST_IN_TAG = 1 << 8 };

typedef struct core_model {
    core_config config;
    texsim_unit *unit;

    bool has_request;
    texsim_request request;
    channel colors[CORE_STAGES];
    unsigned quad_beat, color_beat;

    bool takes_write, writes_table, starts_invalidate, invalidating, write_fails;
    bool answers_write, answers_read;
    uint32_t read_data;
} core_model;

void core_model_reset(core_model *self);

/* Sets the core's own side of every channel. */
void core_model_show(const core_model *self, core_ports *ports);

/* Adds to the memory's side of `inputs` all else that the unit gets in this cycle. */
void core_model_feed(const core_model *self, const core_ports *ports, texsim_inputs *inputs);

/* `meant` is the request of the quad that is on offer, with TLAST in its tag. */
void core_model_tick(core_model *self, const core_ports *ports, const texsim_request *meant,
                     const texsim_inputs *inputs);

#endif
