/* Triangle setup: facing, the covered span of each row, and the planes of the attributes. */
#include "model/raster/primitive.h"

#include <stdlib.h>
#include <string.h>

static size_t quad_count(const texsim_raster *raster) {
    return raster->quad_columns * (size_t)((raster->height + 1) / 2);
}

texsim_raster *texsim_raster_create(uint32_t width, uint32_t height) {
    if (width - 1 >= TEXSIM_RASTER_MAX_SIZE || height - 1 >= TEXSIM_RASTER_MAX_SIZE)
        return NULL;
    texsim_raster *raster = malloc(sizeof *raster);
    if (!raster)
        return NULL;
    *raster = (texsim_raster){(int32_t)width, (int32_t)height, .quad_columns = (width + 1) / 2};
    raster->depth = calloc(quad_count(raster), sizeof *raster->depth);
    raster->spans = calloc(height + TEX_RASTER_TILE, sizeof *raster->spans);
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
    pixel = pixel < size ? pixel : size;
    return (int32_t)(pixel > 0 ? pixel : 0);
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

/* Rounds down. `divisor` is positive. */
static inline lldiv_t divide(int64_t dividend, int64_t divisor) {
    int64_t quotient = dividend / divisor - (dividend % divisor < 0);
    return (lldiv_t){.quot = quotient, .rem = dividend - quotient * divisor};
}

/* Follows the first pixel whose centre is at or past the edge. Exact, and the same from either
 * side. */
static void scan_edge(texsim_raster *raster, tex_point upper, tex_point lower) {
    int32_t y = first_pixel(upper.y, raster->height), end = first_pixel(lower.y, raster->height);
    if (y >= end)
        return;
    int64_t dx = lower.x - upper.x, dy = lower.y - upper.y, whole = TEX_SUBPIXELS * dy;
    int64_t down = (int64_t)y * TEX_SUBPIXELS + TEX_SUBPIXELS / 2 - upper.y;
    lldiv_t x = divide((upper.x + TEX_SUBPIXELS / 2) * dy + down * dx - 1, whole);
    lldiv_t step = divide(TEX_SUBPIXELS * dx, whole);
    for (int32_t width = raster->width; y < end; y++) {
        tex_span *span = &raster->spans[y];
        widen(&span->left, &span->right, clamp_pixel(x.quot, width));
        bool carries = x.rem + step.rem >= whole;
        x.quot += step.quot + carries;
        x.rem += step.rem - (carries ? whole : 0);
    }
}

/* A clipped triangle is scanned whole, so that clipping adds no edges and no helper lanes. */
static void scan(texsim_raster *raster, const tex_polygon *polygon, const tex_primitive *p) {
    const tex_span empty = {raster->width, 0};
    for (int32_t y = p->top & -TEX_RASTER_TILE; y < p->bottom; y += TEX_RASTER_TILE)
#pragma GCC unroll 8
        for (int32_t row = 0; row < TEX_RASTER_TILE; row++)
            raster->spans[y + row] = empty;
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

static inline tex_planes planes_through(const weight_planes *weights, tex_pair a, tex_pair b,
                                        tex_pair c) {
    const double(*of)[3] = weights->of_vertex;
    tex_pair per_x = a * of[0][0] + b * of[1][0] + c * of[2][0];
    tex_pair per_y = a * of[0][1] + b * of[1][1] + c * of[2][1], both = per_x + per_y;
    return (tex_planes){
        .at_origin = a * of[0][2] + b * of[1][2] + c * of[2][2],
        .per_x = per_x,
        .per_y = per_y,
        .lane_offsets = {{0, (float)per_x[0], (float)per_y[0], (float)both[0]},
                         {0, (float)per_x[1], (float)per_y[1], (float)both[1]}},
    };
}

static inline tex_pair depth_and_one(const texsim_raster_vertex *vertex) {
    return (tex_pair){vertex->position[2], 1};
}

/* The last of an odd number is its own partner. */
static inline tex_pair attribute_pair(const texsim_raster_vertex *vertex, unsigned first,
                                      unsigned count) {
    return (tex_pair){vertex->attributes[first], vertex->attributes[first + (first + 1 < count)]};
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
    primitive.depth_and_inverse_w =
        planes_through(&weights, depth_and_one(a), depth_and_one(b), depth_and_one(c));
    for (unsigned i = 0, count = state->attribute_count; i < count; i += 2)
        primitive.attributes[i / 2] =
            planes_through(&weights, attribute_pair(a, i, count), attribute_pair(b, i, count),
                           attribute_pair(c, i, count));
    tex_raster_walk(raster, state, &primitive);
}
