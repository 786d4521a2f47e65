/* The results file: one JSON line for each quad that the unit answered. */
#ifndef TB_REPORT_RESULTS_H
#define TB_REPORT_RESULTS_H

#include "tb/bench/bench.h"
#include "tb/util/files.h"

typedef struct results_writer {
    output *out;
    uint64_t quads; /* written so far */
} results_writer;

bool results_write(results_writer *self, const bench_results *results, error *err);

/* Writes a response's fields, each after a comma, and returns the end of the text. */
char *results_put_response(char *text, const texsim_response *response);

#endif
