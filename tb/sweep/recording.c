#include "tb/sweep/recording.h"

#include "tb/util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stb_ds.h>
#include <stdio.h>
#include <unistd.h>

/* A block fits the processor's second-level cache. */
enum { BLOCK_EVENTS = 64, BLOCK_QUADS = 1024 };

typedef enum event_kind {
    EVENT_FRAME,
    EVENT_TEXTURE,
    EVENT_SAMPLER,
    EVENT_UPDATE,
    EVENT_QUADS,
} event_kind;

typedef struct event {
    event_kind kind;
    uint32_t id;
    union {
        uint32_t size[2];
        size_t index; /* of a texture or an update */
        size_t count; /* of quads */
        texsim_sampler sampler;
    };
} event;

/* The file has blocks one after another, each without its unused quads. */
typedef struct block {
    size_t event_count, quad_count;
    event events[BLOCK_EVENTS];
    trace_quad quads[BLOCK_QUADS];
} block;

typedef struct recorded_texture {
    texsim_texture *texture;
    char *name;
    bool updated;
} recorded_texture;

struct recording {
    trace_sink sink;
    const char *folder;
    FILE *file;
    size_t block_count;
    /* stb_ds arrays */
    recorded_texture *textures;
    size_t *texture_of_id;
    trace_update *updates;
    block open;
};

static size_t block_bytes(const block *self) {
    return offsetof(block, quads) + self->quad_count * sizeof *self->quads;
}

static bool fail_on_file(const recording *self, error *err) {
    return fail(err, "cannot keep the quads in %s: %s (TMPDIR names another folder)", self->folder,
                strerror(errno));
}

static bool write_block(recording *self, error *err) {
    if (fwrite(&self->open, block_bytes(&self->open), 1, self->file) != 1)
        return fail_on_file(self, err);
    self->block_count++;
    self->open.event_count = self->open.quad_count = 0;
    return true;
}

static bool add_event(recording *self, event added, error *err) {
    block *open = &self->open;
    if ((open->event_count == BLOCK_EVENTS || open->quad_count == BLOCK_QUADS) &&
        !write_block(self, err))
        return false;
    open->events[open->event_count++] = added;
    return true;
}

static bool record_frame(trace_sink *sink, uint32_t width, uint32_t height, error *err) {
    return add_event((recording *)sink, (event){EVENT_FRAME, .size = {width, height}}, err);
}

static bool record_texture(trace_sink *sink, uint32_t id, const char *name, texsim_texture *texture,
                           error *err) {
    recording *self = (recording *)sink;
    recorded_texture kept = {texsim_texture_retain(texture), strdup(name ? name : ""), false};
    size_t index = arrlenu(self->textures);
    arrput(self->textures, kept);
    while (arrlenu(self->texture_of_id) <= id)
        arrput(self->texture_of_id, 0);
    self->texture_of_id[id] = index;
    return (kept.name || fail(err, "out of memory")) &&
           add_event(self, (event){EVENT_TEXTURE, id, .index = index}, err);
}

static bool record_sampler(trace_sink *sink, uint32_t id, const texsim_sampler *sampler,
                           error *err) {
    return add_event((recording *)sink, (event){EVENT_SAMPLER, id, .sampler = *sampler}, err);
}

static bool record_update(trace_sink *sink, const trace_update *update, error *err) {
    recording *self = (recording *)sink;
    size_t size = texsim_image_bytes(&update->image);
    void *texels = malloc(size);
    if (!texels)
        return fail(err, "out of memory");
    arrput(self->updates, *update);
    arrlast(self->updates).image.texels = memcpy(texels, update->image.texels, size);
    self->textures[self->texture_of_id[update->texture]].updated = true;
    return add_event(self, (event){EVENT_UPDATE, .index = arrlenu(self->updates) - 1}, err);
}

