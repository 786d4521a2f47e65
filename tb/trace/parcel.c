#include "tb/trace/parcel.h"

#include <stdlib.h>
#include <string.h>

/* Each record leaves room for the next. */
static bool make_room(packer *self, error *err) {
    const parcel *load = self->open;
    return (load->label.record_count < PARCEL_RECORDS && load->label.quad_count < PARCEL_QUADS &&
            load->label.texel_bytes < PARCEL_TEXEL_BYTES) ||
           self->send(self, err);
}

static bool add_record(trace_sink *sink, parcel_record item, const char *name, error *err) {
    packer *self = (packer *)sink;
    item.name = name ? strdup(name) : NULL;
    self->open->records[self->open->label.record_count++] = item;
    return (item.name || !name || fail(err, "out of memory")) && make_room(self, err);
}

static bool take_frame(trace_sink *sink, uint32_t width, uint32_t height, error *err) {
    return add_record(sink, (parcel_record){PARCEL_FRAME, .width = width, .height = height}, NULL,
                      err);
}

static bool take_texture(trace_sink *sink, uint32_t id, const char *name, texsim_texture *texture,
                         error *err) {
    for (unsigned level = 0; level < TEXSIM_MAX_LEVELS; level++) {
        const texsim_image *image = texsim_texture_level(texture, 0, level);
        ((packer *)sink)->open->label.texel_bytes += image ? texsim_image_bytes(image) : 0;
    }
    return add_record(
        sink, (parcel_record){PARCEL_TEXTURE, id, .texture = texsim_texture_retain(texture)}, name,
        err);
}

static bool take_sampler(trace_sink *sink, uint32_t id, const texsim_sampler *sampler, error *err) {
    return add_record(sink, (parcel_record){PARCEL_SAMPLER, id, .sampler = *sampler}, NULL, err);
}

static bool take_draw(trace_sink *sink, const char *name, error *err) {
    return add_record(sink, (parcel_record){.kind = PARCEL_DRAW}, name, err);
}

static bool take_update(trace_sink *sink, const trace_update *update, error *err) {
    parcel_record item = {PARCEL_UPDATE, .update = *update};
    ((packer *)sink)->open->label.texel_bytes += texsim_image_bytes(&update->image);
    return trace_update_keep(&item.update, err) && add_record(sink, item, NULL, err);
}

static bool take_quads(trace_sink *sink, const trace_quad *quads, size_t count, error *err) {
    packer *self = (packer *)sink;
    for (size_t part; count; quads += part, count -= part) {
        parcel *load = self->open;
        part = count < PARCEL_QUADS - load->label.quad_count
                   ? count
                   : PARCEL_QUADS - load->label.quad_count;
        memcpy(&load->quads[load->label.quad_count], quads, part * sizeof *quads);
        load->label.quad_count += part;
        if (load->label.record_count == 0 ||
            load->records[load->label.record_count - 1].kind != PARCEL_QUAD_RUN)
            load->records[load->label.record_count++] = (parcel_record){.kind = PARCEL_QUAD_RUN};
        load->records[load->label.record_count - 1].quad_count += part;
        if (!make_room(self, err))
            return false;
    }
    return true;
}

static void take_progress(trace_sink *sink, double fraction) {
    ((packer *)sink)->open->label.progress = fraction;
}

packer packer_start(parcel *open, bool (*send)(packer *self, error *err)) {
    return (packer){
        {take_frame, take_texture, take_sampler, take_draw, take_update, take_quads, take_progress},
        open,
        send};
}

static bool deliver_record(trace_sink *to, const parcel_record *item, const trace_quad *quads,
                           error *err) {
    switch (item->kind) {
    case PARCEL_QUAD_RUN:
        return to->quads(to, quads, item->quad_count, err);
    case PARCEL_FRAME:
        return to->frame(to, item->width, item->height, err);
    case PARCEL_TEXTURE:
        return to->texture(to, item->id, item->name, item->texture, err);
    case PARCEL_SAMPLER:
        return to->sampler(to, item->id, &item->sampler, err);
    case PARCEL_DRAW:
        return to->draw(to, item->name, err);
    default:
        return to->update(to, &item->update, err);
    }
}

bool parcel_deliver(const parcel *self, trace_sink *to, error *err) {
    const trace_quad *quads = self->quads;
    for (size_t i = 0; i < self->label.record_count; quads += self->records[i++].quad_count)
        if (!deliver_record(to, &self->records[i], quads, err))
            return false;
    if (self->label.progress > 0)
        to->progress(to, self->label.progress);
    return true;
}

void parcel_record_release(parcel_record *self) {
    free(self->name);
    free((void *)self->update.image.texels);
    texsim_texture_release(self->texture);
}
