/* Making and resetting the cycle model. Its clocks are in tick_isa.c and timing_isa.c. */
#include "model/engine/unit_state.h"
#include "model/timing/wait.h"

#include <stdlib.h>

static void lay_out_arithmetic(texsim_unit *unit, tex_arena *from) {
    const texsim_config *config = &unit->timing.config;
    unit->requests = tex_take(from, TEX_REQUEST_RING, sizeof *unit->requests);

    uint32_t quads =
        1U << ceil_log2(TEX_QUAD_DEPTH + TEX_PROBE_DEPTH + config->fifo_depth + TEX_MAX_GROUPS);
    unit->state_mask = quads - 1;
    unit->states = tex_take(from, quads, sizeof *unit->states);
    unit->state_ends = tex_take(from, quads, sizeof *unit->state_ends);

    /* Beside the probes in flight, each vector of quads made ahead and the one being read may hold
     * a whole quad's probes. */
    size_t twins = tex_twins_of(config->slots);
    size_t vectors = twins * (TEX_PROBE_DEPTH + config->fifo_depth) +
                     (TEX_VECTORS_AHEAD + 1) * TEXSIM_MAX_PROBES;
    unit->vectors = tex_take(from, vectors, *tex_chosen_isa()->vector_bytes);

    unit->burst_mask = (1U << ceil_log2(config->miss_depth)) - 1;
    unit->bursts = tex_take(from, unit->burst_mask + 1, sizeof *unit->bursts);
    unit->raw_beats = tex_take(from, config->raw_beats, sizeof *unit->raw_beats);
    unit->stored_blocks =
        tex_take(from, 1U << unit->timing.store.slot_bits, sizeof *unit->stored_blocks);
    unit->decoded_blocks = tex_take(from, TEX_DECODED_BLOCKS, sizeof *unit->decoded_blocks);
    unit->words = tex_take(from, tex_entry_count(&unit->timing), TEXSIM_LINE_BYTES);
    unit->gathered = tex_take(from, 16 * twins, sizeof *unit->gathered);
    unit->failed = tex_take(from, tex_entry_count(&unit->timing), sizeof *unit->failed);
}

static void lay_out(texsim_unit *unit, const texsim_config *config, bool has_texels,
                    tex_arena *from) {
    tex_lay_out_timing(&unit->timing, config, has_texels, from);
    unit->responses = tex_take(from, TEX_RESPONSE_RING + TEX_MAX_GROUPS, sizeof *unit->responses);
    if (has_texels)
        lay_out_arithmetic(unit, from);
}

static texsim_unit *create(const texsim_config *config, bool has_texels) {
    if (texsim_config_check(config))
        return NULL;
    texsim_unit measured;
    tex_arena measure = {NULL, 0};
    tex_take(&measure, 1, sizeof measured);
    lay_out(&measured, config, has_texels, &measure);

    /* calloc leaves unmapped the many vectors that are never used. */
    char *allocation = calloc(measure.used + TEX_ARENA_ALIGNMENT, 1);
    if (!allocation)
        return NULL;
    tex_arena memory = {allocation + -(uintptr_t)allocation % TEX_ARENA_ALIGNMENT, 0};
    texsim_unit *unit = tex_take(&memory, 1, sizeof *unit);
    unit->allocation = allocation;
    lay_out(unit, config, has_texels, &memory);
    const tex_isa *isa = tex_chosen_isa();
    unit->tick = has_texels ? isa->tick_for(unit) : isa->timing_tick_for(unit);
    texsim_unit_reset(unit);
    return unit;
}

texsim_unit *texsim_unit_create(const texsim_config *config) {
    return create(config, true);
}

texsim_unit *texsim_unit_create_timing(const texsim_config *config) {
    return create(config, false);
}

void texsim_unit_destroy(texsim_unit *unit) {
    if (unit)
        free(unit->allocation);
}

void texsim_unit_reset(texsim_unit *unit) {
    tex_reset_timing(&unit->timing);
    unit->r = (tex_progress){0};
}

const texsim_outputs *texsim_unit_outputs(const texsim_unit *unit) {
    return &unit->timing.outputs;
}

void tex_observe(texsim_unit *unit, const tex_observer *observer) {
    unit->observer = *observer;
    unit->observed = true;
    unit->tick = tex_chosen_isa()->tick_for(unit);
}

void texsim_unit_tick(texsim_unit *unit, const texsim_inputs *inputs) {
    unit->tick(unit, inputs);
}

uint64_t texsim_unit_wait(texsim_unit *unit, uint64_t most) {
    return unit->observed ? 0 : tex_wait(&unit->timing, most);
}
