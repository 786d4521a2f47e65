/* Assimp's materials, reduced to a colour, an alpha mode and texture maps. */
#include "tb/scene/import/import.h"

#include "tb/util/color.h"

#include <assimp/GltfMaterial.h>

/* What Assimp names where a model names no texture. */
#define ASSIMP_PLACEHOLDER "$texture_dummy.bmp"

/* A texture of a material. */
typedef struct slot {
    const struct aiMaterial *material;
    unsigned type, index;
} slot;

static int integer_or(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, int otherwise) {
    aiGetMaterialIntegerArray(material, key, type, index, &otherwise, NULL);
    return otherwise;
}

static float float_or(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, float otherwise) {
    aiGetMaterialFloatArray(material, key, type, index, &otherwise, &(unsigned){1});
    return otherwise;
}

static uint32_t wrap_mode(int mode) {
    switch (mode) {
    case aiTextureMapMode_Clamp:
        return TEXSIM_GL_CLAMP_TO_EDGE;
    case aiTextureMapMode_Mirror:
        return TEXSIM_GL_MIRRORED_REPEAT;
    case aiTextureMapMode_Decal:
        return TEXSIM_GL_CLAMP_TO_BORDER;
    default:
        return TEXSIM_GL_REPEAT;
    }
}

static bool read_sampler(slot s, texsim_sampler *sampler, error *err) {
    sampler->wrap[0] =
        wrap_mode(integer_or(s.material, AI_MATKEY_MAPPINGMODE_U(s.type, s.index), 0));
    sampler->wrap[1] =
        wrap_mode(integer_or(s.material, AI_MATKEY_MAPPINGMODE_V(s.type, s.index), 0));
    double min = integer_or(s.material, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(s.type, s.index),
                            (int)sampler->min_filter);
    double mag = integer_or(s.material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(s.type, s.index),
                            (int)sampler->mag_filter);
    if (texsim_sampler_set(sampler, TEXSIM_GL_TEXTURE_MIN_FILTER, &min))
        return fail(err, "%g is not a minification filter", min);
    if (texsim_sampler_set(sampler, TEXSIM_GL_TEXTURE_MAG_FILTER, &mag))
        return fail(err, "%g is not a magnification filter", mag);
    return true;
}

/* Assimp's v runs up the image, so t is 1 - v. Its transform turns about the image's centre, then
 * scales, then moves. */
static void read_transform(slot s, bool is_gltf, float transform[2][3]) {
    float values[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(s.material, AI_MATKEY_UVTRANSFORM(s.type, s.index), values,
                            &(unsigned){5});
    float move_u = values[0], move_v = values[1], scale_u = values[2], scale_v = values[3];
    float cosine = cosf(values[4]), sine = sinf(values[4]);
    float origin_u = scale_u * (1 - cosine + sine) / 2 + move_u;
    float origin_v = scale_v * (1 - cosine - sine) / 2 + move_v;
    /* glTF scales before it turns, which that form cannot express. So its offset is recovered from
     * Assimp's move, and its own matrix is applied to (u, 1 - v). */
    float offset_s = move_u - scale_u * (1 - cosine - sine) / 2;
    float offset_t = 1 - scale_v - move_v + scale_v * (cosine - sine - 1) / 2;
    const float gltf[2][3] = {
        {scale_u * cosine, scale_v * sine, offset_s - scale_v * sine},
        {scale_u * sine, -scale_v * cosine, offset_t + scale_v * cosine},
    };
    const float others[2][3] = {
        {scale_u * cosine, -scale_u * sine, origin_u},
        {-scale_v * sine, -scale_v * cosine, 1 - origin_v},
    };
    memcpy(transform, is_gltf ? gltf : others, sizeof gltf);
}

static const char *file_name(const char *path) {
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\')
            path = c + 1;
    return path;
}

/* A material names one as "*INDEX", or by the file that it was made from. */
static const struct aiTexture *find_embedded(const importer *self, const char *name) {
    const struct aiScene *source = self->scene->imported;
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < source->mNumTextures ? source->mTextures[index] : NULL;
    }
    const struct aiTexture *found = NULL;
    for (unsigned i = 0; i < source->mNumTextures && !self->is_gltf; i++) {
        const char *origin = source->mTextures[i]->mFilename.data;
        if (!strcmp(origin, name) || (!found && !strcmp(file_name(origin), file_name(name))))
            found = source->mTextures[i];
    }
    return found;
}

static uint32_t intern_texture(importer *self, const char *name, bool srgb) {
    world *scene = self->scene;
    const struct aiTexture *embedded = find_embedded(self, name);
    char label[sizeof embedded->mFilename.data + 64];
    if (embedded && name[0] == '*') {
        snprintf(label, sizeof label, "%s%sembedded %s", embedded->mFilename.data,
                 embedded->mFilename.data[0] ? ", " : "", name + 1);
        name = label;
    }
    for (uint32_t i = 0; i < arrlenu(scene->textures); i++)
        if (scene->textures[i].srgb == srgb && strcmp(scene->textures[i].name, name) == 0)
            return i;

    world_texture texture = {.name = world_keep_text(scene, name), .srgb = srgb};
    if (embedded) {
        texture.bytes = (const uint8_t *)embedded->pcData;
        texture.byte_count = texture.width = embedded->mWidth;
        texture.height = embedded->mHeight;
    }
    arrput(scene->textures, texture);
    return (uint32_t)arrlenu(scene->textures) - 1;
}

static bool holds_gltf_colors(slot s) {
    return s.type == aiTextureType_DIFFUSE || s.type == aiTextureType_BASE_COLOR ||
           s.type == aiTextureType_EMISSIVE || s.type == aiTextureType_SPECULAR ||
           (s.type == aiTextureType_SHEEN && s.index == 0);
}

