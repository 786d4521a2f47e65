#include "tb/debug/expected.h"

#include "model/datapath/expand.h"
#include "model/engine/observer.h"
#include "model/engine/timing.h"

#include <stdlib.h>

enum { MOST_FIELDS = 128, MOST_BANKS = 16, ALL_BITS = 64, NONE = -1 };

typedef struct probe_texels {
    int32_t x[16], y[16], slice[16];
} probe_texels;

struct expected {
    tex_observer observer;
    texsim_config config;
    transaction *oldest[STAGE_COUNT], *newest[STAGE_COUNT];
    bool is_short;

    /* The model plans a quad later than the RTL hands its plan on, so a second one does that. */
    texsim_unit *planner;
    tex_moment requested;

    expected_field fields[MOST_FIELDS]; /* of the transaction being made */
    size_t count;

    probe_texels probes[TEX_PROBE_DEPTH]; /* a ring, from the address stage to split */
    uint64_t probes_addressed, probes_split;
    tex_lookup lookups[MOST_BANKS]; /* of the pass being made */
    uint32_t banks;
    uint64_t misses, fills, most_misses;
    uint32_t quad_of_miss[]; /* a ring */
};

static void put_at(expected *self, const char *name, unsigned bits, uint64_t value, int i, int j,
                   int k) {
    self->fields[self->count++] = (expected_field){name, value, {i, j, k}, bits};
}

static void put_item(expected *self, const char *name, unsigned bits, uint64_t value, int i) {
    put_at(self, name, bits, value, i, NONE, NONE);
}

static void put(expected *self, const char *name, unsigned bits, uint64_t value) {
    put_item(self, name, bits, value, NONE);
}

static void finish(expected *self, stage which, tex_moment when) {
    size_t bytes = self->count * sizeof *self->fields;
    transaction *made = malloc(sizeof *made + bytes);
    if (made) {
        *made = (transaction){.start = when.cycle, .quad = when.quad, .count = self->count};
        memcpy(made->fields, self->fields, bytes);
        *(self->oldest[which] ? &self->newest[which]->next : &self->oldest[which]) = made;
        self->newest[which] = made;
    }
    self->is_short |= !made;
    self->count = 0;
}

/* The RTL holds a float as an exponent and a signed mantissa. Above those it marks specials. */
static void put_texel(expected *self, const char *name, texsim_number number, int32_t texel, int i,
                      int j, int k) {
    enum { VALUE_BITS = 25 };
    bool floats = number == TEXSIM_FLOAT;
    uint64_t exponent = floats ? tex_exponent(vec_all(texel))[0] : 0;
    int32_t value = floats ? tex_signed_mantissa(vec_all(texel))[0] : texel;
    put_at(self, name, VALUE_BITS + 8, exponent << VALUE_BITS | (value & ((1 << VALUE_BITS) - 1)),
           i, j, k);
}

/* On an axis that repeats, only the place within two widths counts. */
static void put_position(expected *self, const char *name, const tex_state *state,
                         const tex_position *position, int axis, int slot) {
    int at = 4 * axis + max_i32(slot, 0);
    if (state->axes[axis].used)
        put_at(self, name, state->axes[axis].periodic ? TEX_POSITION_FRACTION + 1 : 40,
               (int64_t)position->high[at] * (1 << TEX_SPLIT) + position->low[at], axis, slot,
               NONE);
}

static void put_axes(expected *self, const tex_state *state, const texsim_quad *quad) {
    for (int axis = 0; axis < 3; axis++) {
        const tex_axis *its = &state->axes[axis];
        put_item(self, "axes.used", 1, its->used, axis);
        put_item(self, "axes.filtered", 1, its->filtered, axis);
        if (!its->used)
            continue;
        put_item(self, "axes.size", 15, its->size, axis);
        put_item(self, "axes.wrap", 3, its->wrap, axis);
        put_item(self, "axes.whole", 1, its->whole, axis);
        put_item(self, "axes.rounds", 1, its->rounds, axis);
        if (!its->filtered)
            continue;
        put_item(self, "axes.border", 1, its->border, axis);
        put_item(self, "axes.offset", 4, quad->offset[axis], axis);
        put_item(self, "size_mantissa", 15, state->size_mantissa[axis / 2][axis % 2 * 2], axis);
        put_item(self, "size_bits", 4, state->size_bits[axis / 2][axis % 2 * 2], axis);
    }
}

