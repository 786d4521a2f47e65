/* A trace kept for replay by many threads at once. Its textures stay in memory, and its quads go to
 * a nameless file in $TMPDIR, so that memory does not grow with their number. Draws' names are left
 * out. */
#ifndef TB_SWEEP_RECORDING_H
#define TB_SWEEP_RECORDING_H

#include "tb/sweep/shelf.h"
#include "tb/trace/sink.h"

typedef struct recording recording;

recording *recording_create(error *err);
void recording_destroy(recording *self);

/* Push the trace into this sink, and then finish. */
trace_sink *recording_sink(recording *self);
bool recording_finish(recording *self, error *err);

/* Textures come from the shelf, but for those that the trace updates: each replay has its own. */
bool recording_replay(const recording *self, texture_shelf *shelf, texsim_layout layout,
                      trace_sink *sink, error *err);

#endif
