#include "tb/util/paths.h"

#include <string.h>
#include <sys/stat.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_stream(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0 ||
           strncmp(path, "/dev/fd/", 8) == 0;
}

bool path_reads_once(const char *path) {
    struct stat file;
    return path_is_stream(path) || (stat(path, &file) == 0 && !S_ISREG(file.st_mode));
}
