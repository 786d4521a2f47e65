/* Errors, and the state that calls leave, against Mesa call by call. */
#include "tb/util/names.h"
#include "tb/util/random.h"
#include "tests/gl/both.h"

#include <math.h>

static const GLenum targets[] = {GL_TEXTURE_1D,
                                 GL_TEXTURE_2D,
                                 GL_TEXTURE_3D,
                                 GL_TEXTURE_1D_ARRAY,
                                 GL_TEXTURE_2D_ARRAY,
                                 GL_TEXTURE_CUBE_MAP_ARRAY,
                                 GL_TEXTURE_CUBE_MAP,
                                 GL_TEXTURE_CUBE_MAP_NEGATIVE_Y,
                                 GL_LINEAR};

static const GLenum parameters[] = {
    GL_TEXTURE_MIN_FILTER,     GL_TEXTURE_MAG_FILTER,   GL_TEXTURE_WRAP_S,
    GL_TEXTURE_WRAP_T,         GL_TEXTURE_WRAP_R,       GL_TEXTURE_BORDER_COLOR,
    GL_TEXTURE_LOD_BIAS,       GL_TEXTURE_MIN_LOD,      GL_TEXTURE_MAX_LOD,
    GL_TEXTURE_MAX_ANISOTROPY, GL_TEXTURE_COMPARE_MODE, GL_TEXTURE_COMPARE_FUNC,
    GL_TEXTURE_BASE_LEVEL,     GL_TEXTURE_MAX_LEVEL,    GL_TEXTURE_PRIORITY,
    GL_TEXTURE_SWIZZLE_R,      GL_TEXTURE_SWIZZLE_G,    GL_TEXTURE_SWIZZLE_B,
    GL_TEXTURE_SWIZZLE_A,      GL_TEXTURE_SWIZZLE_RGBA, GL_TEXTURE_WIDTH};

static const float values[] = {GL_NEAREST,
                               GL_LINEAR,
                               GL_NEAREST_MIPMAP_NEAREST,
                               GL_LINEAR_MIPMAP_NEAREST,
                               GL_NEAREST_MIPMAP_LINEAR,
                               GL_LINEAR_MIPMAP_LINEAR,
                               GL_REPEAT,
                               GL_MIRRORED_REPEAT,
                               GL_CLAMP,
                               GL_CLAMP_TO_EDGE,
                               GL_CLAMP_TO_BORDER,
                               GL_MIRROR_CLAMP_TO_EDGE,
                               GL_COMPARE_REF_TO_TEXTURE,
                               GL_NEVER,
                               GL_GEQUAL,
                               GL_ALWAYS,
                               GL_ALWAYS + 1,
                               GL_RED,
                               GL_ALPHA,
                               GL_RGB,
                               0,
                               1,
                               2.25F,
                               17,
                               -1,
                               -2.25F};

static const uint8_t zeros[4096];

typedef struct queries {
    void (*our_floats)(texsim_gl *, uint32_t, uint32_t, float *);
    void (*their_floats)(GLuint, GLenum, GLfloat *);
    void (*our_integers)(texsim_gl *, uint32_t, uint32_t, int32_t *);
    void (*their_integers)(GLuint, GLenum, GLint *);
} queries;

static const queries of_texture = {texsim_gl_get_tex_parameter_fv, glGetTexParameterfv,
                                   texsim_gl_get_tex_parameter_iv, glGetTexParameteriv};
static const queries of_sampler = {texsim_gl_get_sampler_parameter_fv, glGetSamplerParameterfv,
                                   texsim_gl_get_sampler_parameter_iv, glGetSamplerParameteriv};

