/* Colour arithmetic that scenes and the compositor have to agree on. Values run from 0 to 1. */
#ifndef TB_UTIL_COLOR_H
#define TB_UTIL_COLOR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* NaN gives 0. */
static inline float color_saturate(float value) {
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

/* The nearest of `steps` + 1 evenly spaced values. */
static inline uint32_t color_quantize(float value, uint32_t steps) {
    return ((uint32_t)(color_saturate(value) * (float)(2 * steps)) + 1) / 2;
}

static inline float color_to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

static inline float color_to_linear(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
}

/* The test of a cut-out, with `alpha` taken as saturated. `shade` and `cutoff` are a trace's, where
 * 255 is 1. It has no branch, since the outcome is hard to predict. */
static inline bool color_alpha_passes(float alpha, uint8_t shade, uint8_t cutoff) {
    return ((alpha * (float)shade >= (float)cutoff) & (shade >= cutoff)) | !cutoff;
}

#endif
