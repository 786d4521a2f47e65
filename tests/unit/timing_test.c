/* A run without colours has the cycles and counters of one with them. */
#include "tb/bench/compare.h"
#include "tb/bench/window.h"
#include "tb/input/scene/scene.h"
#include "tb/util/names.h"
#include "tests/benchmark/load.h"
#include "tests/regress/matrix.h"
#include "tests/regress/random_run.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { CYCLES = 30000, RECORD_BYTES = 256 << 20 };

/* The whole model, with a unit that only keeps time beside it. */
typedef struct twins {
    device base;
    device *whole, *timing;
    bool lags; /* the second is clocked only for a transfer, and first catches up by waiting */
    uint64_t cycles_behind, cycles_passed_over;
    char *records;
    texsim_record_space space;
    comparer compared;
} twins;

static bool is_quiet(const texsim_inputs *inputs, const texsim_outputs *outputs) {
    return !(inputs->request && outputs->request_ready) && !inputs->invalidate_valid &&
           !(inputs->response_ready && outputs->response) && !inputs->r_data &&
           !(inputs->ar_ready && outputs->ar_valid);
}

static void catch_up(twins *self) {
    while (self->cycles_behind) {
        uint64_t passed_over = self->timing->wait(self->timing, self->cycles_behind);
        if (passed_over > self->cycles_behind)
            ck_abort_msg("the unit waited for longer than it was asked to");
        if (!passed_over)
            self->timing->tick(self->timing, &(texsim_inputs){0});
        self->cycles_behind -= passed_over ? passed_over : 1;
        self->cycles_passed_over += passed_over;
    }
}

static void tick_twins(device *base, const texsim_inputs *inputs) {
    twins *self = (twins *)base;
    self->compared.cycle++;
    if (self->lags && is_quiet(inputs, base->outputs)) {
        self->whole->tick(self->whole, inputs);
        self->cycles_behind++;
        return;
    }
    catch_up(self);
    const texsim_request *request = inputs->request;
    texsim_inputs timed = *inputs;
    timed.request = NULL;
    if (request && base->outputs->request_ready &&
        !texsim_record_probes(&request->texture, &request->sampler, &request->quad, 0, 1,
                              &self->space, &timed.probes))
        base->mismatch = "the test has no room for its records";
    self->whole->tick(self->whole, inputs);
    self->timing->tick(self->timing, &timed);

    texsim_outputs outputs = *self->timing->outputs;
    static const texsim_response unasked;
    if (outputs.response)
        outputs.response = base->outputs->response ? base->outputs->response : &unasked;
    if (outputs_differ(&self->compared, base->outputs, &outputs))
        base->mismatch = self->compared.message;
}

static void reset_twins(device *base) {
    twins *self = (twins *)base;
    self->whole->reset(self->whole);
    self->timing->reset(self->timing);
    self->cycles_behind = 0;
}

static void close_twins(device *base) {
    twins *self = (twins *)base;
    self->whole->close(self->whole);
    self->timing->close(self->timing);
    free(self->records);
}

/* Returns how many cycles were passed over. */
static uint64_t run_twins(texsim_config config, uint64_t seed, bool lags) {
    run_options options = {.config = config, .seed = seed, .cycles = CYCLES};
    error err;
    rig *ports = run_open_rig(&options, &err);
    require(ports, &err);
    twins both = {{ports->device->outputs, tick_twins, reset_twins, .close = close_twins},
                  .whole = ports->device,
                  .timing = timing_device_open(&options.config, &err),
                  .lags = lags,
                  .records = malloc(RECORD_BYTES)};
    require(both.timing && both.records, &err);
    both.space = (texsim_record_space){both.records, both.records + RECORD_BYTES};
    ports->device = &both.base;
    run_totals totals;
    require(random_run(ports, &options, &totals, &err), &err);
    ck_assert_uint_gt(totals.quads, 0);
    return both.cycles_passed_over;
}

START_TEST(the_timing_alone_has_the_whole_units_ports_on_every_cycle) {
    ck_assert_uint_eq(run_twins(matrix_config(_i), 100 + _i, false), 0);
}

/* It is compiled again for 1, 2, 4 and 8 ways under LRU, and for 4 ways under any policy. */
START_TEST(the_timing_of_each_usual_cache_has_the_whole_units_ports) {
    texsim_config config = texsim_config_default();
    config.ways = 1U << _i % 4;
    config.policy = _i < 4 ? TEXSIM_POLICY_LRU : TEXSIM_POLICY_FIFO;
    ck_assert_uint_eq(run_twins(config, 200 + _i, false), 0);
}

START_TEST(waiting_stands_for_the_ticks_that_it_passes_over) {
    ck_assert_uint_gt(run_twins(matrix_config(_i), 100 + _i, true), 0);
}

typedef void pusher(trace_sink *sink);

static void push_interior(trace_sink *sink) {
    scene_options small = scene_options_default();
    small.width = 96, small.height = 54, small.anisotropy = 16;
    error err;
    loaded_scene *scene = scene_open("builtin:interior", &small, &err);
    require(scene && scene_draw(scene, &small, sink, &err), &err);
    scene_close(scene);
}

