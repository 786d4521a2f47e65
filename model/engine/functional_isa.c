/* The functional engine: every stage in turn, with texels straight from memory. */
#include "model/datapath/resolve.h"
#include "model/engine/isa.h"

TEX_INLINE vec read_words(const tex_state *state, const uint32_t *lines, const tex_probe *probe,
                          const tex_taps *taps) {
    tex_level level = tex_level_of(state->extent, probe->level);
    int32_t tile_shift = 4 + state->wide;
    const uint32_t *first = lines + ((size_t)level.first_tile << tile_shift) + 16 * probe->half;
    vec tiles = tex_tiles_of(state, level, taps);
    return vec_gather(first, vec_shift_left(tiles, vec_all(tile_shift)) | tex_words_of(taps));
}

TEX_INLINE void sample_quad(const tex_state *state, const uint32_t *lines, const texsim_quad *quad,
                            texsim_response *response) {
    tex_coords coords = tex_coords_of(state, quad);
    tex_plan plan;
    tex_make_plan(state, quad, &coords, &plan);
    vec references = state->compare ? tex_references(state, quad->ref) : vec_all(0);
    tex_cursor cursor = tex_first_cursor(state, &plan);
    tex_sum total = {{0}, {0}, {0}};
    uint8_t probes = !plan.lanes;
    for (bool last = !plan.lanes; !last;) {
        tex_probe probe = tex_next_probe(&coords, &plan, &cursor);
        tex_taps taps = tex_taps_of(state, &probe, plan.linear, quad->offset);
        vec words = read_words(state, lines, &probe, &taps);
        tex_texels texels = tex_expand(state, &taps.footprint, words, &references);
        tex_accumulate(state, &total, tex_filter(state, &taps.footprint, texels));
        probes += probe.counted;
        last = probe.last;
    }
    tex_resolve(state, &total, quad->mask, response->rgba);
    response->lod = plan.lod;
    response->tag = 0;
    response->probes = probes;
    response->mask = quad->mask;
    response->error = false;
}

void TEX_VARIANT(tex_sample)(const texsim_texture_descriptor *texture, const uint32_t *lines,
                             const texsim_sampler_descriptor *sampler, const texsim_quad *quads,
                             size_t stride, size_t count, texsim_response *responses) {
    tex_state state;
    for (size_t i = 0; i < count; i++) {
        const texsim_quad *quad = (const texsim_quad *)((const char *)quads + i * stride);
        if (i == 0 || !tex_state_suits(&state, quad))
            tex_set_state(&state, texture, sampler, quad);
        sample_quad(&state, lines, quad, &responses[i]);
    }
}
