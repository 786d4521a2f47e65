/* Triangle setup: facing, the covered span of each row, and the planes of the attributes. */
#include "model/raster/primitive.h"

#include <stdlib.h>
#include <string.h>

static size_t quad_count(const texsim_raster *raster) {
    return (size_t)((raster->width + 1) / 2) * (size_t)((raster->height + 1) / 2);
}

texsim_raster *texsim_raster_create(uint32_t width, uint32_t height) {
    if (width - 1 >= TEXSIM_RASTER_MAX_SIZE || height - 1 >= TEXSIM_RASTER_MAX_SIZE)
        return NULL;
    texsim_raster *raster = malloc(sizeof *raster);
    if (!raster)
        return NULL;
    *raster = (texsim_raster){.width = (int32_t)width, .height = (int32_t)height};
    raster->depth = calloc(quad_count(raster), sizeof *raster->depth);
    raster->spans = calloc(height + 1, sizeof *raster->spans);
    if (raster->depth && raster->spans)
        return raster;
    texsim_raster_destroy(raster);
    return NULL;
}

void texsim_raster_destroy(texsim_raster *raster) {
    if (!raster)
        return;
    free(raster->depth);
    free(raster->spans);
    free(raster);
}

void texsim_raster_clear_depth(texsim_raster *raster) {
    memset(raster->depth, 0, quad_count(raster) * sizeof *raster->depth);
}

static inline int32_t clamp_pixel(int64_t pixel, int32_t size) {
    return (int32_t)(pixel < 0 ? 0 : pixel > size ? size : pixel);
}

/* The first pixel whose centre is at or past a snapped coordinate. Spans and rows start at such a
 * pixel and stop before one, which is the top-left rule. */
static inline int32_t first_pixel(int64_t coordinate, int32_t size) {
    return clamp_pixel((coordinate + TEX_SUBPIXELS / 2 - 1) >> TEXSIM_RASTER_SUBPIXEL_BITS, size);
}

static inline void widen(int32_t *low, int32_t *high, int32_t value) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

/* Finds the facing and the bounds. False if the polygon is culled or can hold no pixel centre. */
static bool face_and_bound(const texsim_raster *raster, texsim_cull cull,
                           const tex_polygon *polygon, tex_primitive *p) {
    int64_t area = 0;
    p->left = p->top = INT32_MAX;
    p->right = p->bottom = 0;
    tex_point previous = polygon->corners[polygon->count - 1];
    for (unsigned i = 0; i < polygon->count; i++) {
        tex_point corner = polygon->corners[i];
        area += previous.x * corner.y - corner.x * previous.y;
        widen(&p->left, &p->right, first_pixel(corner.x, raster->width));
        widen(&p->top, &p->bottom, first_pixel(corner.y, raster->height));
        previous = corner;
    }
    if (area == 0 || p->left == p->right || p->top == p->bottom)
        return false;
    p->front = area < 0; /* y runs down */
    p->top &= ~1;
    p->bottom = (p->bottom + 1) & ~1;
    return cull != (p->front ? TEXSIM_CULL_FRONT : TEXSIM_CULL_BACK);
}

/* Exact, and the same from either side of the edge. */
static void scan_edge(texsim_raster *raster, tex_point upper, tex_point lower) {
    int64_t dx = lower.x - upper.x, dy = lower.y - upper.y;
    int32_t end = first_pixel(lower.y, raster->height);
    for (int32_t y = first_pixel(upper.y, raster->height); y < end; y++) {
        int64_t scaled = ((int64_t)y * TEX_SUBPIXELS + TEX_SUBPIXELS / 2 - upper.y) * dx;
        int64_t crossing = upper.x + scaled / dy + (scaled % dy > 0);
        tex_span *span = &raster->spans[y];
        widen(&span->left, &span->right, first_pixel(crossing, raster->width));
    }
}