static void compare_parameters(const queries *ask, GLuint owner) {
    for (size_t p = 0; p < COUNT_OF(parameters); p++) {
        float floats[2][4] = {{0}};
        int32_t integers[2][4] = {{0}};
        ask->our_floats(gl, owner, parameters[p], floats[0]);
        ask->their_floats(owner, parameters[p], floats[1]);
        both_errors("a query of floats", __LINE__);
        ask->our_integers(gl, owner, parameters[p], integers[0]);
        ask->their_integers(owner, parameters[p], integers[1]);
        both_errors("a query of integers", __LINE__);
        /* Mesa clamps a border colour that it reports as integers, and maps 0 to 2^-32. */
        bool color = parameters[p] == GL_TEXTURE_BORDER_COLOR;
        for (int i = 0; i < 4; i++)
            if (fabsf(floats[0][i] - floats[1][i]) > (color ? 1e-9F : 0) ||
                (!color && integers[0][i] != integers[1][i]))
                ck_abort_msg("parameter 0x%X is %g or %d, but %g or %d in Mesa", parameters[p],
                             floats[0][i], integers[0][i], floats[1][i], integers[1][i]);
    }
}

START_TEST(every_parameter_takes_and_reports_what_mesas_does) {
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    GLuint sampler;
    ACCEPTED(gen_samplers, GenSamplers, 1, &sampler);
    for (size_t t = 0; t < COUNT_OF(targets); t++)
        compare_parameters(&of_texture, targets[t]);
    compare_parameters(&of_sampler, sampler);

    uint64_t seed = 1;
    for (size_t step = 0; step < 4 * COUNT_OF(parameters) * COUNT_OF(values); step++) {
        GLenum name = parameters[step / COUNT_OF(values) % COUNT_OF(parameters)];
        GLenum target = targets[random_below(&seed, COUNT_OF(targets))];
        GLuint object = sampler + (random_below(&seed, 16) == 0);
        float value = values[step % COUNT_OF(values)];
        const float floats[4] = {value, value, value, value};
        const int32_t integers[4] = {(int)value, (int)value, (int)value, (int)value};
        switch (step / COUNT_OF(values) / COUNT_OF(parameters)) {
        case 0:
            BOTH(tex_parameter_i, TexParameteri, target, name, integers[0]);
            BOTH(sampler_parameter_i, SamplerParameteri, object, name, integers[0]);
            break;
        case 1:
            BOTH(tex_parameter_f, TexParameterf, target, name, value);
            BOTH(sampler_parameter_f, SamplerParameterf, object, name, value);
            break;
        case 2:
            BOTH(tex_parameter_iv, TexParameteriv, target, name, integers);
            BOTH(sampler_parameter_iv, SamplerParameteriv, object, name, integers);
            break;
        default:
            BOTH(tex_parameter_fv, TexParameterfv, target, name, floats);
            BOTH(sampler_parameter_fv, SamplerParameterfv, object, name, floats);
        }
        compare_parameters(&of_texture, target);
        compare_parameters(&of_sampler, object);
    }
}

START_TEST(integer_border_colours_map_linearly) {
    int32_t integers[4] = {INT32_MAX, INT32_MIN, 0, 1 << 30};
    float floats[4];
    ACCEPTED(tex_parameter_iv, TexParameteriv, GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, integers);
    texsim_gl_get_tex_parameter_fv(gl, GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, floats);
    ck_assert(floats[0] == 1 && floats[1] == -1 && floats[2] == 0 && floats[3] == 0.5F);
    texsim_gl_get_tex_parameter_iv(gl, GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, integers);
    ck_assert(integers[0] == INT32_MAX && integers[1] == -INT32_MAX && integers[2] == 0);
}

