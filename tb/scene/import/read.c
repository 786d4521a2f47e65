/* Runs Assimp on our own file functions, so that a scene's side files (.mtl, .bin) are found as
 * its textures are, lose their byte-order marks, and count as inputs. */
#include "tb/scene/import/import.h"

#include "tb/util/files.h"
#include "tb/util/path_find.h"
#include "tb/util/paths.h"
#include "tb/util/text.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

typedef struct file_system {
    struct aiFileIO io;
    const importer *owner;
    error unreadable;     /* about a side file that is there; empty if none */
    error lost_materials; /* about the first material library that is not */
} file_system;

typedef struct open_file {
    struct aiFile file;
    FILE *stream;
    off_t start, size; /* the size leaves out what is before the start */
} open_file;

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
    return fread(buffer, size, count, ((open_file *)file)->stream);
}

static size_t tell_file(struct aiFile *file) {
    const open_file *self = (open_file *)file;
    return (size_t)(ftello(self->stream) - self->start);
}

static size_t size_file(struct aiFile *file) {
    return (size_t)((open_file *)file)->size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    const open_file *self = (open_file *)file;
    size_t from = origin == aiOrigin_SET   ? 0
                  : origin == aiOrigin_CUR ? tell_file(file)
                                           : size_file(file);
    return fseeko(self->stream, (off_t)(self->start + from + offset), SEEK_SET) ? aiReturn_FAILURE
                                                                                : aiReturn_SUCCESS;
}

FILE *import_open(const char *path, error *err) {
    FILE *stream = input_open(path, err);
    struct stat file;
    if (!stream || fstat(fileno(stream), &file) != 0 || file.st_size <= UINT32_MAX)
        return stream;
    error_set(err, "a scene's file must be smaller than 4 GiB");
    fclose(stream);
    return NULL;
}

static FILE *open_side_file(file_system *self, const char *name) {
    error cause;
    char *path = path_find(self->owner->scene->input, name, &cause);
    FILE *stream = path ? import_open(path, &cause) : NULL;
    bool is_materials = path_has_extension(name, ".mtl");
    if (path && !stream)
        error_set(&self->unreadable, "%s: %s", path, cause.text);
    else if (!path && is_materials && !self->lost_materials.text[0])
        error_set(&self->lost_materials, "material library %s: %s", name, cause.text);
    if (stream && is_materials)
        self->owner->scene->material_library = world_keep_text(self->owner->scene, path);
    free(path);
    return stream;
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    file_system *self = (file_system *)io;
    const importer *owner = self->owner;
    FILE *stream = strcmp(name, path_name(owner->scene->input)) != 0 ? open_side_file(self, name)
                   : owner->gltf ? fmemopen(owner->gltf, owner->gltf_size, "rb")
                                 : import_open(owner->scene->input, &self->unreadable);
    open_file *file = stream ? calloc(1, sizeof *file) : NULL;
    if (!file) {
        if (stream)
            fclose(stream);
        return NULL;
    }
    file->file = (struct aiFile){.ReadProc = read_file,
                                 .TellProc = tell_file,
                                 .FileSizeProc = size_file,
                                 .SeekProc = seek_file};
    file->stream = stream;
    char head[3];
    if (!path_has_extension(name, ".bin") && fread(head, 3, 1, stream) &&
        !memcmp(head, TEXT_BYTE_ORDER_MARK, 3))
        file->start = 3;
    fseeko(stream, 0, SEEK_END);
    file->size = ftello(stream) - file->start;
    fseeko(stream, file->start, SEEK_SET);
    return &file->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    fclose(((open_file *)file)->stream);
    free(file);
}

bool import_read(importer *self, error *err) {
    world *scene = self->scene;
    file_system files = {.io = {open_named, close_file, NULL}, .owner = self};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    /* Assimp keeps its last error in a global. */
#pragma omp critical(assimp)
    {
        scene->imported = aiImportFileExWithProperties(
            path_name(scene->input), aiProcess_Triangulate | aiProcess_GenUVCoords, &files.io,
            settings);
        if (!scene->imported && strstr(aiGetErrorString(), "bad_alloc"))
            error_set(err, "out of memory: the scene is too large, or a count in it is corrupt");
        else if (!scene->imported && strstr(aiGetErrorString(), "No suitable reader"))
            error_set(err, "not a kind of scene that Assimp reads, nor named as a trace is "
                           "(.qtr, .jsonl; \"-\" reads either from a pipe)");
        else if (!scene->imported)
            error_set(err, "%s", aiGetErrorString());
    }
    aiReleasePropertyStore(settings);

    if (files.unreadable.text[0])
        return fail(err, "%s", files.unreadable.text);
    if (files.lost_materials.text[0] && !scene->material_library)
        world_warn(scene, "%s", files.lost_materials.text);
    return scene->imported != NULL;
}
