/* Random calls with wild arguments. None may crash, and one that raises an error changes nothing.
 */
#include "tb/util/names.h"
#include "tb/util/random.h"
#include "tests/support/suite.h"
#include "texsim/gl.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <zlib.h>

#define PICK(array) (array)[random_below(seed, COUNT_OF(array))]
#define GL(name) TEXSIM_GL_##name

enum { CALLS = 20000, FRAME = 8 };

// clang-format off
static const uint32_t targets[] = {GL(TEXTURE_1D), GL(TEXTURE_2D), GL(TEXTURE_3D),
    GL(TEXTURE_1D_ARRAY), GL(TEXTURE_2D_ARRAY), GL(TEXTURE_CUBE_MAP), GL(TEXTURE_CUBE_MAP_ARRAY)};
static const uint32_t parameters[] = {GL(TEXTURE_BASE_LEVEL), GL(TEXTURE_MAX_LEVEL),
    GL(TEXTURE_MIN_FILTER), GL(TEXTURE_WRAP_S), GL(TEXTURE_LOD_BIAS), GL(TEXTURE_MIN_LOD),
    GL(TEXTURE_MAX_LOD), GL(TEXTURE_MAX_ANISOTROPY), GL(TEXTURE_PRIORITY),
    GL(TEXTURE_BORDER_COLOR), GL(TEXTURE_SWIZZLE_RGBA)};
static const uint32_t internals[] = {GL(RGBA8), GL(R8), GL(RGBA16F), GL(DEPTH_COMPONENT24),
    GL(SRGB8_ALPHA8), GL(COMPRESSED_RGBA_BPTC_UNORM)};
static const uint32_t formats[] = {GL(RGBA), GL(RGB), GL(RED), GL(DEPTH_COMPONENT)};
static const uint32_t types[] = {GL(UNSIGNED_BYTE), GL(FLOAT), GL(UNSIGNED_SHORT_5_6_5)};
static const float numbers[] = {0, 1, 2, -1, 0.3F, GL(LINEAR), GL(CLAMP), GL(LINEAR_MIPMAP_LINEAR),
    1e-42F, 3e9F, -3e9F, FLT_MAX, INFINITY, -INFINITY, NAN};
// clang-format on

/* Mostly below `bound`. The others are valid as no size, so the buffers can stay small. */
static int integer(uint64_t *seed, uint32_t bound) {
    static const int wild[] = {INT_MIN, -16, -1, 16387, 65537, INT_MAX - 1, INT_MAX};
    return random_below(seed, 10) ? (int)random_below(seed, bound) : PICK(wild);
}

static uint32_t mostly(uint64_t *seed, uint32_t value) {
    return random_below(seed, 20) ? value : (uint32_t)integer(seed, 2);
}

static void upload(texsim_gl *gl, uint32_t target, const uint8_t *data, uint64_t *seed) {
    if (target == GL(TEXTURE_CUBE_MAP))
        target = GL(TEXTURE_CUBE_MAP_POSITIVE_X) + random_below(seed, 7);
    uint32_t internal = mostly(seed, PICK(internals)), format = mostly(seed, PICK(formats));
    uint32_t type = mostly(seed, PICK(types));
    int level = integer(seed, 2), border = integer(seed, 2), x = integer(seed, 2);
    int width = integer(seed, 7), height = random_below(seed, 2) ? width : integer(seed, 7);
    int depth = integer(seed, 7), y = integer(seed, 2), size = (int)mostly(seed, 16);
    switch (random_below(seed, 7)) {
    case 0:
        texsim_gl_tex_image_1d(gl, target, level, internal, width, border, format, type, data);
        break;
    case 1:
        texsim_gl_tex_image_2d(gl, target, level, internal, width, height, border, format, type,
                               data);
        break;
    case 2:
        texsim_gl_tex_image_3d(gl, target, level, internal, width, height, depth, border, format,
                               type, data);
        break;
    case 3:
        texsim_gl_tex_sub_image_2d(gl, target, level, x, y, width, height, format, type, data);
        break;
    case 4:
        texsim_gl_tex_sub_image_3d(gl, target, level, x, y, border, width, height, depth, format,
                                   type, data);
        break;
    case 5:
        texsim_gl_compressed_tex_image_2d(gl, target, level, internal, width, height, border, size,
                                          data);
        break;
    default:
        texsim_gl_compressed_tex_sub_image_2d(gl, target, level, x, y, width, height, internal,
                                              size, data);
    }
}

static void sample(texsim_gl *gl, uint32_t target, uint64_t *seed) {
    texsim_quad quad = {.lod = PICK(numbers)};
    for (int i = 0; i < 16; i++)
        quad.coords[i / 4][i % 4] = quad.dx[i % 3] = quad.ref[i % 4] = PICK(numbers);
    quad.mask = (uint8_t)integer(seed, 16);
    quad.op = (uint8_t)integer(seed, 3);
    quad.lod_source = (uint8_t)integer(seed, 3);
    quad.component = (uint8_t)integer(seed, 4);
    quad.offset[0] = (int8_t)integer(seed, 1);
    quad.compare = random_below(seed, 4) == 0;
    texsim_gl_sample(gl, target, &quad, 1, &(texsim_response){0});
}

