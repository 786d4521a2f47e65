#include "tb/cli/commands.h"

#include "tb/config/keys.h"
#include "tb/input/scene/recode_trace.h"
#include "tb/input/texfile/texfile.h"
#include "tb/input/trace/describe.h"
#include "tb/input/trace/read_ahead.h"
#include "tb/input/trace/trace.h"
#include "tb/util/paths.h"
#include "tb/util/temporary.h"
#include "tb/util/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void print_warning(void *bar, const char *text) {
    progress_clear(bar);
    fprintf(stderr, "texsim: warning: %s\n", text);
}

bool settle_config(invocation *call, error *err) {
    for (size_t i = 0; i < call->assignment_count; i++)
        if (!config_assign(&call->bench.config, call->assignments[i], err))
            return fail_at(err, "--set");
    if (call->operand_count)
        scene_suit_unit(&call->scene, call->operands[0], call->bench.config.unit.features);
    key_use use = {0};
    config_note_use(&call->bench.config, &use);
    config_warn_of_idle_keys(use, stderr);
    return config_check(&call->bench.config, err);
}

bool settle_lone_unit(invocation *call, error *err) {
    if (!settle_config(call, err))
        return false;
    if (system_is_needed(&call->bench.config.system))
        fputs("texsim: warning: this command takes the unit alone, and leaves out the system "
              "around it\n",
              stderr);
    call->bench.config.system = system_config_default();
    return true;
}

static bool check_readable(const char *input, error *err) {
    if (scene_is_builtin(input))
        return scene_check_builtin(input, err);
    if (path_is_stream(input) || access(input, R_OK) == 0)
        return true;
    const char *cause = strerror(errno), *name, *summary;
    for (size_t i = 0; scene_builtin(i, &name, &summary); i++)
        if (strcasecmp(input, name) == 0)
            return fail(err, "%s: %s; did you mean \"builtin:%s\"?", input, cause, name);
    return fail(err, "%s: %s", input, cause);
}

bool check_input(const char *input, error *err) {
    if (texfile_is_texture_path(input))
        return fail(err, "%s: this is a texture, not a scene or a trace", input);
    return check_readable(input, err) && (input_protect(input, err) || fail_at(err, "%s", input));
}

bool check_image_path(const char *path, error *err) {
    return !path || !texfile_is_texture_path(path) || path_has_extension(path, ".png") ||
           fail(err, "%s: --image writes a PNG", path);
}

typedef struct warning_context {
    read_ahead *ahead;
    progress_bar *bar;
} warning_context;

/* The sink draws the bar, so it has to be idle. Its failure keeps for the next wait. */
static void warn_in_turn(void *context, const char *text) {
    const warning_context *self = context;
    if (!self->ahead || read_ahead_wait(self->ahead, &(error){0}))
        print_warning(self->bar, text);
}

bool check_pushed_input(const invocation *call, error *err) {
    const char *input = call->operands[0];
    if (!check_input(input, err))
        return false;
    return !trace_is_trace_path(input) || !call->scene_option ||
           fail(err, "%s: --%s is for a scene, and a trace is rasterized already", input,
                call->scene_option);
}

static bool push_file(const invocation *call, const scene_options *options, trace_sink *sink,
                      error *err) {
    const char *input = call->operands[0];
    if (trace_is_trace_path(input))
        return recode_read_trace(input, options, sink, err);
    return call->kept_scene ? scene_draw(call->kept_scene, options, sink, err)
                            : scene_render(input, options, sink, err);
}

bool push_input_again(void *context, trace_sink *sink, error *err) {
    const invocation *call = context;
    const char *input = call->operands[0];
    if (!call->input_copy)
        return push_file(call, &call->scene, sink, err);
    if (ferror(call->input_copy) || fseek(call->input_copy, 0, SEEK_SET) != 0)
        return fail(err, "%s: its copy does not fit in %s (TMPDIR names another folder)", input,
                    temporary_folder());
    return trace_read_frames_from(call->input_copy, input, call->scene.frames, sink, err);
}

