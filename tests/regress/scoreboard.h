/* Holds the requests in flight, and judges each response by the functional engine. */
#ifndef TESTS_REGRESS_SCOREBOARD_H
#define TESTS_REGRESS_SCOREBOARD_H

#include "tests/regress/store.h"

enum { SCOREBOARD_DEPTH = 8192 };

typedef struct flight {
    texsim_request request;
    const view *texels;
    uint64_t invalidated_at; /* the last invalidate or reset before it */
} flight;

typedef struct scoreboard {
    flight flights[SCOREBOARD_DEPTH]; /* a ring */
    uint64_t sent, answered;
    /* Quads before this one met memory while it changed, and may have texels of either age. */
    uint64_t first_settled;
    uint64_t judged, errors; /* responses whose colours were compared; those that said `error` */
} scoreboard;

bool scoreboard_answer(scoreboard *self, const texsim_response *response, error *err);

/* The first field that differs, or NULL. Colours are compared bit for bit. */
const char *response_difference(const texsim_response *a, const texsim_response *b,
                                bool with_colors);

#endif
