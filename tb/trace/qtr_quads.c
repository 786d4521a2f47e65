#include "tb/trace/qtr_quads.h"

#include <endian.h>
#include <string.h>

/* The words before DX come in groups of four, one for each lane. */
enum { COORDS = 0, REF = 16, SHADE = 20, DX = 24, DY = 27, LOD = 30, OFFSET_MASK, OPERATION };
enum { TEXTURE = OPERATION + 1, SAMPLER, POSITION, PAINT, WORDS };

_Static_assert((int)WORDS == QTR_QUAD_WORDS, "every word is named");
_Static_assert(TEXSIM_OP_GATHER == 1 && TEXSIM_OP_FETCH == 2 && TEXSIM_LOD_EXPLICIT == 1 &&
                   TEXSIM_LOD_GRADIENTS == 2 && TRACE_PAINT_OPAQUE == 1 &&
                   TRACE_PAINT_CUTOUT == 2 && TRACE_PAINT_BLEND == 3 && TRACE_PAINT_HIDDEN == 4 &&
                   TRACE_NO_TEXTURE == 0x100000 && TRACE_OWN_SAMPLER == 0x100000,
               "stored traces hold these codes");

static uint32_t join(uint8_t low, uint8_t second, uint8_t third, uint8_t high) {
    return low | second << 8 | third << 16 | (uint32_t)high << 24;
}

static void to_words(const trace_quad *whole, uint32_t words[WORDS]) {
    const texsim_quad *quad = &whole->quad;
    memcpy(&words[COORDS], quad->coords, sizeof quad->coords);
    memcpy(&words[REF], quad->ref, sizeof quad->ref);
    for (size_t lane = 0; lane < 4; lane++) {
        const uint8_t *shade = whole->shade[lane];
        words[SHADE + lane] = join(shade[0], shade[1], shade[2], shade[3]);
    }
    memcpy(&words[DX], quad->dx, sizeof quad->dx);
    memcpy(&words[DY], quad->dy, sizeof quad->dy);
    memcpy(&words[LOD], &quad->lod, sizeof quad->lod);
    words[OFFSET_MASK] = join(quad->offset[0], quad->offset[1], quad->offset[2], quad->mask);
    words[OPERATION] = join(quad->op, quad->lod_source, quad->component, quad->compare);
    words[TEXTURE] = whole->texture;
    words[SAMPLER] = whole->sampler;
    words[POSITION] = whole->x | (uint32_t)whole->y << 16;
    words[PAINT] = join(whole->paint, whole->alpha_cutoff, 0, 0);
}

/* A group of lanes becomes (lane 0, the step in x, the step in y, the twist), modulo 2^32. */
static void lanes_to_steps(uint32_t words[WORDS]) {
    for (uint32_t *lane = words; lane < words + DX; lane += 4) {
        lane[3] -= lane[1] + lane[2] - lane[0];
        lane[1] -= lane[0];
        lane[2] -= lane[0];
    }
}

static void steps_to_lanes(const uint32_t step[4], uint32_t lane[4]) {
    lane[0] = step[0];
    lane[1] = step[0] + step[1];
    lane[2] = step[0] + step[2];
    lane[3] = step[0] + step[1] + step[2] + step[3];
}

static void from_steps(const uint32_t words[WORDS], trace_quad *whole) {
    texsim_quad *quad = &whole->quad;
    uint32_t lanes[DX];
    for (size_t group = 0; group < DX; group += 4)
        steps_to_lanes(&words[group], &lanes[group]);
    for (size_t lane = 0; lane < 4; lane++)
        lanes[SHADE + lane] = htole32(lanes[SHADE + lane]);
    memcpy(quad->coords, &lanes[COORDS], sizeof quad->coords);
    memcpy(quad->ref, &lanes[REF], sizeof quad->ref);
    memcpy(whole->shade, &lanes[SHADE], sizeof whole->shade);
    memcpy(quad->dx, &words[DX], sizeof quad->dx);
    memcpy(quad->dy, &words[DY], sizeof quad->dy);
    memcpy(&quad->lod, &words[LOD], sizeof quad->lod);
    for (size_t axis = 0; axis < 3; axis++)
        quad->offset[axis] = (int8_t)(words[OFFSET_MASK] >> 8 * axis);
    quad->mask = (uint8_t)(words[OFFSET_MASK] >> 24);
    quad->op = (uint8_t)words[OPERATION];
    quad->lod_source = (uint8_t)(words[OPERATION] >> 8);
    quad->component = (uint8_t)(words[OPERATION] >> 16);
    quad->compare = words[OPERATION] >> 24 != 0;
    whole->texture = words[TEXTURE];
    whole->sampler = words[SAMPLER];
    whole->x = (uint16_t)words[POSITION];
    whole->y = (uint16_t)(words[POSITION] >> 16);
    whole->paint = (uint8_t)words[PAINT];
    whole->alpha_cutoff = (uint8_t)(words[PAINT] >> 8);
}

