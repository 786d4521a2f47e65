/* The cache never shows in a result: not through late state, eviction, order or an update. */
#include "tb/util/random.h"
#include "tests/sampler/expect.h"
#include "tests/sampler/generate.h"
#include "tests/support/suite.h"

static void fill_random_quads(uint64_t *random, const oracle_texture *shape, texsim_quad *quads,
                              int count) {
    for (int i = 0; i < count; i++)
        quads[i] = random_quad(random, shape, (texsim_quad){0});
}

START_TEST(quads_in_flight_keep_the_texture_and_sampler_that_they_were_sent_with) {
    enum { STATES = 24, QUADS = 3 };
    harness *unit = harness_open(_i);
    uint64_t random = 11;
    specimen subjects[STATES];
    texsim_sampler samplers[STATES];
    texsim_quad quads[STATES][QUADS];
    for (int i = 0; i < STATES; i++) {
        if (i % 4 == 0) {
            oracle_texture shape = oracle_shape(TEXSIM_GL_TEXTURE_2D, TEXSIM_RGBA8, 16, 16, 1);
            subjects[i] = specimen_noise(shape, &random);
            harness_texture(unit, 0, subjects[i].texture);
        }
        samplers[i] = random_sampler(&random, &all_operations[0]);
        harness_sampler(unit, 0, &samplers[i]);
        fill_random_quads(&random, &subjects[i / 4 * 4].oracle, quads[i], QUADS);
        harness_push(unit, 0, quads[i], QUADS);
    }
    const texsim_response *responses = harness_finish(unit);
    for (int i = 0; i < STATES; i++)
        expect_judged(&subjects[i / 4 * 4].oracle, &samplers[i], quads[i], responses + i * QUADS,
                      QUADS);
    for (int i = 0; i < STATES; i += 4)
        specimen_destroy(&subjects[i]);
    harness_close(unit);
}

START_TEST(a_cold_line_is_one_miss_and_no_hit_however_it_is_replayed) {
    /* One tile; four tiles in four banks; and four tiles that collide in one bank. */
    const struct {
        texsim_quad quad;
        uint64_t lines;
    } cases[] = {
        {quad_at(2 / 64.0F, 2 / 64.0F), 1},
        {quad_at(4 / 64.0F, 4 / 64.0F), 4},
        {quad_spanning(2 / 64.0F, 2 / 64.0F, 0.25F, 0, 0, 0.25F), 4},
    };
    specimen subject = specimen_numbered(one_level(TEXSIM_RGBA8, 64));
    texsim_sampler sampler = sampler_with(TEXSIM_GL_LINEAR, TEXSIM_GL_REPEAT);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        harness *unit = harness_open(_i);
        sample_one(unit, &subject, &sampler, cases[i].quad);
        ck_assert_uint_eq(harness_counter(unit, TEXSIM_COUNT_LOOKUPS), cases[i].lines);
        ck_assert_uint_eq(harness_counter(unit, TEXSIM_COUNT_MISSES), cases[i].lines);
        harness_push(unit, 0, &cases[i].quad, 1);
        harness_finish(unit);
        ck_assert_uint_eq(harness_counter(unit, TEXSIM_COUNT_LOOKUPS), 2 * cases[i].lines);
        ck_assert_uint_eq(harness_counter(unit, TEXSIM_COUNT_MISSES), cases[i].lines);
        harness_close(unit);
    }
    specimen_destroy(&subject);
}

START_TEST(a_footprint_is_the_same_whichever_of_its_taps_hit) {
    uint64_t random = 12;
    harness *unit = harness_open(_i);
    specimen subject = specimen_noise(one_level(TEXSIM_RGBA8, 128), &random);
    texsim_sampler sampler = sampler_with(TEXSIM_GL_LINEAR, TEXSIM_GL_REPEAT);
    harness_texture(unit, 0, subject.texture);
    harness_sampler(unit, 0, &sampler);
    /* Each subset of four tiles is warmed at a place of its own. */
    for (int warm = 0; warm < 16; warm++) {
        float corner = 4 + 8 * warm;
        texsim_quad warming =
            quad_spanning((corner - 2) / 128, 2 / 128.0F, 4 / 128.0F, 0, 0, 4 / 128.0F);
        warming.mask = warm;
        harness_push(unit, 0, &warming, 1);
        harness_finish(unit);

        texsim_quad quad = quad_at((corner + 0.3F) / 128, 3.9F / 128);
        harness_push(unit, 0, &quad, 1);
        texsim_response mixed = *harness_finish(unit);
        expect_judged(&subject.oracle, &sampler, &quad, &mixed, 1);
        harness_push(unit, 0, &quad, 1);
        expect_same(&subject.oracle, &sampler, &quad, &mixed, harness_finish(unit));
    }
    specimen_destroy(&subject);
    harness_close(unit);
}

