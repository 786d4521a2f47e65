/* The suite of `make test-capture`, which needs the drivers and a display. $SUBJECT and
 * $PASSES are the programs of subject_main.c and passes_main.c. */
#include "tb/util/names.h"
#include "tests/cli/program.h"

#include <math.h>
#include <signal.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

typedef struct colour {
    long sample_case;
    float rgba[4];
} colour;

/* Both give an stb_ds array. */
static colour *printed_colours(const char *text) {
    colour *colours = NULL;
    for (char *at = (char *)text; *at; at++) {
        colour next = {.sample_case = strtol(at, &at, 10)};
        for (size_t channel = 0; channel < 4; channel++)
            next.rgba[channel] = strtof(at, &at);
        arrput(colours, next);
    }
    ck_assert_int_gt(arrlen(colours), 0);
    return colours;
}

static colour *result_colours(char *text) {
    colour *colours = NULL;
    for (char *line; (line = strsep(&text, "\n")) && *line;) {
        json_t *result = json_loads(line, 0, NULL);
        for (size_t lane = 0; lane < 4; lane++) {
            const json_t *rgba = json_array_get(json_object_get(result, "rgba"), lane);
            colour next = {0};
            for (size_t channel = 0; channel < json_array_size(rgba); channel++)
                next.rgba[channel] = (float)json_number_value(json_array_get(rgba, channel));
            if (json_is_array(rgba))
                arrput(colours, next);
        }
        json_decref(result);
    }
    return colours;
}

static float distance(const colour *a, const colour *b) {
    float most = 0;
    for (size_t channel = 0; channel < 4; channel++) {
        float apart = fabsf(a->rgba[channel] - b->rgba[channel]);
        most = isnan(apart) ? INFINITY : fmaxf(most, apart);
    }
    return most;
}

START_TEST(a_replay_gives_exactly_the_colours_that_the_program_got) {
    const char *trace = _i ? "t.jsonl" : "t.qtr";
    colour *given = printed_colours(succeed("texsim capture -o %s -- \"$SUBJECT\"", trace));
    succeed("texsim run %s --results r.jsonl", trace);
    colour *replayed = result_colours(scratch_read("r.jsonl").text);
    for (ptrdiff_t i = 0; i < arrlen(given); i++) {
        bool found = false;
        for (ptrdiff_t j = 0; !found && j < arrlen(replayed); j++)
            found = distance(&given[i], &replayed[j]) == 0;
        ck_assert_msg(found, "case %ld: colour %td is not in the replay", given[i].sample_case, i);
    }
    arrfree(given);
    arrfree(replayed);
}

/* The textures are noise, so a wrong operand is far off. llvmpipe filters in 8 bits, which costs it
 * up to one step in each of three lerps, and both cut their weights to 8 bits. */
START_TEST(the_colours_are_near_llvmpipes_own) {
    colour *own = printed_colours(succeed("\"$SUBJECT\""));
    colour *ours = printed_colours(succeed("texsim capture --stats s.json -- \"$SUBJECT\""));
    ck_assert_str_eq(json_text_at("s.json", "unsupported"), "0");
    ck_assert_int_eq(arrlen(own), arrlen(ours));
    for (ptrdiff_t i = 0; i < arrlen(own); i++)
        ck_assert_msg(distance(&own[i], &ours[i]) <= 5.0F / 255, "case %ld: colour %td is %g off",
                      own[i].sample_case, i, distance(&own[i], &ours[i]));
    arrfree(own);
    arrfree(ours);
}

START_TEST(a_capture_repeats_and_co_simulates) {
    succeed("texsim capture -o a.qtr --stats a.json -- \"$SUBJECT\" && "
            "mv a.qtr b.qtr && sed -n 's/.*\"command\": \"\\(.*\\)\",/\\1/p' a.json >again && "
            ". ./again && cmp a.qtr b.qtr && "
            "texsim cosim a.qtr --stats b.json");
    ck_assert_str_eq(json_text_at("a.json", "quads"), json_text_at("b.json", "quads"));
}

/* llvmpipe itself unpacks these when they are loaded. */
START_TEST(astc_and_etc2_reach_the_unit_as_blocks) {
    succeed("texsim capture -o t.jsonl -- \"$SUBJECT\" && grep -q ASTC_6x5 t.jsonl && "
            "grep -q ETC2 t.jsonl");
}

START_TEST(what_the_unit_cannot_do_is_counted) {
    outcome result = assert_status(shell("texsim capture --stats s.json -- \"$PASSES\" layers"), 0);
    assert_contains(result.err, "quads are unsupported, and got zeros: size");
    ck_assert(json_number_at("s.json", "unsupported") >= 8 * 8);
    ck_assert_str_eq(json_text_at("s.json", "unsupported_by_cause.size"),
                     json_text_at("s.json", "unsupported"));
}