static bool read_and_copy(const invocation *call, trace_sink *sink, error *err) {
    const char *input = call->operands[0];
    FILE *source = input_open(input, err);
    if (!source)
        return fail_at(err, "%s", input);
    FILE *tap = temporary_tap(source, call->input_copy);
    bool ok = tap ? trace_read_frames_from(tap, input, call->scene.frames, sink, err)
                  : fail(err, "out of memory");
    if (tap)
        fclose(tap);
    fclose(source);
    return ok;
}

bool push_input(const invocation *call, trace_sink *sink, progress_bar *bar, error *err) {
    const char *input = call->operands[0];
    if (!check_pushed_input(call, err))
        return false;
    /* The RTL stays on the thread that made it, and is too slow to gain from reading ahead. */
    read_ahead *ahead = NULL;
    if (call->bench.engine < ENGINE_RTL && !(ahead = read_ahead_open(sink, err)))
        return false;
    sink = ahead ? read_ahead_sink(ahead) : sink;
    scene_options options = call->scene;
    options.on_warning = warn_in_turn;
    options.context = &(warning_context){ahead, bar};
    bool ok =
        call->input_copy ? read_and_copy(call, sink, err) : push_file(call, &options, sink, err);
    if (ahead && !read_ahead_wait(ahead, err))
        ok = trace_is_trace_path(input) && fail_at(err, "%s", input);
    read_ahead_close(ahead);
    return ok;
}

void show_progress(void *bar, double fraction) {
    progress_show(bar, fraction);
}

static status write_trace(const invocation *call, const char *path, error *err) {
    trace_writer *writer = trace_writer_open(path, err);
    if (!writer)
        return STATUS_ERROR;
    progress_bar bar = progress_start(stderr);
    writer->on_progress = show_progress;
    writer->context = &bar;
    bool ok = push_input(call, &writer->sink, &bar, err) && writer->finish(writer, err) &&
              outputs_commit(err);
    progress_clear(&bar);
    writer->destroy(writer);
    return ok ? STATUS_DONE : STATUS_ERROR;
}

status command_render(invocation *call, error *err) {
    if (!call->output_path)
        error_set(err, "render needs -o TRACE; for a picture, use `texsim run --image F.png`");
    else if (trace_is_trace_path(call->operands[0]))
        error_set(err, "%s: this is a trace already; use `texsim convert`", call->operands[0]);
    else
        return write_trace(call, call->output_path, err);
    return STATUS_ERROR;
}

status command_convert(invocation *call, error *err) {
    if (trace_is_trace_path(call->operands[0]))
        return write_trace(call, call->operands[1], err);
    error_set(err, "%s: not a .qtr or .jsonl trace; for a scene, use `texsim render`",
              call->operands[0]);
    return STATUS_ERROR;
}

static bool describe_texture(const char *path, error *err) {
    texsim_texture *texture = texfile_load(path, (texfile_options){0}, err);
    if (!texture)
        return fail_at(err, "%s", path);
    texfile_describe(stdout, texture);
    texsim_texture_release(texture);
    return true;
}

status command_info(invocation *call, error *err) {
    const char *path = call->operands[0];
    if (!check_readable(path, err))
        return STATUS_ERROR;
    bool ok = texfile_is_texture_path(path) ? describe_texture(path, err)
              : trace_is_trace_path(path)   ? trace_describe(path, stdout, err)
                                            : scene_describe(path, stdout, err);
    return ok ? STATUS_DONE : STATUS_ERROR;
}

status command_diff(invocation *call, error *err) {
    bool equal;
    if (!diff_files(call->operands[0], call->operands[1], call->diff, stdout, &equal, err))
        return STATUS_ERROR;
    return equal ? STATUS_DONE : STATUS_DIFFERENT;
}

void print_quoted(FILE *out, char *const *words) {
    for (char *const *word = words; *word; word++) {
        const char *quote = text_is_plain(*word) ? "" : "'";
        fprintf(out, "%s%s", word == words ? "" : " ", quote);
        for (const char *c = *word; *c; c++)
            fprintf(out, *c == '\'' ? "'\\%c'" : "%c", *c);
        fputs(quote, out);
    }
}
