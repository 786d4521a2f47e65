#include "tests/coverage/crosses.h"

#include "model/timing/latency.h"

#include <stdio.h>
#include <stdlib.h>

enum { AXES = 4, MOST_BINS = 1 << 16, MOST_LINES = 1 << 16, MOST_SHOWN = 8 };

enum {
    SAMPLES,
    INSTRUCTIONS,
    POINTS,
    LANES,
    OWN_POINTS,
    MODES,
    MULTISAMPLES,
    WIDTHS,
    EVENTS,
    WIDTH_EVENTS,
    QUEUES,
    CROSS_COUNT
};

typedef enum event {
    HIT,
    MISS,
    HIT_ON_PENDING_LINE,
    EVICTION_WITH_READERS,
    EVICTION_OF_PENDING_LINE,
    BANK_REPLAY,
    LINE_HELD_FOR_NEXT_PASS,
    FAILED_FILL,
    INVALIDATE_WITH_FILLS,
    EVENT_COUNT
} event;

enum { QUAD_QUEUE, PROBE_QUEUE, PASS_QUEUE, FILL_QUEUE, READ_QUEUE, RESPONSE_QUEUE, QUEUE_COUNT };

static bool sample_exists(const int at[AXES]) {
    bool blends = at[2] % 2 || at[2] / 2 == TEXSIM_MIP_LINEAR;
    return (tex_dimensions(at[0]) > 1 || !texsim_format_is_compressed(at[1])) &&
           !(blends && texsim_format_is_integer(at[1]));
}

/* A gather has one level, and a fetch no gradients. */
static bool lanes_exist(const int at[AXES]) {
    texsim_quad quad = {.op = at[1], .lod_source = at[2]};
    return !texsim_request_check(&(texsim_texture_descriptor){.target = at[0]}, &quad) &&
           (quad.op == TEXSIM_OP_SAMPLE || quad.lod_source == TEXSIM_LOD_IMPLICIT) &&
           (quad.op != TEXSIM_OP_GATHER || at[3] == 0);
}

static bool mode_exists(const int at[AXES]) {
    return at[1] == TEXSIM_REDUCE_AVERAGE || at[3] < TEXSIM_UINT;
}

static bool multisample_exists(const int at[AXES]) {
    return at[1] < 1 << at[0];
}

static bool operation_exists(const int at[AXES]) {
    return !texsim_request_check(&(texsim_texture_descriptor){.target = at[1]},
                                 &(texsim_quad){.op = at[2]});
}

static bool instruction_exists(const int at[AXES]) {
    texsim_quad quad = {.op = at[1], .lod_source = at[2], .compare = at[3]};
    return !texsim_request_check(&(texsim_texture_descriptor){.target = at[0]}, &quad) &&
           (quad.op == TEXSIM_OP_SAMPLE || quad.lod_source == TEXSIM_LOD_IMPLICIT ||
            (quad.op == TEXSIM_OP_LOD && quad.lod_source == TEXSIM_LOD_GRADIENTS));
}

static const struct cross {
    const char *name;
    int sizes[AXES];
    bool (*exists)(const int at[AXES]); /* NULL if every bin does */
} table[CROSS_COUNT] = {
    [SAMPLES] = {"target x format x filter x wrap",
                 {TEXSIM_TARGET_COUNT, TEXSIM_FORMAT_COUNT, 6, TEXSIM_WRAP_COUNT},
                 sample_exists},
    [INSTRUCTIONS] = {"target x operation x LOD source x compare",
                      {TEXSIM_TARGET_COUNT, TEXSIM_OP_COUNT, 3, 2},
                      instruction_exists},
    [POINTS] = {"target x anisotropic points x one or two levels",
                {TEXSIM_TARGET_COUNT, TEXSIM_MAX_ANISOTROPY, 2, 1},
                NULL},
    [LANES] = {"target x operation x LOD source x lanes' levels",
               {TEXSIM_TARGET_COUNT, TEXSIM_OP_LOD, 3, 3},
               lanes_exist},
    [OWN_POINTS] = {"target x lanes with points of their own",
                    {TEXSIM_TARGET_COUNT, 5, 1, 1},
                    NULL},
    [MODES] = {"target x reduction x seams or texels x number",
               {TEXSIM_TARGET_COUNT, TEXSIM_REDUCE_MAX + 1, 2, TEXSIM_SINT + 1},
               mode_exists},
    [MULTISAMPLES] = {"samples x sample", {5, TEXSIM_MAX_SAMPLES, 1, 1}, multisample_exists},
    [WIDTHS] = {"slots x target x operation x words of a texel",
                {4, TEXSIM_TARGET_COUNT, TEXSIM_OP_LOD, 3},
                operation_exists},
    [EVENTS] = {"cache event x policy", {EVENT_COUNT, TEXSIM_POLICY_PRIORITY + 1, 1, 1}, NULL},
    [WIDTH_EVENTS] = {"cache event x slots", {EVENT_COUNT, 4, 1, 1}, NULL},
    [QUEUES] = {"each queue full", {QUEUE_COUNT, 1, 1, 1}, NULL},
};

