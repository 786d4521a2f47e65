#include "tb/quality/canvas.h"

bool canvas_open(canvas *self, error *err) {
    *self = (canvas){.frame = compositor_create(err)};
    return self->frame;
}

void canvas_close(canvas *self) {
    compositor_destroy(self->frame);
}

static bool start_frame(void *context, uint32_t width, uint32_t height, error *err) {
    return compositor_frame(((canvas *)context)->frame, width, height, err);
}

static bool paint(void *context, const bench_results *results, error *err) {
    canvas *self = context;
    for (size_t i = 0; i < results->count && !self->srgb; i++)
        self->srgb = results->quads[i].texture != TRACE_NO_TEXTURE &&
                     results->quads[i].paint != TRACE_PAINT_HIDDEN && results->srgb[i];
    return compositor_paint(self->frame, results, err);
}

bench *canvas_start(canvas *self, const bench_options *options, error *err) {
    self->srgb = false;
    return bench_open(&(bench_options){.engine = options->engine,
                                       .config = options->config,
                                       .on_frame = start_frame,
                                       .on_results = paint,
                                       .context = self},
                      err);
}

bool canvas_finish(canvas *self, bench *unit, bool pushed, error *err) {
    bool ok = pushed && bench_finish(unit, err);
    self->stats = bench_statistics(unit);
    bench_close(unit);
    return ok;
}

bool canvas_draw(canvas *self, const loaded_scene *scene, const scene_options *view,
                 const bench_options *options, error *err) {
    bench *unit = canvas_start(self, options, err);
    return unit && canvas_finish(self, unit, scene_draw(scene, view, bench_sink(unit), err), err);
}
