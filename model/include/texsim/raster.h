/* The rasterizer: clip-space triangles in, 2x2 quads out. It uses nothing else of the model. */
#ifndef TEXSIM_RASTER_H
#define TEXSIM_RASTER_H

#include "texsim/version.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

TEXSIM_BEGIN_DECLS

enum {
    TEXSIM_RASTER_MAX_SIZE = 16384,
    TEXSIM_RASTER_MAX_ATTRIBUTES = 24,
    TEXSIM_RASTER_MAX_BATCH = 64,
    TEXSIM_RASTER_SUBPIXEL_BITS = 8,
};

/* The order of one triangle's quads. */
typedef enum texsim_raster_order {
    TEXSIM_RASTER_TILED,    /* rows of 8x8-pixel tiles, and rows of quads inside each */
    TEXSIM_RASTER_SCANLINE, /* rows of quads */
    TEXSIM_RASTER_MORTON,   /* one Z curve over the whole frame */
} texsim_raster_order;

/* A front face runs counter-clockwise as the viewer sees it. */
typedef enum texsim_cull { TEXSIM_CULL_NONE, TEXSIM_CULL_BACK, TEXSIM_CULL_FRONT } texsim_cull;

typedef struct texsim_raster_vertex {
    float position[4]; /* OpenGL's clip space: -w <= x, y, z <= w is visible, and +y is up */
    float attributes[TEXSIM_RASTER_MAX_ATTRIBUTES];
} texsim_raster_vertex;

/* Lanes are (x, y), (x+1, y), (x, y+1), (x+1, y+1), sampled at pixel centres. */
typedef struct texsim_raster_quad {
    /* [attribute][lane], perspective-correct. Helper lanes are extrapolated, and stay finite. */
    float attributes[TEXSIM_RASTER_MAX_ATTRIBUTES][4];
    float depth[4];
    uint16_t x, y; /* even; y = 0 is the top row */
    uint8_t mask;  /* lanes that are covered and pass the depth test; never 0 */
    bool front;
} texsim_raster_quad;

/* Zero in every field but the last three draws both faces in tiles, with no depth. */
typedef struct texsim_raster_state {
    texsim_raster_order order;
    texsim_cull cull;
    bool depth_test; /* early, as GL_LEQUAL on z / w */
    bool depth_write;
    unsigned attribute_count; /* at most TEXSIM_RASTER_MAX_ATTRIBUTES */
    /* Takes a triangle's quads in order, 1 to TEXSIM_RASTER_MAX_BATCH at a time. An alpha test
     * clears bits of `mask`, and those lanes write no depth. */
    void (*on_quads)(void *context, texsim_raster_quad *quads, size_t count);
    void *context;
} texsim_raster_state;

typedef struct texsim_raster texsim_raster;

/* A frame with a cleared depth buffer. NULL without memory, or unless both sides are from 1 to
 * TEXSIM_RASTER_MAX_SIZE. */
texsim_raster *texsim_raster_create(uint32_t width, uint32_t height);
void texsim_raster_destroy(texsim_raster *raster);
void texsim_raster_clear_depth(texsim_raster *raster);

/* Triangles that share an edge cover each pixel along it once (the top-left rule). One whose
 * position is not finite draws nothing. */
void texsim_raster_triangle(texsim_raster *raster, const texsim_raster_state *state,
                            const texsim_raster_vertex *a, const texsim_raster_vertex *b,
                            const texsim_raster_vertex *c);

TEXSIM_END_DECLS

#endif
