/* What the regression's own checks do not reach: the observer, and batches of quads. */
#include "model/engine/observer.h"
#include "model/timing/latency.h"
#include "tests/regress/matrix.h"
#include "tests/regress/random_run.h"
#include "tests/regress/stimulus.h"
#include "tests/support/suite.h"
#include "texsim/functional.h"
#include "texsim/layout.h"

#include <math.h>

enum { MOST_LINES = 1024, CYCLES = 20000 };

typedef struct audit {
    const rig *bench;
    uint64_t counters[TEXSIM_COUNTER_COUNT], invalidates;
    uint32_t planned, addressed, split, filtered; /* quads that have left each stage */
    uint32_t passes, fills, failed_fills;
    uint32_t right_fills; /* not all are: a read may fail, and a line may be claimed again */
    bool settled;
    uint32_t probes_addressed, probes_split;
    uint16_t taps_looked_up;
    bool ends_quad[TEX_PROBE_DEPTH]; /* a ring of the probes between address and split */
    tex_lookup lines[MOST_LINES];
} audit;

static const texsim_request *request_at(const audit *self, tex_moment when, uint32_t quad) {
    EXPECT(when.cycle == self->bench->now && when.quad == quad);
    return &self->bench->board.flights[quad % SCOREBOARD_DEPTH].request;
}

static void planned(void *context, tex_moment when, const tex_state *state, const texsim_quad *quad,
                    const tex_coords *coords, const tex_plan *plan) {
    audit *self = context;
    /* This event alone can tell of an earlier cycle. A quad just taken may join its party too. */
    EXPECT(when.cycle <= self->bench->now);
    EXPECT(when.cycle + TEX_REQUEST_TO_PLAN <= self->bench->now || when.quad > self->addressed);
    when.cycle = self->bench->now;
    const texsim_request *request = request_at(self, when, self->planned++);
    EXPECT(state->texture.base == request->texture.base && quad->mask == request->quad.mask);
    EXPECT(!(plan->lanes & ~quad->mask));
    if (state->cube || quad->op != TEXSIM_OP_SAMPLE || quad->lod_source != TEXSIM_LOD_IMPLICIT)
        return;
    const float *s = quad->coords[0];
    for (int slot = 0; slot < 4; slot++) {
        float next = s[1 + slot % 2], shown;
        memcpy(&shown, &coords->derivatives[slot], sizeof shown);
        EXPECT(!isnormal(s[0]) || !isnormal(next) || !isnormal(next - s[0]) ||
               shown == next - s[0]);
    }
}

static void addressed(void *context, tex_moment when, const tex_state *state,
                      const tex_probe *probe, const tex_taps *taps) {
    audit *self = context;
    EXPECT(state->texture.base == request_at(self, when, self->addressed)->texture.base);
    EXPECT(probe->last == taps->footprint.last);
    self->addressed += probe->last;
    self->ends_quad[self->probes_addressed++ % TEX_PROBE_DEPTH] = probe->last;
}

static void looked_up(void *context, tex_moment when, const tex_lookup *lookup) {
    audit *self = context;
    const texsim_config *config = &self->bench->config;
    const texsim_texture_descriptor *texture = &request_at(self, when, self->split)->texture;
    EXPECT(lookup->address - texture->base < store_texture_size(texture));
    EXPECT(lookup->format == texture->format);
    EXPECT(lookup->part < texsim_format_parts(texture->format));
    EXPECT(lookup->bank < config->banks && lookup->way < config->ways);
    EXPECT(lookup->line ==
           (lookup->set * config->banks + lookup->bank) * config->ways + lookup->way);
    EXPECT(lookup->taps && !(lookup->taps & self->taps_looked_up));
    EXPECT(lookup->missed ? (int32_t)(self->passes - lookup->release) >= 0 : !lookup->release);
    self->taps_looked_up |= lookup->taps;
    self->counters[TEXSIM_COUNT_LOOKUPS] += !lookup->replay;
    tex_lookup *held = &self->lines[lookup->line];
    self->counters[TEXSIM_COUNT_MISSES] += lookup->missed;
    if (lookup->missed)
        *held = *lookup;
    EXPECT(held->address == lookup->address && held->part == lookup->part);
}

static void split(void *context, tex_moment when, uint16_t taps, bool ends_probe) {
    audit *self = context;
    EXPECT(when.cycle == self->bench->now && when.quad == self->split);
    EXPECT(!(taps & ~self->taps_looked_up) && (!ends_probe || taps == self->taps_looked_up));
    self->taps_looked_up = 0;
    self->passes++;
    if (ends_probe)
        self->split += self->ends_quad[self->probes_split++ % TEX_PROBE_DEPTH];
}

static uint32_t word_of(const audit *self, uint64_t address) {
    uint32_t word;
    store_bytes(self->bench->memory.seed, address, sizeof word, (uint8_t *)&word);
    return word;
}

static void filled(void *context, const tex_filled_line *fill) {
    audit *self = context;
    const tex_lookup *held = &self->lines[fill->line];
    EXPECT(fill->cycle == self->bench->now && held->missed);
    self->fills++;
    self->failed_fills += fill->failed;
    self->right_fills +=
        held->format == TEXSIM_RGBA8 && fill->words[15] == word_of(self, held->address + 60);
}

static void filtered(void *context, tex_moment when, const tex_state *state,
                     const tex_footprint *footprint, const uint32_t words[16],
                     const tex_texels *texels, const tex_sum *term) {
    (void)words, (void)texels, (void)term;
    audit *self = context;
    EXPECT(state->texture.base == request_at(self, when, self->filtered)->texture.base);
    self->counters[TEXSIM_COUNT_PROBES] += footprint->counted;
    self->filtered += footprint->last;
}