#define SAME_ANSWER(ours, theirs, argument)                                                        \
    ck_assert(texsim_gl_##ours(gl, argument) == gl##theirs(argument))

START_TEST(objects_live_and_die_as_in_mesa) {
    GLuint name = 7, sampler;
    REFUSED(gen_textures, GenTextures, -1, &name);
    REFUSED(bind_texture, BindTexture, GL_TEXTURE_CUBE_MAP_POSITIVE_X, name);
    SAME_ANSWER(is_texture, IsTexture, name);
    ACCEPTED(bind_texture, BindTexture, GL_TEXTURE_2D, name);
    SAME_ANSWER(is_texture, IsTexture, name);
    REFUSED(bind_texture, BindTexture, GL_TEXTURE_3D, name);
    ACCEPTED(tex_parameter_i, TexParameteri, GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    ACCEPTED(bind_texture, BindTexture, GL_TEXTURE_2D, 0);
    compare_parameters(&of_texture, GL_TEXTURE_2D);
    ACCEPTED(bind_texture, BindTexture, GL_TEXTURE_2D, name);
    compare_parameters(&of_texture, GL_TEXTURE_2D);
    ACCEPTED(delete_textures, DeleteTextures, 4, (const GLuint[]){0, name, 99, name});
    compare_parameters(&of_texture, GL_TEXTURE_2D);
    SAME_ANSWER(is_texture, IsTexture, name);
    ACCEPTED(bind_texture, BindTexture, GL_TEXTURE_3D, name);

    REFUSED(bind_sampler, BindSampler, 0, 5);
    ACCEPTED(gen_samplers, GenSamplers, 1, &sampler);
    SAME_ANSWER(is_sampler, IsSampler, sampler);
    REFUSED(bind_sampler, BindSampler, 100000, sampler);
    ACCEPTED(bind_sampler, BindSampler, 0, sampler);
    REFUSED(delete_samplers, DeleteSamplers, -1, &sampler);
    ACCEPTED(delete_samplers, DeleteSamplers, 1, &sampler);
    SAME_ANSWER(is_sampler, IsSampler, sampler);
    ck_assert(texsim_gl_bound_sampler(gl, GL_TEXTURE_2D) ==
              texsim_texture_sampler(texsim_gl_bound_texture(gl, GL_TEXTURE_2D)));

    GLuint fresh[2];
    texsim_gl_bind_texture(gl, GL_TEXTURE_1D, UINT32_MAX);
    texsim_gl_gen_textures(gl, 2, fresh);
    ck_assert(fresh[0] && fresh[1] && fresh[0] != fresh[1] && !texsim_gl_is_texture(gl, fresh[0]));
}

START_TEST(the_first_error_stays_until_it_is_read) {
    UNCHECKED(enable, Enable, GL_LINEAR);
    ck_assert_uint_eq(BOTH(pixel_store_i, PixelStorei, GL_UNPACK_ALIGNMENT, 3), GL_INVALID_ENUM);
    ck_assert_uint_eq(BOTH(pixel_store_i, PixelStorei, GL_UNPACK_ALIGNMENT, 3), GL_INVALID_VALUE);
    REFUSED(pixel_store_i, PixelStorei, GL_UNPACK_ROW_LENGTH, -1);
    REFUSED(pixel_store_i, PixelStorei, GL_LINEAR, 1);
    REFUSED(clear, Clear, 1);
    REFUSED(begin, Begin, GL_LINEAR);
    REFUSED(read_pixels, ReadPixels, 0, 0, -1, 1, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    ck_assert_uint_eq(both_end(), GL_INVALID_OPERATION);
}

#define INSIDE(...)                                                                                \
    (UNCHECKED(begin, Begin, GL_TRIANGLES), UNCHECKED(__VA_ARGS__),                                \
     ck_assert_msg(both_end() == GL_INVALID_OPERATION, "%s", #__VA_ARGS__))

START_TEST(calls_between_begin_and_end_change_nothing) {
    GLuint name = 1;
    float answer = 0;
    INSIDE(tex_parameter_i, TexParameteri, GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
    INSIDE(tex_parameter_f, TexParameterf, GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, 1);
    INSIDE(get_tex_parameter_fv, GetTexParameterfv, GL_TEXTURE_2D, GL_TEXTURE_PRIORITY, &answer);
    INSIDE(tex_image_1d, TexImage1D, GL_TEXTURE_1D, 0, GL_RGBA, 1, 0, GL_RGBA, GL_BYTE, zeros);
    INSIDE(generate_mipmap, GenerateMipmap, GL_TEXTURE_2D);
    INSIDE(bind_texture, BindTexture, GL_TEXTURE_2D, name);
    INSIDE(gen_textures, GenTextures, 1, &name);
    INSIDE(delete_textures, DeleteTextures, 1, &name);
    INSIDE(bind_sampler, BindSampler, 0, 0);
    INSIDE(enable, Enable, GL_TEXTURE_2D);
    INSIDE(pixel_store_i, PixelStorei, GL_PACK_ALIGNMENT, 1);
    INSIDE(clear, Clear, GL_COLOR_BUFFER_BIT);
    INSIDE(begin, Begin, GL_TRIANGLES);
    UNCHECKED(begin, Begin, GL_TRIANGLES);
    ck_assert_uint_eq(both_errors("GetError()", __LINE__), GL_NO_ERROR);
    ck_assert_uint_eq(both_end(), GL_INVALID_OPERATION);

    ck_assert(answer == 0);
    SAME_ANSWER(is_enabled, IsEnabled, GL_TEXTURE_2D);
    SAME_ANSWER(is_texture, IsTexture, name);
    compare_parameters(&of_texture, GL_TEXTURE_2D);
}

static void compare_levels(GLenum target) {
    static const GLenum asked[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH,
                                   GL_TEXTURE_INTERNAL_FORMAT, GL_LINEAR};
    for (int level = -1; level < 5; level++) {
        for (size_t i = 0; i < COUNT_OF(asked); i++) {
            int32_t ours = -1, theirs = -1;
            texsim_gl_get_tex_level_parameter_iv(gl, target, level, asked[i], &ours);
            glGetTexLevelParameteriv(target, level, asked[i], &theirs);
            both_errors("GetTexLevelParameteriv", __LINE__);
            if (ours != theirs)
                ck_abort_msg("0x%X of level %d is %d, but %d in Mesa", asked[i], level, ours,
                             theirs);
        }
    }
}

START_TEST(each_image_call_takes_the_targets_that_mesas_does) {
    for (size_t t = 0; t < COUNT_OF(targets); t++) {
        GLenum target = targets[t];
        BOTH(generate_mipmap, GenerateMipmap, target);
        BOTH(compressed_tex_image_2d, CompressedTexImage2D, target, 4, GL_COMPRESSED_RED_RGTC1, 4,
             4, 0, 8, zeros);
        BOTH(compressed_tex_image_3d, CompressedTexImage3D, target, 4,
             GL_COMPRESSED_RGBA_BPTC_UNORM, 4, 4, 6, 0, 96, zeros);
        /* For a volume Mesa raises GL_INVALID_ENUM, where OpenGL has GL_INVALID_OPERATION. */
        if (target != GL_TEXTURE_3D)
            BOTH(compressed_tex_image_3d, CompressedTexImage3D, target, 4, GL_COMPRESSED_RGB8_ETC2,
                 4, 4, 6, 0, 48, zeros);
        BOTH(tex_image_3d, TexImage3D, target, 0, GL_DEPTH_COMPONENT16, 6, 6, 6, 0,
             GL_DEPTH_COMPONENT, GL_FLOAT, zeros);
        BOTH(tex_image_1d, TexImage1D, target, 0, GL_RGB8, 6, 0, GL_RED, GL_BYTE, zeros);
        BOTH(tex_image_2d, TexImage2D, target, 0, GL_RGB8, 6, 6, 0, GL_RED, GL_BYTE, zeros);
        BOTH(tex_image_3d, TexImage3D, target, 0, GL_RGB8, 6, 6, 6, 0, GL_RED, GL_BYTE, zeros);
        BOTH(tex_sub_image_1d, TexSubImage1D, target, 0, 1, 2, GL_RED, GL_BYTE, zeros);
        BOTH(tex_sub_image_2d, TexSubImage2D, target, 0, 1, 1, 2, 2, GL_RED, GL_BYTE, zeros);
        BOTH(tex_sub_image_3d, TexSubImage3D, target, 0, 1, 1, 1, 2, 2, 2, GL_RED, GL_BYTE, zeros);
        BOTH(generate_mipmap, GenerateMipmap, target);
        compare_levels(target);
    }
}

#define IMAGE(level, ...) tex_image_2d, TexImage2D, GL_TEXTURE_2D, level, __VA_ARGS__, zeros
#define PART(level, ...) tex_sub_image_2d, TexSubImage2D, GL_TEXTURE_2D, level, __VA_ARGS__, zeros
#define BLOCKS(level, ...)                                                                         \
    compressed_tex_image_2d, CompressedTexImage2D, GL_TEXTURE_2D, level, __VA_ARGS__, zeros
#define BLOCK_PART(...)                                                                            \
    compressed_tex_sub_image_2d, CompressedTexSubImage2D, GL_TEXTURE_2D, 1, __VA_ARGS__, zeros

START_TEST(bad_images_raise_mesas_errors) {
    ACCEPTED(IMAGE(0, GL_RGBA8, 8, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(-1, GL_R8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(15, GL_R8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(14, GL_R8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(0, GL_R8, -1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(0, GL_R8, 16385, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(0, GL_R8, 6, 6, 2, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(0, GL_R8, 1, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(0, GL_LINEAR, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(0, GL_R8, 2, 2, 0, GL_LINEAR, GL_UNSIGNED_BYTE));
    REFUSED(IMAGE(0, GL_R8, 2, 2, 0, GL_RGBA, GL_LINEAR));
    REFUSED(IMAGE(0, GL_R8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_SHORT_5_6_5));
    REFUSED(IMAGE(0, GL_R8, 2, 2, 0, GL_DEPTH_COMPONENT, GL_FLOAT));
    REFUSED(IMAGE(0, GL_DEPTH_COMPONENT, 2, 2, 0, GL_RED, GL_FLOAT));
    ACCEPTED(IMAGE(5, GL_R8, 3, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(tex_image_2d, TexImage2D, GL_TEXTURE_CUBE_MAP_POSITIVE_Z, 0, GL_R8, 2, 4, 0, GL_RED,
            GL_BYTE, zeros);
    REFUSED(tex_image_3d, TexImage3D, GL_TEXTURE_CUBE_MAP_ARRAY, 0, GL_R8, 2, 2, 5, 0, GL_RED,
            GL_BYTE, zeros);

    ACCEPTED(PART(0, 8, 4, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(PART(1, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(PART(0, -1, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(PART(0, 0, 3, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(PART(0, 0, 0, -1, 1, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(PART(0, 0, 0, 1 << 30, 1 << 30, GL_RGBA, GL_UNSIGNED_BYTE));
    REFUSED(PART(0, 0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT));

    const GLenum bc1 = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
    ACCEPTED(BLOCKS(1, bc1, 10, 6, 0, 48));
    REFUSED(BLOCKS(1, bc1, 4, 4, 0, 16));
    REFUSED(BLOCKS(1, bc1, 6, 6, 1, 32));
    REFUSED(BLOCKS(1, GL_RGBA8, 4, 4, 0, 64));
    ACCEPTED(BLOCK_PART(4, 4, 6, 2, bc1, 16));
    REFUSED(BLOCK_PART(2, 0, 4, 4, bc1, 8));
    REFUSED(BLOCK_PART(0, 0, 3, 4, bc1, 8));
    REFUSED(BLOCK_PART(8, 0, 4, 4, bc1, 8));
    REFUSED(BLOCK_PART(0, 0, 4, 4, bc1, 9));
    REFUSED(BLOCK_PART(0, 0, 4, 4, GL_COMPRESSED_RED_RGTC1, 8));
    compare_levels(GL_TEXTURE_2D);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("gl/errors");
    TCase *tests = both_case(suite, "errors");
    tcase_add_test(tests, every_parameter_takes_and_reports_what_mesas_does);
    tcase_add_test(tests, integer_border_colours_map_linearly);
    tcase_add_test(tests, objects_live_and_die_as_in_mesa);
    tcase_add_test(tests, the_first_error_stays_until_it_is_read);
    tcase_add_test(tests, calls_between_begin_and_end_change_nothing);
    tcase_add_test(tests, each_image_call_takes_the_targets_that_mesas_does);
    tcase_add_test(tests, bad_images_raise_mesas_errors);
    return suite;
}
