/* Options, configuration, and exit status. */
#include "tb/util/names.h"
#include "tests/cli/program.h"

#define RUN "texsim run traces/filters.jsonl "
#define INI(text) "printf '" text "' >c.ini; " RUN "--config c.ini"

static const struct {
    const char *line, *message;
} refusals[] = {
    {"texsim", "Usage: texsim"},
    {"texsim rnu x", "did you mean \"run\""},
    {"texsim --help >/dev/full", "cannot write to standard output: No space left"},
    {"texsim --version >/dev/full", "cannot write to standard output"},
    {"texsim run --usage >/dev/full", "cannot write to standard output"},
    {"texsim sweep --help >&-", "cannot write to standard output"},
    {"texsim info traces/wrap.jsonl >/dev/full", "cannot write to standard output"},
    {"texsim run - <&-", "texsim: -: "},
    {"texsim traces/wrap.jsonl", "as in `texsim run traces/wrap.jsonl`"},
    {"texsim help rnu", "did you mean \"run\""},
    {"texsim run floor", "did you mean \"builtin:floor\""},
    {"texsim info Tunnel", "did you mean \"builtin:tunnel\""},
    {"gzip <traces/wrap.jsonl >t.jsonl.gz; texsim run t.jsonl.gz", "nor named as a trace is"},
    {RUN "--image frame.jpg", "frame.jpg: --image writes a PNG"},
    {"texsim quality builtin:floor --image frame.bmp", "--image writes a PNG"},
    {RUN "--stats --double-sided", "--stats: its value is missing before --double-sided"},
    {RUN "--results ''", "--results: its value is missing"},
    {"texsim diff - - <traces/expected/wrap.jsonl", "only one of the two files"},
    {"texsim run", "it needs INPUT"},
    {"texsim diff a b c", "\"c\" is one too many"},
    {RUN "--bogus", "--bogus"},
    {RUN "--engine cyle", "did you mean \"cycle\""},
    {RUN "--engine functional --stress 1", "--stress"},
    {RUN "--stress -1", "--stress: \"-1\" is not a whole number"},
    {RUN "--wave w.fst", "--wave is for the RTL"},
    {RUN "--aniso 16", "--aniso is for a scene"},
    {"texsim run lost.qtr", "lost.qtr: No such file"},
    {"texsim cosim lost.qtr --rtl-dir traces", "lost.qtr: No such file"},
    {"texsim cosim builtin:flor --rtl-dir traces", "did you mean \"floor\""},
    {"texsim cosim traces/wrap.jsonl --aniso 2 --rtl-dir traces", "--aniso is for a scene"},
    {"texsim run traces/textures/red.png", "this is a texture"},
    {"texsim run traces/expected/wrap.jsonl",
     "wrap.jsonl:1: \"type\" is missing: this is a results"},
    {"texsim run builtin:floor --size 0x4", "--size: \"0x4\" is not WxH"},
    {"texsim run builtin:floor --size 16385x4", "1 to 16384"},
    {"texsim run builtin:floor --eye 1,2", "--eye: \"1,2\" is not three numbers"},
    {"texsim run builtin:floor --up 1,nan,2", "--up: "},
    {"texsim run builtin:floor --aniso 17", "--aniso: 17 is not from 1 to 16"},
    {"texsim run builtin:floor --filter trilnear", "did you mean \"trilinear\""},
    {"truncate -s 5G s.obj; texsim run s.obj", "s.obj: a scene's file must be smaller than 4 GiB"},
    {"truncate -s 5G s.gltf; texsim info s.gltf", "must be smaller than 4 GiB"},
    {"printf '\\211PNG\\r\\n\\032\\n\\0\\0\\0\\rIHDR\\0\\1\\0\\0\\0\\1\\0\\0\\10\\6\\0\\0\\0"
     "\\154\\204\\60\\343\\0\\0\\0\\0IDAT' >t.png; texsim info t.png",
     "65536x65536, but a side is at most 16384"},
    {"texsim render builtin:floor", "needs -o TRACE"},
    {"texsim render builtin:floor -o frame.png", "must end in .qtr or .jsonl"},
    {"texsim convert builtin:floor t.qtr", "use `texsim render`"},
    {RUN "--set cache.sise=1k", "did you mean \"cache.size\""},
    {RUN "--set jitter=1", "did you mean \"memory.jitter\""},
    {RUN "--set cache.size", "is not KEY=VALUE"},
    {RUN "--set cache.size=16q", "cache.size: \"16q\" is not a size"},
    {RUN "--set cache.size=4294983680", "cache.size: "},
    {RUN "--set cache.ways=3", "impossible configuration: the cache size must be"},
    {RUN "--set unit.slots=3", "unit.slots: \"3\" is not a power of two"},
    {RUN "--set unit.slots=8 --set cache.banks=1", "8 slots needs at least 2 banks"},
    {"texsim run builtin:floor --size 8x8 --set unit.max_size=16", "unit.max_size is 16"},
    {"texsim run builtin:floor --size 8x8 --set unit.address_bits=16", "unit.address_bits"},
    {RUN "--set memory.latency=0", "memory.latency: \"0\" is not a whole number from 1"},
    {RUN "--set cache.policy=lur", "did you mean \"lru\""},
    {RUN "--config tyni", "did you mean \"tiny\""},
    {RUN "--config lost.ini", "lost.ini: No such file"},
    {INI("\\n[cache]\\nwasy = 2"), "c.ini:3: unknown key \"cache.wasy\""},
    {INI("[cache]\\nways 2"), "c.ini:2: \"ways 2\" is neither"},
    {INI("[cache\\nways = 2"), "c.ini:1: "},
    {"texsim run traces/operations.jsonl --config fpga", "add --set features.fetch=on"},
    {"texsim render builtin:floor --size 8x8 -o - | texsim run - --config fpga", "--no-srgb"},
    {RUN "--engine rtl --rtl-flag '-DA=$(id)'", "may have only letters"},
    {"texsim diff traces/wrap.jsonl traces/wrap.jsonl", "wrap.jsonl:1: no \"rgba\""},
    {"texsim diff /dev/null /dev/null", "hold no results"},
};

