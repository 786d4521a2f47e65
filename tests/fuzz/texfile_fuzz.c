/* libFuzzer's entry point for the DDS, KTX and KTX2 readers: `make fuzz-texfile`. */
#include <stdlib.h>
#include <string.h>

#include "tb/texfile/texfile.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 12 || (memcmp(bytes, "DDS ", 4) != 0 && memcmp(bytes, "\xabKTX ", 5) != 0))
        return 0;
    error err = {{0}};
    texsim_texture *texture = texfile_parse(bytes, size, (texfile_options){.mipmaps = true}, &err);
    if (!texture) {
        if (!err.text[0])
            abort();
        return 0;
    }
    /* Whatever loads must be complete, and fit its tiles. */
    texsim_resident resident;
    if (texsim_texture_resident(texture, texsim_texture_sampler(texture), size % 2, &resident) ||
        resident.incomplete || !texsim_texture_lines(texture))
        abort();
    texsim_texture_release(texture);
    return 0;
}
