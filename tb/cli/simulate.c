/* The commands `run` and `cosim`: an input goes through the bench, and on to the outputs. */
#include "tb/cli/commands.h"
#include "tb/cli/repeat.h"
#include "tb/cli/trials.h"
#include "tb/input/trace/trace.h"
#include "tb/tools/analysis/analysis.h"
#include "tb/tools/debug/port_trace.h"
#include "tb/tools/debug/stages.h"
#include "tb/tools/image/compositor.h"
#include "tb/tools/report/frame_log.h"
#include "tb/tools/report/html/report.h"
#include "tb/tools/report/results.h"
#include "tb/tools/report/statistics.h"
#include "tb/util/paths.h"
#include "tb/util/temporary.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { DEFAULT_TIMELINE_CYCLES = 50000 };

typedef struct simulation {
    run_record run;
    progress_bar bar;
    results_writer results;
    output *stats, *image, *report, *timeline, *ports, *dramsim3, *ramulator;
    port_trace port_writer;
    compositor *frame; /* only for --image */
    analysis *watch;   /* only for --report and --timeline */
} simulation;

static bool take_frame(void *context, uint32_t width, uint32_t height, error *err) {
    simulation *self = context;
    return compositor_frame(self->frame, width, height, err);
}

static bool take_picture(void *context, const texsim_image *picture, error *err) {
    return compositor_picture(((simulation *)context)->frame, picture, err);
}

static bool take_results(void *context, const bench_results *results, error *err) {
    simulation *self = context;
    return (!self->watch || analysis_take_results(self->watch, results, err)) &&
           (!self->results.out || results_write(&self->results, results, err)) &&
           (!self->frame || compositor_paint(self->frame, results, err));
}

static void take_progress(void *context, double fraction) {
    progress_show(&((simulation *)context)->bar, fraction);
}

static void take_incomplete(void *context, uint32_t id, const char *name, const char *why) {
    run_record_incomplete(&((simulation *)context)->run, id, name, why);
}

/* An analysis watches the cycle model, which in lockstep is shown to equal the RTL. */
static bool settle_analysis(invocation *call, error *err) {
    const char *option = call->report_path ? "--report" : call->timeline_path ? "--timeline" : NULL;
    if (call->timeline_cycles[1] && !call->timeline_path)
        return fail(err, "--timeline-cycles needs --timeline");
    if (!call->timeline_cycles[1])
        call->timeline_cycles[1] = DEFAULT_TIMELINE_CYCLES;
    if (option && call->bench.engine == ENGINE_FUNCTIONAL)
        return fail(err, "%s shows cycles and the cache, and the functional engine has neither",
                    option);
    if (option && call->bench.engine == ENGINE_RTL) {
        fprintf(stderr, "texsim: %s looks inside the cycle model, so that runs in lockstep too\n",
                option);
        call->bench.engine = ENGINE_COSIM;
    }
    return true;
}

static bool check_system_options(const invocation *call, error *err) {
    const bench_options *options = &call->bench;
    const char *trace = call->dramsim3_path    ? "--dramsim3-trace"
                        : call->ramulator_path ? "--ramulator-trace"
                                               : NULL;
    if (trace && options->engine == ENGINE_FUNCTIONAL)
        return fail(err, "%s needs a timed engine: the functional one has no memory", trace);
    if (trace && !system_has_dram(&options->config.system))
        return fail(err, "%s needs a DRAM: set dram.device", trace);
    if (options->watched_unit >= options->config.system.units)
        return fail(err, "--unit: units count from 0, and system.units is %u",
                    options->config.system.units);
    return !call->has_unit || call->ports_path || call->timeline_path || call->wave_path ||
           call->coverage_path || call->compare_stages ||
           fail(err, "--unit is for --port-trace, --timeline, --wave, --rtl-coverage or --stages");
}

static bool settle_options(invocation *call, error *err) {
    bench_options *options = &call->bench;
    if (options->stress && options->engine == ENGINE_FUNCTIONAL)
        return fail(err, "--stress changes timing, and the functional engine has none");
    if (call->ports_path && options->engine == ENGINE_FUNCTIONAL)
        return fail(err, "--port-trace needs a timed engine: the functional one has no ports");
    if ((call->report_path || call->timeline_path) &&
        (call->compare_stages || options->values_only))
        return fail(err, "--report and --timeline go with neither --stages nor --values-only");
    if (call->compare_stages && options->rtl.recipe.netlist)
        return fail(err, "--stages needs the RTL's own modules, which a netlist has not");
    if (call->rtl_option && options->engine < ENGINE_RTL)
        return fail(err, "--%s is for the RTL: use `cosim`, or --engine rtl", call->rtl_option);
    return check_image_path(call->image_path, err) && settle_config(call, err) &&
           check_system_options(call, err) && settle_analysis(call, err);
}

