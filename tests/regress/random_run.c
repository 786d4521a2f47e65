#include "tests/regress/random_run.h"

#include "tb/util/random.h"
#include "tests/regress/stimulus.h"

#include <stddef.h>

/* Some textures, and the draws from them until the next are made. */
typedef struct episode {
    random_texture textures[STORE_MOST_VIEWS];
    int texture_count;
    uint64_t ends_at;
    uint32_t longest_draw;
    uint32_t upset_odds; /* of each kind of upset, after each quad; 0 is never */
    bool resets;
} episode;

rig *run_open_rig(const run_options *options, error *err) {
    device *target = model_device_open(&options->config, options->observer, err);
    if (target && options->with_rtl) {
        device *rtl = rtl_device_open(&options->config, &options->rtl, err);
        if (!rtl)
            target->close(target);
        target = rtl ? lockstep_open(target, rtl, err) : NULL;
    }
    return target ? rig_open(target, &options->config, options->seed, err) : NULL;
}

static bool plan_episode(rig *bench, stimulus *source, episode *plan, error *err) {
    static const uint32_t upset_odds[] = {0, 0, 0, 256, 256, 32};
    static const uint32_t failure_chances[16] = {2, 8, 64};
    uint64_t *random = &source->random;
    plan->ends_at = bench->now + 1 + random_below(random, random_below(random, 8) ? 1024 : 8192);
    plan->longest_draw = 2U << random_below(random, 6);
    plan->upset_odds = upset_odds[random_below(random, 6)];
    plan->texture_count = 1 + (int)random_below(random, STORE_MOST_VIEWS);
    bench->bus.failure_chance = failure_chances[random_below(random, 16)];
    store_drop_views(&bench->memory);
    for (int i = 0; i < plan->texture_count; i++) {
        plan->textures[i] = stimulus_texture(source, &bench->config, plan->textures, i);
        if (!store_add_view(&bench->memory, &plan->textures[i].descriptor, err))
            return false;
    }
    return true;
}

static bool upset(rig *bench, uint64_t *random, const episode *plan, error *err) {
    switch (plan->upset_odds ? random_below(random, plan->upset_odds) : UINT32_MAX) {
    case 0:
        rig_rewrite(bench);
        rig_invalidate(bench);
        return true;
    case 1:
        rig_invalidate(bench);
        return true;
    case 2:
        if (!rig_idle(bench, random_below(random, 128), err))
            return false;
        if (plan->resets)
            rig_reset(bench);
        return true;
    default:
        return true;
    }
}

static bool play_episode(rig *bench, stimulus *source, const episode *plan, uint64_t last_cycle,
                         error *err) {
    uint64_t *random = &source->random;
    uint64_t ends_at = plan->ends_at < last_cycle ? plan->ends_at : last_cycle;
    while (bench->now < ends_at) {
        int chosen = (int)random_below(random, plan->texture_count);
        draw quads = stimulus_draw(source, &plan->textures[chosen]);
        uint32_t count = 1 + random_below(random, plan->longest_draw);
        while (quads.count < count && bench->now < ends_at) {
            if (!rig_send(bench, stimulus_next(source, &quads), chosen, err) ||
                !upset(bench, random, plan, err))
                return false;
            source->recent_color = bench->response.rgba[0][0];
            if (random_below(random, 16) == 0)
                stimulus_change_one_field(source, &plan->textures[chosen], &quads);
        }
    }
    if (!rig_drain(bench, err))
        return false;
    rig_invalidate(bench);
    return rig_drain(bench, err);
}

bool random_run(rig *bench, const run_options *options, run_totals *totals, error *err) {
    *totals = (run_totals){0};
    if (!bench)
        return false;
    stimulus source = {random_next(&bench->random), options->config.features, 0};
    bench->pace = pace_draw(&bench->random);
    /* Even seeds never reset, so that the numbers of passes and fills can wrap round. */
    episode plan = {.resets = options->seed % 2};
    bool passed = true;
    while (passed && bench->now < options->cycles)
        passed = plan_episode(bench, &source, &plan, err) &&
                 play_episode(bench, &source, &plan, options->cycles, err);
    *totals = (run_totals){bench->now,          bench->board.answered, bench->board.judged,
                           bench->board.errors, bench->invalidates,    bench->resets,
                           bench->digest};
    rig_close(bench);
    return passed;
}