struct crosses {
    bool hit[CROSS_COUNT][MOST_BINS];
    const rig *bench;
    uint64_t resets;
    struct {
        uint32_t probes, passes, passes_read, fills, filled, first_burst, unready;
        uint16_t fills_awaited[MOST_LINES];
    } unit; /* since its last reset */
};

crosses *crosses_open(void) {
    return calloc(1, sizeof(crosses));
}

void crosses_close(crosses *self) {
    free(self);
}

void crosses_watch(crosses *self, const rig *bench) {
    self->bench = bench;
    self->resets = bench->resets;
    memset(&self->unit, 0, sizeof self->unit);
    self->unit.first_burst = bench->bus.opened;
}

/* Every event starts here, since any may be the first after a reset. */
static crosses *current(void *context) {
    crosses *self = context;
    if (self->resets != self->bench->resets)
        crosses_watch(self, self->bench);
    return self;
}

static void mark(crosses *self, int cross, int a, int b, int c, int d) {
    const int *sizes = table[cross].sizes;
    self->hit[cross][((a * sizes[1] + b) * sizes[2] + c) * sizes[3] + d] = true;
}

static int slots_log2(const crosses *self) {
    return __builtin_ctz(self->bench->config.slots);
}

static void mark_event(crosses *self, event which, bool happened) {
    if (!happened)
        return;
    mark(self, EVENTS, which, (int)self->bench->config.policy, 0, 0);
    mark(self, WIDTH_EVENTS, which, slots_log2(self), 0, 0);
}

static void mark_queue(crosses *self, int queue, bool full) {
    if (full)
        mark(self, QUEUES, queue, 0, 0, 0);
}

/* The lanes start on one level, or on two, or on more. */
static void mark_lanes(crosses *self, const tex_state *state, const tex_plan plans[4]) {
    int target = state->texture.target, levels = 0, spread = 0;
    for (int lane = 0; lane < 4; lane++) {
        bool reads = plans->lanes >> lane & 1;
        levels |= reads << plans[lane].level;
        spread += reads && plans[lane].points > 1;
    }
    mark(self, LANES, target, state->op, state->lod_source,
         min_i32(__builtin_popcount(levels), 3) - 1);
    if (state->own_gradients)
        mark(self, OWN_POINTS, target, spread, 0, 0);
}

/* A filter counts only where it acts: on a minified sample that reads texels. */
static void planned(void *context, tex_moment when, const tex_state *state, const texsim_quad *quad,
                    const tex_coords *coords, const tex_plan *plan) {
    (void)when, (void)coords;
    crosses *self = current(context);
    const texsim_sampler_descriptor *sampler = &state->sampler;
    int target = state->texture.target;
    if (plan->lanes || quad->op == TEXSIM_OP_LOD)
        mark(self, INSTRUCTIONS, target, quad->op, quad->lod_source, quad->compare);
    if (!plan->lanes)
        return;
    mark(self, WIDTHS, slots_log2(self), target, quad->op, state->parts_log2);
    if (state->per_lane)
        mark_lanes(self, state, plan);
    if (state->multisample)
        mark(self, MULTISAMPLES, state->texture.samples_log2, quad->sample, 0, 0);
    if (quad->op == TEXSIM_OP_SAMPLE)
        mark(self, MODES, target, state->reduction,
             state->cube ? sampler->seams : sampler->unnormalized,
             texsim_formats[state->texture.format].number);
    mark(self, POINTS, target, plan->points - 1, plan->level_fraction != 0, 0);
    for (int axis = 0; quad->op == TEXSIM_OP_SAMPLE && plan->lod > 0 && axis < state->dimensions;
         axis++)
        mark(self, SAMPLES, target, state->texture.format, 2 * state->mip + state->min_linear,
             state->cube ? sampler->wrap[axis] : state->axes[axis].wrap);
}

