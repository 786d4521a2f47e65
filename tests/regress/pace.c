#include "tests/regress/pace.h"

#include "tb/util/random.h"

pace pace_draw(uint64_t *random) {
    static const uint16_t holds[24] = {8, 16, 64, 128, 128, 240, 256};
    static const uint32_t latencies[8] = {1, 1, 2, 4, 8, 16, 64, 256};
    pace drawn;
    for (int which = 0; which < PORT_COUNT; which++)
        drawn.holds[which] = holds[random_below(random, 24)];
    drawn.latency = random_below(random, latencies[random_below(random, 8)]);
    drawn.jitter = random_below(random, latencies[random_below(random, 7)]);
    uint32_t longest = random_below(random, 64) ? 512 : 8192;
    drawn.cycles = 1 + random_below(random, longest);
    return drawn;
}
