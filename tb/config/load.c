#include "tb/config/load.h"

#include "tb/config/keys.h"
#include "tb/util/embed.h"
#include "tb/util/files.h"
#include "tb/util/lines.h"

#include <ini.h>
#include <string.h>
#include <unistd.h>

EMBED(default_ini, "tb/config/presets/default.ini");
EMBED(tiny_ini, "tb/config/presets/tiny.ini");
EMBED(fpga_ini, "tb/config/presets/fpga.ini");
EMBED(mobile_ini, "tb/config/presets/mobile.ini");
EMBED(desktop_ini, "tb/config/presets/desktop.ini");

const config_preset config_presets[CONFIG_PRESET_COUNT] = {
    {"default", default_ini}, {"tiny", tiny_ini},       {"fpga", fpga_ini},
    {"mobile", mobile_ini},   {"desktop", desktop_ini},
};

const char *config_preset_summary(const config_preset *preset, int *length) {
    const char *summary = preset->text + strspn(preset->text, "# ");
    *length = (int)strcspn(summary, "\r\n");
    return summary;
}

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

static bool load_stream(bench_config *config, FILE *stream, const char *path, error *err) {
    ini_file file = {.text.stream = stream, .config = config, .err = err};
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
    if (index < 0 && !strpbrk(preset_or_path, "./") && access(preset_or_path, F_OK) != 0)
        return false;
    const char *text = index < 0 ? NULL : config_presets[index].text;
    FILE *stream =
        text ? fmemopen((char *)text, strlen(text), "r") : input_open(preset_or_path, err);
    if (!stream)
        return text ? fail(err, "out of memory") : fail_at(err, "%s", preset_or_path);
    return load_stream(config, stream, preset_or_path, err);
}
