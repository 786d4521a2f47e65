/* `texsim study` with its din files, and the timeline for Perfetto. */
#include "tb/util/names.h"
#include "tests/cli/program.h"
#include "tests/report/browser.h"
#include "tests/report/models.h"

#include <stb_ds.h>
#include <stdlib.h>

/* Dinero's traditional form: a line a reference, with its label (0 is a read) and its address in
 * hexadecimal. Returns an stb_ds array. */
static uint64_t *read_din(const char *path) {
    uint64_t *addresses = NULL;
    for (char *next = scratch_read(path).text; *next; next++) {
        bool is_read = strncmp(next, "0 ", 2) == 0;
        arrput(addresses, strtoull(next + 2, &next, 16));
        if (!is_read || *next != '\n')
            ck_abort_msg("record %zu of %s is malformed", arrlenu(addresses), path);
    }
    return addresses;
}

static uint64_t misses_in_csv(const char *cache, unsigned bytes) {
    const char *cell = succeed("grep ',%s,%u,' out.csv | cut -d, -f6", cache, bytes);
    ck_assert_msg(*cell, "no row for %s at %u", cache, bytes);
    return strtoull(cell, NULL, 10);
}

/* Six texels of a texture of 4x4, each of four bytes. */
START_TEST(addresses_follow_each_storage_order) {
    static const struct {
        const char *options;
        unsigned texels[6];
    } cases[] = {{"--storage linear", {0, 1, 6, 15, 9, 4}},
                 {"--storage blocked --block 2x4", {0, 1, 10, 15, 5, 2}},
                 {"--storage blocked --block 1x2", {0, 2, 5, 15, 10, 1}},
                 {"--storage blocked --line-bytes 16", {0, 1, 6, 15, 9, 2}},
                 {"--storage morton", {0, 1, 6, 15, 9, 2}}};
    scratch_write_text(
        "in.jsonl",
        "{\"type\":\"texture\",\"id\":0,\"levels\":[\"traces/textures/red4.png\"]}\n"
        "{\"type\":\"quad\",\"texture\":0,\"op\":\"fetch\",\"coords\":[[0,0],[1,0],[2,1],[3,3]]}\n"
        "{\"type\":\"quad\",\"texture\":0,\"op\":\"fetch\",\"coords\":[[1,2],[0,1],[0,0],[0,0]],"
        "\"mask\":3}\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(succeed("texsim study in.jsonl %s --din out.din", cases[i].options),
                        "not cycle-exact");
        uint64_t *addresses = read_din("out.din");
        ck_assert_uint_eq(arrlenu(addresses), 6);
        for (size_t texel = 0; texel < 6; texel++)
            ck_assert_uint_eq(addresses[texel] - addresses[0], 4 * cases[i].texels[texel]);
        arrfree(addresses);
    }
}

START_TEST(a_study_equals_direct_simulation_of_its_din_file) {
    static const struct {
        const char *options;
        unsigned line_bytes, element_bytes;
    } cases[] = {{"--storage linear", 32, 4},
                 {"--storage blocked --block 8x2", 128, 4},
                 {"--storage morton --texture-format RGBA16F", 12, 8},
                 {"--storage blocked --texture-format BC3", 8, 16}};
    enum { CACHE_BYTES = 1536, WAYS = 3 };
    unsigned line_bytes = cases[_i].line_bytes;
    succeed(
        "texsim study builtin:tunnel --size 32x18 %s --line-bytes %u --din out.din --csv out.csv "
        "--set cache.size=%d --set cache.ways=%d",
        cases[_i].options, line_bytes, CACHE_BYTES, WAYS);
    uint64_t *addresses = read_din("out.din"), *lines = NULL;
    for (size_t i = 0; i < arrlenu(addresses); i++)
        for (uint64_t line = addresses[i] / line_bytes;
             line <= (addresses[i] + cases[_i].element_bytes - 1) / line_bytes; line++)
            arrput(lines, line);
    size_t length = arrlenu(lines);
    ck_assert_uint_gt(length, 2000);
    for (unsigned bytes = 128; bytes <= 8192; bytes *= 4)
        ck_assert_uint_eq(misses_in_csv("fully_associative", bytes),
                          model_lru_misses(lines, length, 1, bytes / line_bytes, NULL));
    if (CACHE_BYTES % (WAYS * line_bytes) == 0) {
        ck_assert_uint_eq(
            misses_in_csv("set_associative", CACHE_BYTES),
            model_lru_misses(lines, length, CACHE_BYTES / WAYS / line_bytes, WAYS, NULL));
        ck_assert_uint_eq(misses_in_csv("optimal", CACHE_BYTES),
                          model_belady_misses(lines, length, CACHE_BYTES / line_bytes));
    }
    arrfree(addresses);
    arrfree(lines);
}

/* For RGBA8, a 64-byte line of either order is one of the unit's tiles. */
START_TEST(square_lines_are_the_units_own) {
    static const char *const inputs[] = {"builtin:tunnel --size 96x54 --aniso 8",
                                         "traces/targets.jsonl", "traces/state.jsonl"};
    succeed("texsim run %s --report r.html --stats stats.json", inputs[_i]);
    for (int morton = 0; morton < 2; morton++) {
        succeed("texsim study %s --storage %s --csv out.csv", inputs[_i],
                morton ? "morton" : "blocked");
        ck_assert_double_eq(misses_in_csv("fully_associative", 1 << 24),
                            json_number_at("stats.json", "analysis.misses.compulsory"));
    }
}