static void addressed(void *context, tex_moment when, const tex_state *state,
                      const tex_probe *probe, const tex_taps *taps) {
    (void)when, (void)state, (void)probe, (void)taps;
    current(context)->unit.probes++;
}

static void looked_up(void *context, tex_moment when, const tex_lookup *lookup) {
    (void)when;
    crosses *self = current(context);
    uint16_t *awaited = &self->unit.fills_awaited[lookup->line];
    bool has_readers = (int32_t)(lookup->release - self->unit.passes_read) > 0;
    mark_event(self, lookup->missed ? MISS : *awaited ? HIT_ON_PENDING_LINE : HIT, !lookup->replay);
    mark_event(self, LINE_HELD_FOR_NEXT_PASS, lookup->replay);
    mark_event(self, *awaited ? EVICTION_OF_PENDING_LINE : EVICTION_WITH_READERS,
               lookup->missed && has_readers);
    *awaited += lookup->missed;
}

static void split(void *context, tex_moment when, uint16_t taps, bool ends_probe) {
    (void)when, (void)taps;
    crosses *self = current(context);
    self->unit.passes++;
    self->unit.probes -= ends_probe;
    mark_event(self, BANK_REPLAY, !ends_probe);
}

static void filled(void *context, const tex_filled_line *fill) {
    crosses *self = current(context);
    self->unit.fills_awaited[fill->line]--;
    self->unit.filled++;
    mark_event(self, FAILED_FILL, fill->failed);
}

static void spent(void *context, tex_moment when, texsim_counter cause, uint32_t passes,
                  uint32_t fills) {
    (void)when;
    crosses *self = current(context);
    const rig *bench = self->bench;
    self->unit.passes_read = self->unit.passes - passes;
    self->unit.fills = fills;
    self->unit.unready = bench->device->outputs->request_ready ? 0 : self->unit.unready + 1;
    mark_queue(self, QUAD_QUEUE, self->unit.unready > TEX_LATER_ROUNDS);
    mark_queue(self, PROBE_QUEUE, self->unit.probes == TEX_PROBE_DEPTH);
    mark_queue(self, PASS_QUEUE, passes == bench->config.fifo_depth && passes > 1);
    mark_queue(self, FILL_QUEUE, fills == bench->config.miss_depth && fills > 1);
    mark_queue(self, RESPONSE_QUEUE, cause == TEXSIM_CYCLE_RESPONSE_STALL);
    /* On a bus no wider than the smallest block, every fill is a read. */
    uint32_t reads = self->unit.filled + fills - (bench->bus.opened - self->unit.first_burst);
    mark_queue(self, READ_QUEUE, bench->config.bus_bytes <= 8 && reads == TEX_READ_DEPTH);
}

static void invalidated(void *context, uint64_t cycle) {
    (void)cycle;
    crosses *self = current(context);
    mark_event(self, INVALIDATE_WITH_FILLS, self->unit.fills);
}

tex_observer crosses_observer(crosses *self) {
    return (tex_observer){.planned = planned,
                          .addressed = addressed,
                          .looked_up = looked_up,
                          .split = split,
                          .filled = filled,
                          .spent = spent,
                          .invalidated = invalidated,
                          .context = self};
}

/* Returns how many bins were never hit, and prints up to `most_shown` of them. */
static int survey(const crosses *self, int cross, int most_shown, int *bins) {
    const int *sizes = table[cross].sizes;
    int missing = 0;
    *bins = 0;
    for (int bin = 0; bin < sizes[0] * sizes[1] * sizes[2] * sizes[3]; bin++) {
        int at[AXES];
        for (int axis = AXES - 1, rest = bin; axis >= 0; rest /= sizes[axis--])
            at[axis] = rest % sizes[axis];
        if (table[cross].exists && !table[cross].exists(at))
            continue;
        ++*bins;
        if (!self->hit[cross][bin] && missing++ < most_shown)
            printf("never hit: %s = %d, %d, %d, %d\n", table[cross].name, at[0], at[1], at[2],
                   at[3]);
    }
    return missing;
}

bool crosses_all_hit(const crosses *self) {
    int bins, missing = 0;
    for (int cross = 0; cross < CROSS_COUNT; cross++)
        missing += survey(self, cross, 0, &bins);
    return missing == 0;
}

void crosses_print(const crosses *self) {
    for (int cross = 0; cross < CROSS_COUNT; cross++) {
        int bins, missing = survey(self, cross, MOST_SHOWN, &bins);
        printf("%-48s %6d of %6d\n", table[cross].name, bins - missing, bins);
    }
}
