/* Each call goes to texsim and to Mesa, which must raise the same error. */
#ifndef TESTS_GL_BOTH_H
#define TESTS_GL_BOTH_H

#include "tests/mesa/context.h"
#include "tests/support/suite.h"
#include "texsim/gl.h"

enum { FRAME_SIZE = 32 };

extern texsim_gl *gl;

/* A test case in which `gl` and Mesa's context are fresh, and draw into frames of the same size. */
TCase *both_case(Suite *suite, const char *name);

/* Reads both errors, and returns the one that they agree on. */
GLenum both_errors(const char *call, int line);

/* For use between begin and end, where errors cannot be read. */
#define UNCHECKED(ours, theirs, ...) (texsim_gl_##ours(gl, __VA_ARGS__), gl##theirs(__VA_ARGS__))

#define BOTH(ours, theirs, ...)                                                                    \
    (UNCHECKED(ours, theirs, __VA_ARGS__), both_errors(#theirs "(" #__VA_ARGS__ ")", __LINE__))
#define ACCEPTED(...) ck_assert_uint_eq(BOTH(__VA_ARGS__), GL_NO_ERROR)
#define REFUSED(...) ck_assert_uint_ne(BOTH(__VA_ARGS__), GL_NO_ERROR)

GLenum both_end(void);

/* Covers the frame, with s and t going from `low` to `high`. */
void both_cover(float low, float high);

/* The largest difference between the two frames, in 8-bit steps. */
int both_frame_difference(void);

/* texsim's pixel at the frame's centre, as 0xAABBGGRR. */
uint32_t both_centre(void);

#endif
