/* A GTKWave save file for the waveform of a mismatch. */
#ifndef TB_DEBUG_LAYOUT_H
#define TB_DEBUG_LAYOUT_H

#include "tb/debug/stages.h"

#include <stdio.h>

/* Shows the ports, and the stages too where the waveform has taps. The marker is on the finding's
 * cycle. `wave_name` lies in the same folder. */
void layout_write(FILE *out, const char *wave_name, const stage_finding *finding, bool has_taps);

#endif
