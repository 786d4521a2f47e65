/* A stretch and the FIFO that ends it, as one ring. An entry is computed when the stretch starts,
 * takes its credit at once, and shows at the head when its time has come. */
#ifndef MODEL_ENGINE_QUEUE_H
#define MODEL_ENGINE_QUEUE_H

#include "model/datapath/vector.h"

/* The entries themselves are an array beside it, of mask + 1 elements. */
typedef struct tex_queue {
    uint64_t *ready_at; /* the cycle from which each entry shows; never, where there is none */
    uint32_t pushed, popped;
    uint32_t mask;
    uint32_t depth; /* at most mask + 1 */
} tex_queue;

TEX_INLINE uint32_t queue_length(const tex_queue *queue) {
    return queue->pushed - queue->popped;
}

TEX_INLINE bool queue_has_credit(const tex_queue *queue) {
    return queue_length(queue) < queue->depth;
}

TEX_INLINE uint32_t queue_head(const tex_queue *queue) {
    return queue->popped & queue->mask;
}

TEX_INLINE bool queue_shows(const tex_queue *queue, uint64_t now) {
    return queue->ready_at[queue_head(queue)] <= now;
}

/* Returns the new entry's index. */
TEX_INLINE uint32_t queue_push(tex_queue *queue, uint64_t ready_at) {
    uint32_t index = queue->pushed++ & queue->mask;
    queue->ready_at[index] = ready_at;
    return index;
}

TEX_INLINE void queue_pop(tex_queue *queue) {
    queue->ready_at[queue->popped++ & queue->mask] = UINT64_MAX;
}

#endif
