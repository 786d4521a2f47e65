#include "tb/quality/truth.h"

#include "tb/quality/canvas.h"
#include "tb/util/color.h"

#include <stdlib.h>

/* Sums are whole numbers, so that the order in which threads add them does not matter. */
enum { ONE = 1 << 23 };
_Static_assert(ONE <= UINT32_MAX / TRUTH_SAMPLES, "a pixel's sum fits");

typedef struct pixel_sum {
    uint32_t light[3];
    uint32_t strays; /* samples that show another texture than the pixel's centre */
} pixel_sum;

typedef struct exposure {
    const loaded_scene *scene;
    scene_options view;
    bench_options bench;
    canvas centre;
    uint32_t light[256]; /* of each displayed value */
    size_t pixels;
    pixel_sum *totals;
} exposure;

/* Hammersley's points: no two share a row or a column, which a long thin footprint needs. */
static scene_options sample_view(const exposure *self, unsigned sample) {
    unsigned reversed = 0;
    for (unsigned bit = 1; bit < TRUTH_SAMPLES; bit *= 2)
        reversed = 2 * reversed + ((sample & bit) != 0);
    scene_options view = self->view;
    view.shift[0] += ((float)sample + 0.5F) / TRUTH_SAMPLES - 0.5F;
    view.shift[1] += ((float)reversed + 0.5F) / TRUTH_SAMPLES - 0.5F;
    view.on_warning = NULL;
    return view;
}

static void add_frame(const exposure *self, const canvas *sampled, pixel_sum *sums) {
    for (size_t y = 0, pixel = 0; y < sampled->height; y++) {
        const uint8_t *shown = compositor_row(sampled->frame, y);
        for (uint32_t x = 0; x < sampled->width; x++, pixel++) {
            for (int channel = 0; channel < 3; channel++)
                sums[pixel].light[channel] += self->light[*shown++];
            sums[pixel].strays += sampled->textures[pixel] != self->centre.textures[pixel];
        }
    }
}

/* Each thread of the team calls this, and takes its share of the samples. */
static bool add_samples(const exposure *self, error *err) {
    canvas sampled;
    pixel_sum *sums = calloc(self->pixels, sizeof *sums);
    bool ok = canvas_open(&sampled, err) && (sums || fail(err, "out of memory"));
#pragma omp for schedule(dynamic) nowait
    for (unsigned sample = 0; sample < TRUTH_SAMPLES; sample++) {
        scene_options view = sample_view(self, sample);
        ok = ok && canvas_draw(&sampled, self->scene, &view, &self->bench, err);
        if (ok)
            add_frame(self, &sampled, sums);
    }
#pragma omp critical(truth)
    for (size_t pixel = 0; ok && pixel < self->pixels; pixel++) {
        for (int channel = 0; channel < 3; channel++)
            self->totals[pixel].light[channel] += sums[pixel].light[channel];
        self->totals[pixel].strays += sums[pixel].strays;
    }
    canvas_close(&sampled);
    free(sums);
    return ok;
}

/* Samples are averaged as the unit averages texels: in linear light if the textures are sRGB. */
static bool expose(exposure *self, picture *truth, error *err) {
    bool srgb = self->centre.srgb, ok = true;
    for (int value = 0; value < 256; value++) {
        float shown = (float)value / 255;
        self->light[value] = (uint32_t)lroundf(ONE * (srgb ? color_to_linear(shown) : shown));
    }
#pragma omp parallel
    {
        error cause;
        if (!add_samples(self, &cause)) {
#pragma omp critical(truth)
            ok = fail(err, "%s", cause.text);
        }
    }
    for (size_t pixel = 0; pixel < self->pixels; pixel++) {
        const pixel_sum *total = &self->totals[pixel];
        for (int channel = 0; channel < 3; channel++) {
            float mean = (float)total->light[channel] / ((float)ONE * TRUTH_SAMPLES);
            truth->rgb[3 * pixel + channel] = 255 * (srgb ? color_to_srgb(mean) : mean);
        }
        truth->inner[pixel] = !total->strays && self->centre.textures[pixel] != TRACE_NO_TEXTURE;
    }
    return ok;
}

bool truth_draw(const loaded_scene *scene, const scene_options *view, texsim_layout layout,
                picture *truth, error *err) {
    exposure self = {scene, *view, .bench = {ENGINE_FUNCTIONAL, .config = bench_config_default()}};
    self.bench.config.layout = layout;
    self.view.filter = SCENE_FILTER_LINEAR;
    self.view.anisotropy = 1;
    self.pixels = (size_t)view->width * view->height;
    self.totals = calloc(self.pixels, sizeof *self.totals);
    bool ok = canvas_open(&self.centre, err) && (self.totals || fail(err, "out of memory")) &&
              canvas_draw(&self.centre, scene, &self.view, &self.bench, err) &&
              expose(&self, truth, err);
    canvas_close(&self.centre);
    free(self.totals);
    return ok;
}