static void put_colors(expected *self, const tex_state *state, const texsim_quad *quad) {
    for (int c = 0; c < 5; c++) {
        bool is_depth = state->compare && c > 0;
        bool is_read =
            c < 4 && state->fields[c].bits && (!state->one_channel || c == state->channel);
        vec depth = tex_to_channel(state, 0, (vec)(quad->ref[c % 4] - (fvec){0}));
        if (is_depth || is_read)
            put_texel(self, "colors", state->stored_number,
                      (is_depth ? depth : tex_border_color(state, c))[0], c, NONE, NONE);
    }
}

static void put_texture(expected *self, const tex_state *state, const texsim_quad *quad) {
    const texsim_texture_descriptor *texture = &state->texture;
    put(self, "surface.base", ALL_BITS, texture->base);
    put(self, "surface.format", 6, texture->format);
    put(self, "surface.layout", 1, texture->layout);
    put(self, "surface.cache_priority", 4, texture->priority);
    put(self, "surface.x_bits", 4, state->extent.x_bits);
    put(self, "surface.y_bits", 4, state->extent.y_bits);
    put(self, "surface.slice_bits", 4, state->extent.slice_bits);
    put(self, "cube", 1, state->cube);
    put(self, "gather", 1, state->op == TEXSIM_OP_GATHER);
    put(self, "base_level", 4, texture->base_level);
    put(self, "levels", 4, texture->last_level - texture->base_level);
    put(self, "halves", 2, state->halves);
    put(self, "stored_number", 2, state->stored_number);
    put(self, "srgb", 1, texture->srgb && state->channel < 3);
    put(self, "compare", 1, state->compare);
    put(self, "first", 2, state->wide ? state->channel % 2 : state->channel);
    put(self, "number", 2, state->number);
    for (int c = 0; c < 4; c++) {
        if (state->number != TEXSIM_FLOAT && tex_field_of(state, c)->bits)
            put_item(self, "code_bits", 5, tex_code_bits(state, c), c);
        put_item(self, "swizzle", 3, state->swizzle[c], c);
    }
    put_colors(self, state, quad);
}

static void put_state(expected *self, const tex_state *state, const texsim_quad *quad) {
    const texsim_sampler_descriptor *sampler = &state->sampler;
    if (state->texture.complete) {
        put_axes(self, state, quad);
        put_texture(self, state, quad);
    }
    put(self, "op", 2, state->op);
    put(self, "given", 16, tex_to_lod((vec)(quad->lod - (fvec){0}))[0]);
    put(self, "bias", 16, sampler->lod_bias);
    put(self, "min_lod", 16, sampler->min_lod);
    put(self, "max_lod", 16, sampler->max_lod);
    put(self, "mip", 2, sampler->mip);
    put(self, "min_linear", 1, sampler->min_linear);
    put(self, "mag_linear", 1, sampler->mag_linear);
    put(self, "lanes", 4, state->texture.complete ? quad->mask : 0);
}

static void put_coords(expected *self, const tex_state *state, const texsim_quad *quad,
                       const tex_coords *coords) {
    for (int lane = 0; lane < 4 && state->cube; lane++)
        put_item(self, "face", 3, coords->face[lane], lane);
    put(self, "spans_faces", 1, coords->spans_faces);
    bool derives = state->op == TEXSIM_OP_SAMPLE && quad->lod_source != TEXSIM_LOD_EXPLICIT;
    for (int axis = 0; axis < 3; axis++) {
        for (int lane = 0; lane < 4; lane++)
            put_position(self, "position", state, &coords->position, axis, lane);
        for (int step = 0; step < 2 && derives && axis < state->dimensions; step++) {
            uint32_t bits = coords->derivatives[4 * axis + step];
            put_at(self, "derivatives.exponent", 8, bits >> 23, axis, step, NONE);
            if ((bits & FLOAT_INFINITY) == 0)
                continue;
            put_at(self, "derivatives.fraction", 15, bits >> 8, axis, step, NONE);
            put_at(self, "derivatives.sign", 1, bits >> 31, axis, step, NONE);
        }
    }
}

