#include "tb/bench/bench.h"

#include "model/engine/prefetch.h"
#include "tb/bench/bindings.h"
#include "tb/bench/engine.h"
#include "tb/bench/sample_queue.h"
#include "tb/bench/timer.h"
#include "tb/bench/totals.h"
#include "tb/bench/window.h"
#include "tb/util/clock.h"
#include "tb/util/threads.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Results are reported in batches of about this many, which stay in the processor's cache. */
enum { REPORT_BATCH = 1024, LONGEST_RUN = 256 };

_Static_assert(offsetof(trace_quad, quad) <= TEX_CALLERS_BYTES,
               "the engines' prefetches must bring in a later quad's ids");

struct bench {
    trace_sink sink;
    bench_options options;
    bench_stats stats;
    contents memory;
    bindings bindings;
    /* The functional engine has none of these three, and the others have one. */
    gpu *gpu;     /* a lone unit */
    timer *timer; /* the same, where no colours are wanted */
    gpu_system *system;
    sample_queue *samples;    /* only where the functional engine has several cores */
    remnant_finder *remnants; /* only once replaced textures have piled up */

    texsim_request request; /* holds the descriptors of `texture_id` and `sampler_id` */
    uint32_t texture_id, sampler_id;
    const uint32_t *lines; /* the functional engine's view of that texture */
    bool srgb;             /* its colours come in linear light, and are painted encoded */
    uint64_t quads_taken, invalidates;
    window window;
};

bench_config bench_config_default(void) {
    return (bench_config){.unit = texsim_config_default(),
                          .memory = {.latency = 100, .jitter = 0, .beat_interval = 1},
                          .layout = TEXSIM_LAYOUT_MORTON,
                          .system = system_config_default()};
}

static void on_response(void *context, const texsim_response *response, uint64_t issued,
                        uint64_t done) {
    window *open = context;
    size_t place = window_first_waiting(open);
    open->responses[place] = *response;
    open->issued[place] = issued;
    open->done[place] = done;
    open->answered++;
}

/* A lone unit that only keeps time has no need of a texture once its quads have been sent. A system
 * counts as if it had, so that its bins spill at the same places either way. */
static uint64_t quads_sent(const bench *self) {
    return self->system ? system_quads_added(self->system) : self->gpu ? self->gpu->driver.sent : 0;
}

static uint64_t quads_answered(const bench *self) {
    return self->system ? system_quads_answered(self->system)
           : self->gpu  ? self->gpu->driver.answered
                        : 0;
}

static void wait_for_samples(bench *self) {
    if (!self->samples)
        return;
    sample_queue_finish(self->samples);
    self->window.answered = self->window.count;
}

static bool give_results(void *context, const bench_results *results, error *err) {
    bench *self = context;
    if (self->memory.strayed)
        return fail(err, "the unit read address 0x%" PRIx64 ", which is outside every texture",
                    self->memory.stray_address);
    return !results->count || !self->options.on_results ||
           self->options.on_results(self->options.context, results, err);
}

/* A system gives its own results as it drains, and leaves the window empty. */
static bool report(bench *self, error *err) {
    wait_for_samples(self);
    bench_results results = window_answered(&self->window, self->gpu);
    if (!give_results(self, &results, err))
        return false;
    window_drop_answered(&self->window);
    bindings_free_replaced(&self->bindings, quads_answered(self));
    return true;
}

static bool drain(bench *self, bool then_invalidate, error *err) {
    wait_for_samples(self);
    double start = seconds_now();
    bool done = true;
    self->invalidates += then_invalidate;
    if (self->timer)
        done = timer_drain(self->timer, then_invalidate, err);
    if (self->gpu)
        done = gpu_drain(self->gpu, err) && (!then_invalidate || gpu_invalidate(self->gpu, err));
    if (self->system)
        done = system_drain(self->system, err) &&
               (!then_invalidate || system_invalidate(self->system, err));
    self->stats.simulate_seconds += seconds_now() - start;
    return done;
}

/* The descriptor does not say so of RGBA16, which is in linear light once it is in memory. */
static bool is_srgb(const texsim_texture *complete, const trace_view *view) {
    const texsim_image *stored = trace_base_image(complete);
    return view && texsim_formats[view->format].has_srgb ? view->srgb : stored->srgb;
}

