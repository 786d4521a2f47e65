#include "tests/report/models.h"

#include "tests/support/suite.h"

#include <stdlib.h>

typedef struct slot {
    uint64_t line;
    size_t worth; /* the lowest leaves; 0 where empty */
} slot;

/* Returns whether it missed. */
static bool touch(slot *set, size_t ways, uint64_t line, size_t worth) {
    slot *chosen = set;
    for (slot *each = set; each < set + ways; each++) {
        if (each->worth && each->line == line) {
            each->worth = worth;
            return false;
        }
        chosen = each->worth < chosen->worth ? each : chosen;
    }
    *chosen = (slot){line, worth};
    return true;
}

static size_t next_touch(const uint64_t *stream, size_t length, size_t now) {
    size_t next = now + 1;
    while (next < length && stream[next] != stream[now])
        next++;
    return next;
}

static uint64_t simulate(const uint64_t *stream, size_t length, size_t sets, size_t ways,
                         bool knows_future, bool *missed) {
    slot *slots = calloc(sets * ways, sizeof *slots);
    ck_assert(slots);
    uint64_t misses = 0;
    for (size_t now = 0; now < length; now++) {
        size_t worth = knows_future ? length + 1 - next_touch(stream, length, now) : now + 1;
        bool miss = false;
        if (stream[now] == MODEL_FLUSH)
            memset(slots, 0, sets * ways * sizeof *slots);
        else
            miss = touch(&slots[stream[now] % sets * ways], ways, stream[now], worth);
        misses += miss;
        if (missed)
            missed[now] = miss;
    }
    free(slots);
    return misses;
}

uint64_t model_lru_misses(const uint64_t *stream, size_t length, size_t sets, size_t ways,
                          bool *missed) {
    return simulate(stream, length, sets, ways, false, missed);
}

uint64_t model_belady_misses(const uint64_t *stream, size_t length, size_t lines) {
    return simulate(stream, length, 1, lines, true, NULL);
}
