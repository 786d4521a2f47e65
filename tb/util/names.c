#include "tb/util/names.h"

#include "tb/util/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 64, MAX_LISTED = 10 };

const char *names_at(names table, size_t index) {
    return *(const char *const *)((const char *)table.elements + index * table.stride);
}

static int fold(char c) {
    return c == '-' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool matches(const char *name, const char *text) {
    while (*name && fold(*name) == fold(*text))
        name++, text++;
    return !*name && !text[strspn(text, TEXT_SPACE)];
}

int names_index(names table, const char *text) {
    text += strspn(text, TEXT_SPACE);
    for (size_t i = 0; i < table.count; i++)
        if (matches(names_at(table, i), text))
            return (int)i;
    return -1;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's, over the first MAX_NAME characters. */
static size_t edit_distance(const char *a, const char *b) {
    size_t length = strnlen(b, MAX_NAME), row[MAX_NAME + 1];
    for (size_t j = 0; j <= MAX_NAME; j++)
        row[j] = j;
    for (size_t i = 0; i < MAX_NAME && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (fold(a[i]) != fold(b[j - 1]));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *names_nearest(names table, const char *text) {
    const char *best = "";
    size_t best_score = SIZE_MAX;
    for (size_t i = 0; i < table.count; i++) {
        const char *name = names_at(table, i);
        size_t score = edit_distance(name, text) * MAX_NAME;
        /* A part of a name, such as "latency", ranks between one slip and two. */
        if (strlen(text) >= 3 && strcasestr(name, text))
            score = smaller(score, MAX_NAME + strlen(name));
        if (score < best_score)
            best = name, best_score = score;
    }
    return best;
}

int names_find(names table, const char *what, const char *text, error *err) {
    int index = names_index(table, text);
    if (index >= 0)
        return index;
    char list[512] = "";
    for (size_t i = 0; table.count <= MAX_LISTED && i < table.count; i++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s%s", i == 0 ? " (one of " : ", ",
                 names_at(table, i), i + 1 == table.count ? ")" : "");
    }
    error_set(err, "unknown %s \"%.200s\"; did you mean \"%s\"?%s", what, text,
              names_nearest(table, text), list);
    return -1;
}
