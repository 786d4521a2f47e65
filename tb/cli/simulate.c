/* The commands `run` and `cosim`: an input goes through the bench, and on to the outputs. */
#include "tb/cli/commands.h"
#include "tb/image/compositor.h"
#include "tb/report/results.h"
#include "tb/report/statistics.h"

#include <string.h>

typedef struct simulation {
    run_record run;
    progress_bar bar;
    results_writer results;
    output *stats, *image;
    compositor *frame; /* only for --image */
    FILE *summary;
} simulation;

static bool take_frame(void *context, uint32_t width, uint32_t height, error *err) {
    simulation *self = context;
    return compositor_frame(self->frame, width, height, err);
}

static bool take_results(void *context, const bench_results *results, error *err) {
    simulation *self = context;
    return (!self->results.out || results_write(&self->results, results, err)) &&
           (!self->frame || compositor_paint(self->frame, results, err));
}

static void take_progress(void *context, double fraction) {
    progress_show(&((simulation *)context)->bar, fraction);
}

static void take_incomplete(void *context, uint32_t id, const char *name, const char *why) {
    run_record_incomplete(&((simulation *)context)->run, id, name, why);
}

static bool settle_options(invocation *call, error *err) {
    bench_options *options = &call->bench;
    if (options->stress && options->engine == ENGINE_FUNCTIONAL)
        return fail(err, "--stress changes timing, and the functional engine has none");
    if (call->rtl_option && options->engine < ENGINE_RTL)
        return fail(err, "--%s is for the RTL: use `cosim`, or --engine rtl", call->rtl_option);
    return settle_config(call, err);
}

/* An output on standard output moves the summary to standard error. */
static bool open_optional(simulation *self, const char *path, output **out, error *err) {
    if (path && !(*out = output_open(path, err)))
        return false;
    if (path && (*out)->is_stdout)
        self->summary = stderr;
    return true;
}

/* Verilator's runtime opens these by name: it replaces whatever is at the path, and seeks. */
static bool open_by_name(const char *option, const char *path, const char **name, error *err) {
    output *out = path ? output_open(path, err) : NULL;
    *name = out ? out->temporary : NULL;
    return !path || *name || (out && fail(err, "%s: %s needs a regular file", path, option));
}

/* Before the run, so that a wrong path does not cost one. */
static bool open_outputs(simulation *self, invocation *call, error *err) {
    if (!open_optional(self, call->results_path, &self->results.out, err) ||
        !open_optional(self, call->stats_path, &self->stats, err) ||
        !open_optional(self, call->image_path, &self->image, err) ||
        !open_by_name("--wave", call->wave_path, &call->bench.rtl.wave_path, err) ||
        !open_by_name("--rtl-coverage", call->coverage_path, &call->bench.rtl.coverage_path, err) ||
        (self->image && !(self->frame = compositor_create(err))))
        return false;
    bench_options *options = &call->bench;
    options->on_frame = self->frame ? take_frame : NULL;
    options->on_results = self->frame || self->results.out ? take_results : NULL;
    options->on_progress = take_progress;
    options->on_incomplete = take_incomplete;
    options->context = self;
    return true;
}

static bool run_bench(simulation *self, const invocation *call, error *err) {
    bench *unit = bench_open(&call->bench, err);
    if (!unit)
        return false;
    self->bar = progress_start(stderr);
    bool ok = push_input(call, bench_sink(unit), &self->bar, err) && bench_finish(unit, err);
    progress_clear(&self->bar);
    self->run.stats = bench_statistics(unit);
    bench_close(unit);
    return ok;
}

static bool write_statistics(const simulation *self, error *err) {
    json_t *root = statistics_json(&self->run);
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    bool ok = (text || fail(err, "out of memory")) &&
              output_write(self->stats, text, strlen(text), err) &&
              output_write(self->stats, "\n", 1, err);
    free(text);
    json_decref(root);
    return ok;
}

/* The statistics and the waveform tell of a mismatch. The results and the image would be partial.
 */
static void report_mismatch(simulation *self, const invocation *call, const error *err) {
    fprintf(stderr, "texsim: %s\nTo replay it:\n  ", err->text);
    print_quoted(stderr, call->words);
    fputc('\n', stderr);
    output_abandon(self->results.out);
    output_abandon(self->image);
    self->image = NULL;
}

static status simulate(simulation *self, invocation *call, error *err) {
    if (!settle_options(call, err) || !open_outputs(self, call, err))
        return STATUS_ERROR;
    bool finished = run_bench(self, call, err);
    if (!finished && self->run.stats.mismatches == 0)
        return STATUS_ERROR;
    if (!finished)
        report_mismatch(self, call, err);
    if (self->image && !compositor_write_png(self->frame, self->image->stream, err)) {
        error_prefix(err, "%s", call->image_path);
        return STATUS_ERROR;
    }
    if ((self->stats && !write_statistics(self, err)) || !outputs_commit(err))
        return STATUS_ERROR;
    statistics_print(&self->run, self->summary);
    return finished ? STATUS_DONE : STATUS_DIFFERENT;
}

status command_run(invocation *call, error *err) {
    simulation self = {.run = {.input = call->operands[0], .options = &call->bench},
                       .summary = stdout};
    status outcome = simulate(&self, call, err);
    if (self.frame)
        compositor_destroy(self.frame);
    run_record_free(&self.run);
    return outcome;
}

status command_cosim(invocation *call, error *err) {
    call->bench.engine = ENGINE_COSIM;
    return command_run(call, err);
}