static bool is_within(const bench *self, const bench_config *config, const bound_texture *bound,
                      error *err) {
    texsim_config unit = texsim_config_complete(&config->unit);
    const texsim_texture_descriptor *texture = &self->request.texture;
    if (texture->width > unit.max_size || texture->height > unit.max_size)
        return fail(err, "texture %s is %u x %u, and unit.max_size is %u", bound->name,
                    texture->width, texture->height, unit.max_size);
    if (self->memory.end >> unit.address_bits)
        return fail(err, "texture %s lies beyond the %u bits of unit.address_bits", bound->name,
                    unit.address_bits);
    return true;
}

static bool is_within_bounds(const bench *self, const bound_texture *bound, error *err) {
    bool within = is_within(self, &self->options.config, bound, err);
    for (size_t i = 0; within && i < self->options.variant_count; i++)
        within = is_within(self, &self->options.variants[i], bound, err);
    return within;
}

static bool bind(bench *self, const trace_quad *quad, error *err) {
    bound_texture *bound = bindings_texture(&self->bindings, quad->texture, err);
    const char *incomplete = NULL;
    if (!bound)
        return false;
    /* A texture's first use tiles it, which is loading and not simulation. */
    double start = bound->base ? 0 : seconds_now();
    if (!bindings_describe(&self->bindings, quad->texture, quad->sampler, &self->request,
                           &incomplete, err) ||
        !is_within_bounds(self, bound, err))
        return false;
    bound->read_until = self->invalidates + 1;
    if (incomplete && !bound->was_incomplete && self->options.on_incomplete)
        self->options.on_incomplete(self->options.context, quad->texture, bound->name, incomplete);
    bound->was_incomplete |= incomplete != NULL;
    if (self->options.engine == ENGINE_FUNCTIONAL && !incomplete) {
        self->lines = texsim_texture_lines(bound->texture);
        if (!self->lines)
            return fail(err, "texture %s does not fit in memory", bound->name);
    }
    if (start > 0)
        self->stats.simulate_seconds -= seconds_now() - start;
    self->srgb =
        !incomplete && is_srgb(bound->texture, bindings_view(&self->bindings, quad->texture));
    self->texture_id = quad->texture;
    self->sampler_id = quad->sampler;
    return true;
}

static bool check(bench *self, const texsim_quad *quad, error *err) {
    const texsim_request *request = &self->request;
    const char *impossible = texsim_request_check(&request->texture, quad);
    if (impossible)
        return fail(err, "%s", impossible);
    uint32_t lacking = texsim_request_features(&request->texture, &request->sampler, quad) &
                       ~self->options.config.unit.features;
    self->stats.lacking_features = lacking;
    if (!lacking)
        return true;
    const char *name = texsim_feature_names[__builtin_ctz(lacking)];
    return fail(err,
                "it needs features.%s, which this configuration leaves out: add --set "
                "features.%s=on%s",
                name, name,
                lacking == TEXSIM_FEATURE_SRGB ? ", or render the scene with --no-srgb" : "");
}

static void sample(bench *self, const trace_quad *quads, size_t count) {
    window *open = &self->window;
    sample_run run = {self->request.texture,
                      self->request.sampler,
                      self->lines,
                      self->samples ? &open->quads[open->count] : quads,
                      count,
                      &open->responses[open->count]};
    self->stats.counters[TEXSIM_COUNT_QUADS] += count;
    open->count += count;
    if (self->samples) {
        sample_queue_add(self->samples, &run);
        return;
    }
    self->stats.counters[TEXSIM_COUNT_PROBES] += sample_run_now(&run);
    open->answered = open->count;
}

static bool send(bench *self, const trace_quad *quads, size_t count, error *err) {
    if (self->remnants)
        remnant_note(self->remnants, &self->request, quads, count);
    self->window.count += count;
    return gpu_run(
        self->gpu,
        &(driver_work){count, &quads->quad, sizeof *quads, .descriptors = &self->request}, err);
}

static bool admit(bench *self, const trace_quad *quads, size_t count, error *err) {
    bool is_bound = quads->texture == self->texture_id && quads->sampler == self->sampler_id;
    if (!(is_bound || bind(self, quads, err)) || !check(self, &quads->quad, err))
        return fail_at(err, "quad %" PRIu64, self->quads_taken);
    self->quads_taken += count;
    return true;
}

static bool time_alike(bench *self, const trace_quad *quads, size_t count, error *err) {
    if (quads->texture != TRACE_NO_TEXTURE)
        return admit(self, quads, count, err) &&
               timer_add(self->timer, &self->request, quads, count, err);
    timer_skip(self->timer, count);
    return true;
}

static bool bin_alike(bench *self, const trace_quad *quads, size_t count, error *err) {
    return (quads->texture == TRACE_NO_TEXTURE || admit(self, quads, count, err)) &&
           system_add(self->system, (quad_run){&self->request, self->srgb, quads, count}, err);
}

