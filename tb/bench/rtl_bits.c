/* Fields go from the lowest bit up, so each struct of tex_pkg.sv is read from its last line. */
#include "tb/bench/rtl_bits.h"

#include <string.h>

typedef struct bit_writer {
    uint32_t *words;
    uint64_t waiting;
    unsigned count;
} bit_writer;

/* At most 32 bits. */
static inline void put(bit_writer *to, unsigned bits, uint64_t value) {
    to->waiting |= (value & ((UINT64_C(1) << bits) - 1)) << to->count;
    to->count += bits;
    if (to->count >= 32) {
        *to->words++ = (uint32_t)to->waiting;
        to->waiting >>= 32;
        to->count -= 32;
    }
}

static inline void put_floats(bit_writer *to, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put(to, 32, bits);
    }
}

static inline void put_quad(bit_writer *to, const texsim_quad *quad) {
    for (int component = 0; component < 4; component++)
        put_floats(to, quad->coords[component], 4);
    put_floats(to, quad->ref, 4);
    put_floats(to, quad->dx, 3);
    put_floats(to, quad->dy, 3);
    put_floats(to, &quad->lod, 1);
    for (int axis = 0; axis < 3; axis++)
        put(to, 4, (uint8_t)quad->offset[axis]);
    put(to, 4, quad->mask);
    put(to, 2, quad->op);
    put(to, 2, quad->lod_source);
    put(to, 2, quad->component);
    put(to, 1, quad->compare);
}

static inline void put_texture(bit_writer *to, const texsim_texture_descriptor *texture) {
    put(to, 32, texture->base >> 7);
    put(to, TEXSIM_ADDRESS_BITS - 39, texture->base >> 39);
    put(to, 15, texture->width);
    put(to, 15, texture->height);
    put(to, 12, texture->depth);
    put(to, 3, texture->target);
    put(to, 6, texture->format);
    put(to, 1, texture->layout);
    put(to, 4, texture->base_level);
    put(to, 4, texture->last_level);
    put(to, 4, texture->priority);
    for (int channel = 0; channel < 4; channel++)
        put(to, 3, texture->swizzle[channel]);
    put(to, 1, texture->srgb);
    put(to, 1, texture->border);
    put(to, 1, texture->complete);
}

static inline void put_sampler(bit_writer *to, const texsim_sampler_descriptor *sampler) {
    put_floats(to, sampler->border_color, 4);
    put(to, 16, (uint16_t)sampler->lod_bias);
    put(to, 16, (uint16_t)sampler->min_lod);
    put(to, 16, (uint16_t)sampler->max_lod);
    put(to, 14, sampler->max_anisotropy_log2);
    for (int axis = 0; axis < 3; axis++)
        put(to, 3, sampler->wrap[axis]);
    put(to, 2, sampler->mip);
    put(to, 3, sampler->compare_func);
    put(to, 1, sampler->min_linear);
    put(to, 1, sampler->mag_linear);
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through the bit_writer
void rtl_pack_request(const texsim_request *request, uint32_t words[REQUEST_WORDS]) {
    bit_writer to = {words, 0, 0};
    put_quad(&to, &request->quad);
    put_texture(&to, &request->texture);
    put_sampler(&to, &request->sampler);
    put(&to, 16, request->tag);
    put(&to, 31, 0);
}

void rtl_pack_response(const texsim_response *response, uint32_t words[RESPONSE_WORDS]) {
    memcpy(words, response->rgba, sizeof response->rgba);
    words[16] = (uint16_t)response->lod | (uint32_t)response->tag << 16;
    words[17] = response->probes | response->mask << 7 | response->error << 11;
}

void rtl_unpack_response(const uint32_t words[RESPONSE_WORDS], texsim_response *response) {
    memcpy(response->rgba, words, sizeof response->rgba);
    response->lod = (int16_t)words[16];
    response->tag = words[16] >> 16;
    response->probes = words[17] & 127;
    response->mask = words[17] >> 7 & 15;
    response->error = words[17] >> 11 & 1;
}

/* Each has 48 bits: a word and a half. */
void rtl_unpack_counters(const uint32_t words[COUNTER_WORDS],
                         uint64_t counters[TEXSIM_COUNTER_COUNT]) {
    for (int i = 0; i < TEXSIM_COUNTER_COUNT; i++) {
        const uint32_t *pair = &words[3 * i / 2];
        counters[i] = (pair[0] | (uint64_t)pair[1] << 32) << (i % 2 ? 0 : 16) >> 16;
    }
}
