#include "tb/config/load.h"

#include "tb/config/keys.h"
#include "tb/util/files.h"
#include "tb/util/lines.h"

#include <ini.h>
#include <string.h>
#include <unistd.h>

const config_preset config_presets[CONFIG_PRESET_COUNT] = {
    {"default", "16 KiB, 4 ways, 4 banks, every feature", {NULL}},
    {"tiny",
     "the smallest cache and queues, to force every stall",
     {"cache.size=256", "cache.ways=1", "cache.banks=1", "fifo.depth=1", "cache.miss_depth=1",
      "cache.raw_beats=1"}},
    {"fpga", "2D RGBA8 with every filter", {"features.all=off", "features.anisotropy=on"}},
    {"desktop",
     "a wide bus, and queues that hide 400 cycles",
     {"fifo.depth=512", "cache.miss_depth=256", "memory.latency=400", "memory.bus_bytes=64"}},
};

typedef struct ini_file {
    lines text;
    bench_config *config;
    error *err;
    bool failed;
} ini_file;

/* inih would take an indented key for the rest of the line above, and cut a long comment in two,
 * so it gets trimmed lines without comments. */
static char *next_line(char *buffer, int size, void *context) {
    ini_file *file = context;
    char *line = NULL;
    file->failed = file->failed || !lines_next(&file->text, &line, file->err);
    if (file->failed || !line)
        return NULL;
    line[strcspn(line, "#;")] = '\0';
    if (snprintf(buffer, size, "%s", line) >= size)
        error_set(file->err, "the line is too long");
    else if (*line && !strpbrk(line, *line == '[' ? "]" : "=:"))
        error_set(file->err, "\"%s\" is neither [SECTION] nor KEY = VALUE", line);
    else
        return buffer;
    file->failed = true;
    return NULL;
}

static int take_setting(void *context, const char *section, const char *name, const char *value) {
    ini_file *file = context;
    char key[2 * INI_MAX_LINE], bare[INI_MAX_LINE];
    size_t length = strlen(value);
    bool quoted = length >= 2 && *value == '"' && value[length - 1] == '"';
    snprintf(bare, sizeof bare, "%.*s", (int)length - 2 * quoted, value + quoted);
    section += strspn(section, " \t");
    snprintf(key, sizeof key, "%.*s%s%s", (int)strcspn(section, " \t"), section,
             *section ? "." : "", name);
    file->failed = !config_set(file->config, key, bare, file->err);
    return !file->failed;
}

static bool load_file(bench_config *config, const char *path, error *err) {
    ini_file file = {.text.stream = input_open(path, err), .config = config, .err = err};
    if (!file.text.stream)
        return fail_at(err, "%s", path);
    int status = ini_parse_stream(next_line, &file, take_setting, &file);
    if (file.failed)
        error_prefix(err, "%s:%zu", path, file.text.number);
    else if (status != 0)
        error_set(err, "%s: not an INI file", path);
    lines_close(&file.text);
    return !file.failed && status == 0;
}

bool config_load(bench_config *config, const char *preset_or_path, error *err) {
    int index = names_find(NAMES(config_presets), "preset", preset_or_path, err);
    if (index < 0) {
        bool is_path = strpbrk(preset_or_path, "./") || access(preset_or_path, F_OK) == 0;
        return is_path && load_file(config, preset_or_path, err);
    }
    for (const char *const *setting = config_presets[index].settings; *setting; setting++)
        if (!config_assign(config, *setting, err))
            return false;
    return true;
}