/* Runs quads that are alike, and that the window already holds beyond its count. */
static bool run_alike(bench *self, const trace_quad *quads, size_t count, error *err) {
    window *open = &self->window;
    memset(&open->textured[open->count], quads->texture != TRACE_NO_TEXTURE, count);
    if (quads->texture == TRACE_NO_TEXTURE) {
        open->count += count;
        return true;
    }
    if (!admit(self, quads, count, err))
        return false;
    memset(&open->srgb[open->count], self->srgb, count);
    memset(&open->incomplete[open->count], !self->request.texture.complete, count);
    if (self->gpu)
        return send(self, quads, count, err);
    sample(self, quads, count);
    return true;
}

static bool run_batch(bench *self, const trace_quad *quads, size_t count, error *err) {
    double start = seconds_now();
    for (size_t i = 0; self->window.keeps_quads && i < count; i++)
        trace_quad_copy(&self->window.quads[self->window.count + i], &quads[i]);
    bool running = true;
    for (size_t first = 0, end = 0; running && first < count; first = end) {
        for (end = first + 1; end < count && end - first < LONGEST_RUN &&
                              trace_quads_alike(&quads[first], &quads[end]);)
            end++;
        running = (self->system  ? bin_alike
                   : self->timer ? time_alike
                                 : run_alike)(self, &quads[first], end - first, err);
    }
    self->stats.simulate_seconds += seconds_now() - start;
    return running;
}

static bool take_quads(trace_sink *sink, const trace_quad *quads, size_t count, error *err) {
    bench *self = (bench *)sink;
    window *open = &self->window;
    while (count) {
        if (open->count == WINDOW_CAPACITY && window_first_waiting(open) == 0 &&
            !drain(self, false, err))
            return false;
        if ((open->count == WINDOW_CAPACITY || window_first_waiting(open) >= REPORT_BATCH / 2) &&
            !report(self, err))
            return false;
        size_t batch = count < REPORT_BATCH ? count : REPORT_BATCH;
        if (batch > WINDOW_CAPACITY - open->count)
            batch = WINDOW_CAPACITY - open->count;
        if (!run_batch(self, quads, batch, err))
            return false;
        quads += batch;
        count -= batch;
    }
    return true;
}

static bool take_frame(trace_sink *sink, uint32_t width, uint32_t height, error *err) {
    bench *self = (bench *)sink;
    self->stats.frames++;
    /* Earlier quads belong to the frame before. */
    return bench_finish(self, err) &&
           (!self->options.on_frame ||
            self->options.on_frame(self->options.context, width, height, err));
}

/* A pass may read what the one before has drawn, so that one has to end first. */
static bool take_pass(trace_sink *sink, const char *name, const trace_pass *pass, error *err) {
    (void)name, (void)pass;
    return bench_finish((bench *)sink, err);
}

static bool take_picture(trace_sink *sink, const texsim_image *picture, error *err) {
    bench *self = (bench *)sink;
    return bench_finish(self, err) &&
           (!self->options.on_picture ||
            self->options.on_picture(self->options.context, picture, err));
}

static bool bound_replaced_textures(bench *self, error *err) {
    if (self->system)
        return !bindings_over_budget(&self->bindings) ||
               (system_spill(self->system, err) && report(self, err));
    if (self->remnants)
        return bindings_cut_replaced(&self->bindings, self->remnants, quads_answered(self), err);
    return !bindings_over_budget(&self->bindings) ||
           (self->remnants = remnant_open(quads_sent(self), err));
}

/* Ends whatever the id stands for. */
static bool take_discard(trace_sink *sink, uint32_t id, error *err) {
    bench *self = (bench *)sink;
    self->texture_id = TRACE_NO_TEXTURE;
    if (id < self->bindings.texture_count && self->bindings.textures[id].base)
        wait_for_samples(self);
    bool ended = bindings_discard(&self->bindings, id, quads_sent(self), err);
    bindings_free_replaced(&self->bindings, quads_answered(self));
    return ended && bound_replaced_textures(self, err);
}

static bool take_texture(trace_sink *sink, uint32_t id, const char *name, texsim_texture *texture,
                         error *err) {
    bench *self = (bench *)sink;
    return take_discard(sink, id, err) &&
           bindings_define_texture(&self->bindings, id, name, texture, quads_sent(self), err);
}

static bool take_view(trace_sink *sink, const trace_view *view, error *err) {
    bench *self = (bench *)sink;
    return take_discard(sink, view->id, err) &&
           bindings_define_view(&self->bindings, view, quads_sent(self), err);
}

