/* Textures that many threads sample at once. A texture holds its tiles in one layout, so there is
 * one object for each layout in use. */
#ifndef TB_SWEEP_SHELF_H
#define TB_SWEEP_SHELF_H

#include "texsim/texture.h"

#include <pthread.h>

typedef struct texture_shelf {
    pthread_mutex_t lock;
    void *tree;
} texture_shelf;

#define TEXTURE_SHELF_INIT ((texture_shelf){PTHREAD_MUTEX_INITIALIZER, NULL})

/* A new reference to the texture or a copy of it, shared in this layout. NULL without memory. */
texsim_texture *shelf_take(texture_shelf *self, texsim_texture *texture, texsim_layout layout);
void shelf_clear(texture_shelf *self);

#endif
