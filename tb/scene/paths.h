/* Finds the files that a scene names, however its author's system wrote their paths. */
#ifndef TB_SCENE_PATHS_H
#define TB_SCENE_PATHS_H

#include "tb/util/error.h"

/* The file that `written` means in the scene at `scene_path`, as a new string, or NULL. It takes
 * backslashes, quotes, URL escapes, another letter case and Latin-1. An absolute path that does
 * not exist here is tried from the scene's folder, and from the one above, with ever fewer of its
 * leading folders. */
char *scene_find_file(const char *scene_path, const char *written, error *err);

#endif
