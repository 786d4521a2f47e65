/* Making and resetting the cycle model. Its clock is in tick_isa.c. */
#include "model/engine/unit_state.h"

#include <stdlib.h>

enum { ALIGNMENT = 64 }; /* of the widest vector */

/* Carves the arrays out of one allocation: first with no memory, to measure them. */
typedef struct arena {
    char *memory;
    size_t used;
} arena;

static void *take(arena *from, size_t count, size_t size) {
    void *start = from->memory ? from->memory + from->used : NULL;
    from->used += (count * size + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
    return start;
}

static void *take_queue(arena *from, tex_queue *queue, uint32_t depth, size_t entry_size) {
    uint32_t capacity = 1U << ceil_log2(depth);
    *queue = (tex_queue){.mask = capacity - 1, .depth = depth};
    queue->ready_at = take(from, capacity, sizeof *queue->ready_at);
    return take(from, capacity, entry_size);
}

static void lay_out(texsim_unit *unit, arena *from) {
    const texsim_config *config = &unit->config;
    unit->quads = take_queue(from, &unit->quad_queue, TEX_QUAD_DEPTH, sizeof *unit->quads);
    unit->probes = take_queue(from, &unit->probe_queue, TEX_PROBE_DEPTH, sizeof *unit->probes);
    unit->passes = take_queue(from, &unit->pass_queue, config->fifo_depth, sizeof *unit->passes);
    unit->misses = take_queue(from, &unit->miss_queue, config->fifo_depth * config->banks,
                              sizeof *unit->misses);
    unit->reads = take_queue(from, &unit->read_queue, TEX_READ_DEPTH, sizeof *unit->reads);
    unit->fills = take_queue(from, &unit->fill_queue, config->miss_depth, sizeof *unit->fills);
    unit->responses =
        take_queue(from, &unit->response_queue, TEX_RESPONSE_DEPTH, sizeof *unit->responses);

    uint32_t quads =
        1U << ceil_log2(TEX_QUAD_DEPTH + TEX_PROBE_DEPTH + config->fifo_depth + TEX_MAX_PARTY);
    unit->info_mask = quads - 1;
    unit->infos = take(from, quads, sizeof *unit->infos);
    unit->states = take(from, quads, sizeof *unit->states);

    /* Beside the probes in flight, a party at each end may hold a whole quad's rounds. */
    size_t rounds = TEX_PROBE_DEPTH + config->fifo_depth + 2 * TEX_MOST_ROUNDS;
    unit->workspace = take(from, 1, tex_chosen_isa()->workspace_bytes(rounds));

    /* Tags are compared four at a time, so the last set may look past its end. */
    unit->tags = take(from, tex_line_count(unit) + 3, sizeof *unit->tags);
    unit->read_stamps = take(from, tex_line_count(unit), sizeof *unit->read_stamps);
    unit->claim_stamps = take(from, tex_line_count(unit), sizeof *unit->claim_stamps);
    unit->data = take(from, tex_line_count(unit), TEXSIM_LINE_BYTES);
    unit->line_errors = take(from, tex_line_count(unit), sizeof *unit->line_errors);
    unit->raw_tags = take(from, config->raw_beats, sizeof *unit->raw_tags);
    unit->raw_beats = take(from, config->raw_beats, sizeof *unit->raw_beats);
}

texsim_unit *texsim_unit_create(const texsim_config *config) {
    if (texsim_config_check(config))
        return NULL;
    texsim_unit shape = {.config = *config, .tick = tex_chosen_isa()->tick};
    shape.usual = config->ways == 4;
    shape.bank_bits = ceil_log2(config->banks);
    shape.set_bits = ceil_log2(tex_line_count(&shape) / config->ways / config->banks);
    shape.bus_bits = ceil_log2(config->bus_bytes);

    arena measure = {NULL, 0};
    take(&measure, 1, sizeof shape);
    lay_out(&shape, &measure);
    arena memory = {aligned_alloc(ALIGNMENT, measure.used), 0};
    if (!memory.memory)
        return NULL;
    memset(memory.memory, 0, measure.used);
    texsim_unit *unit = take(&memory, 1, sizeof shape);
    *unit = shape;
    lay_out(unit, &memory);
    texsim_unit_reset(unit);
    return unit;
}

void texsim_unit_destroy(texsim_unit *unit) {
    free(unit);
}

static void empty(tex_queue *queue) {
    queue->pushed = queue->popped = 0;
    memset(queue->ready_at, 0xff, (queue->mask + 1) * sizeof *queue->ready_at);
}

void texsim_unit_reset(texsim_unit *unit) {
    tex_queue *queues[] = {&unit->quad_queue,    &unit->probe_queue, &unit->pass_queue,
                           &unit->miss_queue,    &unit->read_queue,  &unit->fill_queue,
                           &unit->response_queue};
    for (size_t i = 0; i < sizeof queues / sizeof queues[0]; i++)
        empty(queues[i]);
    for (uint32_t line = 0; line < tex_line_count(unit); line++)
        unit->read_stamps[line] = (TEX_FIRST_PASS - 1) << TEX_STAMP_PASS_SHIFT;
    memset(unit->tags, 0, tex_line_count(unit) * sizeof *unit->tags);
    memset(unit->raw_tags, 0, unit->config.raw_beats * sizeof *unit->raw_tags);
    unit->burst_error = false;
    unit->r = (tex_registers){
        .passes = TEX_FIRST_PASS, .sweep_ends_at = 1U << unit->set_bits, .random = 1};
    unit->outputs = (texsim_outputs){.request_ready = true};
}

const texsim_outputs *texsim_unit_outputs(const texsim_unit *unit) {
    return &unit->outputs;
}

void tex_observe(texsim_unit *unit, const tex_observer *observer) {
    unit->observer = *observer;
    unit->usual = false;
}

void texsim_unit_tick(texsim_unit *unit, const texsim_inputs *inputs) {
    unit->tick(unit, inputs);
}
