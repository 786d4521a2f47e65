/* Exact answers, in float64, about a triangle at a pixel's centre. They decide whether two
 * rasterizers may differ there. Distances are in pixels. */
#ifndef TESTS_COMPARE_GEOMETRY_H
#define TESTS_COMPARE_GEOMETRY_H

#include "tests/compare/mesh.h"

typedef struct geometry {
    const mesh_vertex *corners;
    double half_size[2];
    double slack;       /* how far apart two right rasterizers may place the triangle */
    double sliver;      /* and what binary32 adds to that along a thin one, in its attributes */
    double edge;        /* to the nearest edge, or the near or far plane; negative outside */
    double depth;       /* z / w */
    double depth_slack; /* how far a right rasterizer's may be from that */
} geometry;

geometry geometry_at(const mesh *scene, const mesh_hit *hit, uint32_t x, uint32_t y);

/* Between the points of the triangle that two hits' weights name. */
double geometry_distance(const geometry *self, const mesh_hit *a, const mesh_hit *b);

#endif
