/* Sampling a bound texture, on the functional engine and on the cycle model. */

#include "tests/support/suite.h"
#include "texsim/gl.h"
#include "texsim/unit.h"

static texsim_gl *gl;

/* Black and white texels, between a red and a green border texel. */
static void create(void) {
    static const uint32_t texels[] = {0xFF0000FF, 0xFF000000, 0xFFFFFFFF, 0xFF00FF00};
    gl = texsim_gl_create(4, 2);
    texsim_gl_tex_image_1d(gl, TEXSIM_GL_TEXTURE_1D, 0, TEXSIM_GL_RGBA8, 4, 1, TEXSIM_GL_RGBA,
                           TEXSIM_GL_UNSIGNED_BYTE, texels);
    texsim_gl_tex_parameter_i(gl, TEXSIM_GL_TEXTURE_1D, TEXSIM_GL_TEXTURE_MAX_LEVEL, 0);
    texsim_gl_tex_parameter_i(gl, TEXSIM_GL_TEXTURE_1D, TEXSIM_GL_TEXTURE_WRAP_S, TEXSIM_GL_CLAMP);
}

static void destroy(void) {
    texsim_gl_destroy(gl);
}

static const texsim_quad across = {
    .coords = {{-3, 0.5F, 0.75F, 1}}, .mask = 15, .lod_source = TEXSIM_LOD_EXPLICIT};

static void check_across(const texsim_response *response) {
    static const float wanted[4][4] = {
        {0.5F, 0, 0, 1}, {0.5F, 0.5F, 0.5F, 1}, {1, 1, 1, 1}, {0.5F, 1, 0.5F, 1}};
    for (unsigned i = 0; i < 16; i++)
        ck_assert_float_eq_tol(response->rgba[i / 4][i % 4], wanted[i / 4][i % 4], 0.25F / 255);
}

START_TEST(clamp_reaches_half_of_a_border_texel) {
    texsim_response response;
    texsim_gl_sample(gl, TEXSIM_GL_TEXTURE_1D, &across, 1, &response);
    ck_assert_uint_eq(texsim_gl_get_error(gl), TEXSIM_GL_NO_ERROR);
    check_across(&response);
}

START_TEST(an_incomplete_texture_samples_as_opaque_black) {
    texsim_response response;
    texsim_gl_sample(gl, TEXSIM_GL_TEXTURE_3D, &across, 1, &response);
    ck_assert_mem_eq(response.rgba[2], ((const float[]){0, 0, 0, 1}), sizeof response.rgba[2]);
}

START_TEST(an_instruction_that_the_target_lacks_is_an_error) {
    texsim_response response;
    texsim_gl_sample(gl, TEXSIM_GL_TEXTURE_1D, &(texsim_quad){.op = TEXSIM_OP_GATHER}, 1,
                     &response);
    ck_assert_uint_eq(texsim_gl_get_error(gl), TEXSIM_GL_INVALID_OPERATION);
}

static void count_lanes(void *context, const texsim_quad *quad) {
    *(int *)context += __builtin_popcount(quad->mask);
}

START_TEST(an_observer_sees_each_textured_pixel_once) {
    int lanes = 0;
    texsim_gl_observe_quads(gl, count_lanes, &lanes);
    for (int pass = 0; pass < 2; pass++) {
        texsim_gl_begin(gl, TEXSIM_GL_TRIANGLE_STRIP);
        for (int corner = 0; corner < 4; corner++)
            texsim_gl_vertex_2f(gl, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
        texsim_gl_end(gl);
        ck_assert_int_eq(lanes, pass * 4 * 2);
        texsim_gl_enable(gl, TEXSIM_GL_TEXTURE_1D);
    }
}

/* The memory serves one burst at a time. */
START_TEST(a_bound_texture_runs_on_the_cycle_model) {
    const texsim_sampler *sampler = texsim_gl_bound_sampler(gl, TEXSIM_GL_TEXTURE_1D);
    texsim_resident resident;
    texsim_texture_resident(texsim_gl_bound_texture(gl, TEXSIM_GL_TEXTURE_1D), sampler,
                            TEXSIM_LAYOUT_MORTON, &resident);
    texsim_request request = {across, resident.descriptor, texsim_sampler_describe(sampler), 0};

    texsim_config config = texsim_config_default();
    texsim_unit *unit = texsim_unit_create(&config);
    const texsim_outputs *out = texsim_unit_outputs(unit);
    const texsim_request *waiting = &request;
    uint64_t address = 0;
    unsigned beats = 0;
    while (!out->response) {
        texsim_inputs in = {.request = waiting,
                            .ar_ready = beats == 0,
                            .r_data = beats ? resident.bytes + address : NULL,
                            .r_last = beats == 1};
        if (out->request_ready)
            waiting = NULL;
        if (in.r_data && out->r_ready)
            address += config.bus_bytes, beats--;
        if (in.ar_ready && out->ar_valid)
            address = out->ar_address, beats = out->ar_length + 1U;
        texsim_unit_tick(unit, &in);
    }
    check_across(out->response);
    texsim_unit_destroy(unit);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("gl/sample");
    TCase *tests = timed_tcase(suite, "sample", 20);
    tcase_add_checked_fixture(tests, create, destroy);
    tcase_add_test(tests, clamp_reaches_half_of_a_border_texel);
    tcase_add_test(tests, an_incomplete_texture_samples_as_opaque_black);
    tcase_add_test(tests, an_instruction_that_the_target_lacks_is_an_error);
    tcase_add_test(tests, an_observer_sees_each_textured_pixel_once);
    tcase_add_test(tests, a_bound_texture_runs_on_the_cycle_model);
    return suite;
}
