#include "tests/gl/both.h"

#include "tests/mesa/sample.h"

#include <stdlib.h>

texsim_gl *gl;
static mesa_context *mesa;

static void attach(GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, FRAME_SIZE, FRAME_SIZE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void open_both(void) {
    error err;
    mesa_prefer_accuracy();
    mesa = mesa_context_open(&err);
    ck_assert_msg(mesa, "%s", err.text);
    GLuint frame;
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glViewport(0, 0, FRAME_SIZE, FRAME_SIZE);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl = texsim_gl_create(FRAME_SIZE, FRAME_SIZE);
    ACCEPTED(clear, Clear, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void close_both(void) {
    texsim_gl_destroy(gl);
    mesa_context_close(mesa);
}

TCase *both_case(Suite *suite, const char *name) {
    TCase *tests = timed_tcase(suite, name, 120);
    tcase_add_checked_fixture(tests, open_both, close_both);
    return tests;
}

GLenum both_errors(const char *call, int line) {
    GLenum ours = texsim_gl_get_error(gl), theirs = glGetError();
    if (ours != theirs)
        ck_abort_msg("line %d: %s raises 0x%X, but 0x%X in Mesa", line, call, ours, theirs);
    return ours;
}

GLenum both_end(void) {
    texsim_gl_end(gl);
    glEnd();
    return both_errors("End()", __LINE__);
}

void both_cover(float low, float high) {
    UNCHECKED(begin, Begin, GL_TRIANGLE_STRIP);
    for (int corner = 0; corner < 4; corner++) {
        UNCHECKED(tex_coord_4f, TexCoord4f, corner & 1 ? high : low, corner & 2 ? high : low, 0.4F,
                  1);
        UNCHECKED(vertex_2f, Vertex2f, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
    }
    ck_assert_uint_eq(both_end(), GL_NO_ERROR);
}

int both_frame_difference(void) {
    uint8_t ours[FRAME_SIZE * FRAME_SIZE * 4], theirs[sizeof ours];
    texsim_gl_read_pixels(gl, 0, 0, FRAME_SIZE, FRAME_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, ours);
    glReadPixels(0, 0, FRAME_SIZE, FRAME_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, theirs);
    ck_assert_uint_eq(both_errors("ReadPixels", __LINE__), GL_NO_ERROR);
    int worst = 0;
    for (size_t i = 0; i < sizeof ours; i++)
        worst = abs(ours[i] - theirs[i]) > worst ? abs(ours[i] - theirs[i]) : worst;
    return worst;
}

uint32_t both_centre(void) {
    uint32_t pixel = 0;
    texsim_gl_read_pixels(gl, FRAME_SIZE / 2, FRAME_SIZE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                          &pixel);
    return pixel;
}
