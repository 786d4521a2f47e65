#include "tb/util/files.h"
#include "tb/util/names.h"
#include "tests/benchmark/wide.h"

#include <stdlib.h>

/* A part has one of the two functions. */
static const struct {
    const char *name;
    bool (*run_rows)(const regex_t *rows, error *err);
    bool (*run_whole)(error *err);
} parts[] = {{"probes", .run_rows = wide_probes},
             {"texels", .run_rows = wide_texels},
             {"stages", .run_whole = wide_stages},
             {"calls", .run_whole = wide_calls}};

static bool run_part(int part, const char *pattern, error *err) {
    regex_t rows;
    if (regcomp(&rows, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return fail(err, "'%s' is not a regular expression", pattern);
    bool ok = parts[part].run_rows ? parts[part].run_rows(&rows, err) : parts[part].run_whole(err);
    regfree(&rows);
    return ok;
}

int main(int argc, char **argv) {
    setenv("OMP_NUM_THREADS", "1", 1);
    error err = {"usage: wide_main probes|texels|stages|calls [ROWS]"};
    int part = argc == 2 || argc == 3 ? names_find(NAMES(parts), "part", argv[1], &err) : -1;
    bool ok = part >= 0 && run_part(part, argc == 3 ? argv[2] : "", &err);
    outputs_discard();
    if (!ok)
        fprintf(stderr, "bench-wide: %s\n", err.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
