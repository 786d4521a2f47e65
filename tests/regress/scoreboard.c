#include "tests/regress/scoreboard.h"

#include "tests/regress/astc_lines.h"
#include "texsim/functional.h"

#include <inttypes.h>
#include <string.h>

const char *response_difference(const texsim_response *a, const texsim_response *b,
                                bool with_colors) {
    uint32_t bits[2][16];
    memcpy(bits[0], a->rgba, sizeof bits[0]);
    memcpy(bits[1], b->rgba, sizeof bits[1]);
    return a->tag != b->tag                                               ? "tag"
           : a->mask != b->mask                                           ? "mask"
           : a->lod != b->lod                                             ? "lod"
           : a->probes != b->probes                                       ? "probes"
           : a->integers != b->integers                                   ? "integers"
           : a->error != b->error                                         ? "error"
           : with_colors && memcmp(bits[0], bits[1], sizeof bits[0]) != 0 ? "rgba"
                                                                          : NULL;
}

bool scoreboard_answer(scoreboard *self, const texsim_response *response, error *err) {
    if (self->answered == self->sent)
        return fail(err, "a response came with no request in flight");
    uint64_t number = self->answered++;
    const flight *oldest = &self->flights[number % SCOREBOARD_DEPTH];
    const texsim_request *request = &oldest->request;
    if (response->error && oldest->texels->failed_at <= oldest->invalidated_at)
        return fail(err,
                    "quad %" PRIu64 " reports an error, but no read of its texture has failed "
                    "since the invalidate before it",
                    number);

    if (texsim_format_is_astc(request->texture.format))
        astc_lines_prepare(oldest->texels, request);
    texsim_response expected;
    texsim_sample(&request->texture, oldest->texels->lines, &request->sampler, &request->quad, 0, 1,
                  &expected);
    expected.tag = request->tag;
    expected.error |= response->error;
    bool with_colors = !response->error && number >= self->first_settled;
    self->judged += with_colors;
    self->errors += response->error;
    const char *field = response_difference(response, &expected, with_colors);
    return !field || fail(err, "quad %" PRIu64 " differs from the functional engine in its %s",
                          number, field);
}
