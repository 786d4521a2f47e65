#include "tb/bench/verilator.h"

#include "tb/util/interrupt.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_LINES_SHOWN = 12, POLL_MICROSECONDS = 20000 };

#define NEEDS_TOOLS "the rtl engine needs Verilator, make and a C++ compiler"

void verilator_add(verilator_command *self, const char *const *words, size_t most) {
    for (size_t i = 0; i < most && words[i] && self->count < VERILATOR_MAX_WORDS; i++)
        self->words[self->count++] = words[i];
}

/* From the first error on, be it Verilator's, the compiler's or make's. */
static bool fail_with_log(FILE *log, error *err) {
    error_set(err, "Verilator could not compile the RTL:");
    rewind(log);
    char *line = NULL;
    size_t size = 0;
    for (int shown = 0; shown < MOST_LINES_SHOWN && getline(&line, &size, log) > 0;) {
        if (!shown && !strstr(line, "%Error") && !strstr(line, "error: ") && !strstr(line, "*** "))
            continue;
        /* The status of a program that was not found, in make's words and in Verilator's. */
        if (strstr(line, "] Error 127") || strstr(line, "exited with 127")) {
            error_set(err, NEEDS_TOOLS ", and %s is missing", *line == '%' ? "make" : "g++");
            break;
        }
        size_t used = strlen(err->text);
        snprintf(err->text + used, sizeof err->text - used, "\n  %.*s", (int)strcspn(line, "\r\n"),
                 line);
        shown++;
    }
    free(line);
    return false;
}

/* The child leads a process group, so that an interrupt ends make and the compilers too, even when
 * it was sent to this process alone. */
static bool succeeds(pid_t child) {
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(child, &status, WNOHANG)) == 0) {
        if (interrupt_pending())
            kill(-child, SIGKILL);
        usleep(POLL_MICROSECONDS);
    }
    return ended == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool verilator_run(const verilator_command *self, const char *folder, FILE *out, FILE *log,
                   error *err) {
    const char *words[VERILATOR_MAX_WORDS + 2] = {"verilator"};
    memcpy(words + 1, self->words, sizeof self->words);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(log), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    /* Only what finds the tools is passed on: an outer make's flags would steer Verilator's. The
     * compiler's temporary files go where the build's are. */
    char *environment[4] = {"TMPDIR=."};
    size_t kept = 1;
    for (char **entry = environ; *entry && kept < 3; entry++)
        if (strncmp(*entry, "PATH=", 5) == 0 || strncmp(*entry, "VERILATOR_ROOT=", 15) == 0)
            environment[kept++] = *entry;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child;
    interrupt_hold();
    int problem =
        posix_spawnp(&child, words[0], &actions, &attributes, (char *const *)words, environment);
    bool ok = !problem && succeeds(child);
    interrupt_release();
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (problem)
        return fail(err, NEEDS_TOOLS ": verilator: %s", strerror(problem));
    return ok || fail_with_log(log, err);
}