static void spent(void *context, tex_moment when, texsim_counter cause, uint32_t passes,
                  uint32_t fills) {
    audit *self = context;
    self->counters[cause]++;
    uint64_t read = self->counters[TEXSIM_CYCLE_PROBE] + self->counters[TEXSIM_CYCLE_WIDE_TEXEL] +
                    self->counters[TEXSIM_CYCLE_BANK_CONFLICT];
    EXPECT(when.cycle == self->bench->now && passes == self->passes - read);
    unsigned most_pieces =
        self->bench->config.features & TEXSIM_FEATURE_ASTC ? 4 : 1; /* of a line */
    EXPECT(fills <= most_pieces * (self->counters[TEXSIM_COUNT_MISSES] - self->fills));
}

static void invalidated(void *context, uint64_t cycle) {
    audit *self = context;
    EXPECT(cycle == self->bench->now);
    self->invalidates++;
    /* The last event of a run: it ends drained, with an invalidate. */
    self->settled = self->bench->board.answered == self->planned &&
                    self->fills == self->counters[TEXSIM_COUNT_MISSES];
    for (int i = 0; i < TEXSIM_COUNTER_COUNT; i++)
        if (i != TEXSIM_COUNT_QUADS && i != TEXSIM_COUNT_RAW_HITS && i != TEXSIM_COUNT_BEATS)
            self->settled &= self->counters[i] == self->bench->device->outputs->counters[i];
}

static run_totals run_model(int row, audit *watcher) {
    tex_observer observer = {.planned = planned,
                             .addressed = addressed,
                             .looked_up = looked_up,
                             .split = split,
                             .filled = filled,
                             .filtered = filtered,
                             .spent = spent,
                             .invalidated = invalidated,
                             .context = watcher};
    run_options options = {.config = matrix_config(row),
                           .seed = 2, /* with no resets */
                           .cycles = CYCLES,
                           .observer = watcher ? &observer : NULL};
    error err;
    run_totals totals;
    rig *bench = run_open_rig(&options, &err);
    if (watcher)
        watcher->bench = bench;
    ck_assert_msg(random_run(bench, &options, &totals, &err), "%s", err.text);
    return totals;
}

START_TEST(the_observer_tells_what_the_ports_show_and_changes_nothing) {
    static const char *const rows[] = {"default", "fpga", "odd", "priority"};
    error err;
    int row = matrix_find(rows[_i], &err);
    audit watcher = {0};
    run_totals watched = run_model(row, &watcher);
    ck_assert(watcher.settled);
    ck_assert_uint_eq(watcher.filtered, watched.quads);
    ck_assert_uint_eq(watcher.invalidates, watched.invalidates);
    ck_assert_int_eq(watcher.failed_fills > 0, watched.errors > 0);
    if (_i == 1)
        ck_assert_uint_gt(watcher.right_fills, watcher.fills / 2);
    ck_assert_uint_eq(watched.digest, run_model(row, NULL).digest);
}

enum { MOST_TILES = 1024, MOST_PARTS = 4, BATCH = 67 };

static void expect_batch_like_single_quads(stimulus *source, const uint32_t *lines,
                                           texsim_sampling *kept) {
    texsim_config unbounded = texsim_config_default();
    random_texture texture;
    do
        texture = stimulus_texture(source, &unbounded, NULL, 0);
    while (texsim_layout_tile_count(&texture.descriptor) > MOST_TILES);
    draw last = stimulus_draw(source, &texture);
    const texsim_request first = last.request;
    texsim_quad quads[BATCH];
    for (int i = 0; i < BATCH; i++) {
        if (i % 11 == 10)
            last = stimulus_draw(source, &texture);
        quads[i] = stimulus_next(source, &last)->quad;
    }
    texsim_response together[BATCH], shaded[BATCH], alone;
    texsim_sample(&first.texture, lines, &first.sampler, quads, sizeof *quads, BATCH, together);
    texsim_sampling_bind(kept, &first.texture, lines, &first.sampler);
    texsim_sampling_run(kept, quads, sizeof *quads, 1, shaded);
    texsim_sampling_run(kept, quads + 1, sizeof *quads, BATCH - 1, shaded + 1);
    for (int i = 0; i < BATCH; i++) {
        texsim_sample(&first.texture, lines, &first.sampler, &quads[i], 0, 1, &alone);
        EXPECT(!response_difference(&together[i], &alone, true) && alone.tag == 0);
        shaded[i].lod = alone.lod; /* which texsim_sampling does not give */
        EXPECT(!response_difference(&shaded[i], &alone, true));
    }
}

/* The functional engine shares work between the quads of a batch, and between batches. */
START_TEST(a_batch_of_mixed_quads_gives_what_each_gives_alone) {
    static uint32_t lines[MOST_TILES * MOST_PARTS * 16];
    store_bytes(1, 0, sizeof lines, (uint8_t *)lines);
    stimulus source = {1, TEXSIM_ALL_FEATURES, 0};
    texsim_sampling *kept = texsim_sampling_create();
    ck_assert_ptr_nonnull(kept);
    for (int batch = 0; batch < 300; batch++)
        expect_batch_like_single_quads(&source, lines, kept);
    texsim_sampling_destroy(kept);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("unit/engine");
    TCase *tests = timed_tcase(suite, "engine", 120);
    tcase_add_loop_test(tests, the_observer_tells_what_the_ports_show_and_changes_nothing, 0, 4);
    tcase_add_test(tests, a_batch_of_mixed_quads_gives_what_each_gives_alone);
    return suite;
}
