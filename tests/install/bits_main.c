/* Prints a hash of what both engines make of every format, target and kind of instruction, so that
 * two compilers or processors can be compared. It uses the public interface alone. */
#include "tests/install/workload.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    for (unsigned format = 0; format < TEXSIM_FORMAT_COUNT; format++)
        printf("%-16s %016" PRIx64 "\n", texsim_formats[format].name, workload_hash(format));
    return 0;
}
