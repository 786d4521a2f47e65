/* From spans to quads: the three orders, the depth test and interpolation. */
#include "model/raster/primitive.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { TILE_SIZE = 8, INFINITY_BITS = 0x7f800000 };

static const tex_quad_ints lane_bits = {1, 2, 4, 8};

typedef struct walker {
    texsim_raster *raster;
    const texsim_raster_state *state;
    const tex_primitive *primitive;
    float least_inverse_w; /* keeps a helper lane that lies on the horizon finite */
    texsim_raster_quad quad;
} walker;

static inline int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline tex_quad_ints choose(tex_quad_ints lanes, tex_quad_ints set, tex_quad_ints clear) {
    return (lanes & set) | (~lanes & clear);
}

static inline tex_quad_floats evaluate(const tex_plane *plane, double x, double y) {
    return (float)(plane->at_origin + plane->per_x * x + plane->per_y * y) + plane->lane_offsets;
}

static inline void interpolate(walker *walk, double x, double y) {
    const tex_primitive *primitive = walk->primitive;
    tex_quad_floats least = walk->least_inverse_w + (tex_quad_floats){0};
    tex_quad_ints inverse_w = (tex_quad_ints)evaluate(&primitive->inverse_w, x, y);
    tex_quad_ints too_small = (tex_quad_floats)(inverse_w & INT32_MAX) < least;
    tex_quad_floats w = 1 / (tex_quad_floats)choose(too_small, (tex_quad_ints)least, inverse_w);
    for (unsigned i = 0, count = walk->state->attribute_count; i < count; i++) {
        tex_quad_floats value = evaluate(&primitive->attributes[i], x, y) * w;
        memcpy(walk->quad.attributes[i], &value, sizeof value);
    }
}

static inline tex_quad_ints *depths_of_row(const texsim_raster *raster, size_t y) {
    return raster->depth + y / 2 * ((raster->width + 1) / 2);
}

static inline void write_depth(tex_quad_ints *stored, int32_t lanes, tex_quad_floats depth) {
    *stored = choose((lane_bits & lanes) != 0, (tex_quad_ints)depth ^ INFINITY_BITS, *stored);
}

void texsim_raster_write_depth(texsim_raster *raster, uint32_t x, uint32_t y, uint8_t lanes,
                               const float depth[4]) {
    write_depth(&depths_of_row(raster, y)[x / 2], lanes,
                (tex_quad_floats){depth[0], depth[1], depth[2], depth[3]});
}

/* The quads of row y from `left`, which is even, up to `right`. */
static void walk_row(walker *walk, int32_t y, int32_t left, int32_t right) {
    const tex_quad_ints lane_x = {0, 1, 0, 1};
    const texsim_raster_state *state = walk->state;
    tex_span upper = walk->raster->spans[y], lower = walk->raster->spans[y + 1];
    tex_quad_ints first = (tex_quad_ints){upper.left, upper.left, lower.left, lower.left} - lane_x;
    tex_quad_ints end =
        (tex_quad_ints){upper.right, upper.right, lower.right, lower.right} - lane_x;
    tex_quad_ints *depths = depths_of_row(walk->raster, y);

    left = greater(left, lesser(upper.left, lower.left) & ~1);
    right = lesser(right, greater(upper.right, lower.right));
    for (int32_t x = left; x < right; x += 2) {
        tex_quad_ints live = (x >= first) & (x < end), *stored = &depths[x / 2];
        tex_quad_floats depth = evaluate(&walk->primitive->depth, x, y);
        if (state->depth_test)
            live &= depth <= (tex_quad_floats)(*stored ^ INFINITY_BITS);
        tex_quad_ints bits = live & lane_bits;
        uint8_t mask = (uint8_t)(bits[0] | bits[1] | bits[2] | bits[3]);
        if (!mask)
            continue;

        interpolate(walk, x, y);
        memcpy(walk->quad.depth, &depth, sizeof depth);
        walk->quad.x = (uint16_t)x;
        walk->quad.y = (uint16_t)y;
        walk->quad.mask = mask;
        int32_t kept = state->on_quad(state->context, &walk->quad);
        if (state->depth_write)
            write_depth(stored, mask & kept, depth);
    }
}

/* The columns that the primitive reaches in `rows` rows from y. */
static tex_span reach(const walker *walk, int32_t y, int32_t rows) {
    const tex_primitive *primitive = walk->primitive;
    tex_span all = {primitive->right, primitive->left};
    int32_t end = lesser(y + rows, primitive->bottom);
    for (int32_t row = greater(y, primitive->top); row < end; row++) {
        all.left = lesser(all.left, walk->raster->spans[row].left);
        all.right = greater(all.right, walk->raster->spans[row].right);
    }
    return all;
}

/* The rows of a block whose corner is on even coordinates. */
static void walk_block(walker *walk, int32_t x, int32_t y, int32_t size) {
    int32_t end = lesser(y + size, walk->primitive->bottom);
    for (int32_t row = greater(y, walk->primitive->top); row < end; row += 2)
        walk_row(walk, row, x, x + size);
}

static void walk_tiles(walker *walk) {
    for (int32_t y = walk->primitive->top & -TILE_SIZE; y < walk->primitive->bottom;
         y += TILE_SIZE) {
        tex_span columns = reach(walk, y, TILE_SIZE);
        for (int32_t x = columns.left & -TILE_SIZE; x < columns.right; x += TILE_SIZE)
            walk_block(walk, x, y, TILE_SIZE);
    }
}

/* In a block of 2x2 quads, row order is the Z curve. */
static void walk_z_curve(walker *walk, int32_t x, int32_t y, int32_t size) {
    if (size == 4) {
        walk_block(walk, x, y, size);
        return;
    }
    int32_t half = size / 2;
    for (int32_t top = y; top < y + size; top += half) {
        tex_span columns = reach(walk, top, half);
        for (int32_t left = x; left < x + size; left += half)
            if (greater(left, columns.left) < lesser(left + half, columns.right))
                walk_z_curve(walk, left, top, half);
    }
}

/* Starts from the smallest block of the frame's curve that holds the primitive. */
static void walk_morton(walker *walk) {
    const tex_primitive *p = walk->primitive;
    int32_t size = 4, differing_bits = (p->left ^ (p->right - 1)) | (p->top ^ (p->bottom - 1));
    while (size <= differing_bits)
        size *= 2;
    walk_z_curve(walk, p->left & -size, p->top & -size, size);
}

void tex_raster_walk(texsim_raster *raster, const texsim_raster_state *state,
                     const tex_primitive *primitive) {
    walker walk;
    walk.raster = raster;
    walk.state = state;
    walk.primitive = primitive;
    walk.least_inverse_w =
        (float)(0x1p-20 * (fabs(primitive->inverse_w.per_x) + fabs(primitive->inverse_w.per_y))) +
        FLT_MIN;
    walk.quad.front = primitive->front;
    if (state->order == TEXSIM_RASTER_SCANLINE)
        walk_block(&walk, 0, 0, TEXSIM_RASTER_MAX_SIZE);
    else if (state->order == TEXSIM_RASTER_MORTON)
        walk_morton(&walk);
    else
        walk_tiles(&walk);
}
