/* Flattens Assimp's node tree into objects and cameras. */
#include "tb/scene/import/import.h"

#include "tb/util/color.h"

_Static_assert(sizeof(struct aiVector3D) == sizeof(vec3), "meshes use Assimp's arrays in place");
_Static_assert(AI_MAX_NUMBER_OF_TEXTURECOORDS >= WORLD_MAX_UV_SETS, "a mesh has this many sets");

typedef struct flattener {
    importer *owner;
    world *scene;
    world_object *of_mesh;      /* each converted on first use */
    uint32_t (*of_material)[2]; /* index + 1 of the world's, without and with coordinates */
} flattener;

static void node_to_world(const struct aiNode *node, mat4 to_world) {
    glm_mat4_identity(to_world);
    for (; node; node = node->mParent) {
        mat4 local;
        memcpy(local, &node->mTransformation, sizeof local);
        glm_mat4_transpose(local);
        glm_mat4_mul(local, to_world, to_world);
    }
}

/* Points and lines are left out. */
static bool copy_triangles(world *scene, const struct aiMesh *source, world_mesh *mesh,
                           error *err) {
    mesh->triangles = world_allocate(scene, source->mNumFaces, sizeof *mesh->triangles);
    if (!mesh->triangles)
        return fail(err, "out of memory");
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        for (int corner = 0; corner < 3; corner++)
            if (face->mIndices[corner] >= source->mNumVertices || !source->mVertices)
                return fail(err, "face %u uses vertex %u of %u", i, face->mIndices[corner],
                            source->mNumVertices);
        memcpy(mesh->triangles[mesh->triangle_count++], face->mIndices, sizeof *mesh->triangles);
    }
    return true;
}

static bool convert_mesh(flattener *self, const struct aiMesh *source, world_object *object,
                         error *err) {
    const struct aiScene *imported = self->scene->imported;
    world_mesh *mesh = &object->mesh;
    if (!copy_triangles(self->scene, source, mesh, err))
        return false;
    if (!mesh->triangle_count)
        return true;
    if (source->mMaterialIndex >= imported->mNumMaterials)
        return fail(err, "it uses material %u of %u", source->mMaterialIndex,
                    imported->mNumMaterials);
    mesh->vertex_count = source->mNumVertices;
    mesh->positions = (vec3 *)source->mVertices;
    mesh->normals = (vec3 *)source->mNormals;
    /* Collada files often ask for set 1 of a mesh that has one set. */
    for (int set = 0; set < WORLD_MAX_UV_SETS; set++)
        mesh->uv_sets[set] = (vec3 *)source->mTextureCoords[source->mTextureCoords[set] ? set : 0];

    bool has_coordinates = mesh->uv_sets[0] != NULL;
    uint32_t *material = &self->of_material[source->mMaterialIndex][has_coordinates];
    if (!*material) {
        if (!import_material(self->owner, imported->mMaterials[source->mMaterialIndex],
                             has_coordinates, err))
            return false;
        *material = (uint32_t)arrlenu(self->scene->materials);
    }
    object->material = *material - 1;

    /* Only glTF says that vertex colours tint a texture; elsewhere they are as often masks. */
    if (self->owner->is_gltf || self->scene->materials[object->material].base_map < 0)
        mesh->colors = (float(*)[4])source->mColors[0];
    for (uint32_t i = 0; self->owner->is_gltf && mesh->colors && i < mesh->vertex_count; i++)
        for (int channel = 0; channel < 3; channel++)
            mesh->colors[i][channel] = color_to_srgb(mesh->colors[i][channel]);
    return true;
}

static bool add_objects(flattener *self, const struct aiNode *node, error *err) {
    const struct aiScene *imported = self->scene->imported;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        unsigned index = node->mMeshes[i];
        if (index >= imported->mNumMeshes || !imported->mMeshes[index])
            return fail(err, "node \"%s\" uses mesh %u of %u", node->mName.data, index,
                        imported->mNumMeshes);
        const struct aiMesh *source = imported->mMeshes[index];
        world_object *object = &self->of_mesh[index];
        if (!object->mesh.triangles && !convert_mesh(self, source, object, err))
            return fail_at(err, "mesh %u \"%s\"", index, source->mName.data);
        object->name = node->mName.length ? node->mName.data : source->mName.data;
        node_to_world(node, object->to_world);
        if (object->mesh.triangle_count)
            arrput(self->scene->objects, *object);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (node->mChildren[i] && !add_objects(self, node->mChildren[i], err))
            return false;
    return true;
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++)
        found = node->mChildren[i] ? find_node(node->mChildren[i], name) : NULL;
    return found;
}

/* Clip distances are left out: the formats disagree on whether a node's scale applies to them. */
static void list_cameras(world *scene) {
    for (unsigned i = 0; i < scene->imported->mNumCameras; i++) {
        const struct aiCamera *source = scene->imported->mCameras[i];
        float aspect = source->mAspect > 0 ? source->mAspect : 16.0F / 9;
        /* Assimp skips the lens of a Collada camera with no name, and takes pi / 4 for degrees. */
        bool lens_lost = fabsf(source->mHorizontalFOV - glm_rad(GLM_PI_4f)) < 1e-7F;
        world_camera camera = {
            .name = source->mName.data,
            .eye = {source->mPosition.x, source->mPosition.y, source->mPosition.z},
            .forward = {source->mLookAt.x, source->mLookAt.y, source->mLookAt.z},
            .up = {source->mUp.x, source->mUp.y, source->mUp.z},
            .fov = lens_lost ? 0 : 2 * atanf(tanf(source->mHorizontalFOV / 2) / aspect),
            .half_height = source->mOrthographicWidth / aspect,
        };
        arrput(scene->cameras, camera);
    }
}

/* Moves each camera by its node, and drops those that are not in the scene's tree. */
static void place_cameras(const importer *self) {
    world *scene = self->scene;
    for (size_t i = arrlenu(scene->cameras); i-- > 0;) {
        world_camera *camera = &scene->cameras[i];
        char key[64];
        snprintf(key, sizeof key, GLTF_CAMERA_NODE, i);
        const struct aiNode *node =
            find_node(scene->imported->mRootNode, self->is_gltf ? key : camera->name);
        if (!node) {
            arrdel(scene->cameras, i);
            continue;
        }
        mat4 to_world;
        node_to_world(node, to_world);
        glm_mat4_mulv3(to_world, camera->eye, 1, camera->eye);
        glm_mat4_mulv3(to_world, camera->forward, 0, camera->forward);
        glm_mat4_mulv3(to_world, camera->up, 0, camera->up);
    }
}

static bool flatten(importer *owner, error *err) {
    world *scene = owner->scene;
    const struct aiScene *imported = scene->imported;
    flattener self = {
        .owner = owner,
        .scene = scene,
        .of_mesh = world_allocate(scene, imported->mNumMeshes, sizeof *self.of_mesh),
        .of_material = world_allocate(scene, imported->mNumMaterials, sizeof *self.of_material),
    };
    if (!self.of_mesh || !self.of_material)
        return fail(err, "out of memory");
    if (!imported->mRootNode)
        return true;
    if (!owner->is_gltf)
        list_cameras(scene);
    place_cameras(owner);
    return add_objects(&self, imported->mRootNode, err);
}

bool import_scene(world *scene, error *err) {
    importer self = {.scene = scene};
    bool ok = import_prepare_gltf(&self, err) && import_read(&self, err);
    free(self.gltf);
    return ok && flatten(&self, err);
}
