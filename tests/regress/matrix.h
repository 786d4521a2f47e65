/* The configurations that the regression covers. */
#ifndef TESTS_REGRESS_MATRIX_H
#define TESTS_REGRESS_MATRIX_H

#include "tb/util/error.h"
#include "texsim/config.h"

enum { MATRIX_SIZE = 26 };

const char *matrix_name(int row);
texsim_config matrix_config(int row);

/* The row of that name, or -1. */
int matrix_find(const char *name, error *err);

#endif
