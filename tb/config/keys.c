#include "tb/config/keys.h"

#include "tb/config/dram_file.h"
#include "tb/util/bounds.h"
#include "tb/util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_MEMORY_CYCLES = 100000, MAX_FEMTOJOULES = 1000000000 };

static const char *const policies[] = {
    [TEXSIM_POLICY_LRU] = "lru",
    [TEXSIM_POLICY_FIFO] = "fifo",
    [TEXSIM_POLICY_RANDOM] = "random",
    [TEXSIM_POLICY_PRIORITY] = "priority",
};
static const char *const layouts[] = {
    [TEXSIM_LAYOUT_MORTON] = "morton",
    [TEXSIM_LAYOUT_ROW_MAJOR] = "row_major",
};
static const char *const schedules[] = {
    [SCHEDULE_INTERLEAVE] = "interleave",
    [SCHEDULE_FIRST_FREE] = "first_free",
};
static const char *const tile_orders[] = {
    [TILES_BY_ROW] = "row",
    [TILES_BY_MORTON] = "morton",
    [TILES_BY_HILBERT] = "hilbert",
};

#define FIELD(field) .offset = offsetof(bench_config, field)
#define NUMBER(field, low, high) CONFIG_NUMBER, FIELD(field), .min = (low), .max = (high)
#define POWER(field, low, high) NUMBER(field, low, high), .is_power_of_two = true
#define CHOICE(field, array) CONFIG_CHOICE, FIELD(field), .choices = NAMES_INIT(array)

static const config_key fixed_keys[] = {
    {"unit.slots", "bilinear samples in a cycle: 1, 2, 4 or 8", POWER(unit.slots, 1, 8)},
    {"unit.max_size", "a texture's longest side; a power of two",
     POWER(unit.max_size, 16, TEXSIM_MAX_SIZE)},
    {"unit.address_bits", "of an address in memory",
     NUMBER(unit.address_bits, 16, TEXSIM_ADDRESS_BITS)},
    {"unit.counter_bits", "of each counter in the RTL",
     NUMBER(unit.counter_bits, 8, TEXSIM_COUNTER_BITS)},
    {"cache.size", "bytes: ways x banks x 64 x a power of two", CONFIG_BYTES,
     FIELD(unit.cache_bytes), .min = TEXSIM_LINE_BYTES, .max = 4 << 20},
    {"cache.ways", "lines in a set", NUMBER(unit.ways, 1, 16)},
    {"cache.banks", "lines read in a cycle; a power of two", NUMBER(unit.banks, 1, 16)},
    {"cache.policy", "which line a miss replaces", CHOICE(unit.policy, policies)},
    {"cache.miss_depth", "lines on their way from memory", NUMBER(unit.miss_depth, 1, 4096)},
    {"cache.raw_beats", "bus beats kept for small blocks", NUMBER(unit.raw_beats, 1, 64)},
    {"fifo.depth", "passes between tags and texel read", NUMBER(unit.fifo_depth, 1, 4096)},
    {"texture.layout", "order of blocks in memory", CHOICE(layout, layouts)},
    {"memory.bus_bytes", "bytes in a beat; a power of two", CONFIG_BYTES, FIELD(unit.bus_bytes),
     .min = 4, .max = TEXSIM_MAX_BUS_BYTES},
    {"memory.latency", "cycles from a read to its first beat",
     NUMBER(memory.latency, 1, MAX_MEMORY_CYCLES)},
    {"memory.jitter", "up to this many more, at random",
     NUMBER(memory.jitter, 0, MAX_MEMORY_CYCLES)},
    {"memory.beat_interval", "cycles from one beat to the next",
     NUMBER(memory.beat_interval, 1, 1024)},
    {"features.all", "every optional part of the unit at once", CONFIG_SWITCH, FIELD(unit.features),
     .bits = TEXSIM_ALL_FEATURES},
};

