/* Puts the cycle model in a simulator's own clock loop, on that simulator's own DRAM, and checks
 * each response against the functional engine. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <texsim/functional.h>
#include <texsim/texture.h>
#include <texsim/unit.h>

enum { SIDE = 128, QUADS = 4096, TEXTURE_BASE = 0x10000 };
enum { BUS_BYTES = 32, ROW_BYTES = 2048, OPEN_ROW_CYCLES = 20, NEW_ROW_CYCLES = 60, BURSTS = 16 };

/* The host's memory: one bank with an open row, which answers bursts in order. */
typedef struct dram {
    uint8_t bytes[1 << 18];
    struct burst {
        uint64_t address, due;
        unsigned beats;
    } queue[BURSTS];
    unsigned taken, finished;
    uint64_t open_row;
} dram;

static void dram_drive(const dram *memory, uint64_t cycle, texsim_inputs *in) {
    const struct burst *oldest = &memory->queue[memory->finished % BURSTS];
    in->ar_ready = memory->taken - memory->finished < BURSTS;
    if (memory->taken != memory->finished && oldest->due <= cycle) {
        in->r_data = &memory->bytes[oldest->address];
        in->r_last = oldest->beats == 1;
    }
}

static void dram_tick(dram *memory, uint64_t cycle, const texsim_inputs *in,
                      const texsim_outputs *out) {
    if (in->r_data && out->r_ready) {
        struct burst *oldest = &memory->queue[memory->finished % BURSTS];
        oldest->address += BUS_BYTES;
        memory->finished += --oldest->beats == 0;
    }
    if (out->ar_valid && in->ar_ready) {
        uint64_t row = out->ar_address / ROW_BYTES;
        uint64_t due = cycle + (row == memory->open_row ? OPEN_ROW_CYCLES : NEW_ROW_CYCLES);
        memory->queue[memory->taken++ % BURSTS] =
            (struct burst){out->ar_address, due, out->ar_length + 1U};
        memory->open_row = row;
    }
}

/* The host's shader: a square of pixels, 1.5 texels apart. */
static texsim_quad quad_at(unsigned index) {
    texsim_quad quad = {.mask = 15};
    for (unsigned lane = 0; lane < 4; lane++) {
        unsigned x = index % 64 * 2 + lane % 2, y = index / 64 * 2 + lane / 2;
        quad.coords[0][lane] = 1.5F * (float)x / SIDE;
        quad.coords[1][lane] = 1.5F * (float)y / SIDE;
    }
    return quad;
}

static texsim_texture *make_texture(void) {
    static uint32_t texels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        texels[i] = i * 2654435761U;
    const texsim_image image = {TEXSIM_RGBA8, false, false, SIDE, SIDE, 1, texels};
    texsim_texture *texture = texsim_texture_create(TEXSIM_GL_TEXTURE_2D);
    if (!texture || texsim_texture_set_level(texture, 0, 0, &image) ||
        texsim_texture_generate_mipmaps(texture))
        abort();
    return texture;
}

int main(void) {
    /* The driver's part: lay the texture out, copy it into memory, and say where it is. */
    static dram memory;
    texsim_texture *texture = make_texture();
    texsim_sampler sampler = texsim_sampler_default();
    texsim_sampler_set(&sampler, TEXSIM_GL_TEXTURE_MIN_FILTER,
                       &(double){TEXSIM_GL_LINEAR_MIPMAP_LINEAR});
    texsim_resident resident;
    if (texsim_texture_resident(texture, &sampler, TEXSIM_LAYOUT_MORTON, &resident))
        return 1;
    memcpy(&memory.bytes[TEXTURE_BASE], resident.bytes, resident.byte_count);
    texsim_request request = {.texture = resident.descriptor,
                              .sampler = texsim_sampler_describe(&sampler)};
    request.texture.base = TEXTURE_BASE;

    texsim_config config = texsim_config_default();
    config.bus_bytes = BUS_BYTES;
    texsim_unit *unit = texsim_unit_create(&config);
    if (!unit)
        return 1;
    const texsim_outputs *out = texsim_unit_outputs(unit);

    unsigned sent = 0, received = 0, wrong = 0;
    uint64_t cycle = 0;
    for (; received < QUADS; cycle++) {
        /* 1. Drive this cycle's inputs. */
        request.quad = quad_at(sent);
        request.tag = (uint16_t)sent;
        texsim_inputs in = {.request = sent < QUADS ? &request : NULL, .response_ready = true};
        dram_drive(&memory, cycle, &in);

        /* 2. Note the transfers, while `out` still holds this cycle's outputs. */
        sent += in.request && out->request_ready;
        dram_tick(&memory, cycle, &in, out);
        if (out->response) {
            texsim_quad quad = quad_at(out->response->tag);
            texsim_response expected;
            texsim_sample(&request.texture, texsim_texture_lines(texture), &request.sampler, &quad,
                          sizeof quad, 1, &expected);
            for (int i = 0; i < 16; i++)
                wrong += out->response->rgba[i / 4][i % 4] != expected.rgba[i / 4][i % 4];
            received++;
        }

        /* 3. The clock edge. */
        texsim_unit_tick(unit, &in);
    }

    printf("%u quads in %" PRIu64 " cycles, %u wrong values\n", received, cycle, wrong);
    for (int i = 0; i < TEXSIM_COUNTER_COUNT; i++)
        printf("  %-33s %" PRIu64 "\n", texsim_counters[i].name, out->counters[i]);
    texsim_unit_destroy(unit);
    texsim_texture_release(texture);
    return wrong != 0;
}
