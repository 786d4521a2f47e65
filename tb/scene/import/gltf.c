/* What Assimp 5.2 loses of a glTF file is taken from its JSON, or put where Assimp does look. */
#include "tb/scene/import/import.h"
#include "tb/util/paths.h"

#include "tb/util/names.h"
#include "tb/util/text.h"

#include <endian.h>
#include <jansson.h>

/* A binary glTF file starts with these little-endian words, and then its JSON. */
typedef struct glb_header {
    uint32_t magic, version, size, json_size, json_type;
} glb_header;

/* Assimp would give wrong geometry for these, or drop textures without a word. */
static const struct {
    const char *name, *what;
} unreadable_extensions[] = {
    {"EXT_meshopt_compression", "meshopt compression"},
    {"KHR_meshopt_compression", "meshopt compression"},
    {"KHR_mesh_quantization", "quantized vertices"},
    {"EXT_mesh_gpu_instancing", "GPU instancing"},
    {"KHR_texture_basisu", "Basis Universal textures"},
    {"EXT_texture_webp", "WebP textures"},
    {"EXT_texture_avif", "AVIF textures"},
};

static bool check_extensions(const json_t *root, error *err) {
    size_t i;
    const json_t *name;
    json_array_foreach(json_object_get(root, "extensionsRequired"), i, name) {
        int found = json_is_string(name)
                        ? names_index(NAMES(unreadable_extensions), json_string_value(name))
                        : -1;
        if (found >= 0)
            return fail(err, "it needs %s (%s), which cannot be read: export it without",
                        unreadable_extensions[found].what, unreadable_extensions[found].name);
    }
    return true;
}

/* KHR_texture_transform may name a UV set of its own, which Assimp passes over. */
static void hoist_uv_sets(json_t *object) {
    json_t *transform =
        json_object_get(json_object_get(object, "extensions"), "KHR_texture_transform");
    json_t *uv_set = json_object_get(transform, "texCoord"), *member;
    if (uv_set)
        json_object_set(object, "texCoord", uv_set);
    const char *key;
    json_object_foreach(object, key, member) hoist_uv_sets(member);
}

static float number(const json_t *object, const char *key) {
    return (float)json_number_value(json_object_get(object, key));
}

static const char *keep_name(world *scene, const json_t *object) {
    const char *name = json_string_value(json_object_get(object, "name"));
    return name ? world_keep_text(scene, name) : NULL;
}

static void add_camera(world *scene, const json_t *source, json_t *node) {
    const json_t *perspective = json_object_get(source, "perspective");
    const json_t *lens = perspective ? perspective : json_object_get(source, "orthographic");
    world_camera camera = {
        .name = keep_name(scene, source),
        .node_name = keep_name(scene, node),
        .forward = {0, 0, -1},
        .up = {0, 1, 0},
        .fov = number(lens, "yfov"),
        .half_height = fabsf(number(lens, "ymag")),
        .near = number(lens, "znear"),
        .far = number(lens, "zfar"),
    };
    json_object_set_new(node, "name", json_sprintf(GLTF_CAMERA_NODE, arrlenu(scene->cameras)));
    arrput(scene->cameras, camera);
}

static void list_cameras(world *scene, const json_t *root) {
    size_t index, i;
    json_t *camera, *node;
    json_array_foreach(json_object_get(root, "cameras"), index, camera) {
        json_array_foreach(json_object_get(root, "nodes"), i, node) {
            const json_t *used = json_object_get(node, "camera");
            if (json_is_integer(used) && (size_t)json_integer_value(used) == index)
                add_camera(scene, camera, node);
        }
    }
}

/* Writes the file anew around `root`. In a binary one, `in` is at the chunks after the JSON. */
static bool rewrite(importer *self, const json_t *root, glb_header *header, FILE *in, error *err) {
    FILE *out = open_memstream(&self->gltf, &self->gltf_size);
    if (!out)
        return fail(err, "out of memory");
    if (header)
        fwrite(header, sizeof *header, 1, out);
    bool ok = json_dumpf(root, out, JSON_COMPACT) == 0;
    while (ok && ftello(out) % 4)
        ok = fputc(' ', out) != EOF;
    off_t json_end = ftello(out);
    char block[1 << 16];
    for (size_t size; ok && header && (size = fread(block, 1, sizeof block, in));)
        ok = fwrite(block, 1, size, out) == size;
    if (fclose(out) != 0 || !ok)
        return fail(err, "out of memory");
    if (header) {
        header->size = htole32((uint32_t)self->gltf_size);
        header->json_size = htole32((uint32_t)(json_end - sizeof *header));
        memcpy(self->gltf, header, sizeof *header);
    }
    return true;
}

static bool prepare(importer *self, FILE *in, error *err) {
    glb_header header = {0};
    bool binary =
        fread(&header, 1, sizeof header, in) == sizeof header && !memcmp(&header, "glTF", 4);
    if (binary ? le32toh(header.version) != 2 : !path_has_extension(self->scene->input, ".gltf"))
        return true;
    if (!binary)
        fseeko(in, memcmp(&header, TEXT_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0, SEEK_SET);

    json_error_t problem;
    json_t *root = json_loadf(in, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &problem);
    if (!root)
        return fail(err, "line %d, column %d: %s", problem.line, problem.column, problem.text);
    const char *version =
        json_string_value(json_object_get(json_object_get(root, "asset"), "version"));
    self->is_gltf = version && version[0] == '2';
    bool ok = check_extensions(root, err);
    if (ok && self->is_gltf) {
        size_t i;
        json_t *material;
        json_array_foreach(json_object_get(root, "materials"), i, material) hoist_uv_sets(material);
        list_cameras(self->scene, root);
        if (binary)
            fseeko(in, (off_t)sizeof header + le32toh(header.json_size), SEEK_SET);
        ok = rewrite(self, root, binary ? &header : NULL, in, err);
    }
    json_decref(root);
    return ok;
}

bool import_prepare_gltf(importer *self, error *err) {
    FILE *in = import_open(self->scene->input, err);
    if (!in)
        return false;
    bool ok = prepare(self, in, err);
    fclose(in);
    return ok;
}
