/* Cube map geometry. Faces are +X, -X, +Y, -Y, +Z, -Z. */
#ifndef TESTS_ORACLE_CUBE_H
#define TESTS_ORACLE_CUBE_H

/* Ties go to Z, then Y. */
int oracle_cube_face(const double direction[3]);

/* The specification's (sc, tc, ma) on a face. `ma` is positive for a direction on that face. */
void oracle_cube_project(int face, const double direction[3], double projected[3]);
void oracle_cube_unproject(int face, const double projected[3], double direction[3]);

/* Moves (i, j, face), one texel past one edge of a face, onto the face beyond that edge. */
void oracle_cube_fold(int size, int texel[3]);

#endif
