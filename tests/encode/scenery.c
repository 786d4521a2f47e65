#include "tests/encode/scenery.h"

#include "tb/util/random.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stdlib.h>

uint8_t *scenery_create(uint32_t width, uint32_t height, uint64_t seed) {
    uint8_t *rgba = malloc((size_t)4 * width * height), *to = rgba;
    if (!rgba) /* an assertion that holds needs a running test, which a benchmark lacks */
        ck_abort_msg("out of memory");
    double phases[4];
    for (int channel = 0; channel < 4; channel++)
        phases[channel] = 2 * M_PI * random_unit(&seed);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            double light = ((x + y / 3) / 11 % 2 ? 0.7 : 1) - 0.1 * random_unit(&seed);
            for (int channel = 0; channel < 4; channel++) {
                double wave = sin(0.02 * (x * (channel + 1) + y * (4 - channel)) + phases[channel]);
                *to++ = (uint8_t)(channel < 3 ? light * (135 + 120 * wave)
                                              : fmin(fmax(128 + 400 * wave, 0), 255));
            }
        }
    }
    return rgba;
}