static bool same_map(const world_map *a, const world_map *b) {
    bool same = a->texture == b->texture && a->uv_set == b->uv_set;
    for (int i = 0; i < 6; i++)
        same &= a->transform[i / 3][i % 3] == b->transform[i / 3][i % 3];
    return same;
}

/* Sets `place` to the map's index, unless the slot is empty. Assimp lists one glTF texture under
 * several types, and a shader would sample it once. */
static bool add_map(importer *self, slot s, world_material *material, int *place, error *err) {
    struct aiString name;
    if (aiGetMaterialString(s.material, AI_MATKEY_TEXTURE(s.type, s.index), &name) ||
        !name.data[0] || strcmp(name.data, ASSIMP_PLACEHOLDER) == 0)
        return true;
    bool srgb = self->is_gltf && holds_gltf_colors(s);
    world_map map = world_plain_map(intern_texture(self, name.data, srgb));
    unsigned uv_set = (unsigned)integer_or(s.material, AI_MATKEY_UVWSRC(s.type, s.index), 0);
    map.uv_set = uv_set < WORLD_MAX_UV_SETS ? uv_set : 0;
    read_transform(s, self->is_gltf, map.transform);
    if (!read_sampler(s, &map.sampler, err))
        return fail_at(err, "texture %s", name.data);

    for (*place = 0; *place < (int)material->map_count; ++*place)
        if (same_map(&map, &material->maps[*place]))
            return true;
    if (material->map_count == WORLD_MAX_MAPS)
        return fail(err, "it has more than %d textures", WORLD_MAX_MAPS);
    material->maps[material->map_count++] = map;
    return true;
}

/* Scans and signs often keep their picture in the emissive map, over a black base. */
static bool shows_only_emission(const struct aiMaterial *source) {
    float base[3] = {1, 1, 1};
    aiGetMaterialFloatArray(source, AI_MATKEY_COLOR_DIFFUSE, base, &(unsigned){3});
    return glm_vec3_max(base) <= 0 && aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE) &&
           !aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE);
}

static unsigned base_type(const struct aiMaterial *source) {
    if (shows_only_emission(source))
        return aiTextureType_EMISSIVE;
    return aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) ? aiTextureType_DIFFUSE
                                                                    : aiTextureType_BASE_COLOR;
}

static bool read_maps(importer *self, const struct aiMaterial *source, world_material *material,
                      error *err) {
    slot base = {source, base_type(source), 0};
    slot opacity = {source, aiTextureType_OPACITY, 0};
    if (!add_map(self, base, material, &material->base_map, err) ||
        !add_map(self, opacity, material, &material->opacity_map, err))
        return false;
    for (unsigned i = 0; self->scene->options->all_textures && i < source->mNumProperties; i++) {
        const struct aiMaterialProperty *property = source->mProperties[i];
        slot other = {source, property->mSemantic, property->mIndex};
        if (strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0 &&
            !add_map(self, other, material, &(int){0}, err))
            return false;
    }
    return true;
}

static void read_gltf_surface(const struct aiMaterial *source, world_material *material) {
    aiGetMaterialFloatArray(source, AI_MATKEY_COLOR_DIFFUSE, material->color, &(unsigned){4});
    if (shows_only_emission(source))
        aiGetMaterialFloatArray(source, AI_MATKEY_COLOR_EMISSIVE, material->color, &(unsigned){3});
    for (int channel = 0; channel < 3; channel++)
        material->color[channel] = color_to_srgb(material->color[channel]);
    material->unlit = integer_or(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
    material->alpha_cutoff = float_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, material->alpha_cutoff);

    struct aiString mode = {0};
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    float transmission = float_or(source, AI_MATKEY_TRANSMISSION_FACTOR, 0);
    if (strcmp(mode.data, "MASK") == 0) {
        material->paint = TRACE_PAINT_CUTOUT;
    } else if (strcmp(mode.data, "BLEND") == 0 || transmission > 0) {
        material->paint = TRACE_PAINT_BLEND;
        material->color[3] *= 1 - 0.7F * transmission; /* so that clear glass still shows */
    }
}

/* Exporters leave any colour beside a texture, often black, and some write 0 for opaque. */
static void read_other_surface(const struct aiMaterial *source, world_material *material) {
    if (material->base_map < 0)
        aiGetMaterialFloatArray(source, AI_MATKEY_COLOR_DIFFUSE, material->color, &(unsigned){3});
    float opacity = float_or(source, AI_MATKEY_OPACITY, 1);
    if (material->opacity_map >= 0 && material->opacity_map != material->base_map) {
        material->paint = TRACE_PAINT_CUTOUT;
        return;
    }
    material->opacity_map = -1;
    if (opacity > 0 && opacity < 0.99F) {
        material->paint = TRACE_PAINT_BLEND;
        material->color[3] = opacity;
    } else {
        material->alpha_unstated = material->base_map >= 0;
    }
}

bool import_material(importer *self, const struct aiMaterial *source, bool has_coordinates,
                     error *err) {
    world_material material = world_plain_material();
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    if (has_coordinates && !read_maps(self, source, &material, err))
        return fail_at(err, "material \"%s\"", name.data);
    if (!has_coordinates && aiGetMaterialTextureCount(source, base_type(source)))
        world_warn(
            self->scene,
            "material \"%s\" has a texture, but a mesh that uses it has no texture coordinates",
            name.data);
    material.double_sided = integer_or(source, AI_MATKEY_TWOSIDED, 0) != 0;
    if (self->is_gltf)
        read_gltf_surface(source, &material);
    else
        read_other_surface(source, &material);
    arrput(self->scene->materials, material);
    return true;
}
