#include "tb/report/results.h"

#include "tb/util/decimal.h"

#include <string.h>

enum { MAX_LINE_BYTES = 128 + 21 * (DECIMAL_MAX_BYTES + 1) };

char *results_put_response(char *text, const texsim_response *response) {
    text = stpcpy(text, ",\"rgba\":");
    for (unsigned lane = 0; lane < 4; lane++) {
        *text++ = lane == 0 ? '[' : ',';
        text = response->mask >> lane & 1 ? decimal_floats(text, response->rgba[lane], 4, 1)
                                          : stpcpy(text, "null");
    }
    /* In full: eight decimal places hold eight binary ones. */
    int64_t lod = response->lod * (int64_t)(100000000 >> TEXSIM_LOD_FRACTION_BITS);
    text = decimal_fixed(stpcpy(text, "],\"lod\":"), lod, 8);
    text = decimal_unsigned(stpcpy(text, ",\"probes\":"), response->probes);
    return response->error ? stpcpy(text, ",\"error\":true") : text;
}

bool results_write(results_writer *self, const bench_results *results, error *err) {
    for (size_t i = 0; i < results->count; i++) {
        if (results->quads[i].texture == TRACE_NO_TEXTURE)
            continue;
        char line[MAX_LINE_BYTES];
        char *end = decimal_unsigned(stpcpy(line, "{\"quad\":"), self->quads++);
        end = results_put_response(end, &results->responses[i]);
        if (results->issued) {
            end = decimal_unsigned(stpcpy(end, ",\"issued\":"), results->issued[i]);
            end = decimal_unsigned(stpcpy(end, ",\"done\":"), results->done[i]);
        }
        if (!output_write(self->out, line, stpcpy(end, "}\n") - line, err))
            return false;
    }
    return true;
}
