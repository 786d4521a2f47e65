/* A progress bar, shown only on a terminal and only once a run has lasted a second. */
#ifndef TB_CLI_PROGRESS_H
#define TB_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct progress_bar {
    FILE *terminal; /* NULL where the stream is none */
    double started, next_draw;
    bool visible;
} progress_bar;

progress_bar progress_start(FILE *stream);
void progress_show(progress_bar *self, double fraction);

/* Call it before printing anything else. */
void progress_clear(progress_bar *self);

#endif
