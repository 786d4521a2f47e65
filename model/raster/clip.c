/* Clipping and snapping. Only positions are clipped: attributes come from the whole triangle. */
#include "model/raster/primitive.h"

#include <math.h>

enum {
    PLANES = 6,
    /* The sides are clipped this many half frames from the centre, only to bound the integers. */
    GUARD_BAND = 64,
};

typedef struct position {
    double xyzw[4];
} position;

/* Negative outside. Planes 0 to 3 are the sides, `reach` half frames out; then near and far. */
static inline double distance(const position *p, unsigned plane, double reach) {
    double limit = plane < 4 ? reach * p->xyzw[3] : p->xyzw[3];
    return plane & 1 ? limit - p->xyzw[plane / 2] : limit + p->xyzw[plane / 2];
}

static inline unsigned outside_planes(const position *p, double reach) {
    unsigned planes = 0;
#pragma GCC unroll 6
    for (unsigned plane = 0; plane < PLANES; plane++)
        planes |= (unsigned)(distance(p, plane, reach) < 0) << plane;
    return planes;
}

/* Always from the inside out, so that both triangles of an edge get the same point. */
static position crossing(const position *inside, const position *outside, unsigned plane) {
    double from = distance(inside, plane, GUARD_BAND), to = distance(outside, plane, GUARD_BAND);
    position p;
    for (int i = 0; i < 4; i++)
        p.xyzw[i] = (outside->xyzw[i] * from - inside->xyzw[i] * to) / (from - to);
    return p;
}

static unsigned clip_to_plane(const position *in, unsigned count, unsigned plane, position *out) {
    unsigned kept = 0;
    for (unsigned i = 0; i < count && kept + 2 <= TEX_MAX_CORNERS; i++) {
        const position *p = &in[i], *next = &in[(i + 1) % count];
        bool inside = distance(p, plane, GUARD_BAND) >= 0;
        if (inside)
            out[kept++] = *p;
        if (inside != (distance(next, plane, GUARD_BAND) >= 0))
            out[kept++] = inside ? crossing(p, next, plane) : crossing(next, p, plane);
    }
    return kept;
}

/* The clamp catches only what rounding in the clipper let past the guard band. */
static inline int64_t snap(double normalized, int32_t size) {
    normalized = normalized < GUARD_BAND ? normalized : GUARD_BAND;
    normalized = normalized > -GUARD_BAND ? normalized : -GUARD_BAND;
    int64_t half_frame = (int64_t)size * (TEX_SUBPIXELS / 2), bias = GUARD_BAND * half_frame;
    return (int64_t)((normalized + 1) * (double)half_frame + ((double)bias + 0.5)) - bias;
}

bool tex_raster_clip(const texsim_raster *raster, const texsim_raster_vertex *const vertices[3],
                     tex_polygon *polygon) {
    position buffers[2][TEX_MAX_CORNERS];
    unsigned all_outside = ~0U, to_clip = 0, count = 3, current = 0;
    for (int i = 0; i < 3; i++) {
        const float *v = vertices[i]->position;
        position p = {{v[0], v[1], v[2], v[3]}};
        if (!isfinite(p.xyzw[0] + p.xyzw[1] + p.xyzw[2] + p.xyzw[3]))
            return false;
        unsigned outside = outside_planes(&p, 1);
        all_outside &= outside;
        to_clip |= outside ? outside_planes(&p, GUARD_BAND) : 0;
        buffers[0][i] = p;
    }
    if (all_outside)
        return false;

    for (unsigned plane = PLANES; to_clip && plane-- > 0;) {
        if (to_clip >> plane & 1) {
            count = clip_to_plane(buffers[current], count, plane, buffers[!current]);
            current = !current;
        }
    }
    for (unsigned i = 0; i < count; i++) {
        const double *p = buffers[current][i].xyzw;
        if (p[3] <= 0) /* through the eye, and so seen edge on */
            return false;
        polygon->corners[i] =
            (tex_point){snap(p[0] / p[3], raster->width), snap(-p[1] / p[3], raster->height)};
    }
    polygon->count = count;
    polygon->clipped = to_clip != 0;
    return count >= 3;
}
