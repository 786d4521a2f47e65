#include "tb/bench/verilator.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_LINES_SHOWN = 12 };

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
        size_t used = strlen(err->text);
        snprintf(err->text + used, sizeof err->text - used, "\n  %.*s", (int)strcspn(line, "\r\n"),
                 line);
        shown++;
    }
    free(line);
    return false;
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
    /* Only what finds the tools is passed on: an outer make's flags would steer Verilator's. */
    char *environment[3] = {NULL};
    size_t kept = 0;
    for (char **entry = environ; *entry && kept < 2; entry++)
        if (strncmp(*entry, "PATH=", 5) == 0 || strncmp(*entry, "VERILATOR_ROOT=", 15) == 0)
            environment[kept++] = *entry;
    pid_t child;
    int problem = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (problem)
        return fail(err, "the rtl engine needs Verilator, make and a C++ compiler: verilator: %s",
                    strerror(problem));
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) != 0)
        return fail_with_log(log, err);
    return true;
}
