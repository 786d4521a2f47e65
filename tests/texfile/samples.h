/* Small DDS, KTX and KTX2 files, put together field by field as their specifications list them.
 * They serve the tests, and seed the fuzzer. */
#ifndef TESTS_TEXFILE_SAMPLES_H
#define TESTS_TEXFILE_SAMPLES_H

#include "texsim/texture.h"

typedef struct sample_file {
    uint8_t bytes[1024];
    size_t size;
} sample_file;

/* A file, and what it holds: its target, its last level, and the last bytes of that level. */
typedef struct sample {
    const char *name;
    void (*build)(sample_file *file);
    uint32_t target;
    unsigned levels;
    texsim_image last; /* `texels` has the bytes of its last texel or block, in its last face */
} sample;

extern const sample samples[];
extern const size_t sample_count;

sample_file sample_build(const char *name);

#endif
