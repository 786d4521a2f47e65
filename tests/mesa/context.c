#include "tests/mesa/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

struct mesa_context {
    EGLDisplay display;
    EGLContext context;
};

static bool make_current(mesa_context *self, error *err) {
    static const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        4,
        EGL_CONTEXT_MINOR_VERSION,
        5,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
        EGL_NONE,
    };
    if (!eglInitialize(self->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return fail(err, "cannot open the EGL display: EGL error %#x", eglGetError());
    self->context = eglCreateContext(self->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!self->context ||
        !eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
        return fail(err, "cannot create an OpenGL 4.5 context: EGL error %#x", eglGetError());
    return true;
}

static mesa_context *open_on(EGLDisplay display, error *err) {
    mesa_context *self = calloc(1, sizeof *self);
    if (!self) {
        error_set(err, "out of memory");
        return NULL;
    }
    self->display = display;
    if (!make_current(self, err)) {
        mesa_context_close(self);
        return NULL;
    }
    return self;
}

mesa_context *mesa_context_open(error *err) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    /* The cache would write to the user's home, from a thread of its own. */
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);

    mesa_context *self =
        open_on(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), err);
    if (!self || strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"))
        return self;
    error_set(err, "the OpenGL renderer is %s, not llvmpipe", glGetString(GL_RENDERER));
    mesa_context_close(self);
    return NULL;
}

mesa_context *mesa_context_open_device(unsigned index, error *err) {
    enum { MAX_DEVICES = 64 };
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (query && query(MAX_DEVICES, devices, &count) && index < (unsigned)count)
        return open_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[index], NULL), err);
    error_set(err, "there is no device %u: EGL has %d, counted from 0", index, count);
    return NULL;
}

/* The display stays open: other contexts share it, and closing it would unload the driver. */
void mesa_context_close(mesa_context *self) {
    if (self && self->context) {
        eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(self->display, self->context);
    }
    free(self);
}

static bool attach_shader(GLuint program, GLenum stage, const char *source, error *err) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, sizeof err->text, NULL, err->text);
    glDeleteShader(shader);
    return compiled || fail_at(err, "%s", source);
}

GLuint mesa_link(const char *vertex_source, const char *fragment_source, error *err) {
    GLuint program = glCreateProgram();
    GLint linked = 0;
    if (attach_shader(program, GL_VERTEX_SHADER, vertex_source, err) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment_source, err)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked)
            glGetProgramInfoLog(program, sizeof err->text, NULL, err->text);
    }
    if (linked)
        return program;
    glDeleteProgram(program);
    return 0;
}

GLuint mesa_program(const char *fragment_source, error *err) {
    /* One triangle, because a quad on the diagonal between two would be shaded twice. */
    static const char vertex_source[] =
        "#version 450 core\n"
        "void main() {\n"
        "    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1);\n"
        "}\n";
    return mesa_link(vertex_source, fragment_source, err);
}

void mesa_cover_viewport(void) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

bool mesa_check(const char *action, error *err) {
    GLenum code = glGetError();
    return code == GL_NO_ERROR || fail(err, "%s: OpenGL error %#x", action, code);
}