static const config_key system_keys[] = {
    {"system.units", "texture units, on one clock", NUMBER(system.units, 1, SYSTEM_MAX_UNITS)},
    {"system.clock_mhz", "that clock", NUMBER(system.clock_mhz, 1, 10000)},
    {"system.tile", "a screen tile's side in pixels; 0 for none",
     POWER(system.tile, 0, TRACE_MAX_FRAME_SIZE)},
    {"system.schedule", "how tiles go to units", CHOICE(system.schedule, schedules),
     .need = NEEDS_UNITS},
    {"system.order", "in which tiles are drawn", CHOICE(system.order, tile_orders),
     .need = NEEDS_TILES},
    {"system.bin_quads", "quads that the bins hold before they spill",
     NUMBER(system.bin_quads, 1, 1 << 24), .need = NEEDS_SYSTEM},
    {"issue.in_flight", "quads that a unit may hold; 0 for no limit",
     NUMBER(system.issue.in_flight, 0, 4096)},
    {"issue.interval", "cycles from one quad to a unit's next",
     NUMBER(system.issue.interval, 1, 4096)},
    {"l2.size", "bytes of the shared cache; 0 for none", CONFIG_BYTES, FIELD(system.l2.bytes),
     .max = 256 << 20},
    {"l2.ways", "lines in a set", NUMBER(system.l2.ways, 1, 64), .need = NEEDS_L2},
    {"l2.slices", "lookups in a cycle", POWER(system.l2.slices, 1, L2_MAX_SLICES),
     .need = NEEDS_L2},
    {"l2.line_bytes", "bytes under one tag", POWER(system.l2.line_bytes, 32, 256),
     .need = NEEDS_L2},
    {"l2.sectors", "parts of a line that are fetched alone",
     POWER(system.l2.sectors, 1, L2_MAX_SECTORS), .need = NEEDS_L2},
    {"l2.latency", "cycles from a hit to its first beat",
     NUMBER(system.l2.latency, 1, MAX_MEMORY_CYCLES), .need = NEEDS_L2},
    {"l2.miss_depth", "sectors on their way to a slice", NUMBER(system.l2.miss_depth, 1, 4096),
     .need = NEEDS_L2},
    {"l2.crossbar_bytes", "bytes that a slice sends in a cycle",
     POWER(system.l2.crossbar_bytes, 4, 256), .need = NEEDS_L2},
    {"dram.device", "or ddr3/4, lpddr4/5, gddr6, a DRAMsim3 INI", CONFIG_DEVICE,
     FIELD(system.dram.device)},
    {"dram.channels", "0 for as many as the device says",
     POWER(system.dram.channels, 0, DRAM_MAX_CHANNELS), .need = NEEDS_DRAM},
    {"dram.other_traffic", "percent of the peak that others ask for",
     NUMBER(system.dram.other_percent, 0, 90), .need = NEEDS_DRAM},
    {"energy.cache_fj", "femtojoules for 8 bytes of an 8 KiB cache",
     NUMBER(system.energy.cache, 0, MAX_FEMTOJOULES)},
    {"energy.l2_fj", "the same for the L2; both grow with size",
     NUMBER(system.energy.l2, 0, MAX_FEMTOJOULES), .need = NEEDS_L2},
    {"energy.probe_fj", "femtojoules to filter a probe",
     NUMBER(system.energy.probe, 0, MAX_FEMTOJOULES)},
};
_Static_assert(COUNT_OF(system_keys) == CONFIG_SYSTEM_KEY_COUNT, "count the keys");
_Static_assert(COUNT_OF(fixed_keys) + TEXSIM_FEATURE_COUNT + COUNT_OF(system_keys) ==
                   CONFIG_KEY_COUNT,
               "count the keys");