static void put_plan(expected *self, const tex_state *state, const tex_plan *plan) {
    put(self, "lod", 16, plan->lod);
    put(self, "lanes", 4, plan->lanes);
    if (plan->lanes)
        put(self, "level", 4, plan->level);
    put(self, "level_fraction", 8, plan->level_fraction);
    put(self, "points", 5, plan->points);
    put(self, "linear", 1, plan->linear);
    const tex_plan_v spread = {.lanes = vec_all(plan->lanes),
                               .spread = true,
                               .points = vec_all(plan->points),
                               .dx_shorter = vec_all(-plan->dx_shorter)};
    tex_cursor_v cursor;
    tex_start_cursor(state, &spread, &cursor);
    put(self, "steps", ALL_BITS, cursor.all_steps[0]);
    put(self, "parts", 4, state->halves * (state->dimensions == 3 && plan->linear ? 5 : 1));
    if (plan->points == 1)
        return;
    put(self, "dx_shorter", 1, plan->dx_shorter);
    put(self, "octant", 3, plan->octant);
    for (int axis = 0; axis < state->dimensions; axis++)
        put_position(self, "half_step", state, &plan->half_step, axis, NONE);
}

static void on_planned(void *context, tex_moment when, const tex_state *state,
                       const texsim_quad *quad, const tex_coords *coords, const tex_plan *plan) {
    expected *self = context;
    when = self->requested;
    put_state(self, state, quad);
    finish(self, STAGE_STATE, when);
    if (state->texture.complete)
        put_coords(self, state, quad, coords);
    finish(self, STAGE_COORDS, when);
    put_plan(self, state, plan);
    finish(self, STAGE_LOD, when);
}

static void put_routing(expected *self, const tex_footprint *footprint) {
    put(self, "half", 1, footprint->half);
    put(self, "fold", 2, footprint->fold);
    put(self, "lanes", 4, footprint->lanes);
    put(self, "counted", 1, footprint->counted);
    put(self, "last", 1, footprint->last);
}

static void put_footprint(expected *self, const tex_footprint *footprint) {
    put_routing(self, footprint);
    for (int slot = 0; slot < 4; slot++) {
        put_item(self, "weight", 17, footprint->weights[8 + slot], slot);
        if (!footprint->weights[8 + slot])
            continue;
        put_item(self, "across", 8, footprint->weights[slot], slot);
        put_item(self, "down", 8, footprint->weights[4 + slot], slot);
    }
    put(self, "texel_taps", 16, footprint->texel_taps);
    put(self, "border_taps", 16, footprint->border_taps);
    put(self, "corner_taps", 16, footprint->corner_taps);
}

static void put_tile(expected *self, const probe_texels *texels, int tap, int index) {
    put_item(self, "tile.x", 13, texels->x[tap] >> 2, index);
    put_item(self, "tile.y", 13, texels->y[tap] >> 2, index);
    put_item(self, "tile.slice", 12, texels->slice[tap], index);
}

static void put_word(expected *self, const probe_texels *texels, int tap) {
    put_item(self, "word", 4, (texels->y[tap] & 3) << 2 | (texels->x[tap] & 3), tap);
}

static void on_addressed(void *context, tex_moment when, const tex_state *state,
                         const tex_probe *probe, const tex_taps *taps) {
    expected *self = context;
    const tex_footprint *footprint = &taps->footprint;
    put_routing(self, footprint);
    if (footprint->texel_taps)
        put(self, "level", 4, probe->level);
    put(self, "slice", 1, probe->slice);
    for (int slot = 0; slot < 4; slot++) {
        put_item(self, "weight", 17, probe->weight[slot], slot);
        if (probe->weight[slot] && state->cube)
            put_item(self, "face", 3, probe->face[slot], slot);
        for (int axis = 0; axis < 3 && probe->weight[slot]; axis++)
            put_position(self, "position", state, &probe->position, axis, slot);
    }
    finish(self, STAGE_SEQUENCER, when);

    probe_texels *texels = &self->probes[self->probes_addressed++ % TEX_PROBE_DEPTH];
    memcpy(texels->x, &taps->x, sizeof texels->x);
    memcpy(texels->y, &taps->y, sizeof texels->y);
    memcpy(texels->slice, &taps->slice, sizeof texels->slice);
    put_footprint(self, footprint);
    if (footprint->texel_taps)
        put(self, "level", 4, probe->level);
    for (uint32_t left = footprint->texel_taps; left; left &= left - 1) {
        put_tile(self, texels, __builtin_ctz(left), __builtin_ctz(left));
        put_word(self, texels, __builtin_ctz(left));
    }
    finish(self, STAGE_ADDRESS, when);
}

