/* Runs the program that $TEXSIM names, inside a test's scratch folder. */
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include "tests/support/scratch.h"

#include <jansson.h>

typedef struct outcome {
    int status; /* 128 + N after signal N */
    const char *out, *err;
} outcome;

/* Runs a line of shell, in which `texsim` is the program. */
__attribute__((format(printf, 1, 2))) outcome shell(const char *format, ...);

/* The same, for a line that must succeed. Gives its standard output. */
#define succeed(...) output_of_success(shell(__VA_ARGS__))

outcome assert_status(outcome result, int status);

static inline const char *output_of_success(outcome result) {
    return assert_status(result, 0).out;
}

/* A value of a JSON file by its dotted name, as compact JSON text. */
const char *json_text_at(const char *path, const char *dotted_name);
double json_number_at(const char *path, const char *dotted_name);

#endif
