#include "tests/compare/histogram.h"

#include <inttypes.h>
#include <math.h>

void histogram_add(histogram *self, double size) {
    int bin = 0;
    while (bin < HISTOGRAM_BINS - 1 && !(size <= ldexp(1, HISTOGRAM_FIRST_LOG2 + bin)))
        bin++;
    self->bins[bin]++;
    self->count++;
    self->sum += size;
    self->largest = fmax(self->largest, size);
}

void histogram_print_heading(FILE *out, const char *unit) {
    fprintf(out, "  %-28s %9s", unit, "count");
    for (int bin = 0; bin < HISTOGRAM_BINS - 1; bin++) {
        int log2 = HISTOGRAM_FIRST_LOG2 + bin;
        char label[16];
        snprintf(label, sizeof label, log2 < 0 ? "<=1/%d" : "<=%d", 1 << (log2 < 0 ? -log2 : log2));
        fprintf(out, " %7s", label);
    }
    fprintf(out, " %7s %7s %7s\n", "more", "mean", "largest");
}

void histogram_print(FILE *out, const char *name, const histogram *self) {
    if (!self->count)
        return;
    fprintf(out, "  %-28s %9" PRIu64, name, self->count);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        fprintf(out, " %7" PRIu64, self->bins[bin]);
    fprintf(out, " %7.3f %7.3f\n", self->sum / self->count, self->largest);
}
