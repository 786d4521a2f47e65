/* The options, in groups that the commands share. Each group's input is an `invocation`. */
#ifndef TB_CLI_OPTIONS_H
#define TB_CLI_OPTIONS_H

#include "tb/bench/bench.h"
#include "tb/input/scene/scene.h"
#include "tb/tools/debug/explain.h"
#include "tb/tools/diff/diff.h"
#include "tb/util/names.h"

#include <argp.h>

enum { DEFAULT_MOVING_FRAMES = 4 };

typedef struct given_option {
    const struct argp_option *option;
    const char *text; /* NULL for a switch */
} given_option;

typedef struct invocation {
    const char *command;
    given_option *given; /* in their order; an stb_ds array */
    char *const *words;  /* the command line as it was typed */
    const char **operands;
    size_t operand_count;
    FILE *input_copy; /* takes what is read of a pipe, so that it can be read again; or NULL */
    loaded_scene *kept_scene; /* the input, loaded once for many drawings; or NULL */
    scene_options scene;
    const char *scene_option; /* the name of one that was given, or NULL */
    bench_options bench;
    const char **assignments; /* each --set, kept until every --config is in */
    size_t assignment_count;
    const char *output_path, *results_path, *stats_path, *image_path, *wave_path;
    const char *rtl_option; /* the name of one that was given, or NULL */
    const char *coverage_path, *ports_path, *debug_folder;
    bool no_diagnosis, compare_stages;
    explain_subject subject;
    const char *timeline_path, *din_path, *dramsim3_path, *ramulator_path;
    bool has_unit;               /* --unit was given */
    uint64_t timeline_cycles[2]; /* the first, and the one after the last; zeros if not given */
    const char *storages, *line_sizes; /* lists, as they were typed */
    const char *formats;               /* likewise */
    uint32_t block[2];
    diff_options diff;
    const char *csv_path, *report_path;
    const char **variations; /* each --vary; an stb_ds array */
    unsigned shard, shards;  /* `shard` counts from 0 */
    bool has_size;
    unsigned frames;
    double forced_anisotropy; /* 0 if not given */
    uint64_t clock_rate;      /* the same */
} invocation;

extern const struct argp scene_argp, engine_argp, bench_argp, config_argp, render_argp, diff_argp;
extern const struct argp study_argp, frames_argp, formats_argp, convert_argp;
extern const struct argp rtl_argp, cosim_argp, explain_argp, vectors_argp;
extern const struct argp sweep_argp, table_argp, quality_argp, capture_argp, compare_argp;

/* The scene options by their index, for --vary. A point is X:Y:Z, and a switch is on or off. */
names options_scene_names(void);
bool options_set_scene(scene_options *scene, size_t index, const char *text, error *err);

const char *options_order_name(texsim_raster_order order);

/* The names that the option with this argp key takes; none for most. */
names options_choices(int key);

#endif
