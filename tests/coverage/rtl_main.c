/* One run in lockstep, under Verilator's coverage. Registers start at zero, since a random start
 * would count as a toggle. */
#include "tb/util/text.h"
#include "tests/regress/matrix.h"
#include "tests/regress/random_run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool run(char **words, error *err) {
    int row = matrix_find(words[1], err);
    if (row < 0)
        return false;
    bool toggles = strcmp(words[3], "toggles") == 0;
    /* Verilator 5.006 would move counters away from the variables that their conditions read. */
    rtl_recipe recipe = {
        .folder = words[0],
        .quick = !toggles,
        .flags = {"-fno-split", "-fno-reorder", toggles ? NULL : "--no-coverage-toggle"}};
    run_options options = {.config = matrix_config(row),
                           .seed = 1,
                           .with_rtl = true,
                           .rtl = {.coverage_path = words[4], .recipe = recipe}};
    run_totals totals;
    return text_to_unsigned(words[2], 1, UINT32_MAX, &options.cycles, err) &&
           random_run(run_open_rig(&options, err), &options, &totals, err);
}

int main(int argc, char **argv) {
    error err = {"usage: rtl_main RTL_FOLDER CONFIGURATION CYCLES lines|toggles COUNTS.dat"};
    if (argc == 6 && run(argv + 1, &err))
        return EXIT_SUCCESS;
    fprintf(stderr, "coverage: %s\n", err.text);
    return EXIT_FAILURE;
}