static void on_looked_up(void *context, tex_moment when, const tex_lookup *lookup) {
    expected *self = context;
    (void)when;
    self->lookups[lookup->bank] = *lookup;
    self->banks |= 1U << lookup->bank;
}

/* The RTL numbers the lines of each bank. */
static uint32_t line_in_bank(const expected *self, uint32_t line) {
    uint32_t ways = self->config.ways;
    return line / ways / self->config.banks * ways + line % ways;
}

static void put_pass(expected *self, uint16_t taps, bool ends_probe) {
    const probe_texels *texels = &self->probes[self->probes_split % TEX_PROBE_DEPTH];
    uint32_t first_looks = 0, bank_of[16] = {0};
    for (uint32_t left = self->banks; left; left &= left - 1) {
        const tex_lookup *lookup = &self->lookups[__builtin_ctz(left)];
        first_looks += !lookup->replay;
        for (uint32_t its = lookup->taps; its; its &= its - 1)
            bank_of[__builtin_ctz(its)] = lookup->bank;
    }
    put(self, "taps", 16, taps);
    put(self, "ends_probe", 1, ends_probe);
    put(self, "lookups", 5, first_looks);
    put(self, "banks", 16, self->banks);
    for (uint32_t left = self->banks; left; left &= left - 1) {
        int bank = __builtin_ctz(left);
        put_tile(self, texels, __builtin_ctz(self->lookups[bank].taps), bank);
    }
    for (uint32_t left = taps; left; left &= left - 1) {
        put_item(self, "bank", 4, bank_of[__builtin_ctz(left)], __builtin_ctz(left));
        put_word(self, texels, __builtin_ctz(left));
    }
    self->probes_split += ends_probe;
}

static void put_lines(expected *self, uint32_t missed) {
    put(self, "banks", 16, self->banks);
    put(self, "missed_banks", 16, missed);
    put(self, "misses", 5, __builtin_popcount(missed));
    put(self, "fills_needed", 8, self->misses + __builtin_popcount(missed));
    for (uint32_t left = self->banks; left; left &= left - 1) {
        int bank = __builtin_ctz(left);
        const tex_lookup *lookup = &self->lookups[bank];
        put_item(self, "line", ALL_BITS, line_in_bank(self, lookup->line), bank);
        if (!lookup->missed)
            continue;
        put_item(self, "address", ALL_BITS, lookup->address, bank);
        put_item(self, "release_at", 16, lookup->release, bank);
    }
}

static void on_split(void *context, tex_moment when, uint16_t taps, bool ends_probe) {
    expected *self = context;
    put_pass(self, taps, ends_probe);
    finish(self, STAGE_SPLIT, when);
    uint32_t missed = 0;
    for (uint32_t left = self->banks; left; left &= left - 1)
        missed |= self->lookups[__builtin_ctz(left)].missed ? left & -left : 0;
    put_lines(self, missed);
    finish(self, STAGE_TAGS, when);
    for (; missed; missed &= missed - 1) {
        const tex_lookup *miss = &self->lookups[__builtin_ctz(missed)];
        put(self, "bank", 4, miss->bank);
        put(self, "line", ALL_BITS, line_in_bank(self, miss->line));
        put(self, "release_at", 16, miss->release);
        put(self, "format", 6, miss->format);
        put(self, "half", 1, miss->half);
        put(self, "offset", 4, miss->address >> 3);
        finish(self, STAGE_FETCH, when);
        self->quad_of_miss[self->misses++ % self->most_misses] = when.quad;
    }
    self->banks = 0;
}

