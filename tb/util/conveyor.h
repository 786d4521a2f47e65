/* Work on other cores whose results come back in order. One thread fills slots and sends them,
 * workers take them as they come, and that thread collects them in the order sent. While it waits
 * it works too, so with one core nothing else runs, and it never spins on a busy machine. */
#ifndef TB_UTIL_CONVEYOR_H
#define TB_UTIL_CONVEYOR_H

#include "tb/util/error.h"

#include <stddef.h>

typedef struct conveyor conveyor;

typedef struct conveyor_plan {
    size_t slot_bytes; /* slots start as zeros, and are used again as they were left */
    void (*work)(void *context, void *slot);
    void *context;
    bool in_turn; /* the work on a slot begins only when that on the one before has ended */
} conveyor_plan;

/* What OMP_NUM_THREADS says, or else the number of cores; but 1 inside OpenMP's parallel region. */
unsigned threads_available(void);

/* Runs jobs 0 to `count` - 1 on all cores. It is a texsim_runner. */
void run_on_all_cores(size_t count, void (*job)(void *context, size_t index), void *context);

conveyor *conveyor_open(conveyor_plan plan, error *err);

/* Collect every slot first, if slots own anything. */
void conveyor_close(conveyor *self);

/* The slot to fill. It stays the same until conveyor_send. */
void *conveyor_slot(conveyor *self);

/* After this, call conveyor_collect until it returns NULL. */
void conveyor_send(conveyor *self);

/* The oldest slot, with its work done. NULL if all have been collected, or, unless `all` is set, if
 * there is one to fill. */
void *conveyor_collect(conveyor *self, bool all);

#endif
