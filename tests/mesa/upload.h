/* A texture and a sampler handed to Mesa. */
#ifndef TESTS_MESA_UPLOAD_H
#define TESTS_MESA_UPLOAD_H

#include "tests/mesa/context.h"
#include "texsim/texture.h"

/* The name of a new OpenGL texture with this state, bound to the active unit; or 0. */
GLuint mesa_upload(const texsim_texture *texture, const texsim_sampler *sampler, error *err);

/* Gives the texture that is bound to the target another sampler state. */
void mesa_set_sampler(const texsim_sampler *sampler, GLenum target);

#endif
