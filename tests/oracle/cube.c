#include "tests/oracle/cube.h"

#include <math.h>

/* sc, tc and ma as signed axes, with x = 1, y = 2 and z = 3. */
static const int face_axes[6][3] = {
    {-3, -2, 1}, {3, -2, -1}, {1, 3, 2}, {1, -3, -2}, {1, -2, 3}, {-1, -2, -3},
};

int oracle_cube_face(const double direction[3]) {
    int major = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabs(direction[axis]) >= fabs(direction[major]))
            major = axis;
    return 2 * major + (direction[major] < 0);
}

void oracle_cube_project(int face, const double direction[3], double projected[3]) {
    for (int i = 0; i < 3; i++) {
        int axis = face_axes[face][i];
        projected[i] = axis > 0 ? direction[axis - 1] : -direction[-axis - 1];
    }
}

void oracle_cube_unproject(int face, const double projected[3], double direction[3]) {
    for (int i = 0; i < 3; i++) {
        int axis = face_axes[face][i];
        direction[(axis > 0 ? axis : -axis) - 1] = axis > 0 ? projected[i] : -projected[i];
    }
}

/* In half texels from the cube's centre, the texel's centre hangs one unit over the edge.
 * Folding it down takes one unit from that axis and one from the face's own. */
void oracle_cube_fold(int size, int texel[3]) {
    double projected[3] = {0, 0, size - 1}, direction[3] = {0};
    for (int i = 0; i < 2; i++)
        projected[i] = fmin(fmax(2 * texel[i] + 1 - size, -size), size);
    oracle_cube_unproject(texel[2], projected, direction);
    texel[2] = oracle_cube_face(direction);
    oracle_cube_project(texel[2], direction, projected);
    for (int i = 0; i < 2; i++)
        texel[i] = (int)(projected[i] + size - 1) / 2;
}