/* Each pattern is on so many lines of the trace. */
static const struct {
    const char *deed, *pattern, *count;
} records[] = {
    {"target", "\"type\":\"update\".*\"invalidate\":\"if_read\"", "1\n"},
    {"target", "\"type\":\"pass\".*\"size\":.16,16.,\"targets\"", "4\n"},
    {"part", "\"type\":\"update\".*\"region\":.8,8,0,8,8,1.", "1\n"},
    {"view", "\"type\":\"texture\"", "1\n"},
    {"view", "\"type\":\"view\".*\"srgb\":true.*\"max_level\":0", "1\n"},
    {"delete", "\"type\":\"texture\",\"id\":[0-3],", "101\n"},
};

/* The picture is then read as a texture, whose first row is the top. */
START_TEST(the_trace_holds_what_the_program_did_and_its_picture) {
    succeed("texsim capture -o t.jsonl -- \"$PASSES\" %s && texsim cosim t.jsonl --image i.png",
            records[_i].deed);
    ck_assert_str_eq(shell("grep -c '%s' t.jsonl", records[_i].pattern).out, records[_i].count);
    scratch_write_text("i.jsonl", "{\"type\":\"texture\",\"id\":0,\"file\":\"i.png\"}\n"
                                  "{\"type\":\"quad\",\"texture\":0,\"op\":\"fetch\",\"coords\":[["
                                  "0,0],[15,0],[0,15],[15,15]]}\n");
    assert_contains(succeed("texsim run i.jsonl --results -"),
                    "[[1,0,0,1],[0,1,0,1],[1,0,0,1],[1,0,0,1]]");
}

/* The scene turns with the time. Its texture is RGB, so Mesa adds a byte of no set value. */
START_TEST(with_a_fixed_clock_an_animation_repeats) {
    succeed(
        "take() { texsim capture --clock 10 --frames $1 -o $2 -- glmark2 --size 64x64 -b texture "
        ">/dev/null; }; take 3:4 a.qtr && take 4:5 later.qtr && ! cmp -s a.qtr later.qtr && "
        "for again in 1 2 3 4 5 6 7 8; do take 3:4 b.qtr && cmp a.qtr b.qtr || exit; done");
}

START_TEST(anisotropy_can_be_forced) {
    succeed("texsim capture -o own.jsonl -- \"$SUBJECT\" && "
            "texsim capture --aniso 8 -o forced.jsonl -- \"$SUBJECT\" && "
            "! grep -q '\"max_anisotropy\":8' own.jsonl && "
            "grep -q '\"max_anisotropy\":8' forced.jsonl");
}

static void assert_frames(const char *count) {
    ck_assert_str_eq(
        succeed("texsim convert t.qtr t.jsonl && grep -c '\"type\":\"frame\"' t.jsonl"), count);
}

static const char *const endless_programs[] = {"vkcube --width 64 --height 64",
                                               "glmark2 --size 64x64 -b texture --run-forever"};

START_TEST(a_range_of_frames_is_taken_and_the_program_ended) {
    succeed("texsim capture --frames 3:5 -o t.qtr --stats s.json -- %s && texsim cosim t.qtr",
            endless_programs[_i]);
    ck_assert(json_number_at("s.json", "quads") > 0);
    assert_frames("2\n");
}

#define THREE_FRAMES "vkcube --width 64 --height 64 --c 3"

START_TEST(too_few_frames_are_an_error) {
    outcome result =
        assert_status(shell("texsim capture --frames 1:9 -o t.qtr -- " THREE_FRAMES), 2);
    assert_contains(result.err, "vkcube drew 3 frames, and --frames needs 9");
    assert_frames("2\n");
}

/* The subject shows no frame, so its quads are an incomplete one. */
START_TEST(a_crash_or_an_interrupt_keeps_the_complete_frames) {
    outcome result = shell("texsim capture -o t.qtr -- sh -c '" THREE_FRAMES "; \"$SUBJECT\"; %s'",
                           _i ? "kill -TERM $PPID; exec sleep 60" : "kill -KILL $$");
    assert_status(result, _i ? 128 + SIGTERM : 2);
    assert_contains(result.err, _i ? "interrupted" : "sh was ended by a signal");
    assert_contains(result.err, "t.qtr has the 3 complete frames");
    assert_frames("3\n");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("capture with the drivers");
    TCase *tests = scratch_tcase(suite, "driver");
    tcase_set_timeout(tests, SECONDS_WITH_RTL);
    tcase_add_loop_test(tests, a_replay_gives_exactly_the_colours_that_the_program_got, 0, 2);
    tcase_add_test(tests, the_colours_are_near_llvmpipes_own);
    tcase_add_test(tests, a_capture_repeats_and_co_simulates);
    tcase_add_test(tests, astc_and_etc2_reach_the_unit_as_blocks);
    tcase_add_test(tests, what_the_unit_cannot_do_is_counted);
    tcase_add_loop_test(tests, the_trace_holds_what_the_program_did_and_its_picture, 0,
                        COUNT_OF(records));
    tcase_add_test(tests, with_a_fixed_clock_an_animation_repeats);
    tcase_add_test(tests, anisotropy_can_be_forced);
    tcase_add_loop_test(tests, a_range_of_frames_is_taken_and_the_program_ended, 0,
                        COUNT_OF(endless_programs));
    tcase_add_test(tests, too_few_frames_are_an_error);
    tcase_add_loop_test(tests, a_crash_or_an_interrupt_keeps_the_complete_frames, 0, 2);
    return suite;
}