/* A clipped triangle is scanned whole, so that clipping adds no edges and no helper lanes. */
static void scan(texsim_raster *raster, const tex_polygon *polygon, const tex_primitive *p) {
    for (int32_t y = p->top; y < p->bottom; y++)
        raster->spans[y] = (tex_span){raster->width, 0};
    tex_point previous = polygon->corners[polygon->count - 1];
    for (unsigned i = 0; i < polygon->count; i++) {
        tex_point corner = polygon->corners[i];
        bool downward = previous.y < corner.y;
        scan_edge(raster, downward ? previous : corner, downward ? corner : previous);
        previous = corner;
    }
}

/* The plane of each vertex's barycentric weight over w: per x, per y, and at the origin. */
typedef struct weight_planes {
    double of_vertex[3][3];
} weight_planes;

/* Inverts the homogeneous screen positions (Olano and Greer, 1997), which holds behind the eye
 * too. An unclipped triangle uses its snapped corners, so that covered pixels lie inside it. */
static bool find_weights(const texsim_raster *raster, const texsim_raster_vertex *const vertices[3],
                         const tex_polygon *polygon, weight_planes *weights) {
    double x[3], y[3], w[3];
    for (int i = 0; i < 3; i++) {
        const float *position = vertices[i]->position;
        w[i] = position[3];
        if (polygon->clipped) {
            x[i] = 0.5 * ((w[i] + position[0]) * raster->width - w[i]);
            y[i] = 0.5 * ((w[i] - position[1]) * raster->height - w[i]);
        } else {
            x[i] = ((double)polygon->corners[i].x / TEX_SUBPIXELS - 0.5) * w[i];
            y[i] = ((double)polygon->corners[i].y / TEX_SUBPIXELS - 0.5) * w[i];
        }
    }
    double(*plane)[3] = weights->of_vertex;
    for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        plane[i][0] = y[j] * w[k] - y[k] * w[j];
        plane[i][1] = w[j] * x[k] - w[k] * x[j];
        plane[i][2] = x[j] * y[k] - x[k] * y[j];
    }
    double determinant = plane[0][0] * x[0] + plane[0][1] * y[0] + plane[0][2] * w[0];
    if (determinant == 0)
        return false;
    double scale = 1 / determinant;
    for (int i = 0; i < 3; i++)
        for (int term = 0; term < 3; term++)
            plane[i][term] *= scale;
    return true;
}

static inline tex_plane plane_through(const weight_planes *weights, double a, double b, double c) {
    const double(*of)[3] = weights->of_vertex;
    double per_x = a * of[0][0] + b * of[1][0] + c * of[2][0];
    double per_y = a * of[0][1] + b * of[1][1] + c * of[2][1];
    return (tex_plane){
        .at_origin = a * of[0][2] + b * of[1][2] + c * of[2][2],
        .per_x = per_x,
        .per_y = per_y,
        .lane_offsets = {0, (float)per_x, (float)per_y, (float)(per_x + per_y)},
    };
}

void texsim_raster_triangle(texsim_raster *raster, const texsim_raster_state *state,
                            const texsim_raster_vertex *a, const texsim_raster_vertex *b,
                            const texsim_raster_vertex *c) {
    const texsim_raster_vertex *const vertices[3] = {a, b, c};
    tex_polygon polygon;
    tex_primitive primitive;
    weight_planes weights;
    if (!tex_raster_clip(raster, vertices, &polygon) ||
        !face_and_bound(raster, state->cull, &polygon, &primitive) ||
        !find_weights(raster, vertices, &polygon, &weights))
        return;

    scan(raster, &polygon, &primitive);
    primitive.depth = plane_through(&weights, a->position[2], b->position[2], c->position[2]);
    primitive.inverse_w = plane_through(&weights, 1, 1, 1);
    for (unsigned i = 0; i < state->attribute_count; i++)
        primitive.attributes[i] =
            plane_through(&weights, a->attributes[i], b->attributes[i], c->attributes[i]);
    tex_raster_walk(raster, state, &primitive);
}