static bool record_quads(trace_sink *sink, const trace_quad *quads, size_t count, error *err) {
    recording *self = (recording *)sink;
    block *open = &self->open;
    while (count) {
        bool continues = open->event_count && open->quad_count < BLOCK_QUADS &&
                         open->events[open->event_count - 1].kind == EVENT_QUADS;
        if (!continues && !add_event(self, (event){EVENT_QUADS, .count = 0}, err))
            return false;
        size_t room = BLOCK_QUADS - open->quad_count, taken = count < room ? count : room;
        memcpy(&open->quads[open->quad_count], quads, taken * sizeof *quads);
        open->events[open->event_count - 1].count += taken;
        open->quad_count += taken;
        quads += taken;
        count -= taken;
    }
    return true;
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
    if (!self || !open_file(self, err)) {
        if (!self)
            error_set(err, "out of memory");
        free(self);
        return NULL;
    }
    self->sink = (trace_sink){record_frame,  record_texture, record_sampler,     trace_skip_draw,
                              record_update, record_quads,   trace_skip_progress};
    return self;
}

void recording_destroy(recording *self) {
    if (!self)
        return;
    for (size_t i = 0; i < arrlenu(self->textures); i++) {
        texsim_texture_release(self->textures[i].texture);
        free(self->textures[i].name);
    }
    for (size_t i = 0; i < arrlenu(self->updates); i++)
        free((void *)self->updates[i].image.texels);
    arrfree(self->textures);
    arrfree(self->texture_of_id);
    arrfree(self->updates);
    fclose(self->file);
    free(self);
}

trace_sink *recording_sink(recording *self) {
    return &self->sink;
}

bool recording_finish(recording *self, error *err) {
    return write_block(self, err) && (fflush(self->file) == 0 || fail_on_file(self, err));
}

typedef struct replay {
    const recording *from;
    texture_shelf *shelf;
    texsim_layout layout;
    trace_sink *sink;
    off_t offset;
    block current;
} replay;

static bool read_part(replay *self, void *part, size_t size, error *err) {
    if (pread(fileno(self->from->file), part, size, self->offset) != (ssize_t)size)
        return fail_on_file(self->from, err);
    self->offset += (off_t)size;
    return true;
}

static bool replay_texture(replay *self, const event *next, error *err) {
    const recorded_texture *kept = &self->from->textures[next->index];
    texsim_texture *texture = kept->updated ? texsim_texture_copy(kept->texture)
                                            : shelf_take(self->shelf, kept->texture, self->layout);
    bool ok = texture ? self->sink->texture(self->sink, next->id, kept->name, texture, err)
                      : fail(err, "texture %s does not fit in memory", kept->name);
    texsim_texture_release(texture);
    return ok;
}

static bool replay_event(replay *self, const event *next, const trace_quad **quads, error *err) {
    trace_sink *sink = self->sink;
    switch (next->kind) {
    case EVENT_FRAME:
        return sink->frame(sink, next->size[0], next->size[1], err);
    case EVENT_TEXTURE:
        return replay_texture(self, next, err);
    case EVENT_SAMPLER:
        return sink->sampler(sink, next->id, &next->sampler, err);
    case EVENT_UPDATE:
        return sink->update(sink, &self->from->updates[next->index], err);
    case EVENT_QUADS:
        break;
    }
    *quads += next->count;
    return sink->quads(sink, *quads - next->count, next->count, err);
}

static bool replay_block(replay *self, error *err) {
    block *current = &self->current;
    const trace_quad *quads = current->quads;
    bool ok = read_part(self, current, offsetof(block, quads), err) &&
              read_part(self, current->quads, current->quad_count * sizeof *quads, err);
    for (size_t i = 0; ok && i < current->event_count; i++)
        ok = replay_event(self, &current->events[i], &quads, err);
    return ok;
}

bool recording_replay(const recording *self, texture_shelf *shelf, texsim_layout layout,
                      trace_sink *sink, error *err) {
    replay *playing = malloc(sizeof *playing);
    if (!playing)
        return fail(err, "out of memory");
    *playing = (replay){self, shelf, layout, sink, .offset = 0};
    bool ok = true;
    for (size_t i = 0; ok && i < self->block_count; i++)
        ok = replay_block(playing, err);
    free(playing);
    return ok;
}
