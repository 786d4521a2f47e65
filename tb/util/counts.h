/* What every report does with the unit's counts. */
#ifndef TB_UTIL_COUNTS_H
#define TB_UTIL_COUNTS_H

#include "texsim/unit.h"

#include <string.h>

/* 0 of nothing. */
static inline double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

/* A cause's key in `cycle_breakdown`. */
static inline const char *cause_name(texsim_counter cause) {
    return strchr(texsim_counters[cause].name, '.') + 1;
}

#endif
