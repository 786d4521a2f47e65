/* A triangle on its way through the rasterizer: clip, scan, set up planes, walk. */
#ifndef MODEL_RASTER_PRIMITIVE_H
#define MODEL_RASTER_PRIMITIVE_H

#include "texsim/raster.h"

enum {
    TEX_SUBPIXELS = 1 << TEXSIM_RASTER_SUBPIXEL_BITS,
    TEX_RASTER_TILE = 8, /* pixels a side */
    /* Six planes add a corner each; the rest is room for what rounding does to a sliver. */
    TEX_MAX_CORNERS = 16,
};

typedef float tex_quad_floats __attribute__((vector_size(16)));
typedef int32_t tex_quad_ints __attribute__((vector_size(16)));
typedef double tex_pair __attribute__((vector_size(16)));

/* The covered pixels of a row: left <= x < right. */
typedef struct tex_span {
    int32_t left, right;
} tex_span;

struct texsim_raster {
    int32_t width, height;
    size_t quad_columns;
    tex_quad_ints *depth; /* a quad each, in rows; float bits XOR infinity's, so that 0 is clear */
    tex_span *spans;      /* of the current triangle, for each row of the tiles that it reaches */
    texsim_raster_quad batch[TEXSIM_RASTER_MAX_BATCH];
};

/* In 1/TEX_SUBPIXELS of a pixel from the top left corner; below 2^28 in size. */
typedef struct tex_point {
    int64_t x, y;
} tex_point;

typedef struct tex_polygon {
    unsigned count;
    tex_point corners[TEX_MAX_CORNERS];
    bool clipped; /* otherwise the corners are the triangle's own, in its order */
} tex_polygon;

/* Two values that are linear on the screen. Doubles keep them accurate on triangles far larger than
 * the frame, and floats suffice inside a quad. */
typedef struct tex_planes {
    tex_pair at_origin, per_x, per_y; /* the origin is the centre of pixel (0, 0) */
    tex_quad_floats lane_offsets[2];
} tex_planes;

typedef struct tex_primitive {
    int32_t left, right, top, bottom; /* bounds of the spans; top and bottom are even */
    bool front;
    tex_planes depth_and_inverse_w;
    tex_planes attributes[TEXSIM_RASTER_MAX_ATTRIBUTES / 2]; /* each over w */
} tex_primitive;

/* Clips, projects and snaps. False if nothing is left. */
bool tex_raster_clip(const texsim_raster *raster, const texsim_raster_vertex *const vertices[3],
                     tex_polygon *polygon);

/* Hands on the quads of the raster's spans, in the state's order. */
void tex_raster_walk(texsim_raster *raster, const texsim_raster_state *state,
                     const tex_primitive *primitive);

#endif
