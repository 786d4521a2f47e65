#include "tests/compare/geometry.h"

/* Each rasterizer snaps a corner by up to 2^-9 of a pixel along each axis. */
static const double SNAP = 2 * 0x1p-9 * M_SQRT2;
/* Eight roundings of binary32, through clipping, projection, set-up and interpolation. */
static const double ROUNDING = 8 * 0x1p-24;

/* A value that is linear on the screen, at the pixel. */
typedef struct plane {
    double value, per_x, per_y;
} plane;

static double slope(plane p) {
    return hypot(p.per_x, p.per_y);
}

/* Each corner's weight over w (Olano and Greer, 1997), which holds behind the eye too. */
static void find_weights(const geometry *self, uint32_t x, uint32_t y, plane weights[3]) {
    double p[3][3], determinant = 0;
    for (int i = 0; i < 3; i++) {
        const float *clip = self->corners[i].position;
        p[i][0] = ((double)clip[0] + clip[3]) * self->half_size[0] - (x + 0.5) * clip[3];
        p[i][1] = ((double)clip[3] - clip[1]) * self->half_size[1] - (y + 0.5) * clip[3];
        p[i][2] = clip[3];
    }
    for (int i = 0; i < 3; i++) {
        const double *a = p[(i + 1) % 3], *b = p[(i + 2) % 3];
        weights[i] = (plane){a[0] * b[1] - a[1] * b[0], a[1] * b[2] - a[2] * b[1],
                             a[2] * b[0] - a[0] * b[2]};
        determinant += weights[i].value * p[i][2];
    }
    for (int i = 0; i < 3; i++)
        weights[i] = (plane){weights[i].value / determinant, weights[i].per_x / determinant,
                             weights[i].per_y / determinant};
}

geometry geometry_at(const mesh *scene, const mesh_hit *hit, uint32_t x, uint32_t y) {
    geometry self = {.corners = &scene->vertices[3 * ((size_t)hit->triangle - 1)],
                     .half_size = {scene->width / 2.0, scene->height / 2.0},
                     .edge = INFINITY};
    plane weights[3], depth = {0};
    find_weights(&self, x, y, weights);
    double inverse_w = 0, reach = 0, steepest = 0, deepest = 0;
    for (int i = 0; i < 3; i++) {
        const float *clip = self.corners[i].position;
        self.edge = fmin(self.edge, weights[i].value / slope(weights[i]));
        steepest = fmax(steepest, slope(weights[i]));
        inverse_w += weights[i].value;
        depth.value += weights[i].value * clip[2];
        depth.per_x += weights[i].per_x * clip[2];
        depth.per_y += weights[i].per_y * clip[2];
        reach = fmax(reach, fmaxf(fmaxf(fabsf(clip[0]), fabsf(clip[1])), fabsf(clip[3])));
        deepest = fmax(deepest, fabsf(clip[2]));
    }
    double size = fmax(scene->width, scene->height), length = 0;
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 2; axis++) {
            const float *a = self.corners[i].position, *b = self.corners[(i + 1) % 3].position;
            double at = (axis ? -(y + 0.5) : x + 0.5) / self.half_size[axis] + (axis ? 1 : -1);
            length =
                fmax(length, fabs(a[axis] - b[axis] - at * (a[3] - b[3])) * self.half_size[axis]);
        }
    self.edge = fmin(self.edge, (1 - fabs(depth.value)) / slope(depth));
    self.slack = SNAP + ROUNDING * size * reach * fabs(inverse_w);
    self.sliver = ROUNDING * size * steepest * length;
    self.depth = depth.value;
    self.depth_slack = self.slack * slope(depth) + ROUNDING * deepest * fabs(inverse_w);
    return self;
}

static double place(const geometry *self, const mesh_hit *hit, int axis) {
    double along = 0, w = 0;
    for (int i = 0; i < 3; i++) {
        along += (double)hit->weights[i] * self->corners[i].position[axis];
        w += (double)hit->weights[i] * self->corners[i].position[3];
    }
    return along / w * self->half_size[axis];
}

double geometry_distance(const geometry *self, const mesh_hit *a, const mesh_hit *b) {
    return hypot(place(self, a, 0) - place(self, b, 0), place(self, a, 1) - place(self, b, 1));
}