static void expect_no_self_eviction(harness *unit, const specimen *subject) {
    texsim_sampler sampler = sampler_with(TEXSIM_GL_LINEAR, TEXSIM_GL_REPEAT);
    float side = subject->oracle.size[0];
    texsim_quad quads[24];
    for (int i = 0; i < COUNT_OF(quads); i++) {
        float apart = (8 << i / 4) / side;
        quads[i] = i % 4 < 2 ? quad_spanning(0, 0, apart, 0, 0, apart)
                             : quad_spanning(0, 0, apart, 0, 2 * apart, 0);
    }
    expect_judged(&subject->oracle, &sampler, quads,
                  expect_functional(unit, subject, &sampler, quads, COUNT_OF(quads)),
                  COUNT_OF(quads));
}

START_TEST(a_probe_whose_lines_share_a_set_does_not_evict_its_own) {
    const oracle_texture shapes[] = {one_level(TEXSIM_RGBA8, 68), one_level(TEXSIM_RGBA8, 1024),
                                     one_level(TEXSIM_RGBA16F, 68), one_level(TEXSIM_BC1, 68)};
    uint64_t random = 13;
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        specimen subject = specimen_noise(shapes[i], &random);
        /* The default; then one way; then a cache of one line. */
        bench_config config = bench_config_default();
        for (int variant = 0; variant < (_i == ENGINE_CYCLE ? 3 : 1); variant++) {
            config.unit.ways = variant ? 1 : config.unit.ways;
            if (variant == 2) {
                config.unit.banks = 1;
                config.unit.cache_bytes = TEXSIM_LINE_BYTES;
            }
            harness *unit = harness_open_with(_i, &config);
            expect_no_self_eviction(unit, &subject);
            harness_close(unit);
        }
        specimen_destroy(&subject);
    }
}

static void push_update(harness *unit, const trace_update *update) {
    error err;
    ck_assert_msg(unit->sink->update(unit->sink, update, &err), "%s", err.text);
}

static void expect_replacement(harness *unit, uint64_t *random, oracle_texture shape) {
    enum { QUADS = 12 };
    specimen before = specimen_noise(shape, random), after = specimen_noise(shape, random);
    texsim_sampler sampler = sampler_with(TEXSIM_GL_LINEAR_MIPMAP_LINEAR, TEXSIM_GL_REPEAT);
    texsim_quad quads[QUADS];
    fill_random_quads(random, &shape, quads, QUADS);
    harness_texture(unit, 0, before.texture);
    harness_sampler(unit, 0, &sampler);
    harness_push(unit, 0, quads, QUADS);
    for (int level = 0; level < shape.levels; level++)
        for (int face = 0; face < (shape.target == TEXSIM_GL_TEXTURE_CUBE_MAP ? 6 : 1); face++)
            push_update(
                unit, &(trace_update){.face = face,
                                      .level = level,
                                      .image = *texsim_texture_level(after.texture, face, level)});
    harness_push(unit, 0, quads, QUADS);
    const texsim_response *responses = harness_finish(unit);
    expect_judged(&before.oracle, &sampler, quads, responses, QUADS);
    expect_judged(&after.oracle, &sampler, quads, responses + QUADS, QUADS);
    specimen_destroy(&before);
    specimen_destroy(&after);
}

START_TEST(quads_before_an_update_see_old_texels_and_those_after_it_new_ones) {
    /* R8 and BC1 tiles are smaller than a beat, so old bytes could linger before the decoder. */
    static const texsim_format formats[] = {TEXSIM_RGBA8, TEXSIM_R8, TEXSIM_RGBA16F, TEXSIM_BC1};
    harness *unit = harness_open(_i);
    uint64_t random = 14;
    for (int target = 0; target < COUNT_OF(all_targets); target++)
        for (int i = 0; i < COUNT_OF(formats); i++)
            if (format_applies(formats[i], all_targets[target]))
                expect_replacement(unit, &random,
                                   random_shape(&random, all_targets[target], formats[i]));
    harness_close(unit);
}

