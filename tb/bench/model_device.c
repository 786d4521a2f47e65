#include "tb/bench/device.h"

#include "model/engine/observer.h"

#include <stdlib.h>

typedef struct model_device {
    device base;
    texsim_unit *unit;
} model_device;

static void tick(device *self, const texsim_inputs *inputs) {
    texsim_unit_tick(((model_device *)self)->unit, inputs);
}

static void reset(device *self) {
    texsim_unit_reset(((model_device *)self)->unit);
}

static void close_device(device *self) {
    texsim_unit_destroy(((model_device *)self)->unit);
    free(self);
}

device *model_device_open(const texsim_config *config, const tex_observer *observer, error *err) {
    model_device *self = malloc(sizeof *self);
    texsim_unit *unit = texsim_unit_create(config);
    if (!self || !unit) {
        const char *impossible = texsim_config_check(config);
        error_set(err, "%s", impossible ? impossible : "out of memory");
        texsim_unit_destroy(unit);
        free(self);
        return NULL;
    }
    if (observer)
        tex_observe(unit, observer);
    *self = (model_device){{texsim_unit_outputs(unit), tick, reset, close_device, NULL}, unit};
    return &self->base;
}
