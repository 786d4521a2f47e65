#include "tb/bench/rtl_build.h"

#include "tb/util/embed.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

EMBED(embedded_rtl, RTL_BUNDLE);
EMBED(embedded_shim, "tb/bench/rtl_shim.cpp");
EMBED(embedded_pins, "tb/bench/rtl_pins.h");

static const struct source {
    const char *name, *text;
} sources[] = {
    {"tex_unit.sv", embedded_rtl}, {"rtl_shim.cpp", embedded_shim}, {"rtl_pins.h", embedded_pins}};

enum { SOURCE_COUNT = sizeof sources / sizeof sources[0], PARAMETER_COUNT = 9, MAX_WORDS = 48 };

/* No word comes from the user: Verilator's makefile passes them through a shell. */
typedef struct command {
    const char *words[MAX_WORDS];
    char parameters[PARAMETER_COUNT][48];
} command;

static void compose(command *to, const texsim_config *config, bool with_waves) {
    *to = (command){.words = {"verilator",
                              "--cc",
                              "--exe",
                              "--build",
                              "-j",
                              "0",
                              "--top-module",
                              "tex_unit",
                              "-O3",
                              "-Wno-fatal",
                              "--no-MMD",
                              "--x-initial",
                              "unique",
                              "--Mdir",
                              ".",
                              "-o",
                              "unit.so",
                              "--output-split",
                              "20000",
                              "-CFLAGS",
                              "-fPIC -fvisibility=hidden",
                              "-LDFLAGS",
                              "-shared",
                              "-MAKEFLAGS",
                              "OPT_FAST=-O1 OPT_GLOBAL=-O0",
                              "tex_unit.sv",
                              "rtl_shim.cpp"}};
    const struct {
        const char *name;
        uint32_t value;
    } parameters[PARAMETER_COUNT] = {
        {"CacheBytes=", config->cache_bytes},
        {"Ways=", config->ways},
        {"Banks=", config->banks},
        {"Policy=2'd", config->policy},
        {"FifoDepth=", config->fifo_depth},
        {"MissDepth=", config->miss_depth},
        {"RawBeats=", config->raw_beats},
        {"BusBytes=", config->bus_bytes},
        {"Features=18'd", config->features},
    };
    size_t count = 0;
    while (to->words[count])
        count++;
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        snprintf(to->parameters[i], sizeof to->parameters[i], "-G%s%" PRIu32, parameters[i].name,
                 parameters[i].value);
        to->words[count++] = to->parameters[i];
    }
    if (with_waves) {
        to->words[count++] = "--trace-fst";
        to->words[count] = "--trace-structs";
    }
}

/* FNV-1a, with the terminator. */
static uint64_t hash_text(uint64_t hash, const char *text) {
    do
        hash = (hash ^ (uint8_t)*text) * 0x100000001b3U;
    while (*text++);
    return hash;
}

static uint64_t hash_build(const command *verilate) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        hash = hash_text(hash, sources[i].text);
    for (const char *const *word = verilate->words; *word; word++)
        hash = hash_text(hash, *word);
    return hash;
}

static bool find_cache(char folder[PATH_MAX], error *err) {
    static const char *const places[][2] = {
        {"TEXSIM_CACHE", ""}, {"XDG_CACHE_HOME", "/texsim"}, {"HOME", "/.cache/texsim"}};
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        const char *root = getenv(places[i][0]);
        if (root && *root) {
            snprintf(folder, PATH_MAX, "%s%s/", root, places[i][1]);
            return true;
        }
    }
    return fail(err, "the compiled RTL needs a folder: set TEXSIM_CACHE or HOME");
}

/* `folder` ends in a slash. A failure shows when the first file is opened there. */
static void make_folders(char *folder) {
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(folder, 0777);
        *slash = '/';
    }
}

static bool write_sources(const char *work, error *err) {
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", work, sources[i].name);
        FILE *file = fopen(path, "w");
        bool written = file && fputs(sources[i].text, file) >= 0;
        if ((file && fclose(file) != 0) || !written)
            return fail(err, "%s: %s", path, strerror(errno));
    }
    return true;
}

static bool run_verilator(const command *verilate, const char *work, const char *log, error *err) {
    int log_file = open(log, O_WRONLY | O_TRUNC | O_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, log_file, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log_file, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, work);
    /* Only what finds the tools is passed on: an outer make's flags would steer Verilator's. */
    char *environment[3] = {NULL};
    size_t kept = 0;
    for (char **entry = environ; *entry && kept < 2; entry++)
        if (strncmp(*entry, "PATH=", 5) == 0 || strncmp(*entry, "VERILATOR_ROOT=", 15) == 0)
            environment[kept++] = *entry;
    pid_t child;
    int problem = posix_spawnp(&child, verilate->words[0], &actions, NULL,
                               (char *const *)verilate->words, environment);
    posix_spawn_file_actions_destroy(&actions);
    close(log_file);
    if (problem)
        return fail(err, "the rtl engine needs Verilator, make and a C++ compiler: verilator: %s",
                    strerror(problem));
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) != 0)
        return fail(err, "Verilator could not compile the RTL: see %s", log);
    return true;
}

/* The object gets its name only when it is whole. */
static bool install(const char *work, const char *path, error *err) {
    char built[PATH_MAX], partial[PATH_MAX];
    snprintf(built, sizeof built, "%s/unit.so", work);
    snprintf(partial, sizeof partial, "%s.part", path);
    int from = open(built, O_RDONLY | O_CLOEXEC);
    int to = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    ssize_t copied = 1;
    while (copied > 0)
        copied = sendfile(to, from, NULL, 1 << 30);
    bool whole = close(to) == 0 && copied == 0 && rename(partial, path) == 0;
    if (!whole)
        error_set(err, "%s: %s", path, strerror(errno));
    close(from);
    return whole;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static bool build(const command *verilate, const char *log, const char *path, error *err) {
    /* Not $TMPDIR, which may have a name that Verilator's makefile refuses. */
    char work[] = P_tmpdir "/texsim-XXXXXX";
    if (!mkdtemp(work))
        return fail(err, "%s: %s", work, strerror(errno));
    if (isatty(STDERR_FILENO))
        fputs("Compiling this configuration of the RTL; later runs reuse it.\n", stderr);
    bool built = write_sources(work, err) && run_verilator(verilate, work, log, err) &&
                 install(work, path, err);
    nftw(work, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return built;
}

bool rtl_build(const texsim_config *config, bool with_waves, char path[PATH_MAX], error *err) {
    command verilate;
    compose(&verilate, config, with_waves);
    char folder[PATH_MAX], log[PATH_MAX];
    if (!find_cache(folder, err))
        return false;
    uint64_t hash = hash_build(&verilate);
    snprintf(path, PATH_MAX, "%s%016" PRIx64 ".so", folder, hash);
    snprintf(log, sizeof log, "%s%016" PRIx64 ".log", folder, hash);
    if (access(path, R_OK) == 0)
        return true;

    make_folders(folder);
    int lock = open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        return fail(err,
                    "cannot keep the compiled RTL in %s: %s (TEXSIM_CACHE names another folder)",
                    folder, strerror(errno));
    flock(lock, LOCK_EX);
    bool built = access(path, R_OK) == 0 || build(&verilate, log, path, err);
    close(lock);
    return built;
}
