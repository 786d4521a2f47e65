#include "tests/regress/matrix.h"

#include "tb/config/load.h"
#include "tb/util/names.h"

#define HAS(feature) TEXSIM_FEATURE_##feature
#define LRU TEXSIM_POLICY_LRU
#define FIFO TEXSIM_POLICY_FIFO
#define RANDOM TEXSIM_POLICY_RANDOM
#define PRIORITY TEXSIM_POLICY_PRIORITY

enum {
    ALL = TEXSIM_ALL_FEATURES,
    BLOCKS = HAS(BC) | HAS(BC6H) | HAS(BC7) | HAS(ETC) | HAS(ASTC) | HAS(ASTC_HDR),
    /* Neighbouring features on and off in turn, so that none can lean on the next. */
    EVEN = 0x55555555 & ALL,
    ODD = 0x2aaaaaaa & ALL,
    /* The most with which a narrow unit shares what it does once a quad. */
    IN_TURNS = ALL & ~BLOCKS & ~HAS(CUBE) & ~HAS(PER_LANE),
};

/* A row with no cache is a preset. */
// clang-format off
static const struct {
    const char *name;
    texsim_config config;
} rows[MATRIX_SIZE] = {
    {"default", {0}},
    {"tiny", {0}},
    {"fpga", {0}},
    {"mobile", {0}},
    {"desktop", {0}},
    {"small", {0}},
    {"wide", {0}},
    /*               bytes ways banks policy   fifo miss raw  bus  features */
    {"odd",        {  1536,  3,   2, RANDOM,     7,   5,  3,  16, ALL, .slots = 4}},
    {"priority",   {  5120,  5,   8, PRIORITY,  33,  17, 64, 128, ALL, .slots = 4}},
    {"narrow",     {  2048,  2,   1, FIFO,      12,   3,  2,   4, ALL, .slots = 4}},
    {"one_line",   {    64,  1,   1, RANDOM,    31,   1,  1,   8, EVEN, .slots = 4}},
    {"one_set",    {  1024, 16,   1, LRU,        2, 100,  5,  64, ODD, .slots = 4}},
    {"banked",     {  4096,  1,  16, FIFO,       3,   2,  7,  32, HAS(BC) | HAS(CUBE) | HAS(OFFSET), .slots = 4}},
    {"blocks",     {  3584,  7,   2, PRIORITY,   1,   9,  1, 128, BLOCKS | HAS(ANISOTROPY), .slots = 4}},
    {"plain",      { 65536,  8,   4, RANDOM,   100,  64, 16,   8, ALL & ~BLOCKS & ~HAS(ANISOTROPY), .slots = 4}},
    {"bare",       {   768,  6,   2, FIFO,       5,   4,  4,  16, 0, .slots = 4}},
    {"deep",       {262144,  2,   8, LRU,     4096, 999, 33,  32, HAS(BC6H) | HAS(VOLUME) | HAS(GATHER), .slots = 4}},
    /*               bytes ways banks policy   fifo miss raw  bus  features, slots, size, address and counter bits */
    {"one_slot",   {  2048,  2,   4, FIFO,      20,   6,  3,  16, ALL, 1, 16384, 40, 48}},
    {"one_even",   {   384,  3,   2, RANDOM,     1,   2,  2,   8, EVEN, 1, 256, 24, 8}},
    {"one_turns",  {  1024,  1,   1, FIFO,       5,   3,  1,  32, IN_TURNS & ~HAS(ANISOTROPY), 1, 16384, 40, 48}},
    {"two_turns",  {  8192,  2,  16, PRIORITY,  64,   8,  2,  16, IN_TURNS, 2, 8192, 36, 32}},
    {"two_slots",  {  4096,  4,   2, LRU,        9,   5,  4,  32, ALL & ~BLOCKS, 2, 4096, 33, 13}},
    {"two_odd",    {   512,  1,   8, FIFO,      40,  12,  1,  64, ODD, 2, 16, 16, 20}},
    {"twins",      {   768,  3,   2, RANDOM,     6,   3,  2,   8, ALL, 8, 1024, 31, 9}},
    {"twins_odd",  {  4096,  2,  16, PRIORITY,  17,  20,  5, 128, ODD, 8, 16384, 40, 48}},
    {"twins_bare", {  1024,  2,   4, FIFO,      24,   8,  1,  32, HAS(OFFSET), 8, 512, 28, 16}},
};
// clang-format on

const char *matrix_name(int row) {
    return rows[row].name;
}

texsim_config matrix_config(int row) {
    bench_config preset = bench_config_default();
    error err;
    bool is_preset = !rows[row].config.cache_bytes && config_load(&preset, rows[row].name, &err);
    return is_preset ? preset.unit : texsim_config_complete(&rows[row].config);
}

int matrix_find(const char *name, error *err) {
    return names_find(NAMES(rows), "configuration", name, err);
}
