#include "tb/tools/debug/stages.h"

#include "model/timing/width.h"
#include "tb/util/embed.h"
#include "tb/util/names.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

EMBED(embedded_readout, READOUT);

enum {
    LEARNED = -1, /* the model has no constant for it, so the first transaction sets it */
    UNTIMED = -2,
    /* Longer than any stretch. */
    SETTLING_CYCLES = TEX_REQUEST_TO_PLAN + TEX_PLAN_TO_PROBE + TEX_PASS_TO_RESPONSE,
    READ_TO_EXPAND = TEX_READ_LATENCY + TEX_EXPAND_LATENCY,
};

static const struct {
    const char *name, *instance;
    int latency;   /* from the start of its stretch to its output */
    bool in_cache; /* what it hands on depends on timing and on the cache's shape */
} stages[STAGE_COUNT] = {
    {"state", "state", LEARNED, false},
    {"coords", "g_floats.coords", TEX_COORDS_LATENCY, false},
    {"lod", "planner", TEX_COORDS_LATENCY + TEX_LOD_LATENCY, false},
    {"sequencer", "sequencer", TEX_SEQUENCER_LATENCY, false},
    {"address", "address", TEX_SEQUENCER_LATENCY + TEX_ADDRESS_LATENCY, false},
    {"split", "cache.split", LEARNED, true},
    {"tags", "cache.tags", TEX_PROBE_TO_PASS - TEX_FIFO_LATENCY, true},
    {"fetch", "cache.fetcher", UNTIMED, true},
    {"fill", "cache.filler", FILL_LATENCY, true},
    {"read", "cache.reader", TEX_READ_LATENCY, false},
    {"expand", "shade.expand", READ_TO_EXPAND, false},
    {"filter", "shade.filter", READ_TO_EXPAND + TEX_FILTER_LATENCY, false},
    {"resolve", "resolve", UNTIMED, false},
    {"counters", "counters", UNTIMED, false},
};

/* By how lockstep's message names the signal. Any other is a counter. */
static const struct {
    const char *signal;
    stage driver;
} ports[] = {
    {": request_ready", STAGE_SEQUENCER},
    {": invalidate_ready", STAGE_TAGS},
    {": ar_", STAGE_FETCH},
    {": r_ready", STAGE_FILL},
    {": response", STAGE_RESOLVE},
};

struct stage_checker {
    device base;
    device *inner;
    expected *model;
    rtl_readout readout;
    bool values_only;
    uint64_t now, linger;
    uint64_t ports_differ_at; /* what starts from then on may differ only because they do */
    int latency[STAGE_COUNT];

    stage open_stage;
    transaction *open; /* the one whose fields the RTL is giving, or NULL */

    stage_finding finding;
    texsim_outputs last_outputs;
    char message[400];
};

const char *stage_name(stage which) {
    return stages[which].name;
}

const char *stage_instance(stage which) {
    return stages[which].instance;
}

__attribute__((format(printf, 4, 5))) static void
find(stage_checker *self, stage where, const transaction *about, const char *format, ...) {
    stage_finding *finding = &self->finding;
    if (finding->found || (about && about->start >= self->ports_differ_at))
        return;
    *finding = (stage_finding){true, where, self->now, about != NULL, about ? about->quad : 0, ""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->what, sizeof finding->what, format, arguments);
    va_end(arguments);
}

static void compare_field(stage_checker *self, const expected_field *field) {
    if (!field->shown) {
        find(self, self->open_stage, self->open, "the readout does not give %s", field->name);
        return;
    }
    uint64_t mask = UINT64_MAX >> (64 - field->bits);
    uint64_t model = field->value & mask, rtl = field->rtl_value & mask;
    if (model == rtl)
        return;
    char indices[48] = "";
    for (int shift = 24; shift >= 0; shift -= 8)
        if (field->place >> shift)
            sprintf(indices + strlen(indices), "[%d]", (uint8_t)(field->place >> shift) - 1);
    find(self, self->open_stage, self->open,
         "%s%s: model %" PRIu64 " (0x%" PRIx64 "), rtl %" PRIu64 " (0x%" PRIx64 ")", field->name,
         indices, model, model, rtl, rtl);
}

/* In the model's order, which has causes before their effects. */
static void close_transaction(stage_checker *self) {
    for (size_t i = 0; self->open && i < self->open->count; i++)
        compare_field(self, &self->open->fields[i]);
    free(self->open);
    self->open = NULL;
}

static uint64_t due(const transaction *item, int latency) {
    return item->start + latency + item->delay;
}

static void check_time(stage_checker *self, stage which, const transaction *shown) {
    int *latency = &self->latency[which];
    if (!shown) {
        if (self->ports_differ_at == UINT64_MAX ||
            (*latency >= 0 && self->now < self->ports_differ_at + *latency))
            find(self, which, NULL, "timing: the RTL has an output that the model has not started");
    } else if (*latency == LEARNED) {
        *latency = (int)(self->now - shown->start);
    } else if (*latency >= 0 && self->now < due(shown, *latency)) {
        find(self, which, shown, "timing: the RTL's output is due only in cycle %" PRIu64,
             due(shown, *latency));
    }
}