START_TEST(bad_usage_has_status_2_and_says_why) {
    outcome result = assert_status(shell("%s", refusals[_i].line), 2);
    assert_contains(result.err, refusals[_i].message);
    ck_assert_str_eq(result.out, "");
}

START_TEST(help_lists_commands_scenes_presets_and_keys) {
    assert_contains(succeed("texsim --version"), "texsim 0.");
    assert_contains(succeed("texsim --help | tr -s ' '"), "convert IN OUT");
    const char *help = succeed("texsim cosim --help");
    assert_contains(help, "--texture-format");
    assert_contains(help, "interior");
    assert_contains(help, "desktop");
    assert_contains(help, "features.bc7");
    assert_contains(help, " first_free how");
}

START_TEST(help_answers_to_its_other_names) {
    succeed("texsim --help >all && texsim help | cmp - all && texsim -h | cmp - all && "
            "texsim diff --help >one && texsim help diff | cmp - one && "
            "texsim diff -h | cmp - one");
}

START_TEST(info_knows_a_ppm_image) {
    assert_contains(succeed("printf 'P6 1 1 255 abc' >t.ppm; texsim info t.ppm"), "RGBA8");
}

#define MESSY_INI                                                                                  \
    INI("\\357\\273\\277; a comment\\r\\nfifo.depth=7\\r\\n\\r\\n[ Cache ]\\r\\n  WAYS = 2 # "     \
        "two\\r\\n"                                                                                \
        "  Policy: \"FIFO\"\\r\\n")

static const struct {
    const char *line, *key, *value;
} settings[] = {
    {RUN, "config.memory", "{\"bus_bytes\":32,\"latency\":100,\"jitter\":0,\"beat_interval\":1}"},
    {RUN "--set cache.size=8192", "config.cache.size", "8192"},
    {RUN "--set cache.size=32k", "config.cache.size", "32768"},
    {RUN "--set ' Cache.Size = 1 mib '", "config.cache.size", "1048576"},
    {RUN "--set cache.size=12KiB --set cache.ways=3", "config.cache.ways", "3"},
    {RUN "--set texture.layout=row-major", "config.texture.layout", "\"row_major\""},
    {RUN "--set features.cube=off", "config.features.cube", "false"},
    {RUN "--set 'cache.size=2k\r'", "config.cache.size", "2048"},
    {RUN "--config ' Tiny\r'", "config.cache.ways", "1"},
    {"texsim run BUILTIN:Floor --size ' 2 X 2\r' --camera ' None ' --engine 'Functional\r'",
     "engine", "\"functional\""},
    {RUN "--config tiny", "config.fifo.depth", "1"},
    {RUN "--config fpga", "config.features.anisotropy", "true"},
    {RUN "--config fpga", "config.features.bc", "false"},
    {RUN "--set memory.latency=7 --config desktop", "config.memory.latency", "7"},
    {"texsim run builtin:floor --size 8x8 --config fpga", "config.features.srgb", "false"},
    {"texsim render builtin:tunnel --size 8x8 --no-srgb -o - | texsim run - --config fpga",
     "config.features.srgb", "false"},
    {MESSY_INI, "config.fifo.depth", "7"},
    {MESSY_INI, "config.cache.ways", "2"},
    {MESSY_INI, "config.cache.policy", "\"fifo\""},
};

START_TEST(a_setting_reaches_the_statistics) {
    assert_status(shell("%s --stats s.json", settings[_i].line), 0);
    const char *value = json_text_at("s.json", settings[_i].key);
    ck_assert_str_eq(value, settings[_i].value);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("cli/usage");
    TCase *tcase = scratch_tcase(suite, "options");
    tcase_add_loop_test(tcase, bad_usage_has_status_2_and_says_why, 0, COUNT_OF(refusals));
    tcase_add_test(tcase, help_lists_commands_scenes_presets_and_keys);
    tcase_add_test(tcase, help_answers_to_its_other_names);
    tcase_add_test(tcase, info_knows_a_ppm_image);
    tcase_add_loop_test(tcase, a_setting_reaches_the_statistics, 0, COUNT_OF(settings));
    return suite;
}