/* Runs of untextured quads on both sides of the length at which the driver drains the unit. */
static void push_with_gaps(trace_sink *sink) {
    static const int gaps[] = {WINDOW_CAPACITY - 300, WINDOW_CAPACITY - 100, WINDOW_CAPACITY - 1,
                               WINDOW_CAPACITY,       WINDOW_CAPACITY + 1,   0};
    const trace_quad untextured = {.texture = TRACE_NO_TEXTURE};
    load rotated = {0};
    error err;
    bool ok = load_rotated(&rotated, 256, 1.5, &err) && load_define(&rotated, sink, &err);
    for (size_t run = 0; ok && run < COUNT_OF(gaps); run++) {
        ok = sink->quads(sink, rotated.quads + 700 * run, 700, &err);
        for (int i = 0; ok && i < gaps[run]; i++)
            ok = sink->quads(sink, &untextured, 1, &err);
    }
    require(ok, &err);
    load_free(&rotated);
}

static bench *run_bench(pusher *push, const bench_options *options) {
    error err;
    bench *unit = bench_open(options, &err);
    require(unit, &err);
    push(bench_sink(unit));
    require(bench_finish(unit, &err), &err);
    return unit;
}

static void expect_statistics_of(pusher *push, const bench_options *options, bench_stats found) {
    bench *unit = run_bench(push, options);
    bench_stats wanted = bench_statistics(unit);
    bench_close(unit);
    ck_assert_uint_gt(wanted.counters[TEXSIM_COUNT_MISSES], 0);
    for (int i = 0; i < TEXSIM_COUNTER_COUNT; i++)
        ck_assert_uint_eq(found.counters[i], wanted.counters[i]);
    ck_assert_uint_eq(found.cycles, wanted.cycles);
    ck_assert_uint_eq(found.latency_min, wanted.latency_min);
    ck_assert_uint_eq(found.latency_sum, wanted.latency_sum);
    ck_assert_uint_eq(found.latency_max, wanted.latency_max);
}

static pusher *const inputs[] = {push_interior, push_with_gaps};

START_TEST(a_run_without_colours_has_the_statistics_of_lockstep) {
    pusher *push = inputs[_i / 2];
    bench_options timed = {ENGINE_CYCLE, bench_config_default(), .stress = _i % 2, .seed = 7};
    bench_options lockstep = timed;
    timed.no_colours = true;
    lockstep.engine = ENGINE_COSIM;
    bench *unit = run_bench(push, &timed);
    expect_statistics_of(push, &lockstep, bench_statistics(unit));
    bench_close(unit);
}

/* A unit whose ports are watched is ticked on every cycle, and passes over none. */
static void watch_nothing(void *context, uint64_t cycle, const texsim_inputs *ins,
                          const texsim_outputs *outs) {
    (void)context, (void)cycle, (void)ins, (void)outs;
}

START_TEST(each_variant_has_the_statistics_of_a_run_of_its_own) {
    bench_config variants[MATRIX_SIZE];
    for (int row = 0; row < MATRIX_SIZE; row++) {
        variants[row] = bench_config_default();
        variants[row].unit = matrix_config(row);
        variants[row].unit.features = TEXSIM_ALL_FEATURES;
        variants[row].unit.max_size = TEXSIM_MAX_SIZE;
        variants[row].unit.address_bits = TEXSIM_ADDRESS_BITS;
        variants[row].memory = (memory_config){1 + 20 * row, row % 3 * 9, 1 + row % 2};
    }
    bench_options all = {ENGINE_CYCLE, bench_config_default(), .no_colours = true,
                         .variants = variants, .variant_count = MATRIX_SIZE};
    bench *unit = run_bench(inputs[_i], &all);
    for (int row = 0; row < MATRIX_SIZE; row++)
        expect_statistics_of(inputs[_i],
                             &(bench_options){ENGINE_CYCLE, .config = variants[row],
                                              .ports = {.watch = watch_nothing}},
                             bench_variant_statistics(unit, row));
    bench_close(unit);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("unit/timing");
    TCase *ports = timed_tcase(suite, "ports", SECONDS_WITH_RTL);
    tcase_add_loop_test(ports, the_timing_alone_has_the_whole_units_ports_on_every_cycle, 0,
                        MATRIX_SIZE);
    tcase_add_loop_test(ports, the_timing_of_each_usual_cache_has_the_whole_units_ports, 0, 8);
    tcase_add_loop_test(ports, waiting_stands_for_the_ticks_that_it_passes_over, 0, MATRIX_SIZE);
    TCase *tests = timed_tcase(suite, "statistics", SECONDS_WITH_RTL);
    tcase_add_loop_test(tests, a_run_without_colours_has_the_statistics_of_lockstep, 0,
                        2 * COUNT_OF(inputs));
    tcase_add_loop_test(tests, each_variant_has_the_statistics_of_a_run_of_its_own, 0,
                        COUNT_OF(inputs));
    return suite;
}
