#include "tb/analysis/trial.h"

#include "tb/bench/driver.h"
#include "tb/util/random.h"

#include <math.h>
#include <stdlib.h>

enum {
    MIN_STRETCHES = 3,
    STRETCHES_FOR_ONE_TRIED = 16,
    WARM_UP_QUADS = TRIAL_STRETCH_QUADS / 4, /* not timed, as the cache starts empty */
    LAST_QUADS = 32,                         /* nor these, as the pipeline empties behind them */
};

static void close_stretch(trial *self) {
    trial_stretch *done = &self->stretches[self->open];
    self->stretches_seen++;
    done->stalls = (double)(self->stalls - self->stalls_seen + 1);
    done->priority = done->stalls * 0x1p53 / (double)((random_next(&self->random) >> 11) + 1);
    self->stalls_seen = self->stalls;
    if (self->held <= TRIAL_MAX_STRETCHES)
        self->held++;
}

texsim_request *trial_next(trial *self) {
    if (self->stretches[self->open].count == TRIAL_STRETCH_QUADS) {
        close_stretch(self);
        self->open = self->held <= TRIAL_MAX_STRETCHES ? self->held : 0;
        for (uint32_t i = 0; i < self->held; i++)
            if (self->stretches[i].priority < self->stretches[self->open].priority)
                self->open = i;
        self->highest_dropped = fmax(self->highest_dropped, self->stretches[self->open].priority);
        self->stretches[self->open].count = 0;
    }
    trial_stretch *open = &self->stretches[self->open];
    open->pauses[open->count] = self->pause;
    self->pause = TRIAL_NO_PAUSE;
    return &open->requests[open->count++];
}

static int by_priority(const void *a, const void *b) {
    const trial_stretch *const *first = a, *const *second = b;
    return ((*first)->priority < (*second)->priority) - ((*first)->priority > (*second)->priority);
}

void trial_finish(trial *self) {
    close_stretch(self);
    self->whole = self->stretches_seen <= MIN_STRETCHES;
    for (uint32_t i = 0; i < self->held; i++)
        if (self->whole || self->stretches[i].count > 2 * WARM_UP_QUADS)
            self->chosen[self->chosen_count++] = &self->stretches[i];
    if (!self->whole) {
        qsort(self->chosen, self->chosen_count, sizeof(trial_stretch *), by_priority);
        uint64_t wanted = self->stretches_seen / STRETCHES_FOR_ONE_TRIED;
        while (self->chosen_count > wanted && self->chosen_count > MIN_STRETCHES)
            self->highest_dropped =
                fmax(self->highest_dropped, self->chosen[--self->chosen_count]->priority);
    }
    for (size_t i = 0; i < self->chosen_count; i++)
        self->quads += self->chosen[i]->count;
}

typedef struct rig {
    memory memory; /* nothing is mapped: timing does not depend on texels */
    driver driver;
    uint64_t timed_from, timed_until; /* counts of responses */
    uint64_t stalls;                  /* between those */
} rig;

static uint64_t stalls_so_far(const device *unit) {
    uint64_t stalls = 0;
    for (int cause = TEXSIM_CYCLE_PROBE; cause < TEXSIM_COUNTER_COUNT; cause++)
        stalls += trial_is_stall(cause) ? unit->outputs->counters[cause] : 0;
    return stalls;
}

static void on_response(void *context, const texsim_response *response, uint64_t cycle) {
    (void)response, (void)cycle;
    rig *self = context;
    if (self->driver.answered == self->timed_from)
        self->stalls = stalls_so_far(self->driver.device);
    else if (self->driver.answered == self->timed_until)
        self->stalls = stalls_so_far(self->driver.device) - self->stalls;
}

static bool take_pause(driver *clock, trial_pause pause, error *err) {
    return (pause < TRIAL_DRAIN || driver_drain(clock, err)) &&
           (pause < TRIAL_INVALIDATE || driver_invalidate(clock, err));
}

static bool send_stretch(driver *clock, const trial_stretch *stretch, error *err) {
    for (uint32_t i = 0; i < stretch->count; i++) {
        texsim_request request = stretch->requests[i];
        if (!take_pause(clock, stretch->pauses[i], err) || !driver_send(clock, &request, err))
            return false;
    }
    return true;
}

static bool run_whole(const trial *self, driver *clock, double *cost, error *err) {
    for (size_t i = 0; i < self->chosen_count; i++)
        if (!send_stretch(clock, self->chosen[i], err))
            return false;
    bool ok = take_pause(clock, self->pause ? self->pause : TRIAL_DRAIN, err);
    *cost = (double)clock->now;
    return ok;
}

static bool run_sample(const trial *self, rig *bed, double *cost, error *err) {
    *cost = 0;
    for (size_t i = 0; i < self->chosen_count; i++) {
        const trial_stretch *stretch = self->chosen[i];
        bed->timed_from = bed->driver.sent + WARM_UP_QUADS;
        bed->timed_until = bed->driver.sent + stretch->count - LAST_QUADS;
        if (!send_stretch(&bed->driver, stretch, err) ||
            !take_pause(&bed->driver, TRIAL_INVALIDATE, err))
            return false;
        double stands_for = fmax(1, self->highest_dropped / stretch->stalls);
        *cost += stands_for * (double)bed->stalls;
    }
    return true;
}

bool trial_run(const trial *self, const bench_config *config, double *cost, error *err) {
    rig bed = {0};
    device *unit = model_device_open(&config->unit, NULL, err);
    if (!unit)
        return false;
    /* The memory's seed is the bench's, in a run without stress. */
    bool ok = memory_open(&bed.memory, &config->memory, &config->unit, UINT64_MAX, err);
    if (ok) {
        bed.driver = driver_start(unit, &bed.memory, NULL, (driver_hooks){on_response, &bed});
        ok = self->whole ? run_whole(self, &bed.driver, cost, err)
                         : run_sample(self, &bed, cost, err);
    }
    memory_close(&bed.memory);
    unit->close(unit);
    return ok;
}