/* Verilator's runtime opens these by name: it replaces whatever is at the path, and seeks. */
static bool open_by_name(const char *option, const char *path, const char **name, error *err) {
    output *out = path ? output_open(path, err) : NULL;
    *name = out ? out->temporary : NULL;
    return !path || *name || (out && fail(err, "%s: %s needs a regular file", path, option));
}

/* The advice reads the input again. With --texture-format a pipe is refused later. */
static bool keep_piped_input(invocation *call, error *err) {
    if (!path_reads_once(call->operands[0]) || call->scene.has_texture_format)
        return true;
    call->input_copy = temporary_file();
    return call->input_copy ||
           fail(err, "cannot keep a copy of the input in %s: %s (TMPDIR names another folder)",
                temporary_folder(), strerror(errno));
}

static bool start_analysis(simulation *self, invocation *call, error *err) {
    analysis_options options = {.bench = &call->bench,
                                .is_scene = !trace_is_trace_path(call->operands[0]),
                                .map_bytes = self->report ? FRAME_MAPS_BUDGET_BYTES : 0,
                                .again = trial_runner_for(call),
                                .timeline = self->timeline ? self->timeline->stream : NULL,
                                .first_cycle = call->timeline_cycles[0],
                                .end_cycle = call->timeline_cycles[1]};
    self->watch = keep_piped_input(call, err) ? analysis_open(&options, err) : NULL;
    if (self->watch)
        analysis_attach(self->watch, &call->bench);
    return self->watch;
}

/* Before the run, so that a wrong path does not cost one. */
static bool open_outputs(simulation *self, invocation *call, error *err) {
    if (!output_open_optional(call->results_path, &self->results.out, err) ||
        !output_open_optional(call->stats_path, &self->stats, err) ||
        !output_open_optional(call->image_path, &self->image, err) ||
        !output_open_optional(call->ports_path, &self->ports, err) ||
        !output_open_optional(call->dramsim3_path, &self->dramsim3, err) ||
        !output_open_optional(call->ramulator_path, &self->ramulator, err) ||
        !open_by_name("--wave", call->wave_path, &call->bench.rtl.wave_path, err) ||
        !open_by_name("--rtl-coverage", call->coverage_path, &call->bench.rtl.coverage_path, err) ||
        !output_open_optional(call->report_path, &self->report, err) ||
        !output_open_optional(call->timeline_path, &self->timeline, err) ||
        (self->image && !(self->frame = compositor_create(err))) ||
        ((self->report || self->timeline) && !start_analysis(self, call, err)))
        return false;
    bench_options *options = &call->bench;
    if (self->ports) {
        self->port_writer = (port_trace){self->ports->stream, options->config.unit.bus_bytes};
        options->ports = (port_watcher){port_trace_watch, &self->port_writer};
    }
    options->dram_traces = (dram_traces){self->dramsim3 ? self->dramsim3->stream : NULL,
                                         self->ramulator ? self->ramulator->stream : NULL};
    options->on_frame = self->frame ? take_frame : NULL;
    options->on_picture = self->frame ? take_picture : NULL;
    options->on_results = self->frame || self->results.out || self->watch ? take_results : NULL;
    options->no_colours = !options->on_results && !self->ports;
    options->on_progress = take_progress;
    options->on_incomplete = take_incomplete;
    options->context = self;
    options->all_cores = true;
    return true;
}

/* The advice draws a scene again for each change that it tries. */
static bool keep_scene(simulation *self, invocation *call, error *err) {
    if (!self->watch || trace_is_trace_path(call->operands[0]))
        return true;
    scene_options options = call->scene;
    options.on_warning = print_warning;
    options.context = &self->bar;
    return (call->kept_scene = scene_open(call->operands[0], &options, err));
}