START_TEST(an_update_changes_only_its_region) {
    enum { SIDE = 12, WIDTH = 6, HEIGHT = 3, LEFT = 3, TOP = 2 };
    harness *unit = harness_open(_i);
    specimen subject = specimen_numbered(one_level(TEXSIM_RGBA8, SIDE));
    texsim_sampler sampler = sampler_with(TEXSIM_GL_NEAREST, TEXSIM_GL_REPEAT);
    texsim_quad quads[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            quads[y * SIDE + x] = quad_at((x + 0.5F) / SIDE, (y + 0.5F) / SIDE);
    expect_oracle(unit, &subject, &sampler, quads, COUNT_OF(quads));

    uint32_t patch[WIDTH * HEIGHT];
    for (int i = 0; i < COUNT_OF(patch); i++) {
        patch[i] = 0xff000000 + i;
        oracle_unpack(
            TEXSIM_RGBA8, false, patch[i],
            oracle_texel(&subject.oracle, 0, (int[3]){LEFT + i % WIDTH, TOP + i / WIDTH}));
    }
    push_update(unit, &(trace_update){.origin = {LEFT, TOP},
                                      .image = {TEXSIM_RGBA8, .width = WIDTH, .height = HEIGHT,
                                                .depth = 1, .texels = patch}});
    harness_push(unit, 0, quads, COUNT_OF(quads));
    expect_judged(&subject.oracle, &sampler, quads, harness_finish(unit), COUNT_OF(quads));
    specimen_destroy(&subject);
    harness_close(unit);
}

/* Reads every tile of a texture once, and returns how many missed. */
static uint64_t sweep_misses(harness *unit, uint32_t id, int side) {
    uint64_t before = harness_counter(unit, TEXSIM_COUNT_MISSES);
    for (int y = 2; y < side; y += 4) {
        for (int x = 2; x < side; x += 4) {
            texsim_quad quad = quad_at((float)x / side, (float)y / side);
            harness_push(unit, id, &quad, 1);
        }
    }
    harness_finish(unit);
    return harness_counter(unit, TEXSIM_COUNT_MISSES) - before;
}

/* The misses of a texture of 64 tiles after one of 16 times the cache has streamed through. */
static uint64_t misses_after_stream(texsim_policy policy, double own_priority) {
    static const int sides[] = {32, 256};
    const double priorities[] = {own_priority, 0.5};
    bench_config config = bench_config_default();
    config.unit.policy = policy;
    harness *unit = harness_open_with(ENGINE_CYCLE, &config);
    texsim_sampler sampler = sampler_with(TEXSIM_GL_NEAREST, TEXSIM_GL_REPEAT);
    for (int id = 0; id < 2; id++) {
        specimen subject = specimen_numbered(one_level(TEXSIM_RGBA8, sides[id]));
        texsim_texture_set(subject.texture, TEXSIM_GL_TEXTURE_PRIORITY, &priorities[id]);
        harness_texture(unit, id, subject.texture);
        harness_sampler(unit, id, &sampler);
        specimen_destroy(&subject);
        ck_assert_uint_eq(sweep_misses(unit, id, sides[id]), sides[id] * sides[id] / 16);
    }
    uint64_t misses = sweep_misses(unit, 0, sides[0]);
    harness_close(unit);
    return misses;
}

START_TEST(the_priority_policy_keeps_a_high_priority_texture_while_another_streams) {
    ck_assert_uint_eq(misses_after_stream(TEXSIM_POLICY_PRIORITY, 1), 0);
    ck_assert_uint_eq(misses_after_stream(TEXSIM_POLICY_PRIORITY, 0.5), 64);
    ck_assert_uint_eq(misses_after_stream(TEXSIM_POLICY_PRIORITY, 0), 64);
    ck_assert_uint_eq(misses_after_stream(TEXSIM_POLICY_LRU, 1), 64);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("sampler/cache");
    harness_add_test(suite, quads_in_flight_keep_the_texture_and_sampler_that_they_were_sent_with,
                     ON_ALL_THREE);
    harness_add_test(suite, a_cold_line_is_one_miss_and_no_hit_however_it_is_replayed,
                     ON_CYCLE | ON_RTL);
    harness_add_test(suite, a_footprint_is_the_same_whichever_of_its_taps_hit, ON_ALL_THREE);
    harness_add_test(suite, a_probe_whose_lines_share_a_set_does_not_evict_its_own, ON_ALL_THREE);
    harness_add_test(suite, quads_before_an_update_see_old_texels_and_those_after_it_new_ones,
                     ON_ALL_THREE);
    harness_add_test(suite, an_update_changes_only_its_region, ON_ALL_THREE);
    harness_add_test(suite, the_priority_policy_keeps_a_high_priority_texture_while_another_streams,
                     ON_CYCLE);
    return suite;
}
