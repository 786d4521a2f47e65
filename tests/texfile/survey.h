/* Point samples of every texel of a texture. */
#ifndef TESTS_TEXFILE_SURVEY_H
#define TESTS_TEXFILE_SURVEY_H

#include "tb/bench/bench.h"

/* Texel n is lane n % 4 of quad n / 4. They go by level, then face, slice or layer, then row. */
typedef struct survey {
    texsim_texture *texture;
    size_t first[TEXSIM_MAX_LEVELS + 1]; /* each level's first texel; then the total */
    size_t texel_count, quad_count, answered;
    uint64_t cycles_compared;
    texsim_quad *quads;
    texsim_response *responses;
    texsim_sampler sampler;
} survey;

bool survey_run(survey *self, texsim_texture *texture, bench_engine engine, error *err);
void survey_close(survey *self);

static inline const float *survey_texel(const texsim_response *responses, size_t index) {
    return responses[index / 4].rgba[index % 4];
}

#endif
