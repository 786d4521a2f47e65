#include "tests/install/workload.h"

#include "tb/util/random.h"
#include "tests/state/noise.h"
#include "texsim/functional.h"
#include "texsim/gl.h"
#include "texsim/unit.h"

#include <stdlib.h>
#include <string.h>

enum { QUADS = 64, FRAME = 24 };

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
}

static void mix_response(uint64_t *hash, const texsim_response *response) {
    mix(hash, response->rgba, sizeof response->rgba);
    mix(hash, &response->lod, sizeof response->lod);
    mix(hash, &response->probes, sizeof response->probes);
}

/* A multiple of 1/1024 from -1 to 1, or now and then any bits at all. */
static float any_number(uint64_t *seed) {
    float number = (float)((int)random_below(seed, 2049) - 1024) / 1024;
    if (random_below(seed, 64) == 0)
        memcpy(&number, &(uint32_t){(uint32_t)random_next(seed)}, sizeof number);
    return number;
}

static texsim_quad any_quad(const texsim_texture_descriptor *texture, uint64_t *seed) {
    texsim_quad quad = {0};
    quad.lod = any_number(seed);
    for (int i = 0; i < 16; i++)
        quad.coords[i / 4][i % 4] = any_number(seed);
    for (int i = 0; i < 3; i++) {
        quad.ref[i] = any_number(seed);
        quad.dx[i] = any_number(seed);
        quad.dy[i] = any_number(seed);
    }
    quad.mask = (uint8_t)(1 + random_below(seed, 15));
    do {
        quad.op = (uint8_t)(random_below(seed, 6) % 4 % 3);
        quad.lod_source = (uint8_t)random_below(seed, 3);
        quad.compare = random_below(seed, 4) == 0;
        quad.offset[0] = (int8_t)(random_below(seed, 2) ? 0 : -3);
    } while (texsim_request_check(texture, &quad));
    return quad;
}

/* Serves one burst at a time until the response comes. */
static void run_on_unit(texsim_unit *unit, const texsim_request *request, const uint8_t *memory,
                        uint64_t *hash) {
    const texsim_outputs *out = texsim_unit_outputs(unit);
    uint64_t address = 0;
    for (unsigned beats = 0; !out->response;) {
        texsim_inputs in = {request, beats ? memory + address : NULL, .r_last = beats == 1,
                            .ar_ready = beats == 0};
        request = out->request_ready ? NULL : request;
        if (in.r_data && out->r_ready)
            address += texsim_config_default().bus_bytes, beats--;
        if (in.ar_ready && out->ar_valid)
            address = out->ar_address, beats = out->ar_length + 1U;
        texsim_unit_tick(unit, &in);
    }
    mix_response(hash, out->response);
    mix(hash, out->counters, sizeof out->counters);
    texsim_unit_tick(unit, &(texsim_inputs){.response_ready = true});
}

static void sample(texsim_texture *texture, uint64_t *seed, uint64_t *hash) {
    texsim_sampler sampler = texsim_sampler_default();
    texsim_sampler_set(&sampler, TEXSIM_GL_TEXTURE_MIN_FILTER,
                       &(double){TEXSIM_GL_LINEAR_MIPMAP_LINEAR});
    texsim_sampler_set(&sampler, TEXSIM_GL_TEXTURE_MAX_ANISOTROPY, &(double){11});
    texsim_config config = texsim_config_default();
    texsim_unit *unit = texsim_unit_create(&config);
    texsim_resident resident;
    if (!unit || texsim_texture_resident(texture, &sampler, TEXSIM_LAYOUT_MORTON, &resident))
        abort();
    texsim_request request = {.texture = resident.descriptor,
                              .sampler = texsim_sampler_describe(&sampler)};
    for (int i = 0; i < QUADS; i++) {
        request.quad = any_quad(&request.texture, seed);
        request.sampler.wrap[i % 3] = (uint8_t)random_below(seed, TEXSIM_WRAP_COUNT);
        texsim_response response;
        texsim_sample(&request.texture, texsim_texture_lines(texture), &request.sampler,
                      &request.quad, 0, 1, &response);
        mix_response(hash, &response);
        run_on_unit(unit, &request, resident.bytes, hash);
    }
    texsim_unit_destroy(unit);
}

static void draw(uint64_t *seed, uint64_t *hash) {
    texsim_gl *gl = texsim_gl_create(FRAME, FRAME);
    uint8_t *pixels = noise_bytes(FRAME * FRAME * 4, seed);
    texsim_gl_tex_image_2d(gl, TEXSIM_GL_TEXTURE_2D, 0, TEXSIM_GL_SRGB8_ALPHA8, FRAME, FRAME, 0,
                           TEXSIM_GL_RGBA, TEXSIM_GL_UNSIGNED_BYTE, pixels);
    texsim_gl_generate_mipmap(gl, TEXSIM_GL_TEXTURE_2D);
    texsim_gl_enable(gl, TEXSIM_GL_TEXTURE_2D);
    texsim_gl_begin(gl, TEXSIM_GL_TRIANGLE_STRIP);
    for (int vertex = 0; vertex < 12; vertex++) {
        float numbers[5];
        for (int i = 0; i < 5; i++)
            numbers[i] = any_number(seed);
        texsim_gl_tex_coord_2f(gl, numbers[0], numbers[1]);
        texsim_gl_vertex_4f(gl, numbers[2], numbers[3], 0, 1 + numbers[4]);
    }
    texsim_gl_end(gl);
    texsim_gl_read_pixels(gl, 0, 0, FRAME, FRAME, TEXSIM_GL_RGBA, TEXSIM_GL_UNSIGNED_BYTE, pixels);
    if (texsim_gl_get_error(gl))
        abort();
    mix(hash, pixels, FRAME * FRAME * 4);
    free(pixels);
    texsim_gl_destroy(gl);
}

uint64_t workload_hash(texsim_format format) {
    uint64_t seed = format, hash = 0;
    for (unsigned i = 0; i < NOISE_TARGET_COUNT; i++) {
        bool srgb = i % 2 && texsim_formats[format].has_srgb;
        texsim_texture *texture = noise_texture(&noise_targets[i], format, srgb, false, &seed);
        if (texture)
            sample(texture, &seed, &hash);
        texsim_texture_release(texture);
    }
    draw(&seed, &hash);
    return hash;
}
