#include "tb/tools/analysis/remedy.h"

#include "model/timing/latency.h"
#include "model/timing/width.h"
#include "tb/config/keys.h"
#include "tb/tools/analysis/system_changes.h"
#include "tb/util/bounds.h"

#include <stdio.h>
#include <string.h>

enum { MAX_QUEUE_DEPTH = 4096, PIPELINE_ALLOWANCE = 16, MOST_CACHE_GROWTH = 16 };

/* Each changes the configuration, or leaves it where the run gives no cause. */
typedef void change(const evidence *run, bench_config *config);

static uint32_t depth_for(uint32_t entries, uint32_t other_entries) {
    uint32_t depth = 1;
    while (depth < MAX_QUEUE_DEPTH && (depth < entries || depth < other_entries))
        depth *= 2;
    return depth;
}

/* Queues must cover the latency, and deeper ones smooth out bursts of misses. The miss queue stays
 * if it covers the latency and is the deeper of the two. */
static void deepen_queues(const evidence *run, bench_config *config) {
    (void)run;
    uint32_t wait = config->memory.latency + config->memory.jitter + PIPELINE_ALLOWANCE +
                    (config->system.l2.bytes ? config->system.l2.latency : 0);
    uint32_t *fifo = &config->unit.fifo_depth, *misses = &config->unit.miss_depth;
    if (*misses < wait || *misses <= *fifo)
        *misses = depth_for(wait, 2 * *misses);
    *fifo = depth_for(wait, 2 * *fifo);
}

static void widen_bus(const evidence *run, bench_config *config) {
    (void)run;
    if (config->unit.bus_bytes < TEXSIM_LINE_BYTES)
        config->unit.bus_bytes *= 2;
}

static void quicken_bus(const evidence *run, bench_config *config) {
    (void)run;
    config->memory.beat_interval = (config->memory.beat_interval + 1) / 2;
}

static uint64_t misses_saved_at(const evidence *run, uint32_t bytes) {
    uint64_t left = reuse_lru_misses(run->lines, bytes / TEXSIM_LINE_BYTES);
    return run->its_misses - least(left, run->its_misses);
}

/* To the first size at which the curve has lost a fifth of the misses. Where it never does, to the
 * first that has half the gain of the largest. */
static void enlarge_cache(const evidence *run, bench_config *config) {
    uint32_t present = run->options->config.unit.cache_bytes, bytes = 2 * present;
    uint64_t possible = misses_saved_at(run, MOST_CACHE_GROWTH * present);
    if (100 * possible <= run->its_misses)
        return;
    uint64_t wanted = possible >= run->its_misses / 5 ? run->its_misses / 5 : possible / 2;
    while (misses_saved_at(run, bytes) < wanted)
        bytes *= 2;
    config->unit.cache_bytes = bytes;
}

static void keep_one_set(texsim_config *unit) {
    while (unit->cache_bytes < unit->ways * unit->banks * TEXSIM_LINE_BYTES)
        unit->cache_bytes *= 2;
}

static void add_ways(const evidence *run, bench_config *config) {
    if (10 * run->conflict_misses < run->stats->counters[TEXSIM_COUNT_MISSES])
        return;
    config->unit.ways *= 2;
    keep_one_set(&config->unit);
}

static void add_banks(const evidence *run, bench_config *config) {
    (void)run;
    config->unit.banks = config->unit.banks < 4 ? 4 : 2 * config->unit.banks;
    keep_one_set(&config->unit);
}

/* Each twin takes half of the cache and of its banks. */
static void add_twins(const evidence *run, bench_config *config) {
    (void)run;
    if (texsim_config_complete(&config->unit).slots != TEX_PROBE_SLOTS)
        return;
    config->unit.slots = 2 * TEX_PROBE_SLOTS;
    config->unit.banks *= 2;
    config->unit.cache_bytes *= 2;
}

typedef enum aim { FOR_MEMORY, FOR_BANKS, FOR_PARTS, FOR_WORK, AIM_COUNT } aim;

static const struct {
    const char *what;
    change *apply;
    aim aim;
} changes[] = {
    {"Deeper queues", deepen_queues, FOR_MEMORY},
    {"A wider bus", widen_bus, FOR_MEMORY},
    {"A faster bus", quicken_bus, FOR_MEMORY},
    {"A larger cache", enlarge_cache, FOR_MEMORY},
    {"More ways", add_ways, FOR_MEMORY},
    {"More banks", add_banks, FOR_BANKS},
    {"A unit of eight slots", add_twins, FOR_PARTS},
    {"More DRAM channels", add_channels, FOR_MEMORY},
    {"An L2", add_l2, FOR_MEMORY},
    {"A larger L2", enlarge_l2, FOR_MEMORY},
    {"A wider crossbar", widen_crossbar, FOR_MEMORY},
    {"More misses in flight in the L2", deepen_l2, FOR_MEMORY},
    {"Morton storage", store_in_morton_order, FOR_MEMORY},
    {"Giving each tile to the first free unit", schedule_first_free, FOR_WORK},
    {"Smaller tiles", shrink_tiles, FOR_WORK},
    {"A looser issue limit", loosen_issue, FOR_WORK},
};
_Static_assert(COUNT_OF(changes) + 1 == TRIAL_MAX_COUNT, "each alone, and all together");

