/* Paths as users type them, and as scenes and traces name their files. */
#ifndef TB_UTIL_PATHS_H
#define TB_UTIL_PATHS_H

#include "tb/util/error.h"

/* What follows the last slash. */
const char *path_name(const char *path);

/* `extension` has its dot, and matches in any letter case. */
bool path_has_extension(const char *path, const char *extension);

/* Whether the path stands for an open descriptor, as "-" and "/dev/stdin" do. */
bool path_is_stream(const char *path);

/* Whether a second reading may give something else, as from a pipe. */
bool path_reads_once(const char *path);

/* The file that `written` means in the file at `document`, as a new string, or NULL. It takes
 * backslashes, quotes, URL escapes, another letter case and Latin-1. An absolute path that does
 * not exist here is tried from the document's folder, and from the one above, with ever fewer of
 * its leading folders. */
char *path_find(const char *document, const char *written, error *err);

#endif