static void on_filled(void *context, uint64_t cycle, uint32_t line, const uint32_t words[16],
                      bool failed) {
    expected *self = context;
    put(self, "bank", 4, line / self->config.ways % self->config.banks);
    put(self, "line", ALL_BITS, line_in_bank(self, line));
    put(self, "error", 1, failed);
    for (int word = 0; word < 16; word++)
        put_item(self, "words", 32, words[word], word);
    finish(self, STAGE_FILL,
           (tex_moment){cycle, self->quad_of_miss[self->fills++ % self->most_misses]});
}

static void on_filtered(void *context, tex_moment when, const tex_state *state,
                        const tex_footprint *footprint, const uint32_t words[16],
                        const tex_texels *texels, const tex_sum *term) {
    expected *self = context;
    put_footprint(self, footprint);
    for (uint32_t left = footprint->texel_taps; left; left &= left - 1)
        put_item(self, "words", 32, words[__builtin_ctz(left)], __builtin_ctz(left));
    finish(self, STAGE_READ, when);

    put_footprint(self, footprint);
    uint32_t shown = footprint->texel_taps | footprint->border_taps;
    /* One channel takes column 0, and a wide texel's upper half the first two. */
    for (int at = 0; at < (state->one_channel ? 4 : 16); at++)
        for (int tap = 0; tap < 4; tap++)
            if (texels->channels >> at / 4 & shown >> (4 * tap + at % 4) & 1)
                put_texel(self, "texels", state->number, texels->tap[tap][at],
                          state->wide ? at / 4 % 2 : at / 4, at % 4, tap);
    finish(self, STAGE_EXPAND, when);

    put_routing(self, footprint);
    for (int at = 0; at < 16; at++) {
        if (!(texels->channels >> at / 4 & 1))
            continue;
        put_at(self, "terms.special", 2, term->special[at], at / 4, at % 4, NONE);
        if (term->special[at])
            continue;
        put_at(self, "terms.exponent", 8, term->exponent[at], at / 4, at % 4, NONE);
        put_at(self, "terms.value", 32, term->value[at], at / 4, at % 4, NONE);
    }
    finish(self, STAGE_FILTER, when);
}

expected *expected_create(const texsim_config *config) {
    size_t most_misses = config->fifo_depth * config->banks + config->miss_depth;
    expected *self = calloc(1, sizeof *self + most_misses * sizeof *self->quad_of_miss);
    texsim_config least = *config;
    least.cache_bytes = TEXSIM_LINE_BYTES * (least.ways = least.banks = 1);
    least.fifo_depth = least.miss_depth = 1;
    if (!self || !(self->planner = texsim_unit_create(&least))) {
        free(self);
        return NULL;
    }
    tex_observe(self->planner, &(tex_observer){.planned = on_planned, .context = self});
    self->observer = (tex_observer){.addressed = on_addressed,
                                    .looked_up = on_looked_up,
                                    .split = on_split,
                                    .filled = on_filled,
                                    .filtered = on_filtered,
                                    .context = self};
    self->config = *config;
    self->most_misses = most_misses;
    return self;
}

void expected_destroy(expected *self) {
    for (stage which = 0; which < STAGE_COUNT; which++)
        while (self->oldest[which])
            free(expected_take(self, which));
    texsim_unit_destroy(self->planner);
    free(self);
}

const tex_observer *expected_observer(const expected *self) {
    return &self->observer;
}

void expected_request(expected *self, uint64_t cycle, const texsim_request *request) {
    self->requested.cycle = cycle;
    texsim_unit_reset(self->planner);
    for (int i = 0; i <= TEX_REQUEST_TO_PLAN; i++)
        texsim_unit_tick(self->planner, &(texsim_inputs){.request = i ? NULL : request});
    self->requested.quad++;
}

const transaction *expected_next(const expected *self, stage which) {
    return self->oldest[which];
}

transaction *expected_take(expected *self, stage which) {
    transaction *oldest = self->oldest[which];
    if (oldest)
        self->oldest[which] = oldest->next;
    return oldest;
}

bool expected_is_short(const expected *self) {
    return self->is_short;
}