/* Returns whether it made a difference and can be built. */
static bool apply(size_t index, const evidence *run, bench_config *config) {
    bench_config changed = *config;
    changes[index].apply(run, &changed);
    if (!config_check(&changed, &(error){0}) || config_equal(&changed, config))
        return false;
    *config = changed;
    return true;
}

static bool write_options(const bench_config *from, const bench_config *to, remedy *entry) {
    char text[sizeof entry->options] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    if (!out)
        return false;
    config_print_changes(*from, to, out);
    fclose(out);
    snprintf(entry->options, sizeof entry->options, "%s", text + 1);
    return true;
}

bool fifo_starves(const texsim_config *unit) {
    return unit->fifo_depth <= TEX_PROBE_TO_PASS;
}

uint64_t cycles_lost_to(texsim_counter cause, const bench_config *config,
                        const bench_stats *stats) {
    const uint64_t *counters = stats->counters;
    uint64_t gaps = counters[TEXSIM_CYCLE_MEMORY_BANDWIDTH] * (config->memory.beat_interval - 1);
    gaps = least(gaps, counters[TEXSIM_CYCLE_MEMORY_LATENCY]);
    return cause == TEXSIM_CYCLE_MEMORY_LATENCY     ? counters[cause] - gaps
           : cause == TEXSIM_CYCLE_MEMORY_BANDWIDTH ? counters[cause] + gaps
                                                    : counters[cause];
}

/* The cycles that the changes of each aim might save. */
static void count_losses(const evidence *run, uint64_t lost[AIM_COUNT]) {
    const uint64_t *counters = run->stats->counters;
    uint64_t empty = counters[TEXSIM_CYCLE_PIPELINE];
    lost[FOR_MEMORY] = counters[TEXSIM_CYCLE_MEMORY_LATENCY] +
                       counters[TEXSIM_CYCLE_MEMORY_BANDWIDTH] + counters[TEXSIM_CYCLE_DECODE] +
                       (fifo_starves(&run->options->config.unit) ? empty : 0);
    lost[FOR_BANKS] = counters[TEXSIM_CYCLE_BANK_CONFLICT];
    lost[FOR_PARTS] = counters[TEXSIM_CYCLE_WIDE_TEXEL];
    lost[FOR_WORK] =
        counters[TEXSIM_CYCLE_IDLE] + (has_issue_limit(run) ? empty + lost[FOR_MEMORY] : 0);
}

static double cycles_worth_saving(const evidence *run) {
    return unit_cycles(run) * (1 - 1 / REMEDY_LEAST_SPEEDUP);
}

/* Each change that could gain enough, and then all of them together. Returns how many are alone. */
static size_t plan_trials(const evidence *run, remedies *tried, trial trials[TRIAL_MAX_COUNT]) {
    uint64_t lost[AIM_COUNT];
    count_losses(run, lost);
    bench_config together = run->options->config;
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        bench_config alone = run->options->config;
        if ((double)lost[changes[i].aim] <= cycles_worth_saving(run) || !apply(i, run, &alone))
            continue;
        trials[tried->count].config = alone;
        tried->list[tried->count++].what = changes[i].what;
        apply(i, run, &together);
    }
    size_t singles = tried->count;
    if (singles > 1) {
        trials[tried->count].config = together;
        tried->list[tried->count++].what = "The changes together";
    }
    return singles;
}

static bool helps(const remedy *entry) {
    return entry->speedup >= REMEDY_LEAST_SPEEDUP;
}

static bool weigh(const evidence *run, texsim_counter limit, const trial *done, remedy *entry) {
    const bench_config *config = &run->options->config;
    double lifted = (double)cycles_lost_to(limit, config, run->stats) -
                    (double)cycles_lost_to(limit, &done->config, &done->stats);
    entry->speedup = (double)run->stats->cycles / (double)done->stats.cycles;
    entry->lifts_limit = helps(entry) && lifted >= cycles_worth_saving(run);
    return write_options(config, &done->config, entry);
}

static double share_saved(const remedy *entry) {
    return 1 - 1 / entry->speedup;
}

/* The best single change is the better advice, if it saves a quarter as many cycles as all do. */
static const remedy *choose(const remedies *tried, size_t singles) {
    const remedy *best = tried->list, *all = &tried->list[tried->count - 1];
    for (size_t i = 1; i < singles; i++)
        if (tried->list[i].speedup > best->speedup)
            best = &tried->list[i];
    if (helps(best) && 4 * share_saved(best) >= share_saved(all))
        return best;
    return helps(all) ? all : NULL;
}

bool remedies_try(const evidence *run, texsim_counter limit, remedies *tried, error *err) {
    trial trials[TRIAL_MAX_COUNT];
    size_t singles = plan_trials(run, tried, trials);
    if (!singles)
        return true;
    if (!run->again.run(run->again.context, trials, tried->count, TRIAL_SAME_FILTER, err))
        return false;
    for (size_t i = 0; i < tried->count; i++)
        if (!weigh(run, limit, &trials[i], &tried->list[i]))
            return fail(err, "out of memory");
    tried->advised = choose(tried, singles);
    return true;
}
