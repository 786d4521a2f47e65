#include "tests/cli/program.h"

#include "tb/util/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

outcome shell(const char *format, ...) {
    ck_assert_msg(getenv("TEXSIM"), "set TEXSIM to the program");
    va_list arguments;
    va_start(arguments, format);
    char *line;
    ck_assert(vasprintf(&line, format, arguments) >= 0);
    va_end(arguments);
    int status = system(scratch_keep(
        text_format("texsim() { \"$TEXSIM\" \"$@\"; }; { %s\n} </dev/null >.out 2>.err", line)));
    free(line);
    outcome result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                      scratch_read(".out").text, scratch_read(".err").text};
    unlink(".out");
    unlink(".err");
    return result;
}

outcome assert_status(outcome result, int status) {
    ck_assert_msg(result.status == status, "exit status %d, not %d: %.1000s%.1000s", result.status,
                  status, result.err, result.out);
    return result;
}

const char *json_text_at(const char *path, const char *dotted_name) {
    json_t *root = json_load_file(path, 0, NULL), *value = root;
    for (char *rest = scratch_keep(strdup(dotted_name)); rest;)
        value = json_object_get(value, strsep(&rest, "."));
    ck_assert_msg(value, "%s has no %s", path, dotted_name);
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    json_decref(root);
    return scratch_keep(text);
}

double json_number_at(const char *path, const char *dotted_name) {
    double number;
    error err;
    ck_assert_msg(text_to_double(json_text_at(path, dotted_name), &number, &err), "%s", err.text);
    return number;
}