static void draw(texsim_gl *gl, uint64_t *seed) {
    texsim_gl_begin(gl, mostly(seed, GL(TRIANGLES) + random_below(seed, 6)));
    for (int vertex = 0; vertex < 4; vertex++) {
        float v[4];
        for (int i = 0; i < 4; i++)
            v[i] = numbers[random_below(seed, random_below(seed, 4) ? 5 : COUNT_OF(numbers))];
        texsim_gl_color_4f(gl, v[3], v[2], v[1], v[0]);
        texsim_gl_tex_coord_4f(gl, v[1], v[2], v[3], v[0]);
        texsim_gl_vertex_4f(gl, v[0], v[1], v[2], v[3]);
    }
    texsim_gl_end(gl);
}

static void call(texsim_gl *gl, uint8_t *data, uint64_t *seed) {
    uint32_t target = mostly(seed, PICK(targets)), name = mostly(seed, PICK(parameters));
    int first = integer(seed, 3), second = integer(seed, 3);
    float values[4];
    for (int i = 0; i < 4; i++)
        values[i] = PICK(numbers);
    switch (random_below(seed, 20)) {
    case 0:
        texsim_gl_bind_texture(gl, target, first);
        break;
    case 1:
        texsim_gl_delete_textures(gl, first < 1 ? first : 1, &(uint32_t){second});
        break;
    case 2:
        texsim_gl_tex_parameter_fv(gl, target, name, values);
        break;
    case 3:
        texsim_gl_tex_parameter_i(gl, target, name, first);
        break;
    case 4:
        texsim_gl_get_tex_parameter_iv(gl, target, name, (int32_t[4]){0});
        break;
    case 5:
        texsim_gl_generate_mipmap(gl, target);
        break;
    case 6:
        (first % 2 ? texsim_gl_enable : texsim_gl_disable)(gl, target);
        break;
    case 7:
        texsim_gl_read_pixels(gl, first, second, FRAME, FRAME, name % 2 ? GL(RGBA) : name,
                              PICK(types), data);
        break;
    case 8:
        draw(gl, seed);
        break;
    case 9:
    case 10:
    case 11:
        sample(gl, target, seed);
        break;
    default:
        upload(gl, target, first ? data : NULL, seed);
    }
}

/* Of the frame, and of the images and parameters of every bound texture. */
static uLong state_crc(texsim_gl *gl) {
    uint8_t frame[FRAME * FRAME * 4];
    texsim_gl_read_pixels(gl, 0, 0, FRAME, FRAME, GL(RGBA), GL(UNSIGNED_BYTE), frame);
    uLong crc = crc32_z(0, frame, sizeof frame);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const texsim_texture *texture = texsim_gl_bound_texture(gl, targets[i]);
        double values[COUNT_OF(parameters)][4] = {{0}};
        for (size_t name = 0; name < COUNT_OF(parameters); name++)
            texsim_texture_get(texture, parameters[name], values[name]);
        crc = crc32_z(crc, (const uint8_t *)values, sizeof values);
        for (unsigned index = 0; index < 4 * texsim_texture_faces(texture); index++) {
            const texsim_image *image = texsim_texture_level(texture, index / 4, index % 4);
            crc = image ? crc32_z(crc, image->texels, texsim_image_bytes(image)) : crc;
        }
    }
    return crc;
}

START_TEST(a_call_that_raises_an_error_changes_nothing) {
    uint64_t seed = _i;
    uint8_t data[4096];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)random_next(&seed);
    texsim_gl *gl = texsim_gl_create(FRAME, FRAME);
    int errors = 0, changes = 0;
    uLong before = state_crc(gl);
    for (int i = 0; i < CALLS; i++) {
        call(gl, data, &seed);
        bool refused = texsim_gl_get_error(gl);
        uLong after = state_crc(gl);
        if (refused && after != before)
            ck_abort_msg("call %d raised an error and changed the state", i);
        errors += refused;
        changes += after != before;
        before = after;
    }
    ck_assert_int_gt(errors, CALLS / 10);
    ck_assert_int_gt(changes, CALLS / 20);
    texsim_gl_destroy(gl);
}

START_TEST(an_impossible_size_makes_no_context) {
    ck_assert(!texsim_gl_create(0, 1) && !texsim_gl_create(1, 16385) &&
              !texsim_gl_create(UINT32_MAX, UINT32_MAX));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("gl/hostile");
    TCase *tcase = timed_tcase(suite, "arguments", 60);
    tcase_add_loop_test(tcase, a_call_that_raises_an_error_changes_nothing, 0, 2);
    tcase_add_test(tcase, an_impossible_size_makes_no_context);
    return suite;
}