static void on_stage(void *context, const char *name) {
    stage_checker *self = context;
    close_transaction(self);
    int which = names_index(NAMES(stages), name);
    if (which < 0 || (self->values_only && stages[which].in_cache))
        return;
    self->open_stage = which;
    self->open = expected_take(self->model, which);
    check_time(self, which, self->open);
}

static void on_field(void *context, const char *name, uint64_t value, unsigned bits,
                     uint32_t place) {
    stage_checker *self = context;
    for (size_t i = 0; self->open && i < self->open->count; i++) {
        expected_field *field = &self->open->fields[i];
        if (field->place != place || field->shown || strcmp(field->name, name) != 0)
            continue;
        field->shown = true;
        field->rtl_value = value;
        field->bits = bits < field->bits ? bits : field->bits;
        return;
    }
}

static void clock_inner(stage_checker *self, const texsim_inputs *inputs) {
    if (inputs->request && self->inner->outputs->request_ready)
        expected_request(self->model, self->now, inputs->request);
    self->inner->tick(self->inner, inputs);
    close_transaction(self);
    for (stage which = 0; which < STAGE_COUNT; which++) {
        while (self->values_only && stages[which].in_cache && expected_next(self->model, which))
            free(expected_take(self->model, which));
        const transaction *next = expected_next(self->model, which);
        if (next && self->latency[which] >= 0 && due(next, self->latency[which]) <= self->now)
            find(self, which, next, "timing: the model has an output, and the RTL has none");
    }
    self->now++;
}

/* A stage that went wrong just before the ports did may show it only some cycles later. */
static void settle(stage_checker *self) {
    self->last_outputs = *self->base.outputs;
    self->base.outputs = &self->last_outputs;
    uint64_t cycle = self->now;
    /* Without lockstep, the model's cycles are not the RTL's. */
    self->ports_differ_at = self->values_only ? UINT64_MAX : cycle;
    for (int i = 0; i < SETTLING_CYCLES && !self->values_only && !self->finding.found; i++)
        clock_inner(self, &(texsim_inputs){0});

    stage driver = STAGE_COUNTERS;
    for (size_t i = 0; i < COUNT_OF(ports); i++)
        if (strstr(self->inner->mismatch, ports[i].signal))
            driver = ports[i].driver;
    self->now = cycle;
    if (!strstr(self->inner->mismatch, RTL_ASSERTION_FAILED))
        find(self, driver, NULL,
             "it drives the port that differs, and all that the readout shows agrees");
}

static void tick(device *base, const texsim_inputs *inputs) {
    stage_checker *self = (stage_checker *)base;
    const stage_finding *finding = &self->finding;
    clock_inner(self, inputs);
    if (self->inner->mismatch) {
        settle(self);
        base->mismatch = self->inner->mismatch;
    } else if (expected_is_short(self->model)) {
        base->mismatch = "a stage, for lack of memory";
    } else if (finding->found && self->now > finding->cycle + self->linger) {
        snprintf(self->message, sizeof self->message, "cycle %" PRIu64 ": stage %s: %s",
                 finding->cycle, stage_name(finding->where), finding->what);
        base->mismatch = self->message;
    }
}

static void close_device(device *base) {
    device *inner = ((stage_checker *)base)->inner;
    inner->close(inner);
}

/* The bench never resets its device, and the model's observer would not be told. */
static device *wrap(void *context, device *inner) {
    stage_checker *self = context;
    self->base = (device){.outputs = inner->outputs, .tick = tick, .close = close_device};
    self->inner = inner;
    return &self->base;
}

bool stages_fit(const texsim_config *config, error *err) {
    return texsim_config_complete(config).slots == TEX_PROBE_SLOTS ||
           fail(err, "stages are compared only where unit.slots is %d", TEX_PROBE_SLOTS);
}

void stages_add_readout(rtl_recipe *recipe) {
    recipe->bound = embedded_readout;
    recipe->waves = true;
}

stage_checker *stages_attach(bench_options *options, uint64_t linger) {
    stage_checker *self = calloc(1, sizeof *self);
    if (!self || !(self->model = expected_create(&options->config.unit))) {
        free(self);
        return NULL;
    }
    self->readout = (rtl_readout){on_stage, on_field, self};
    self->values_only = options->values_only;
    self->linger = linger;
    self->ports_differ_at = UINT64_MAX;
    for (stage which = 0; which < STAGE_COUNT; which++)
        self->latency[which] = options->values_only ? UNTIMED : stages[which].latency;
    options->observer = expected_observer(self->model);
    options->rtl.readout = &self->readout;
    options->wrapper = (device_wrapper){wrap, self};
    return self;
}

const stage_finding *stages_finding(const stage_checker *self) {
    return &self->finding;
}

void stages_destroy(stage_checker *self) {
    if (self)
        expected_destroy(self->model);
    free(self);
}
