/* Compiles a configuration of the RTL with Verilator, once, into the user's cache folder. */
#ifndef TB_BENCH_RTL_BUILD_H
#define TB_BENCH_RTL_BUILD_H

#include "tb/util/error.h"
#include "texsim/config.h"

#include <limits.h>

/* Sets `path` to the shared object. The folder is $TEXSIM_CACHE, or else texsim in the XDG cache.
 * Runs that want the same configuration at once wait for one build. */
bool rtl_build(const texsim_config *config, bool with_waves, char path[PATH_MAX], error *err);

#endif
