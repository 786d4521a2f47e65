/* How readily the unit's neighbours take and give. */
#ifndef TESTS_REGRESS_PACE_H
#define TESTS_REGRESS_PACE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum port { PORT_REQUEST, PORT_RESPONSE, PORT_AR, PORT_R, PORT_COUNT } port;

typedef struct pace {
    uint16_t holds[PORT_COUNT]; /* the chance, in 256ths, of holding back for a cycle */
    uint32_t latency, jitter;   /* cycles that a read takes beyond the first */
    uint32_t cycles;            /* for which this lasts; 0 is for ever */
} pace;

/* Most are brisk. Some stop a port altogether, for long enough to fill every queue behind it. */
pace pace_draw(uint64_t *random);

static inline bool pace_holds(const pace *self, port which, uint64_t dice) {
    return (dice >> 8 * which & 255) < self->holds[which];
}

#endif
