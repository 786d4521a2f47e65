/* Compares the model's outputs with the RTL's, and words the first difference. */
#ifndef TB_BENCH_COMPARE_H
#define TB_BENCH_COMPARE_H

#include "texsim/unit.h"

typedef struct comparer {
    uint64_t cycle;
    char message[256]; /* "cycle N: SIGNAL: model X, rtl Y" */
} comparer;

bool responses_differ(comparer *self, const texsim_response *model, const texsim_response *rtl);

/* A payload counts only while its valid is high. */
bool outputs_differ(comparer *self, const texsim_outputs *model, const texsim_outputs *rtl);

#endif