void config_list_keys(config_keys *list) {
    memcpy(list->keys, fixed_keys, sizeof fixed_keys);
    for (unsigned bit = 0; bit < TEXSIM_FEATURE_COUNT; bit++) {
        char *name = list->feature_keys[bit];
        snprintf(name, CONFIG_NAME_BYTES, "features.%s", texsim_feature_names[bit]);
        list->keys[COUNT_OF(fixed_keys) + bit] =
            (config_key){name, "", CONFIG_SWITCH, FIELD(unit.features), .bits = 1U << bit};
    }
    memcpy(&list->keys[CONFIG_KEY_COUNT - CONFIG_SYSTEM_KEY_COUNT], system_keys,
           sizeof system_keys);
}

#define LIES_IN(key, part)                                                                         \
    ((key)->offset - offsetof(bench_config, part) < sizeof(bench_config){0}.part)

bool config_is_environment(const config_key *key) {
    return LIES_IN(key, memory) || LIES_IN(key, system.clock_mhz) || LIES_IN(key, system.issue) ||
           LIES_IN(key, system.dram) || LIES_IN(key, system.energy);
}

bool config_is_of_system(const config_key *key) {
    return LIES_IN(key, system);
}

uint32_t config_get(const bench_config *config, const config_key *key) {
    const dram_device *dram = &config->system.dram.device;
    if (key->kind == CONFIG_DEVICE)
        return dram->period_ps ? crc32(0, (const Bytef *)dram, sizeof *dram) | 1 : 0;
    uint32_t field = *(const uint32_t *)((const char *)config + key->offset);
    return key->kind == CONFIG_SWITCH ? (field & key->bits) == key->bits : field;
}

void config_format(const bench_config *config, const config_key *key,
                   char text[CONFIG_TEXT_BYTES]) {
    uint32_t value = config_get(config, key);
    if (key->kind == CONFIG_CHOICE)
        snprintf(text, CONFIG_TEXT_BYTES, "%s", names_at(key->choices, value));
    else if (key->kind == CONFIG_SWITCH)
        snprintf(text, CONFIG_TEXT_BYTES, "%s", value ? "on" : "off");
    else if (key->kind == CONFIG_DEVICE)
        snprintf(text, CONFIG_TEXT_BYTES, "%s",
                 value ? config->system.dram.device.name : DRAM_NO_DEVICE);
    else
        snprintf(text, CONFIG_TEXT_BYTES, "%u", value);
}

static bool parse_bytes(const config_key *key, const char *text, uint64_t *bytes, error *err) {
    static const struct {
        const char *name;
        unsigned shift;
    } units[] = {{"", 0},     {"B", 0},  {"k", 10},  {"KB", 10},
                 {"KiB", 10}, {"M", 20}, {"MB", 20}, {"MiB", 20}};
    char *unit_text;
    double number = strtod(text, &unit_text);
    int unit = names_index(NAMES(units), unit_text);
    if (unit < 0 || unit_text == text)
        return fail(err, "\"%s\" is not a size such as 16384, 16k or 16KiB", text);
    number *= 1 << units[unit].shift;
    if (!(number >= key->min && number <= key->max) || number != (uint32_t)number)
        return fail(err, "\"%s\" is not from %u to %u whole bytes", text, key->min, key->max);
    *bytes = (uint64_t)number;
    return true;
}

