/* The RTL runs at its own pace. Each request that it takes goes through the model at once, alone,
 * and the model's response waits for the RTL's. */
#include "tb/bench/compare.h"
#include "tb/bench/driver.h"
#include "tb/bench/window.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct shadow {
    device base;
    device *rtl;
    const memory *textures;
    memory view; /* the model's own port to those textures */
    driver model;
    comparer compared;
    error failure;
    uint64_t taken; /* responses, of the RTL */
    texsim_response waiting[WINDOW_CAPACITY];
} shadow;

static void keep_response(void *context, const texsim_response *response, uint64_t cycle) {
    shadow *self = context;
    (void)cycle;
    self->waiting[self->model.answered % WINDOW_CAPACITY] = *response;
}

static bool run_model(shadow *self, texsim_request request) {
    memory_share(&self->view, self->textures);
    bool ok = driver_send(&self->model, &request, &self->failure) &&
              driver_drain(&self->model, &self->failure);
    memory_share(&self->view, NULL);
    return ok;
}

static bool response_is_wrong(shadow *self, const texsim_response *response) {
    if (self->taken < self->model.answered)
        return responses_differ(&self->compared, &self->waiting[self->taken % WINDOW_CAPACITY],
                                response);
    snprintf(self->compared.message, sizeof self->compared.message,
             "cycle %" PRIu64 ": response_valid: no request waits for one", self->compared.cycle);
    return true;
}

static void tick(device *base, const texsim_inputs *inputs) {
    shadow *self = (shadow *)base;
    const texsim_outputs *outputs = self->rtl->outputs;
    if ((inputs->invalidate_valid && outputs->invalidate_ready &&
         !driver_invalidate(&self->model, &self->failure)) ||
        (inputs->request && outputs->request_ready && !run_model(self, *inputs->request)))
        base->mismatch = self->failure.text;
    self->taken += outputs->response && inputs->response_ready;
    self->rtl->tick(self->rtl, inputs);
    self->compared.cycle++;
    if (!base->mismatch && outputs->response && response_is_wrong(self, outputs->response))
        base->mismatch = self->compared.message;
}

static void reset(device *base) {
    shadow *self = (shadow *)base;
    self->rtl->reset(self->rtl);
    self->model.device->reset(self->model.device);
    self->taken = self->model.answered;
}

static void close_device(device *base) {
    shadow *self = (shadow *)base;
    self->model.device->close(self->model.device);
    self->rtl->close(self->rtl);
    memory_close(&self->view);
    free(self);
}

device *shadow_open(device *model, device *rtl, const texsim_config *config, const memory *textures,
                    error *err) {
    static const memory_config at_once = {.latency = 1, .beat_interval = 1};
    shadow *self = calloc(1, sizeof *self);
    if (!self || !memory_open(&self->view, &at_once, config, 0, err)) {
        model->close(model);
        rtl->close(rtl);
        free(self);
        error_set(err, "out of memory");
        return NULL;
    }
    self->base = (device){rtl->outputs, tick, reset, close_device, NULL};
    self->rtl = rtl;
    self->textures = textures;
    self->model = driver_start(model, &self->view, NULL, (driver_hooks){keep_response, self});
    return &self->base;
}
