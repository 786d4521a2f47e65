/* A partition's endpoint mode says how its two, four, six or eight values become two colours. */
#ifndef MODEL_FORMAT_ASTC_ENDPOINTS_H
#define MODEL_FORMAT_ASTC_ENDPOINTS_H

#include "model/format/astc/astc.h"

typedef enum tex_astc_endpoint_mode {
    TEX_ASTC_LUMA,
    TEX_ASTC_LUMA_OFFSET,
    TEX_ASTC_HDR_LUMA_WIDE,
    TEX_ASTC_HDR_LUMA_NARROW,
    TEX_ASTC_LUMA_ALPHA,
    TEX_ASTC_LUMA_ALPHA_OFFSET,
    TEX_ASTC_RGB_SCALE,
    TEX_ASTC_HDR_RGB_SCALE,
    TEX_ASTC_RGB,
    TEX_ASTC_RGB_OFFSET,
    TEX_ASTC_RGB_SCALE_ALPHA,
    TEX_ASTC_HDR_RGB,
    TEX_ASTC_RGBA,
    TEX_ASTC_RGBA_OFFSET,
    TEX_ASTC_HDR_RGB_LDR_ALPHA,
    TEX_ASTC_HDR_RGBA,
} tex_astc_endpoint_mode;

static inline unsigned tex_astc_values_of(tex_astc_endpoint_mode mode) {
    return 2 * (mode / 4 + 1);
}

static inline void tex_astc_set_scales(tex_astc_endpoints *endpoints, tex_astc_scale scale) {
    for (int channel = 0; channel < 4; channel++)
        endpoints->scales[channel] = scale;
}

/* The values are bytes. Eight are read, whatever the mode. */
void tex_astc_decode_endpoints(tex_astc_profile profile, tex_astc_endpoint_mode mode,
                               const uint16_t *values, tex_astc_endpoints *to);

/* The same for a mode with HDR in its name, under the HDR profile. */
void tex_astc_decode_hdr_endpoints(tex_astc_endpoint_mode mode, const uint16_t *values,
                                   tex_astc_endpoints *to);

/* Opaque magenta, or under the HDR profile four NaNs. */
tex_astc_endpoints tex_astc_error_color(tex_astc_profile profile);

#endif
