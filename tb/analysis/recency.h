/* An LRU stack as a row of places, each taken once and in order. A line's depth in the stack is the
 * number of later places that are still held, which a tree of counts gives in a few steps. */
#ifndef TB_ANALYSIS_RECENCY_H
#define TB_ANALYSIS_RECENCY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { RECENCY_LEVELS = 4, RECENCY_FAN_BITS = 4, RECENCY_WORD_BITS = 6 };

typedef struct recency {
    uint64_t *held;                   /* a bit a place */
    uint32_t *counts[RECENCY_LEVELS]; /* of held places: by word, by 16 words, and so on */
    uint32_t next, capacity;
} recency;

static inline uint32_t recency_group(uint32_t place, unsigned level) {
    return place >> (RECENCY_WORD_BITS + level * RECENCY_FAN_BITS);
}

/* Whether it succeeds or not, the row must be closed. */
static inline bool recency_open(recency *self, uint32_t capacity) {
    *self = (recency){.held = calloc(recency_group(capacity, 0) + 1, sizeof *self->held),
                      .capacity = capacity};
    bool ok = self->held;
    for (unsigned level = 0; level < RECENCY_LEVELS; level++) {
        self->counts[level] = calloc(recency_group(capacity, level) + 1, sizeof(uint32_t));
        ok = ok && self->counts[level];
    }
    return ok;
}

static inline void recency_close(recency *self) {
    free(self->held);
    for (unsigned level = 0; level < RECENCY_LEVELS; level++)
        free(self->counts[level]);
}

/* Holds the next place, which must be below the capacity. */
static inline uint32_t recency_put(recency *self) {
    uint32_t place = self->next++;
    self->held[place / 64] |= UINT64_C(1) << place % 64;
#pragma GCC unroll 4
    for (unsigned level = 0; level < RECENCY_LEVELS; level++)
        self->counts[level][recency_group(place, level)]++;
    return place;
}

/* Gives up a place, and returns its depth. */
static inline uint32_t recency_take(recency *self, uint32_t place) {
    self->held[place / 64] ^= UINT64_C(1) << place % 64;
    uint32_t depth = __builtin_popcountll(self->held[place / 64] >> place % 64);
#pragma GCC unroll 4
    for (unsigned level = 0; level < RECENCY_LEVELS; level++) {
        uint32_t group = recency_group(place, level), last = recency_group(self->next - 1, level);
        uint32_t last_sibling = group | ((1 << RECENCY_FAN_BITS) - 1);
        if (level + 1 < RECENCY_LEVELS && last > last_sibling)
            last = last_sibling;
        self->counts[level][group]--;
        while (group < last)
            depth += self->counts[level][++group];
    }
    return depth;
}

/* After this, only recency_rank and then recency_restart may be called. */
static inline void recency_prepare_ranks(recency *self) {
    for (uint32_t word = 0, before = 0; word <= self->next / 64; word++) {
        uint32_t count = self->counts[0][word];
        self->counts[0][word] = before;
        before += count;
    }
}

/* How many earlier places are held. */
static inline uint32_t recency_rank(const recency *self, uint32_t place) {
    return self->counts[0][place / 64] +
           __builtin_popcountll(self->held[place / 64] & ((UINT64_C(1) << place % 64) - 1));
}

/* Leaves the first `count` places held, and no others. */
static inline void recency_restart(recency *self, uint32_t count) {
    memset(self->held, 0, (recency_group(self->next, 0) + 1) * sizeof *self->held);
    for (unsigned level = 0; level < RECENCY_LEVELS; level++)
        memset(self->counts[level], 0, (recency_group(self->next, level) + 1) * sizeof(uint32_t));
    for (self->next = 0; self->next < count;)
        recency_put(self);
}

#endif
