/* A fixed piece of work that reaches most of the library. */
#ifndef TESTS_INSTALL_WORKLOAD_H
#define TESTS_INSTALL_WORKLOAD_H

#include "texsim/format.h"

/* Samples noise in every target that has the format, on the functional engine and on a cycle model
 * of its own, and draws a frame in a context of its own. Hashes every colour, counter and pixel. */
uint64_t workload_hash(texsim_format format);

#endif
