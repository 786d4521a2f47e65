#include "tb/util/text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? NULL : text;
}

static size_t leading_space(const char *text) {
    return strspn(text, " \t\r\n\f\v");
}

char *text_trim(char *text) {
    text += leading_space(text);
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

bool text_to_double(const char *text, double *value, error *err) {
    char *end;
    *value = strtod(text, &end);
    return (end != text && !end[leading_space(end)]) || fail(err, "\"%s\" is not a number", text);
}

bool text_to_unsigned(const char *text, uint64_t min, uint64_t max, uint64_t *value, error *err) {
    const char *digits = text + leading_space(text);
    char *end;
    errno = 0;
    *value = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    if (!isdigit((unsigned char)*digits) || end[leading_space(end)] || errno || *value < min ||
        *value > max)
        return fail(err, "\"%s\" is not a whole number from %" PRIu64 " to %" PRIu64, text, min,
                    max);
    return true;
}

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

/* Rewrites the last name of a path in the letter case that its folder has it in. */
static void match_case(char *path) {
    char *name = path + (path_name(path) - path);
    char *folder_path = text_format("%.*s.", (int)(name - path), path);
    DIR *folder = folder_path && access(path, F_OK) != 0 ? opendir(folder_path) : NULL;
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (strcasecmp(entry->d_name, name) == 0)
            memcpy(name, entry->d_name, strlen(name) + 1);
    if (folder)
        closedir(folder);
    free(folder_path);
}

char *path_beside(const char *document, const char *name) {
    bool alone = *name == '/' || path_is_stream(document);
    int folder_length = alone ? 0 : (int)(path_name(document) - document);
    char *path = text_format("%.*s%s", folder_length, document, name);
    if (!path || access(path, F_OK) == 0)
        return path;
    char *own = path + folder_length;
    const char *trimmed = text_trim(own);
    memmove(own, trimmed, strlen(trimmed) + 1);
    for (char *end = own; (end = strpbrk(end, "/\\")); *end++ = '/') {
        *end = '\0';
        match_case(path);
    }
    match_case(path);
    return path;
}
