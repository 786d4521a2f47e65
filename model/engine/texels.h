/* The cycle model's texels, which move when the timing says: from the bus, through the decoder into
 * the cache, and from there to a probe's taps. */
#ifndef MODEL_ENGINE_TEXELS_H
#define MODEL_ENGINE_TEXELS_H

#include "model/engine/crossbar.h"
#include "model/engine/probe_vector.h"
#include "model/timing/fill.h"

TEX_INLINE void tex_keep_beat(texsim_unit *unit, const texsim_inputs *inputs) {
    tex_progress *r = &unit->r;
    uint32_t bus_bytes = unit->timing.config.bus_bytes;
    tex_burst *burst = &unit->bursts[r->bursts_received & unit->burst_mask];
    memcpy(burst->bytes + r->bytes_received, inputs->r_data, bus_bytes);
    burst->failed = inputs->r_error || (r->bytes_received && burst->failed);
    r->bytes_received = inputs->r_last ? 0 : (r->bytes_received + bus_bytes) % TEXSIM_LINE_BYTES;
    r->bursts_received += inputs->r_last;
}

TEX_INLINE const tex_burst *tex_next_burst(texsim_unit *unit) {
    return &unit->bursts[unit->r.bursts_decoded++ & unit->burst_mask];
}

TEX_RARE void tex_decode_fill_of_piece(texsim_unit *unit, const tex_fill *fill) {
    const tex_miss *miss = &fill->miss;
    tex_burst *stored = &unit->stored_blocks[fill->store_slot];
    if (!fill->raw_hit)
        *stored = *tex_next_burst(unit);
    uint32_t offset = miss->address & ((1U << unit->timing.store.bytes_log2) - 1);
    uint32_t place = fill->store_slot << unit->timing.store.bytes_log2 | offset;
    const tex_decoded_block *block =
        tex_decode_once(&unit->decoded_blocks[place / TEX_ASTC_BLOCK_BYTES % TEX_DECODED_BLOCKS],
                        miss->format, fill->srgb, stored->bytes + offset);
    tex_copy_piece(block, fill->x, fill->y, miss->part, &unit->words[16 * miss->entry]);
    unit->failed[miss->entry] = unit->r.line_has_failed || stored->failed;
    unit->r.line_has_failed = fill->line_goes_on && unit->failed[miss->entry];
    unit->r.saw_error |= stored->failed;
}

/* The line is written at once, but no pass reads it until the timing has counted the fill done. */
TEX_INLINE void tex_decode_fill(texsim_unit *unit, const tex_fill *fill) {
    const tex_miss *miss = &fill->miss;
    tex_burst *raw_beat = &unit->raw_beats[fill->raw_entry];
    const tex_burst *burst = fill->raw_hit ? raw_beat : tex_next_burst(unit);
    if (fill->raw && !fill->raw_hit)
        *raw_beat = *burst;
    uint32_t offset = miss->address & (unit->timing.config.bus_bytes - 1);
    texsim_decode_line(miss->format, burst->bytes + offset, miss->part,
                       &unit->words[16 * miss->entry]);
    unit->failed[miss->entry] = burst->failed;
    unit->r.saw_error |= burst->failed;
}

TEX_RARE void tex_note_failed_lines(const texsim_unit *unit, const tex_pass *pass) {
    const tex_kept_probe *probe = tex_keeper_of(pass->probes[0]);
    for (uint32_t bank = 0; bank < unit->timing.config.banks; bank++)
        if (pass->in_bank[bank].taps && unit->failed[pass->in_bank[bank].entry])
            probe->vector->first->reply.errors |= 1U << probe->member;
}

/* Of four banks all are read, which costs the host less than branches that it cannot foresee. */
TEX_INLINE void tex_read_probe(texsim_unit *unit, tex_shape shape, const tex_pass *pass,
                               size_t twin) {
    const texsim_probe *probe = pass->probes[twin];
    uint32_t *gathered = &unit->gathered[16 * twin];
    uint32_t bank_count = 1U << shape.bank_bits, all_banks = (1U << bank_count) - 1;
    uint32_t wanted = bank_count == 4 ? all_banks : pass->banks >> bank_count * twin & all_banks;
    tex_crossbar crossbar = tex_set_crossbar((const vec *)gathered, probe->words);
#pragma GCC unroll 4
    for (uint32_t banks = wanted; banks; banks &= banks - 1) {
        const tex_bank_read *read = &pass->in_bank[bank_count * twin + __builtin_ctz(banks)];
        tex_cross_line(&crossbar, &unit->words[16 * (size_t)read->entry], read->taps);
    }
    memcpy(gathered, crossbar.taken, sizeof crossbar.taken);
    memcpy(tex_words_of(tex_keeper_of(probe)), crossbar.taken, sizeof crossbar.taken);
}

TEX_INLINE void tex_read_texels(texsim_unit *unit, tex_shape shape, const tex_pass *pass) {
    tex_read_probe(unit, shape, pass, 0);
    if (tex_twins_of(shape.slots) > 1 && pass->probes[1])
        tex_read_probe(unit, shape, pass, 1);
    if (unit->r.saw_error)
        tex_note_failed_lines(unit, pass);
}

#endif