static bool parse_value(const config_key *key, const char *text, uint32_t *field, error *err) {
    static const char *const off_on[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    if (key->kind == CONFIG_CHOICE || key->kind == CONFIG_SWITCH) {
        bool is_choice = key->kind == CONFIG_CHOICE;
        int index = names_find(is_choice ? key->choices : NAMES(off_on), "value", text, err);
        if (index >= 0)
            *field =
                is_choice ? (uint32_t)index : (*field & ~key->bits) | (index % 2 ? key->bits : 0);
        return index >= 0;
    }
    uint64_t number;
    if (key->kind == CONFIG_BYTES ? !parse_bytes(key, text, &number, err)
                                  : !text_to_unsigned(text, key->min, key->max, &number, err))
        return false;
    if (key->is_power_of_two && number && !is_power_of_two(number))
        return fail(err, "\"%s\" is not a power of two", text);
    *field = (uint32_t)number;
    return true;
}

bool config_set(bench_config *config, const char *name, const char *value, error *err) {
    config_keys list;
    config_list_keys(&list);
    int index = names_find(NAMES(list.keys), "key", name, err);
    if (index < 0)
        return false;
    const config_key *key = &list.keys[index];
    void *field = (char *)config + key->offset;
    return (key->kind == CONFIG_DEVICE ? dram_device_load(field, value, err)
                                       : parse_value(key, value, field, err)) ||
           fail_at(err, "%s", key->name);
}

bool config_assign(bench_config *config, const char *assignment, error *err) {
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return fail(err, "\"%s\" is not KEY=VALUE", assignment);
    char *name = strndup(assignment, equals - assignment);
    bool ok = name ? config_set(config, name, equals + 1, err) : fail(err, "out of memory");
    free(name);
    return ok;
}

bool config_equal(const bench_config *a, const bench_config *b) {
    config_keys list;
    config_list_keys(&list);
    for (const config_key *key = list.keys; key < list.keys + CONFIG_KEY_COUNT; key++)
        if (config_get(a, key) != config_get(b, key))
            return false;
    return true;
}

void config_print_changes(bench_config from, const bench_config *to, FILE *out) {
    config_keys list;
    config_list_keys(&list);
    for (const config_key *key = list.keys; key < list.keys + CONFIG_KEY_COUNT; key++) {
        if (config_get(&from, key) == config_get(to, key))
            continue;
        char value[CONFIG_TEXT_BYTES];
        config_format(to, key, value);
        config_set(&from, key->name, value, &(error){0}); /* features.all changes later keys */
        char assignment[2 * CONFIG_TEXT_BYTES];
        snprintf(assignment, sizeof assignment, "%s=%s", key->name, value);
        fprintf(out, text_is_plain(assignment) ? " --set %s" : " --set '%s'", assignment);
    }
}

bool config_check(const bench_config *config, error *err) {
    const texsim_config *unit = &config->unit;
    const char *rule = texsim_config_check(unit);
    if (!system_config_check(&config->system, err))
        return fail_at(err, "impossible configuration");
    return !rule || fail(err,
                         "impossible configuration: %s (cache.size=%u, cache.ways=%u, "
                         "cache.banks=%u, memory.bus_bytes=%u)",
                         rule, unit->cache_bytes, unit->ways, unit->banks, unit->bus_bytes);
}

void config_note_use(const bench_config *config, key_use *use) {
    const system_config *system = &config->system;
    const bool is_met[] = {[NEEDS_NOTHING] = true,        [NEEDS_UNITS] = system->units > 1,
                           [NEEDS_TILES] = system->tile,  [NEEDS_SYSTEM] = system_is_needed(system),
                           [NEEDS_L2] = system->l2.bytes, [NEEDS_DRAM] = system_has_dram(system)};
    bench_config usual = bench_config_default();
    _Static_assert(COUNT_OF(system_keys) <= 32, "each has a bit");
    for (size_t i = 0; i < COUNT_OF(system_keys); i++) {
        const config_key *key = &system_keys[i];
        use->changed |= (uint32_t)(config_get(config, key) != config_get(&usual, key)) << i;
        use->effective |= (uint32_t)is_met[key->need] << i;
    }
}

void config_warn_of_idle_keys(key_use use, FILE *out) {
    static const char *const lacks[] = {
        [NEEDS_UNITS] = "system.units is 1",
        [NEEDS_TILES] = "system.tile is 0",
        [NEEDS_SYSTEM] = "one unit takes its quads as they come",
        [NEEDS_L2] = "l2.size is 0",
        [NEEDS_DRAM] = ("dram.device is " DRAM_NO_DEVICE),
    };
    for (size_t i = 0; i < COUNT_OF(system_keys); i++)
        if ((use.changed & ~use.effective) >> i & 1)
            fprintf(out, "texsim: warning: %s has no effect while %s\n", system_keys[i].name,
                    lacks[system_keys[i].need]);
}
