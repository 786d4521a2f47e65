/* Repeats the runs of `make regress` on the model alone, until every cross is hit. The stimulus
 * depends only on the seed and on outputs, which lockstep holds equal. */
#include "tests/coverage/crosses.h"
#include "tests/regress/matrix.h"
#include "tests/regress/random_run.h"

#include <stdio.h>
#include <stdlib.h>

static bool watch_run(crosses *seen, int run, error *err) {
    tex_observer observer = crosses_observer(seen);
    run_options options = {.config = matrix_config(run % MATRIX_SIZE),
                           .seed = run + 1,
                           .cycles = REGRESS_CYCLES,
                           .observer = &observer};
    rig *bench = run_open_rig(&options, err);
    if (bench)
        crosses_watch(seen, bench);
    run_totals totals;
    return random_run(bench, &options, &totals, err);
}

int main(void) {
    error err;
    crosses *seen = crosses_open();
    bool ok = seen || fail(&err, "out of memory");
    int runs = 0;
    while (ok && runs < REGRESS_RUNS * MATRIX_SIZE && !crosses_all_hit(seen))
        ok = watch_run(seen, runs++, &err);
    if (ok) {
        printf("Crosses, over the first %d runs of the regression\n", runs);
        crosses_print(seen);
        ok = crosses_all_hit(seen) || fail(&err, "a bin was never hit");
    }
    if (!ok)
        fprintf(stderr, "crosses: %s\n", err.text);
    crosses_close(seen);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
