/* Functional coverage: which combinations the cycle model has been seen to go through. */
#ifndef TESTS_COVERAGE_CROSSES_H
#define TESTS_COVERAGE_CROSSES_H

#include "model/engine/observer.h"
#include "tests/regress/rig.h"

typedef struct crosses crosses;

crosses *crosses_open(void);
void crosses_close(crosses *self);

/* The observer must be that of the rig's model, and the rig must not have been clocked. */
tex_observer crosses_observer(crosses *self);
void crosses_watch(crosses *self, const rig *bench);

bool crosses_all_hit(const crosses *self);

/* A line for each cross, and one for each of the first bins that it lacks. */
void crosses_print(const crosses *self);

#endif
