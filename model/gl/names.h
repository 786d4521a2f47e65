/* OpenGL's object names: any 32-bit number but 0, each with an object. */
#ifndef MODEL_GL_NAMES_H
#define MODEL_GL_NAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tex_name {
    uint32_t name;
    void *object; /* NULL once removed: such entries go together, when they are the most */
} tex_name;

/* Sorted by name. Zero is an empty table. */
typedef struct tex_names {
    tex_name *entries;
    size_t count, capacity, removed;
} tex_names;

void *tex_names_find(const tex_names *names, uint32_t name);
uint32_t tex_names_unused(const tex_names *names);

/* Gives an unused name a zeroed object of `size` bytes. NULL without memory. */
void *tex_names_add(tex_names *names, uint32_t name, size_t size);

/* Frees the object too. */
void tex_names_remove(tex_names *names, uint32_t name);

/* Frees the table and its objects. */
void tex_names_clear(tex_names *names);

#endif
