/* From a shader's operands to the unit's requests, and from its responses to the shader. */
#ifndef TB_INPUT_CAPTURE_HOOK_REQUESTS_H
#define TB_INPUT_CAPTURE_HOOK_REQUESTS_H

#include "tb/input/capture/hook/unit.h"

enum { MAX_REQUESTS = WAVE_MEMBERS * HOOK_MAX_LANES / 4 };

typedef struct request_origin {
    hook_operands *operands;
    unsigned first_lane; /* the one there that is the quad's lane 0 */
} request_origin;

typedef struct request_list {
    unsigned count;
    request_origin origins[MAX_REQUESTS];
    trace_quad quads[MAX_REQUESTS];
} request_list;

/* The lanes that need a colour, one bit each. */
static inline unsigned requests_live_lanes(const hook_instruction *instruction,
                                           const hook_operands *operands) {
    unsigned wanted = operands->covered;
    for (unsigned first = 0; instruction->helpers_sample && first < instruction->lanes; first += 4)
        wanted |= wanted >> first & 15 ? 15U << first : 0;
    return wanted & operands->running;
}

/* A quad with no live lane gets no answer, and must not show what an earlier call left. */
static inline void requests_clear_colours(const hook_instruction *instruction,
                                          hook_operands *operands, unsigned live) {
    for (unsigned first = 0; first < instruction->lanes; first += 4)
        for (unsigned channel = 0; !(live >> first & 15) && channel < 4; channel++)
            memset(&operands->rgba[channel][first], 0, 4 * sizeof(float));
}

/* Adds a request for each quad that has a live lane. */
void requests_add(request_list *list, const hook_instruction *instruction, hook_operands *operands,
                  unsigned live);

void requests_answer(const request_list *list, const texsim_response *responses);

#endif
