/* The tags stage: each pass finds or claims an entry for each of its lines.
 * An entry is valid from the moment that it is claimed, long before its texels arrive. */
#ifndef MODEL_TIMING_TAGS_H
#define MODEL_TIMING_TAGS_H

#include "model/timing/place.h"
#include "model/timing/replace.h"

#include <string.h>

/* The entry may be written once its last reader has left. A reader further back than the FIFO is
 * deep has. The RTL counts passes in 16 bits, so an old reader can seem to be a recent one. */
TEX_INLINE uint64_t tex_release_of(const tex_timing *timing, const tex_history *history) {
    uint64_t passes = timing->r.passes_issued, depth = timing->config.fifo_depth;
    uint16_t since = (uint16_t)(passes - history->read_by);
    return passes - (since < depth ? since : depth);
}

TEX_INLINE uint32_t tex_claim_entry(tex_timing *timing, tex_shape shape, uint32_t first,
                                    const texsim_probe *probe, const texsim_line *line) {
    uint32_t entry = first + tex_choose_victim(timing, shape, first);
    tex_miss *miss =
        queue_push(&timing->miss_queue, timing->r.now + tex_probe_to_miss(shape.slots));
    *miss = (tex_miss){texsim_line_address(line),
                       tex_release_of(timing, &timing->history[entry]),
                       entry,
                       probe->format,
                       probe->part,
                       tex_place_of(probe, line)};
    timing->tags[entry] = line->name;
    timing->history[entry].worth = 0;
    timing->r.misses_found++;
    return entry;
}

/* The entry of a set that has this name, if any has. There is no early exit, as the host could not
 * foresee it. */
TEX_INLINE size_t tex_likely_entry(const uint64_t *tags, size_t first, size_t ways, uint64_t name) {
    size_t found = first;
#pragma GCC unroll 4
    for (size_t way = 1; way < ways; way++)
        found += (uint32_t)way * (tags[first + way] == name);
    return found;
}

/* Returns the line's entry. */
TEX_INLINE uint32_t tex_look_up(tex_timing *timing, tex_shape shape, const texsim_probe *probe,
                                const texsim_line *line, uint32_t bank, uint64_t pass) {
    size_t first =
        (size_t)(tex_set_of(shape, probe, line) << tex_all_bank_bits(shape) | bank) * shape.ways;
    size_t entry = tex_likely_entry(timing->tags, first, shape.ways, line->name);
    if (__builtin_expect(timing->tags[entry] != line->name, false))
        entry = tex_claim_entry(timing, shape, first, probe, line);
    tex_history *history = &timing->history[entry];
    history->read_by = pass;
    history->worth = tex_worth_after_use(shape.policy, history->worth, pass, probe);
    return entry;
}

/* Misses are queued in the order of their banks. */
TEX_INLINE void tex_look_up_lines(tex_timing *timing, tex_shape shape, const tex_split *split,
                                  uint32_t first_bank, uint64_t number, tex_pass *pass) {
    const texsim_probe *restrict probe = split->probe;
    for (uint32_t banks = split->banks; banks; banks &= banks - 1) {
        const texsim_line *line = tex_line_in_bank(split, __builtin_ctz(banks));
        uint32_t bank = first_bank + __builtin_ctz(banks);
        uint32_t entry = tex_look_up(timing, shape, probe, line, bank, number);
        if (shape.has_texels)
            pass->in_bank[bank] = (tex_bank_read){entry, line->taps & split->served};
    }
}

TEX_INLINE void tex_add_twin(tex_timing *timing, tex_shape shape, const tex_split *split,
                             uint64_t number, tex_pass *pass) {
    uint32_t first_bank = 1U << shape.bank_bits;
    if (shape.has_texels) {
        pass->probes[1] = split->probe;
        pass->banks |= split->banks << first_bank;
    }
    if (!split->probe)
        return;
    pass->lookups += __builtin_popcount(split->banks & ~split->replays);
    pass->probes_counted += pass->probes_ended && split->probe->counted;
    pass->probes_ended *= 2;
    tex_look_up_lines(timing, shape, split, first_bank, number, pass);
}

/* `is_last` says that no tap of what was sent is left. */
TEX_INLINE const tex_pass *tex_look_up_pass(tex_timing *timing, tex_shape shape,
                                            const tex_sent *sent, bool is_last,
                                            const tex_split splits[TEX_MOST_TWINS]) {
    const texsim_probe *probe = splits[0].probe;
    tex_pass *pass = queue_push(&timing->pass_queue, timing->r.now + TEX_PROBE_TO_PASS);
    uint32_t beats = tex_beats_of(shape.slots);
    bool ends_probe = is_last & (beats == 1 || sent->beat == beats - 1);
    pass->lookups = __builtin_popcount(splits[0].banks & ~splits[0].replays);
    pass->cause = !is_last         ? TEXSIM_CYCLE_BANK_CONFLICT
                  : probe->counted ? TEXSIM_CYCLE_PROBE
                                   : TEXSIM_CYCLE_WIDE_TEXEL;
    pass->probes_counted = ends_probe & probe->counted;
    pass->probes_ended = ends_probe;
    pass->ends_quad = ends_probe & sent->ends_quad;
    if (shape.has_texels) {
        pass->probes[0] = probe;
        pass->banks = splits[0].banks;
        memset(pass->in_bank, 0, sizeof *pass->in_bank << tex_all_bank_bits(shape));
    }

    uint64_t number = timing->r.passes_issued + 1;
    tex_look_up_lines(timing, shape, &splits[0], 0, number, pass);
    if (tex_twins_of(shape.slots) > 1)
        tex_add_twin(timing, shape, &splits[1], number, pass);
    pass->fills_needed = timing->r.misses_found;
    timing->r.passes_issued = number;
    if (shape.policy == TEXSIM_POLICY_RANDOM)
        tex_step_random(timing);
    return pass;
}

/* The RTL clears one set a cycle. Readers stay, as their passes may still be in the FIFO. */
TEX_RARE void tex_invalidate(tex_timing *timing) {
    for (uint32_t entry = 0; entry < tex_entry_count(timing); entry++)
        timing->tags[entry] = timing->history[entry].worth = 0;
    tex_forget_kept_bytes(timing);
    timing->r.sweep_ends_at = timing->r.tags_idle_at =
        timing->r.now + 1 + (1U << timing->shape.set_bits);
}

#endif