START_TEST(a_wrong_study_is_refused_and_leaves_no_file) {
    static const char *const cases[][2] = {
        {"--storage mortn", "morton"},
        {"--line-bytes 64,2", "--line-bytes"},
        {"--line-bytes 64,", "--line-bytes"},
        {"--line-bytes $(seq -s, 4 20)", "more than 16"},
        {"--block 3x4 --csv out.csv", "powers of two"},
        {"--storage linear,morton --din out.din", "one storage"},
        {"--din /dev/full", "/dev/full"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome run = shell("texsim study traces/wrap.jsonl %s", cases[i][0]);
        assert_contains(assert_status(run, 2).err, cases[i][1]);
        ck_assert_uint_eq(scratch_file_count(), 0);
    }
}

static json_int_t integer_at(const json_t *root, const char *path) {
    return json_integer_value(json_at(root, path));
}

static void add_to(json_t *sums, const char *key, json_int_t amount) {
    json_int_t before = json_integer_value(json_object_get(sums, key));
    json_object_set_new(sums, key, json_integer(before + amount));
}

/* Holds the file to Perfetto's rules: slices of a thread do not overlap, and each asynchronous
 * event has its end and an id of its own. Returns the slices' cycles and the others' number, by
 * name. */
static json_t *check_timeline(json_int_t first, json_int_t end) {
    json_t *root = json_load_file("t.json", 0, NULL), *sums = json_object(), *ids = json_object();
    const json_t *events = json_at(root, "traceEvents");
    json_int_t free_from[8] = {0};
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const char *name = json_string_value(json_at(event, "name"));
        char phase = *json_string_value(json_at(event, "ph"));
        if (phase == 'M')
            continue;
        json_int_t start = integer_at(event, "ts");
        ck_assert(start >= first && start < end);
        if (phase == 'X') {
            json_int_t *track = &free_from[integer_at(event, "tid") & 7];
            ck_assert(start >= *track && (*track = start + integer_at(event, "dur")) <= end);
            add_to(sums, name, integer_at(event, "dur"));
        } else if (phase == 'b') {
            const json_t *next = json_array_get(events, ++i);
            const char *id = json_string_value(json_at(event, "id"));
            ck_assert(!json_object_get(ids, id) && json_object_set(ids, id, json_true()) == 0);
            ck_assert(json_equal(json_at(event, "id"), json_at(next, "id")) &&
                      *json_string_value(json_at(next, "ph")) == 'e' &&
                      integer_at(next, "ts") > start);
            add_to(sums, name, 1);
        } else {
            ck_assert(phase == 'C' && json_is_integer(json_at(event, "args.held")));
        }
    }
    json_decref(root);
    json_decref(ids);
    return sums;
}

START_TEST(the_timeline_sums_to_the_counters) {
    succeed(
        "texsim run builtin:tunnel --size 32x18 --aniso 4 --timeline t.json --stats stats.json");
    json_t *sums = check_timeline(0, 50000), *stats = json_load_file("stats.json", 0, NULL),
           *cycles;
    const char *cause;
    json_object_foreach(json_object_get(stats, "cycle_breakdown"), cause, cycles) ck_assert_int_eq(
        json_integer_value(json_object_get(sums, cause)), json_integer_value(cycles));
    ck_assert_int_eq(integer_at(sums, "quad"), integer_at(stats, "quads"));
    ck_assert_int_eq(integer_at(sums, "probes"), integer_at(stats, "probes"));
    ck_assert_int_eq(integer_at(sums, "line fill"), integer_at(stats, "cache.misses"));
    json_decref(sums);
    json_decref(stats);
}

START_TEST(the_timeline_keeps_to_its_range_and_quotes_names) {
    succeed("texsim render builtin:floor --size 48x28 -o in.jsonl &&"
            "sed -i '/\"draw\"/s/\"name\":\"[^\"]*\"/\"name\":\"a\\\\\"b\"/' in.jsonl &&"
            "texsim run in.jsonl --timeline t.json --timeline-cycles 200:300");
    json_t *sums = check_timeline(200, 300);
    ck_assert_int_eq(integer_at(sums, "a\"b"), 100);
    json_decref(sums);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("report/export");
    TCase *tcase = scratch_tcase(suite, "study and timeline");
    tcase_add_test(tcase, addresses_follow_each_storage_order);
    tcase_add_loop_test(tcase, a_study_equals_direct_simulation_of_its_din_file, 0, 4);
    tcase_add_loop_test(tcase, square_lines_are_the_units_own, 0, 3);
    tcase_add_test(tcase, a_wrong_study_is_refused_and_leaves_no_file);
    tcase_add_test(tcase, the_timeline_sums_to_the_counters);
    tcase_add_test(tcase, the_timeline_keeps_to_its_range_and_quotes_names);
    return suite;
}
