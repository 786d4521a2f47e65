/* A headless compatibility-profile OpenGL context on Mesa's llvmpipe, with one thread. */
#ifndef TESTS_MESA_CONTEXT_H
#define TESTS_MESA_CONTEXT_H

#include "tb/util/error.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

typedef struct mesa_context mesa_context;

/* The new context is current. It has no default framebuffer. Open it in the process that uses it:
 * under Check, in the test or in a checked fixture. */
mesa_context *mesa_context_open(error *err);
/* The same on one of EGL's devices, whatever its driver. */
mesa_context *mesa_context_open_device(unsigned index, error *err);
void mesa_context_close(mesa_context *self);

/* A linked program, or 0. */
GLuint mesa_link(const char *vertex_source, const char *fragment_source, error *err);
/* One whose vertex stage covers the viewport. */
GLuint mesa_program(const char *fragment_source, error *err);

/* Runs the program in use once for each pixel of the viewport. */
void mesa_cover_viewport(void);

/* Fails if OpenGL has recorded an error. `action` goes into the message. */
bool mesa_check(const char *action, error *err);

#endif
