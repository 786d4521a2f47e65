/* The nth transaction of each port is compared with the other file's nth of that port. */
#include "tb/report/records.h"
#include "tb/util/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A transaction waits for its partner until so many more of its port have come. One that is further
 * ahead than that counts as different. */
enum { MOST_AHEAD = 16384 };

enum { PORT_REQUEST, PORT_RESPONSE, PORT_INVALIDATE, PORT_AR, PORT_R, PORT_COUNT };
static const char *const ports[PORT_COUNT] = {"request", "response", "invalidate", "ar", "r"};

typedef struct transaction {
    json_t *record;
    size_t line;
} transaction;

typedef struct comparison {
    record_file *files;
    diff_options options;
    size_t counts[PORT_COUNT][2], compared, differing;
    double first_cycle;
    error first;
    transaction ahead[PORT_COUNT][MOST_AHEAD];
} comparison;

static bool numbers_differ(const json_t *a, const json_t *b, double tolerance) {
    float x, y;
    error ignored;
    return !value_float(a, &x, &ignored) || !value_float(b, &y, &ignored) ||
           float_distance(x, y) > tolerance;
}

static void word_difference(error *what, const char *key, const json_t *a, const json_t *b) {
    const size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15);
    const json_t *values[2] = {a, b};
    char text[2][400];
    for (size_t i = 0; i < 2; i++) {
        char *dumped = json_dumps(values[i], flags);
        if (json_is_number(values[i]))
            snprintf(text[i], sizeof text[i], "%.15g", json_number_value(values[i]));
        else
            snprintf(text[i], sizeof text[i], "%s", dumped ? dumped : "absent");
        free(dumped);
    }
    error_set(what, "%s is %s against %s", key, text[0], text[1]);
}

static bool colours_differ(const json_t *a, const json_t *b, double tolerance, error *what) {
    for (size_t i = 0; i < 16; i++) {
        const json_t *x = json_array_get(json_array_get(a, i / 4), i % 4);
        const json_t *y = json_array_get(json_array_get(b, i / 4), i % 4);
        if ((x || y) && numbers_differ(x, y, tolerance)) {
            char key[16];
            snprintf(key, sizeof key, "rgba[%zu][%zu]", i / 4, i % 4);
            word_difference(what, key, x, y);
            return true;
        }
    }
    return false;
}

static bool field_differs(const comparison *self, const char *key, json_t *a, json_t *b,
                          error *what) {
    const json_t *x = json_object_get(a, key), *y = json_object_get(b, key);
    if (strcmp(key, "rgba") == 0)
        return colours_differ(x, y, self->options.tolerance, what);
    if (strcmp(key, "cycle") == 0 && (self->options.values_only || !x || !y))
        return false;
    bool differs =
        strcmp(key, "lod") == 0 ? numbers_differ(x, y, self->options.tolerance) : !json_equal(x, y);
    if (differs)
        word_difference(what, key, x, y);
    return differs;
}

static bool records_differ(const comparison *self, json_t *a, json_t *b, error *what) {
    json_t *both[] = {a, b};
    for (size_t i = 0; i < 2; i++)
        for (void *at = json_object_iter(both[i]); at; at = json_object_iter_next(both[i], at)) {
            const char *key = json_object_iter_key(at);
            if ((i == 0 || !json_object_get(a, key)) && field_differs(self, key, a, b, what))
                return true;
        }
    return false;
}

static double cycle_of(const transaction *one) {
    const json_t *cycle = json_object_get(one->record, "cycle");
    return cycle ? json_number_value(cycle) : INFINITY;
}

/* The first difference is the one with the lowest cycle. */
static bool is_first(comparison *self, double cycle) {
    bool first = !*self->first.text || cycle < self->first_cycle;
    self->first_cycle = first ? cycle : self->first_cycle;
    return first;
}

