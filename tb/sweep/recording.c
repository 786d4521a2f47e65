#include "tb/sweep/recording.h"

#include "tb/trace/parcel.h"
#include "tb/util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stb_ds.h>
#include <stdio.h>
#include <unistd.h>

/* The file has parcels one after another, each without its unused records and quads. */
struct recording {
    packer way_in;
    const char *folder;
    FILE *file;
    size_t parcel_count;
    /* stb_ds arrays */
    parcel_record *owned; /* those that the file's records point into */
    bool *updated;        /* for each texture record, in order */
    size_t *texture_of_id;
    parcel open;
};

static bool fail_on_file(const recording *self, error *err) {
    return fail(err, "cannot keep the quads in %s: %s (TMPDIR names another folder)", self->folder,
                strerror(errno));
}

static void note_record(recording *self, const parcel_record *record) {
    if (record->kind == PARCEL_TEXTURE) {
        while (arrlenu(self->texture_of_id) <= record->id)
            arrput(self->texture_of_id, 0);
        self->texture_of_id[record->id] = arrlenu(self->updated);
        arrput(self->updated, false);
    } else if (record->kind == PARCEL_UPDATE) {
        self->updated[self->texture_of_id[record->update.texture]] = true;
    } else {
        return;
    }
    arrput(self->owned, *record);
}

static bool write_parcel(packer *way_in, error *err) {
    recording *self = (recording *)way_in;
    parcel *load = &self->open;
    parcel_label label = load->label;
    load->label = (parcel_label){0};
    for (size_t i = 0; i < label.record_count; i++)
        note_record(self, &load->records[i]);
    fwrite(&label, sizeof label, 1, self->file);
    fwrite(load->records, sizeof *load->records, label.record_count, self->file);
    fwrite(load->quads, sizeof *load->quads, label.quad_count, self->file);
    self->parcel_count++;
    return (fflush(self->file) == 0 && !ferror(self->file)) || fail_on_file(self, err);
}

static bool open_file(recording *self, error *err) {
    const char *folder = getenv("TMPDIR");
    self->folder = folder && *folder ? folder : P_tmpdir;
    char *path = text_format("%s/texsim-XXXXXX", self->folder);
    int descriptor = path ? mkostemp(path, O_CLOEXEC) : -1;
    if (descriptor >= 0 && unlink(path) == 0)
        self->file = fdopen(descriptor, "w+b");
    bool ok = self->file || fail_on_file(self, err);
    free(path);
    return ok;
}

recording *recording_create(error *err) {
    recording *self = calloc(1, sizeof *self);
    if (!(self ? open_file(self, err) : fail(err, "out of memory"))) {
        free(self);
        return NULL;
    }
    self->way_in = packer_start(&self->open, write_parcel);
    self->way_in.sink.draw = trace_skip_draw;
    return self;
}

void recording_destroy(recording *self) {
    if (!self)
        return;
    for (size_t i = 0; i < self->open.label.record_count; i++)
        parcel_record_release(&self->open.records[i]);
    for (size_t i = 0; i < arrlenu(self->owned); i++)
        parcel_record_release(&self->owned[i]);
    arrfree(self->owned);
    arrfree(self->updated);
    arrfree(self->texture_of_id);
    fclose(self->file);
    free(self);
}

trace_sink *recording_sink(recording *self) {
    return &self->way_in.sink;
}

bool recording_finish(recording *self, error *err) {
    return write_parcel(&self->way_in, err);
}

typedef struct replay {
    trace_filter way_out;
    const recording *from;
    texture_shelf *shelf;
    texsim_layout layout;
    off_t offset;
    size_t textures; /* so far */
    parcel current;
} replay;

static bool replay_texture(trace_sink *sink, uint32_t id, const char *name, texsim_texture *kept,
                           error *err) {
    replay *self = (replay *)sink;
    trace_sink *next = self->way_out.next;
    texsim_texture *texture = self->from->updated[self->textures++]
                                  ? texsim_texture_copy(kept)
                                  : shelf_take(self->shelf, kept, self->layout);
    bool ok = texture ? next->texture(next, id, name, texture, err)
                      : fail(err, "texture %s does not fit in memory", name ? name : "");
    texsim_texture_release(texture);
    return ok;
}

static bool read_part(replay *self, void *part, size_t size, error *err) {
    if (pread(fileno(self->from->file), part, size, self->offset) != (ssize_t)size)
        return fail_on_file(self->from, err);
    self->offset += (off_t)size;
    return true;
}

static bool replay_parcel(replay *self, error *err) {
    parcel *load = &self->current;
    return read_part(self, &load->label, sizeof load->label, err) &&
           read_part(self, load->records, load->label.record_count * sizeof *load->records, err) &&
           read_part(self, load->quads, load->label.quad_count * sizeof *load->quads, err) &&
           parcel_deliver(load, &self->way_out.sink, err);
}

bool recording_replay(const recording *self, texture_shelf *shelf, texsim_layout layout,
                      trace_sink *sink, error *err) {
    replay *playing = malloc(sizeof *playing);
    if (!playing)
        return fail(err, "out of memory");
    *playing = (replay){trace_filter_before(sink), self, shelf, layout, .offset = 0};
    playing->way_out.sink.texture = replay_texture;
    bool ok = true;
    for (size_t i = 0; ok && i < self->parcel_count; i++)
        ok = replay_parcel(playing, err);
    free(playing);
    return ok;
}