/* The next quad is mostly two pixels to the right, so lane 0's coordinates move two steps in x.
 * Every other word is expected to stay. */
static bool moves(size_t word) {
    return word < SHADE && word % 4 == 0;
}

static uint32_t expected_change(const uint32_t before[WORDS], size_t word) {
    return moves(word) ? 2 * before[word + 1] : 0;
}

/* 0, -1, 1, -2 ... become 0, 1, 2, 3 ... */
static uint32_t zigzag(uint32_t value) {
    return value << 1 ^ -(value >> 31);
}

static uint32_t unzigzag(uint32_t code) {
    return code >> 1 ^ -(code & 1);
}

static void put_column(qtr_stream *stream, qtr_batch *batch, size_t word, bool is_constant) {
    uint32_t used = 0;
    for (size_t i = 1; !is_constant && i < batch->count; i++) {
        const uint32_t *before = batch->words[i - 1];
        uint32_t code =
            zigzag(batch->words[i][word] - before[word] - expected_change(before, word));
        used |= code;
        for (size_t plane = 0; plane < 4; plane++)
            batch->planes[plane][i] = (uint8_t)(code >> 8 * plane);
    }
    unsigned present = 0;
    for (size_t plane = 0; plane < 4; plane++)
        present |= (unsigned)((uint8_t)(used >> 8 * plane) != 0) << plane;
    qtr_put_integer(stream, batch->words[0][word], 4);
    qtr_put_integer(stream, present, 1);
    for (size_t plane = 0; plane < 4; plane++)
        if (present >> plane & 1)
            qtr_put(stream, &batch->planes[plane][1], batch->count - 1);
}

/* Columns go from the last word to the first, so that a step is known before the coordinate that
 * it predicts. */
void qtr_put_quads(qtr_stream *stream, qtr_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        to_words(&batch->quads[i], batch->words[i]);
        lanes_to_steps(batch->words[i]);
    }
    uint32_t changes[WORDS] = {0};
    const uint32_t *first = batch->words[0];
    for (size_t i = 1; i < batch->count; i++)
#pragma omp simd
        for (size_t word = 0; word < WORDS; word++)
            changes[word] |= batch->words[i][word] ^ first[word];
    qtr_put_integer(stream, batch->count, 4);
    for (size_t word = WORDS; word-- > 0;)
        put_column(stream, batch, word,
                   !changes[word] && !(moves(word) && (changes[word + 1] || first[word + 1])));
}

static void get_column(qtr_stream *stream, qtr_batch *batch, size_t word) {
    size_t count = batch->count;
    uint32_t value = qtr_get_integer(stream, 4);
    unsigned present = qtr_get_integer(stream, 1);
    size_t *constant = &batch->constant_rows[word];
    bool steps = moves(word) && (constant[1] < count || batch->words[0][word + 1]);
    if (present == 0 && !steps) { /* most columns, and mostly as in the batch before */
        if (value != batch->words[0][word])
            *constant = 0;
        for (size_t i = *constant; i < count; i++)
            batch->words[i][word] = value;
        *constant = *constant > count ? *constant : count;
        return;
    }
    *constant = 0;
    batch->words[0][word] = value;
    for (size_t plane = 0; plane < 4; plane++)
        if (present >> plane & 1)
            qtr_get(stream, &batch->planes[plane][1], count - 1);
        else
            memset(batch->planes[plane], 0, count);
    for (size_t i = 1; i < count; i++) {
        uint32_t code = join(batch->planes[0][i], batch->planes[1][i], batch->planes[2][i],
                             batch->planes[3][i]);
        value += unzigzag(code) + expected_change(batch->words[i - 1], word);
        batch->words[i][word] = value;
    }
}

void qtr_get_quads(qtr_stream *stream, qtr_batch *batch) {
    batch->count = qtr_get_integer(stream, 4);
    if (batch->count < 1 || batch->count > QTR_MAX_QUADS) {
        qtr_stream_fail(stream, "a batch has 1 to %d quads, not %zu", QTR_MAX_QUADS, batch->count);
        return;
    }
    for (size_t word = WORDS; word-- > 0;)
        get_column(stream, batch, word);
    for (size_t i = 0; i < batch->count; i++)
        from_steps(batch->words[i], &batch->quads[i]);
}