static void compare_pair(comparison *self, int port, size_t number, const transaction pair[2]) {
    error what;
    self->compared++;
    if (pair[0].record && pair[1].record &&
        !records_differ(self, pair[0].record, pair[1].record, &what))
        return;
    if (!pair[0].record || !pair[1].record)
        error_set(&what, "they lie over %d transactions apart", MOST_AHEAD);
    self->differing++;
    if (is_first(self, fmin(cycle_of(&pair[0]), cycle_of(&pair[1]))))
        error_set(&self->first, "%s %zu (%s:%zu, %s:%zu): %s", ports[port], number,
                  self->files[0].path, pair[0].line, self->files[1].path, pair[1].line, what.text);
}

static bool take(comparison *self, size_t side, error *err) {
    record_file *file = &self->files[side];
    const char *name = json_string_value(json_object_get(file->record, "port"));
    if (!name)
        error_set(err, "no \"port\": this is not a port trace, and the other file is");
    int port = name ? names_find(NAMES(ports), "port", name, err) : -1;
    if (port < 0)
        return fail_at(err, "%s:%zu", file->path, file->line);
    if (self->options.values_only && port > PORT_RESPONSE)
        return record_file_advance(file, err);

    size_t number = self->counts[port][side]++, others = self->counts[port][!side];
    transaction *slot = &self->ahead[port][number % MOST_AHEAD];
    transaction pair[2] = {0};
    pair[side] = (transaction){file->record, file->line};
    if (number >= others) {
        json_decref(slot->record);
        *slot = (transaction){json_incref(file->record), file->line};
    } else {
        if (others - number <= MOST_AHEAD) {
            pair[!side] = *slot;
            slot->record = NULL;
        }
        compare_pair(self, port, number, pair);
        json_decref(pair[!side].record);
    }
    return record_file_advance(file, err);
}

static size_t progress_of(const comparison *self, size_t side) {
    if (!self->files[side].record)
        return SIZE_MAX;
    return self->counts[PORT_REQUEST][side] + self->counts[PORT_RESPONSE][side];
}

static void count_unpaired(comparison *self, int port) {
    const size_t *counts = self->counts[port];
    size_t longer = counts[1] > counts[0], extra = counts[longer] - counts[!longer];
    const transaction *first = &self->ahead[port][counts[!longer] % MOST_AHEAD];
    self->compared += extra;
    self->differing += extra;
    if (extra && is_first(self, cycle_of(first)))
        error_set(&self->first, "%s %zu is only in %s", ports[port], counts[!longer],
                  self->files[longer].path);
}

static void print_outcome(comparison *self, FILE *out) {
    for (int port = 0; port < PORT_COUNT; port++)
        count_unpaired(self, port);
    if (self->differing)
        fprintf(out, "First difference: %s\n", self->first.text);
    for (int port = 0; port < PORT_COUNT; port++)
        if (self->counts[port][0] != self->counts[port][1])
            fprintf(out, "Port %s has %zu transactions in %s, and %zu in %s\n", ports[port],
                    self->counts[port][0], self->files[0].path, self->counts[port][1],
                    self->files[1].path);
    fprintf(out, "%zu of %zu transactions differ\n", self->differing, self->compared);
}

bool diff_ports(record_file files[2], diff_options options, FILE *out, bool *equal, error *err) {
    comparison *self = calloc(1, sizeof *self);
    if (!self)
        return fail(err, "out of memory");
    self->files = files;
    self->options = options;
    bool ok = true;
    while (ok && (files[0].record || files[1].record))
        ok = take(self, progress_of(self, 1) < progress_of(self, 0), err);
    if (ok)
        print_outcome(self, out);
    ok = ok && (self->compared ||
                fail(err, "%s and %s hold no request or response", files[0].path, files[1].path));
    *equal = self->differing == 0;
    for (int port = 0; port < PORT_COUNT; port++)
        for (size_t i = 0; i < MOST_AHEAD; i++)
            json_decref(self->ahead[port][i].record);
    free(self);
    return ok;
}
