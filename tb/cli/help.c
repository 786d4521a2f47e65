#include "tb/cli/help.h"

#include "tb/config/keys.h"
#include "tb/config/load.h"
#include "tb/input/scene/scene.h"

void help_print_builtins(FILE *out) {
    const char *name, *summary;
    fputs("Built-in scenes, as builtin:NAME:\n", out);
    for (size_t i = 0; scene_builtin(i, &name, &summary); i++)
        fprintf(out, "  %-10s %s\n", name, summary);
}

void help_print_configuration(FILE *out) {
    help_print_builtins(out);
    fputs("\nPresets:\n", out);
    for (size_t i = 0; i < CONFIG_PRESET_COUNT; i++) {
        int length;
        const char *about = config_preset_summary(&config_presets[i], &length);
        fprintf(out, "  %-10s %.*s\n", config_presets[i].name, length, about);
    }
    fputs("\nKeys, with their defaults:\n", out);
    bench_config defaults = bench_config_default();
    config_keys list;
    config_list_keys(&list);
    for (const config_key *key = list.keys; key < list.keys + CONFIG_KEY_COUNT; key++) {
        char value[CONFIG_TEXT_BYTES];
        config_format(&defaults, key, value);
        fprintf(out, "  %-22s %-*s%s\n", key->name, *key->description ? 11 : 0, value,
                key->description);
    }
}
