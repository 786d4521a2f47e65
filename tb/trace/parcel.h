/* A trace's records, packed to be delivered later. */
#ifndef TB_TRACE_PARCEL_H
#define TB_TRACE_PARCEL_H

#include "tb/trace/sink.h"

enum { PARCEL_QUADS = 2048, PARCEL_RECORDS = 256, PARCEL_TEXEL_BYTES = 1 << 20 };

/* It owns its name, its texture and its update's texels. */
typedef struct parcel_record {
    enum {
        PARCEL_QUAD_RUN,
        PARCEL_FRAME,
        PARCEL_TEXTURE,
        PARCEL_SAMPLER,
        PARCEL_DRAW,
        PARCEL_UPDATE
    } kind;
    uint32_t id, width, height;
    size_t quad_count;
    char *name;
    texsim_texture *texture;
    texsim_sampler sampler;
    trace_update update;
} parcel_record;

typedef struct parcel_label {
    size_t record_count, quad_count, texel_bytes;
    double progress; /* 0 for no news */
} parcel_label;

/* With a label of zeros it is empty. */
typedef struct parcel {
    parcel_label label;
    parcel_record records[PARCEL_RECORDS];
    trace_quad quads[PARCEL_QUADS];
} parcel;

/* A sink that fills `open`. When that is full, `send` leaves an empty one there. */
typedef struct packer {
    trace_sink sink;
    parcel *open;
    bool (*send)(struct packer *self, error *err);
} packer;

packer packer_start(parcel *open, bool (*send)(packer *self, error *err));

bool parcel_deliver(const parcel *self, trace_sink *to, error *err);
void parcel_record_release(parcel_record *self);

#endif