static bool take_sampler(trace_sink *sink, uint32_t id, const texsim_sampler *sampler, error *err) {
    bench *self = (bench *)sink;
    self->texture_id = TRACE_NO_TEXTURE;
    return bindings_define_sampler(&self->bindings, id, sampler, err);
}

/* The unit is empty and reads nothing between its invalidate and the next request. Of a texture
 * that has not been read since the last invalidate, it holds nothing and waits for nothing. */
static bool take_update(trace_sink *sink, const trace_update *update, error *err) {
    bench *self = (bench *)sink;
    bound_texture *bound = bindings_texture(&self->bindings, update->texture, err);
    if (!bound)
        return false;
    bool is_read = bound->read_until > self->invalidates;
    if ((is_read || !update->only_if_read) && !drain(self, true, err))
        return false;
    if (self->system)
        system_forget(self->system, bound->base, bound->bytes);
    self->texture_id = TRACE_NO_TEXTURE;
    texsim_image image = update->image;
    if (self->bindings.no_texels)
        image.texels = NULL; /* so it is only checked */
    if (texsim_texture_update(bound->texture, update->face, update->level, update->origin, &image))
        return fail(err, "the update does not fit level %u of texture %s, in place or in format",
                    update->level, bound->name);
    return true;
}

static void take_progress(trace_sink *sink, double fraction) {
    bench *self = (bench *)sink;
    if (self->options.on_progress)
        self->options.on_progress(self->options.context, fraction);
}

static bool connect(bench *self, error *err) {
    const bench_options *options = &self->options;
    const bench_config *config = &options->config;
    const char *impossible = texsim_config_check(&config->unit);
    if (impossible)
        return fail(err, "%s", impossible);
    if (options->engine != ENGINE_FUNCTIONAL && system_is_needed(&config->system)) {
        results_listener listener = {options->on_results ? give_results : NULL, self};
        self->window.keeps_quads = false;
        return (self->system = engine_open_system(options, &self->memory, listener, err));
    }
    if (options->engine == ENGINE_FUNCTIONAL && options->all_cores && threads_available() > 1) {
        self->window.keeps_quads = true;
        self->samples = sample_queue_open(&self->stats, err);
        return self->samples;
    }
    if (options->engine == ENGINE_FUNCTIONAL)
        return true;
    if (bench_only_keeps_time(options))
        return (self->timer = timer_open(options, err));
    return (self->gpu = engine_open_unit(options, &self->memory,
                                         (driver_listener){on_response, &self->window}, err));
}

bench *bench_open(const bench_options *options, error *err) {
    bench *self = calloc(1, sizeof *self);
    if (!self) {
        error_set(err, "out of memory");
        return NULL;
    }
    self->sink = (trace_sink){take_frame, take_pass,    trace_idle_sink.draw, take_texture,
                              take_view,  take_sampler, take_update,          take_discard,
                              take_quads, take_picture, take_progress};
    self->options = *options;
    self->window.keeps_quads = options->on_results;
    self->bindings = (bindings){.memory = &self->memory,
                                .layout = options->config.layout,
                                .no_texels = bench_only_keeps_time(options)};
    self->texture_id = TRACE_NO_TEXTURE;
    if (connect(self, err))
        return self;
    bench_close(self);
    return NULL;
}

void bench_close(bench *self) {
    if (!self)
        return;
    gpu_close(self->gpu);
    timer_close(self->timer);
    system_close(self->system);
    sample_queue_close(self->samples);
    remnant_close(self->remnants);
    bindings_close(&self->bindings);
    contents_close(&self->memory);
    free(self);
}

trace_sink *bench_sink(bench *self) {
    return &self->sink;
}

bool bench_finish(bench *self, error *err) {
    return drain(self, false, err) && report(self, err);
}

static bench_stats statistics_of(const bench *self, const gpu *alone) {
    bench_stats stats = self->stats;
    if (self->system)
        totals_add_system(&stats, &self->options, self->system);
    else if (alone)
        totals_add_unit(&stats, &self->options, alone, 0);
    stats.unit_failed |= self->memory.strayed;
    stats.simulate_seconds /= 1 + self->options.variant_count;
    return stats;
}

bench_stats bench_statistics(const bench *self) {
    return statistics_of(self, self->timer ? timer_gpu(self->timer, 0) : self->gpu);
}

bench_stats bench_variant_statistics(const bench *self, size_t variant) {
    return statistics_of(self, timer_gpu(self->timer, 1 + variant));
}
