/* The values that the observer shows, against the requests, their probe records and the equations.
 * engine_test.c has the order of its events. */
#include "model/engine/observer.h"
#include "tb/util/names.h"
#include "tests/regress/matrix.h"
#include "tests/regress/random_run.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stdlib.h>

enum { CYCLES = 40000 };

typedef struct audit {
    const rig *bench;
    char *records;
    uint64_t probes_addressed, probes_filtered, probes_read;
    uint64_t positions, colors; /* that were compared */
} audit;

static const texsim_request *request_of(const audit *self, tex_moment when) {
    return &self->bench->board.flights[when.quad % SCOREBOARD_DEPTH].request;
}

static double widths_of(const tex_position *position, int at) {
    return ldexp(position->high[at], -14) + ldexp(position->low[at], -28);
}

static void expect_plan(const tex_state *state, const tex_plan *plan) {
    EXPECT(plan->points >= 1 && plan->points <= (state->anisotropic ? 16 : 1));
    EXPECT(plan->points > 1 || (!plan->octant && !plan->dx_shorter));
    for (int at = 0; at < 16; at++) {
        bool moves = plan->points > 1 && at / 4 < state->dimensions;
        EXPECT(widths_of(&plan->half_step, at) ==
               (moves ? widths_of(&plan->half_step, at / 4 * 4) : 0));
    }
}

static void planned(void *context, tex_moment when, const tex_state *state, const texsim_quad *quad,
                    const tex_coords *coords, const tex_plan *plans) {
    audit *self = context;
    (void)when;
    for (int lane = 0; lane < (state->per_lane ? 4 : 1); lane++)
        expect_plan(state, &plans[lane]);
    for (int at = 0; at < 16; at++) {
        int axis = at / 4;
        double shown = widths_of(&coords->position, at), given = quad->coords[axis][at % 4];
        EXPECT(axis < state->dimensions || !coords->derivatives[at]);
        EXPECT(state->cube || !coords->face[at % 4]);
        if (axis == 3 || !state->axes[axis].used) {
            EXPECT(shown == 0);
        } else if (!state->cube && !state->axes[axis].whole && given >= 0 && given < 1) {
            EXPECT(fabs(shown - given) < 0x1p-28);
            self->positions++;
        }
    }
}

static bool is_recorded_as(const texsim_probe *record, const tex_probe *probe,
                           const tex_taps *taps) {
    bool same = record->taps == taps->footprint.texel_taps && record->level == probe->level &&
                record->part == probe->part && record->counted == probe->counted &&
                !record->next == probe->last;
    for (const texsim_line *line = texsim_probe_lines(record);
         line < texsim_probe_lines(record) + record->line_count; line++)
        for (int tap = 0; tap < 16; tap++) {
            int word = (int)texsim_probe_word(record, tap);
            same &= !(line->taps >> tap & 1) ||
                    (taps->x[tap] == 4 * line->x + word % 4 &&
                     taps->y[tap] == 4 * line->y + word / 4 && taps->slice[tap] == line->slice);
        }
    return same;
}

static void addressed(void *context, tex_moment when, const tex_state *state,
                      const tex_probe *probe, const tex_taps *taps) {
    audit *self = context;
    const texsim_request *request = request_of(self, when);
    const texsim_probe *record = NULL;
    texsim_record_probes(&request->texture, &request->sampler, &request->quad, 0, 1,
                         &(texsim_record_space){self->records, self->records + TEXSIM_RECORD_ROOM},
                         &record);
    while (record && !is_recorded_as(record, probe, taps))
        record = record->next;
    EXPECT(record);
    const tex_footprint *footprint = &taps->footprint;
    for (int slot = 0; slot < 4; slot++) {
        bool is_blended = footprint->weights[slot] || footprint->weights[4 + slot];
        EXPECT(probe->linear[slot] || !is_blended || !footprint->weights[8 + slot]);
        EXPECT(state->dimensions == 3 || footprint->weights[8 + slot] == probe->weight[slot]);
    }
    EXPECT(state->dimensions == 3 || !probe->slice);
    EXPECT(!(footprint->texel_taps & (footprint->border_taps | footprint->corner_taps)));
    EXPECT(state->seamless ? !footprint->border_taps : !footprint->corner_taps);
    self->probes_addressed++;
}

/* A channel is its byte at the top of 24 bits, and a term has seven bits more. */
static void expect_rgba8_term(const tex_footprint *footprint, const uint32_t words[16],
                              const tex_texels *texels, const tex_sum *term, int at) {
    int channel = at / 4, slot = at % 4;
    double across = footprint->weights[slot] / 256.0, down = footprint->weights[4 + slot] / 256.0;
    double blend = 0;
    for (int tap = 0; tap < 4; tap++) {
        if (!(footprint->texel_taps >> (4 * tap + slot) & 1))
            continue;
        int32_t byte = (int32_t)(words[4 * tap + slot] >> 8 * channel & 255);
        EXPECT(texels->tap[tap][at] == byte << 16);
        blend += byte * (tap % 2 ? across : 1 - across) * (tap / 2 ? down : 1 - down);
    }
    double weight = footprint->weights[8 + slot] / 65536.0;
    EXPECT(fabs(ldexp(term->value[at], -23) - weight * blend) < 0.01);
}

static void filtered(void *context, tex_moment when, const tex_state *state,
                     const tex_footprint *footprint, const uint32_t words[16],
                     const tex_texels *texels, const tex_sum *term) {
    audit *self = context;
    (void)when;
    self->probes_filtered++;
    if (!state->plain || state->texture.srgb || footprint->border_taps || !state->texture.complete)
        return;
    EXPECT(texels->channels == state->shown);
    for (int at = 0; at < 16 && !footprint->fold; at++)
        if (texels->channels >> at / 4 & 1) {
            expect_rgba8_term(footprint, words, texels, term, at);
            self->colors++;
        }
}

static void was_read(void *context, bool counted) {
    (void)counted;
    ((audit *)context)->probes_read++;
}

static const char *const rows[] = {"default", "two_slots", "wide"};

START_TEST(the_observer_shows_each_stages_values) {
    error err;
    audit seen = {.records = malloc(TEXSIM_RECORD_ROOM)};
    ck_assert_ptr_nonnull(seen.records);
    tex_observer observer = {.planned = planned,
                             .addressed = addressed,
                             .filtered = filtered,
                             .read = was_read,
                             .context = &seen};
    run_options options = {.config = matrix_config(matrix_find(rows[_i], &err)),
                           .seed = 2, /* with no resets */
                           .cycles = CYCLES,
                           .observer = &observer};
    rig *bench = run_open_rig(&options, &err);
    seen.bench = bench;
    run_totals totals;
    require(random_run(bench, &options, &totals, &err), &err);
    ck_assert(seen.positions && seen.colors);
    ck_assert_uint_eq(seen.probes_filtered, seen.probes_addressed);
    ck_assert_uint_eq(seen.probes_read, seen.probes_addressed);
    free(seen.records);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("unit/observer");
    tcase_add_loop_test(timed_tcase(suite, "values", 120), the_observer_shows_each_stages_values, 0,
                        COUNT_OF(rows));
    return suite;
}
