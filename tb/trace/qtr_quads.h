/* A batch of quads in a .qtr. Each quad is 37 words. The first is stored whole, and the others as
 * what a prediction from the quad before misses, a byte plane at a time: what is left is mostly
 * zeros, which are not stored, and small numbers, which zstd packs well. */
#ifndef TB_TRACE_QTR_QUADS_H
#define TB_TRACE_QTR_QUADS_H

#include "tb/trace/qtr_stream.h"
#include "tb/trace/sink.h"

enum { QTR_MAX_QUADS = 2048, QTR_QUAD_WORDS = 37 };

typedef struct qtr_batch {
    size_t count;
    trace_quad quads[QTR_MAX_QUADS];
    /* Scratch. */
    uint32_t words[QTR_MAX_QUADS][QTR_QUAD_WORDS];
    uint8_t planes[4][QTR_MAX_QUADS];
    size_t constant_rows[QTR_QUAD_WORDS]; /* of each column of `words`, as the reader left it */
} qtr_batch;

/* A batch has at least one quad, and starts as zeros. */
void qtr_put_quads(qtr_stream *stream, qtr_batch *batch);
void qtr_get_quads(qtr_stream *stream, qtr_batch *batch);

#endif
