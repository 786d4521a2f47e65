#include "tb/quality/truth.h"

#include "tb/image/color.h"
#include "tb/quality/canvas.h"

#include <stdlib.h>

/* Sums are whole numbers, so that the order in which threads add them does not matter. */
enum { ONE = 1 << 23 };
_Static_assert((uint64_t)ONE *TRUTH_SAMPLES <= UINT32_MAX, "a pixel's sum fits");

typedef struct exposure {
    const loaded_scene *scene;
    scene_options view;
    bench_options bench;
    bool srgb;
    uint32_t light[256]; /* of each displayed value */
} exposure;

/* Hammersley's points: no two share a row or a column, which a long thin footprint needs. */
static scene_options sample_view(const exposure *self, unsigned sample) {
    unsigned reversed = 0;
    for (unsigned bit = 1; bit < TRUTH_SAMPLES; bit *= 2)
        reversed = 2 * reversed + ((sample & bit) != 0);
    scene_options view = self->view;
    view.shift[0] += ((float)sample + 0.5F) / TRUTH_SAMPLES - 0.5F;
    view.shift[1] += ((float)reversed + 0.5F) / TRUTH_SAMPLES - 0.5F;
    return view;
}

/* Samples are averaged as the unit averages texels: in linear light if the textures are sRGB. */
static bool choose_light(exposure *self, error *err) {
    canvas centre;
    bool ok = canvas_open(&centre, err) &&
              canvas_draw(&centre, self->scene, &self->view, &self->bench, err);
    self->srgb = centre.srgb;
    canvas_close(&centre);
    for (int value = 0; value < 256; value++) {
        float shown = (float)value / 255;
        self->light[value] = (uint32_t)lroundf(ONE * (self->srgb ? color_to_linear(shown) : shown));
    }
    return ok;
}

static void add_frame(const exposure *self, const compositor *frame, uint32_t *sums) {
    for (uint32_t y = 0; y < self->view.height; y++) {
        const uint8_t *row = compositor_row(frame, y);
        for (size_t i = 0; i < 3 * (size_t)self->view.width; i++)
            *sums++ += self->light[row[i]];
    }
}

/* Each thread of the team calls this, and takes its share of the samples. */
static bool add_samples(const exposure *self, uint32_t *totals, size_t count, error *err) {
    canvas sampled;
    uint32_t *sums = calloc(count, sizeof *sums);
    bool ok = canvas_open(&sampled, err) && (sums || fail(err, "out of memory"));
#pragma omp for schedule(dynamic) nowait
    for (unsigned sample = 0; sample < TRUTH_SAMPLES; sample++) {
        scene_options view = sample_view(self, sample);
        ok = ok && canvas_draw(&sampled, self->scene, &view, &self->bench, err);
        if (ok)
            add_frame(self, sampled.frame, sums);
    }
#pragma omp critical(truth)
    for (size_t i = 0; ok && i < count; i++)
        totals[i] += sums[i];
    canvas_close(&sampled);
    free(sums);
    return ok;
}

bool truth_draw(const loaded_scene *scene, const scene_options *view, texsim_layout layout,
                picture *truth, error *err) {
    exposure self = {scene, *view, .bench = {ENGINE_FUNCTIONAL, .config = bench_config_default()}};
    self.bench.config.layout = layout;
    self.view.filter = SCENE_FILTER_LINEAR;
    self.view.anisotropy = 1;
    if (!choose_light(&self, err))
        return false;
    self.view.on_warning = NULL;

    size_t count = picture_values(truth);
    uint32_t *totals = calloc(count, sizeof *totals);
    if (!totals)
        return fail(err, "out of memory");
    bool ok = true;
#pragma omp parallel
    {
        error cause;
        if (!add_samples(&self, totals, count, &cause)) {
#pragma omp critical(truth)
            ok = fail(err, "%s", cause.text);
        }
    }
    for (size_t i = 0; i < count; i++) {
        float mean = (float)totals[i] / ((float)ONE * TRUTH_SAMPLES);
        truth->rgb[i] = 255 * (self.srgb ? color_to_srgb(mean) : mean);
    }
    free(totals);
    return ok;
}