static bool run_input(simulation *self, invocation *call, error *err) {
    /* Opening the bench may compile the RTL, which is long to wait for a typo. */
    bench *unit = check_pushed_input(call, err) ? bench_open(&call->bench, err) : NULL;
    if (!unit)
        return false;
    self->bar = progress_start(stderr);
    trace_sink *sink =
        self->watch ? analysis_sink(self->watch, bench_sink(unit)) : bench_sink(unit);
    frame_log log;
    sink = frame_log_start(&log, unit, &call->bench.config, call->scene.frames.first, sink);
    bool ok = keep_scene(self, call, err) && push_input(call, sink, &self->bar, err) &&
              bench_finish(unit, err);
    ok = results_close(&self->results, ok, err) && ok;
    progress_clear(&self->bar);
    self->run.stats = bench_statistics(unit);
    self->run.frames = frame_log_finish(&log);
    bench_close(unit);
    return ok;
}

static bool run_bench(simulation *self, invocation *call, error *err) {
    stage_checker *stages = NULL;
    if (call->compare_stages) {
        if (!stages_fit(&call->bench.config.unit, err))
            return false;
        stages_add_readout(&call->bench.rtl.recipe);
        if (!(stages = stages_attach(&call->bench, 0)))
            return fail(err, "out of memory");
    }
    bool ok = run_input(self, call, err);
    stages_destroy(stages);
    return ok;
}

static bool finish_analysis(simulation *self, const invocation *call, error *err) {
    run_record *run = &self->run;
    if (self->timeline && call->timeline_cycles[0] >= run->stats.cycles && call->timeline_cycles[0])
        return fail(err, "--timeline-cycles: the run has only %" PRIu64 " cycles",
                    run->stats.cycles);
    run->analysis = analysis_finish(self->watch, &run->stats, err);
    return run->analysis && (!self->report || report_write(statistics_json(run),
                                                           analysis_plots(self->watch, &run->stats),
                                                           self->report, err));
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

/* The waveform and the port trace tell of a failure. These would only be partial. */
static void abandon_results(simulation *self) {
    output_abandon(self->results.out);
    output_abandon(self->image);
    output_abandon(self->report);
    output_abandon(self->timeline);
    output_abandon(self->dramsim3);
    output_abandon(self->ramulator);
    self->image = NULL;
}

static void report_mismatch(simulation *self, const invocation *call, const error *err) {
    fprintf(stderr, "texsim: %s\nTo replay it:\n  ", err->text);
    print_quoted(stderr, call->words);
    fputc('\n', stderr);
    abandon_results(self);
}

static status keep_evidence(simulation *self) {
    error unwritten;
    abandon_results(self);
    output_abandon(self->stats);
    if (self->run.stats.unit_failed && !outputs_commit(&unwritten))
        fprintf(stderr, "texsim: %s\n", unwritten.text);
    return STATUS_ERROR;
}

static status simulate(simulation *self, invocation *call, error *err) {
    if (!settle_options(call, err) || !open_outputs(self, call, err))
        return STATUS_ERROR;
    bool finished = run_bench(self, call, err);
    call->bench.observer = NULL; /* a diagnosis runs the bench again */
    if (!finished && self->run.stats.mismatches == 0)
        return keep_evidence(self);
    if (!finished)
        report_mismatch(self, call, err);
    if (finished && self->watch && !finish_analysis(self, call, err))
        return STATUS_ERROR;
    if (self->image && !compositor_write_png(self->frame, self->image->stream, err)) {
        error_prefix(err, "%s", call->image_path);
        return STATUS_ERROR;
    }
    if ((self->stats && !write_statistics(self, err)) || !outputs_close(err))
        return STATUS_ERROR;
    statistics_print(&self->run, outputs_summary_stream());
    if (!outputs_commit(err))
        return STATUS_ERROR;
    if (!finished && !call->no_diagnosis)
        diagnose_mismatch(call, &self->run.stats);
    return finished ? STATUS_DONE : STATUS_DIFFERENT;
}

status command_run(invocation *call, error *err) {
    const char *input = call->operands[0];
    char *command = repeat_command(call, !trace_is_trace_path(input));
    simulation self = {.run = {.input = input, .command = command, .options = &call->bench}};
    status outcome =
        command || fail(err, "out of memory") ? simulate(&self, call, err) : STATUS_ERROR;
    free(command);
    compositor_destroy(self.frame);
    analysis_close(self.watch);
    run_record_free(&self.run);
    scene_close(call->kept_scene);
    if (call->input_copy)
        fclose(call->input_copy);
    return outcome;
}

status command_cosim(invocation *call, error *err) {
    call->bench.engine = ENGINE_COSIM;
    return command_run(call, err);
}
