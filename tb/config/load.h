/* Whole configurations: presets and INI files. */
#ifndef TB_CONFIG_LOAD_H
#define TB_CONFIG_LOAD_H

#include "tb/bench/bench.h"

typedef struct config_preset {
    const char *name;
    const char *description;
    const char *settings[8]; /* KEY=VALUE, where it differs from the default */
} config_preset;

enum { CONFIG_PRESET_COUNT = 4 };

extern const config_preset config_presets[CONFIG_PRESET_COUNT];

/* Sets the keys that a preset or an INI file names, and leaves the others. */
bool config_load(bench_config *config, const char *preset_or_path, error *err);

#endif
