#include "tb/bench/crew.h"

#include "tb/util/conveyor.h"
#include "texsim/functional.h"

#include <stdlib.h>
#include <time.h>

enum { SHIFT_RUNS = 256, SHIFT_QUADS = 512 };

typedef struct shift {
    size_t run_count, quad_count;
    uint64_t probes;
    double seconds;
    sample_run runs[SHIFT_RUNS];
} shift;

struct crew {
    conveyor *shifts;
    bench_stats *stats;
};

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t sample_run_now(const sample_run *run) {
    texsim_sample(&run->texture, run->lines, &run->sampler, &run->quads->quad, sizeof *run->quads,
                  run->count, run->responses);
    uint64_t probes = 0;
    for (size_t i = 0; i < run->count; i++)
        probes += run->responses[i].probes;
    return probes;
}

static void work_shift(void *context, void *slot) {
    (void)context;
    shift *work = slot;
    double start = seconds_now();
    work->probes = 0;
    for (size_t i = 0; i < work->run_count; i++)
        work->probes += sample_run_now(&work->runs[i]);
    work->seconds = seconds_now() - start;
}

crew *crew_open(bench_stats *stats, error *err) {
    crew *self = malloc(sizeof *self);
    conveyor *shifts = conveyor_open((conveyor_plan){sizeof(shift), .work = work_shift}, err);
    if (self && shifts) {
        *self = (crew){shifts, stats};
        return self;
    }
    free(self);
    conveyor_close(shifts);
    error_set(err, "out of memory");
    return NULL;
}

void crew_close(crew *self) {
    if (self)
        conveyor_close(self->shifts);
    free(self);
}

static void end_shift(crew *self, bool all) {
    conveyor_send(self->shifts);
    for (shift *work; (work = conveyor_collect(self->shifts, all));) {
        self->stats->counters[TEXSIM_COUNT_PROBES] += work->probes;
        self->stats->simulate_seconds += work->seconds;
        work->run_count = work->quad_count = 0;
    }
}

void crew_add(crew *self, const sample_run *run) {
    shift *work = conveyor_slot(self->shifts);
    work->runs[work->run_count++] = *run;
    work->quad_count += run->count;
    if (work->run_count < SHIFT_RUNS && work->quad_count < SHIFT_QUADS)
        return;
    double start = seconds_now();
    end_shift(self, false);
    self->stats->simulate_seconds -= seconds_now() - start;
}

void crew_finish(crew *self) {
    end_shift(self, true);
}
