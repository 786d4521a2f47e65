/* The functional engine's entry points. They work out the state, and the rest is in vectors. */
#include "model/datapath/state.h"
#include "model/engine/isa.h"

#include <stdlib.h>

struct texsim_sampling {
    texsim_texture_descriptor texture;
    texsim_sampler_descriptor sampler;
    const uint32_t *lines;
    tex_sample_function *sample;
    bool gives_lods, has_state;
    tex_state state; /* for the operation of the last quad */
};

texsim_sampling *texsim_sampling_create(void) {
    return calloc(1, sizeof(texsim_sampling));
}

void texsim_sampling_destroy(texsim_sampling *sampling) {
    free(sampling);
}

void texsim_sampling_bind(texsim_sampling *sampling, const texsim_texture_descriptor *texture,
                          const uint32_t *lines, const texsim_sampler_descriptor *sampler) {
    sampling->texture = *texture;
    sampling->sampler = *sampler;
    sampling->lines = lines;
    sampling->sample = tex_chosen_isa()->sample;
    sampling->has_state = false;
}

void texsim_sampling_run(texsim_sampling *sampling, const texsim_quad *quads, size_t stride,
                         size_t count, texsim_response *responses) {
    tex_state *state = &sampling->state;
    for (size_t done = 0; done < count;) {
        const texsim_quad *next = (const void *)((const char *)quads + done * stride);
        if (!sampling->has_state || !tex_state_suits(state, next)) {
            tex_set_state(state, &sampling->texture, &sampling->sampler, next);
            state->parts_at_once = sampling->has_state = true;
            if (!sampling->gives_lods)
                tex_forget_needless_lod(state);
        }
        done +=
            sampling->sample(state, sampling->lines, next, stride, count - done, responses + done);
    }
}

void texsim_sample(const texsim_texture_descriptor *texture, const uint32_t *lines,
                   const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                   size_t stride, size_t count, texsim_response *responses) {
    texsim_sampling once;
    once.gives_lods = true;
    texsim_sampling_bind(&once, texture, lines, sampler);
    texsim_sampling_run(&once, quads, stride, count, responses);
}
