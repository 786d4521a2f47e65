/* Each partition has a score that is a sawtooth over the block, and the highest takes the texel:
 *
 *     score = (x * per_x + y * per_y + offset) mod 64 */
#ifndef MODEL_FORMAT_ASTC_PARTITIONS_H
#define MODEL_FORMAT_ASTC_PARTITIONS_H

#include "model/format/astc/astc.h"

/* Sets a sawtooth for each of the block's partitions, from a hash of its seed of 10 bits. */
void tex_astc_set_sawteeth(tex_astc_block *block, unsigned seed);

#endif
