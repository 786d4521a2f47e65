/* Probe records of batches of quads, whose work the engine shares where it can. */
#include "tests/regress/stimulus.h"
#include "tests/support/suite.h"
#include "texsim/probe.h"

#include <stdlib.h>

enum { BATCHES = 200, BATCH = 67, GUARD_BYTES = 64, GUARD = 0x5a };

typedef struct batch {
    texsim_request state;
    texsim_quad quads[BATCH];
} batch;

static batch draw_batch(stimulus *source) {
    texsim_config unbounded = texsim_config_default();
    random_texture texture = stimulus_texture(source, &unbounded, NULL, 0);
    draw last = stimulus_draw(source, &texture);
    batch made = {.state = last.request};
    for (int i = 0; i < BATCH; i++) {
        if (i == BATCH * 2 / 3)
            last = stimulus_draw(source, &texture);
        made.quads[i] = stimulus_next(source, &last)->quad;
    }
    return made;
}

static size_t record(const batch *from, size_t start, size_t count, texsim_record_space space,
                     const texsim_probe **first) {
    return texsim_record_probes(&from->state.texture, &from->state.sampler, &from->quads[start],
                                sizeof *from->quads, count, &space, first);
}

/* The name of the line that a tap reads, or 0. */
static uint64_t line_of(const texsim_probe *probe, unsigned tap) {
    for (int i = 0; i < probe->line_count; i++)
        if (texsim_probe_lines(probe)[i].taps >> tap & 1)
            return texsim_probe_lines(probe)[i].name;
    return 0;
}

static bool same_probes(const texsim_probe *a, const texsim_probe *b) {
    for (; a && b; a = a->next, b = b->next) {
        if (a->taps != b->taps || a->line_count != b->line_count || a->counted != b->counted)
            return false;
        for (unsigned tap = 0; tap < 16; tap++)
            if (a->taps >> tap & 1 && (!line_of(a, tap) || line_of(a, tap) != line_of(b, tap) ||
                                       texsim_probe_word(a, tap) != texsim_probe_word(b, tap)))
                return false;
    }
    return !a && !b;
}

/* Returns how many quads there was room for. */
static size_t expect_like_single_quads(const batch *quads, size_t room) {
    char *together = malloc(room + GUARD_BYTES), *alone = malloc(TEXSIM_RECORD_ROOM);
    ck_assert(together && alone);
    memset(together + room, GUARD, GUARD_BYTES);
    const texsim_probe *first[BATCH + 1] = {NULL}, *single = NULL;
    size_t count = record(quads, 0, BATCH, (texsim_record_space){together, together + room}, first);
    ck_assert(count <= BATCH && !first[count]);
    for (size_t i = 0; i < count; i++) {
        record(quads, i, 1, (texsim_record_space){alone, alone + TEXSIM_RECORD_ROOM}, &single);
        if (!single || !same_probes(first[i], single))
            ck_abort_msg("quad %zu has other probes in its batch", i);
    }
    ck_assert(together[room] == GUARD && together[room + GUARD_BYTES - 1] == GUARD);
    free(alone);
    free(together);
    return count;
}

START_TEST(a_batch_has_the_records_of_its_quads_as_far_as_there_is_room) {
    stimulus source = {1, TEXSIM_ALL_FEATURES, 0};
    for (int i = 0; i < BATCHES; i++) {
        batch quads = draw_batch(&source);
        ck_assert_uint_eq(expect_like_single_quads(&quads, 16 * TEXSIM_RECORD_ROOM), BATCH);
        size_t few = expect_like_single_quads(&quads, TEXSIM_RECORD_ROOM);
        ck_assert(few > 0 && few < BATCH);
        ck_assert_uint_eq(expect_like_single_quads(&quads, TEXSIM_RECORD_ROOM - 1), 0);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("unit/record");
    tcase_add_test(timed_tcase(suite, "record", 60),
                   a_batch_has_the_records_of_its_quads_as_far_as_there_is_room);
    return suite;
}
