#include "tb/trace/relay.h"

#include "tb/util/conveyor.h"

#include <stdlib.h>
#include <string.h>

enum { PARCEL_QUADS = 2048, PARCEL_RECORDS = 256, PARCEL_TEXEL_BYTES = 1 << 20 };

typedef enum record_kind { QUADS, FRAME, TEXTURE, SAMPLER, DRAW, UPDATE } record_kind;

/* It owns its name, its texture and its update's texels. */
typedef struct record {
    record_kind kind;
    uint32_t id, width, height;
    size_t quad_count;
    char *name;
    texsim_texture *texture;
    texsim_sampler sampler;
    trace_update update;
} record;

typedef struct parcel {
    size_t record_count, quad_count, texel_bytes;
    double progress; /* 0 for no news */
    bool refused;
    record records[PARCEL_RECORDS];
    trace_quad quads[PARCEL_QUADS];
} parcel;

struct relay {
    trace_sink sink;
    conveyor *parcels;
    parcel *open;
    bool has_heard_refusal;

    /* These belong to whichever thread delivers. */
    trace_sink *to;
    bool refused;
    error cause;
};

static bool deliver_record(trace_sink *to, const record *item, const trace_quad *quads,
                           error *err) {
    switch (item->kind) {
    case QUADS:
        return to->quads(to, quads, item->quad_count, err);
    case FRAME:
        return to->frame(to, item->width, item->height, err);
    case TEXTURE:
        return to->texture(to, item->id, item->name, item->texture, err);
    case SAMPLER:
        return to->sampler(to, item->id, &item->sampler, err);
    case DRAW:
        return to->draw(to, item->name, err);
    default:
        return to->update(to, &item->update, err);
    }
}

static void deliver(void *context, void *slot) {
    relay *self = context;
    parcel *load = slot;
    const trace_quad *quads = load->quads;
    bool refused = self->refused;
    for (record *item = load->records; item < load->records + load->record_count; item++) {
        refused = refused || !deliver_record(self->to, item, quads, &self->cause);
        quads += item->quad_count;
        free(item->name);
        free((void *)item->update.image.texels);
        texsim_texture_release(item->texture);
    }
    if (load->progress > 0 && !refused)
        self->to->progress(self->to, load->progress);
    load->refused = self->refused = refused;
}

static bool send_parcel(relay *self, bool wait, error *err) {
    conveyor_send(self->parcels);
    for (parcel *load; (load = conveyor_collect(self->parcels, wait));) {
        self->has_heard_refusal |= load->refused;
        memset(load, 0, offsetof(parcel, records));
    }
    self->open = conveyor_slot(self->parcels);
    if (self->has_heard_refusal)
        *err = self->cause;
    return !self->has_heard_refusal;
}

/* Each record leaves room for the next. */
static bool make_room(relay *self, error *err) {
    const parcel *load = self->open;
    return (load->record_count < PARCEL_RECORDS && load->quad_count < PARCEL_QUADS &&
            load->texel_bytes < PARCEL_TEXEL_BYTES) ||
           send_parcel(self, false, err);
}

static bool add_record(trace_sink *sink, record item, const char *name, error *err) {
    relay *self = (relay *)sink;
    item.name = name ? strdup(name) : NULL;
    self->open->records[self->open->record_count++] = item;
    return (item.name || !name || fail(err, "out of memory")) && make_room(self, err);
}

static bool take_frame(trace_sink *sink, uint32_t width, uint32_t height, error *err) {
    return add_record(sink, (record){FRAME, .width = width, .height = height}, NULL, err);
}

static bool take_texture(trace_sink *sink, uint32_t id, const char *name, texsim_texture *texture,
                         error *err) {
    for (unsigned level = 0; level < TEXSIM_MAX_LEVELS; level++) {
        const texsim_image *image = texsim_texture_level(texture, 0, level);
        ((relay *)sink)->open->texel_bytes += image ? texsim_image_bytes(image) : 0;
    }
    return add_record(sink, (record){TEXTURE, id, .texture = texsim_texture_retain(texture)}, name,
                      err);
}

static bool take_sampler(trace_sink *sink, uint32_t id, const texsim_sampler *sampler, error *err) {
    return add_record(sink, (record){SAMPLER, id, .sampler = *sampler}, NULL, err);
}

static bool take_draw(trace_sink *sink, const char *name, error *err) {
    return add_record(sink, (record){.kind = DRAW}, name, err);
}

static bool take_update(trace_sink *sink, const trace_update *update, error *err) {
    record item = {UPDATE, .update = *update};
    size_t size = texsim_image_bytes(&update->image);
    void *texels = malloc(size);
    if (!texels)
        return fail(err, "out of memory");
    item.update.image.texels = memcpy(texels, update->image.texels, size);
    ((relay *)sink)->open->texel_bytes += size;
    return add_record(sink, item, NULL, err);
}

static bool take_quads(trace_sink *sink, const trace_quad *quads, size_t count, error *err) {
    relay *self = (relay *)sink;
    for (size_t part; count; quads += part, count -= part) {
        parcel *load = self->open;
        part = count < PARCEL_QUADS - load->quad_count ? count : PARCEL_QUADS - load->quad_count;
        memcpy(&load->quads[load->quad_count], quads, part * sizeof *quads);
        load->quad_count += part;
        if (load->record_count == 0 || load->records[load->record_count - 1].kind != QUADS)
            load->records[load->record_count++] = (record){.kind = QUADS};
        load->records[load->record_count - 1].quad_count += part;
        if (!make_room(self, err))
            return false;
    }
    return true;
}

static void take_progress(trace_sink *sink, double fraction) {
    ((relay *)sink)->open->progress = fraction;
}

relay *relay_open(trace_sink *to, error *err) {
    relay *self = malloc(sizeof *self);
    conveyor *parcels =
        self ? conveyor_open((conveyor_plan){sizeof(parcel), deliver, self, true}, err) : NULL;
    if (!parcels) {
        free(self);
        error_set(err, "out of memory");
        return NULL;
    }
    *self = (relay){
        {take_frame, take_texture, take_sampler, take_draw, take_update, take_quads, take_progress},
        .parcels = parcels,
        .open = conveyor_slot(parcels),
        .to = to};
    return self;
}

trace_sink *relay_sink(relay *self) {
    return &self->sink;
}

bool relay_wait(relay *self, error *err) {
    return send_parcel(self, true, err);
}

void relay_close(relay *self) {
    if (!self)
        return;
    relay_wait(self, &(error){0});
    conveyor_close(self->parcels);
    free(self);
}
