/* Scene files, read through Assimp. */
#ifndef TB_SCENE_IMPORT_IMPORT_H
#define TB_SCENE_IMPORT_IMPORT_H

#include "tb/scene/world.h"

#include <assimp/scene.h>

/* Fills a world from the file `input`. Its textures are named but not loaded. */
bool import_scene(world *scene, error *err);

/* What follows is shared by the importer's own files. */

/* Names need not be unique in glTF, yet Assimp ties a camera to its node by name alone. */
#define GLTF_CAMERA_NODE "texsim camera %zu"

typedef struct importer {
    world *scene;
    bool is_gltf; /* version 2 */
    char *gltf;   /* the file as Assimp is to see it */
    size_t gltf_size;
} importer;

/* For glTF 2, refuses what Assimp would misread, fills in `gltf`, and lists the cameras. Each has
 * its node renamed to GLTF_CAMERA_NODE. Other formats pass untouched. */
bool import_prepare_gltf(importer *self, error *err);

/* input_open, for a file within the limit on size. */
FILE *import_open(const char *path, error *err);

/* Sets the world's `imported`. */
bool import_read(importer *self, error *err);

/* Appends a material. Without coordinates it has no maps. */
bool import_material(importer *self, const struct aiMaterial *source, bool has_coordinates,
                     error *err);

#endif
