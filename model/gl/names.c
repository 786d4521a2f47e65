#include "model/gl/names.h"

#include <stdlib.h>
#include <string.h>

/* The first entry whose name is not below `name`. */
static size_t position(const tex_names *names, uint32_t name) {
    size_t low = 0, high = names->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (names->entries[middle].name < name)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *tex_names_find(const tex_names *names, uint32_t name) {
    size_t at = position(names, name);
    return at < names->count && names->entries[at].name == name ? names->entries[at].object : NULL;
}

uint32_t tex_names_unused(const tex_names *names) {
    uint32_t name = names->count ? names->entries[names->count - 1].name + 1 : 1;
    while (name == 0 || tex_names_find(names, name))
        name++;
    return name;
}

void *tex_names_add(tex_names *names, uint32_t name, size_t size) {
    if (names->count == names->capacity) {
        size_t capacity = 2 * names->capacity + 16;
        tex_name *entries = realloc(names->entries, capacity * sizeof *entries);
        if (!entries)
            return NULL;
        names->entries = entries;
        names->capacity = capacity;
    }
    void *object = calloc(1, size);
    if (!object)
        return NULL;
    size_t at = position(names, name);
    if (at < names->count && names->entries[at].name == name)
        names->removed--;
    else
        memmove(names->entries + at + 1, names->entries + at,
                (names->count++ - at) * sizeof(tex_name));
    names->entries[at] = (tex_name){name, object};
    return object;
}

void tex_names_remove(tex_names *names, uint32_t name) {
    size_t at = position(names, name);
    if (at == names->count || names->entries[at].name != name || !names->entries[at].object)
        return;
    free(names->entries[at].object);
    names->entries[at].object = NULL;
    if (++names->removed <= names->count / 2)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++)
        if (names->entries[i].object)
            names->entries[kept++] = names->entries[i];
    names->count = kept;
    names->removed = 0;
}

void tex_names_clear(tex_names *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->entries[i].object);
    free(names->entries);
    *names = (tex_names){0};
}
