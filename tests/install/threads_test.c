#include "tests/install/workload.h"
#include "tests/support/suite.h"

#include <pthread.h>

typedef struct worker {
    pthread_t thread;
    pthread_barrier_t *start;
    bool backwards;
    uint64_t hashes[TEXSIM_FORMAT_COUNT];
} worker;

static void *work(void *argument) {
    worker *self = argument;
    pthread_barrier_wait(self->start);
    for (unsigned i = 0; i < TEXSIM_FORMAT_COUNT; i++) {
        unsigned format = self->backwards ? TEXSIM_FORMAT_COUNT - 1 - i : i;
        self->hashes[format] = workload_hash(format);
    }
    return NULL;
}

/* The threads go first, so that they also share whatever the library does on first use. */
START_TEST(contexts_and_units_in_two_threads_do_not_interfere) {
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, 2);
    worker workers[2] = {{.start = &start}, {.start = &start, .backwards = true}};
    for (int i = 0; i < 2; i++)
        ck_assert(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
    for (int i = 0; i < 2; i++)
        ck_assert(pthread_join(workers[i].thread, NULL) == 0);
    for (unsigned format = 0; format < TEXSIM_FORMAT_COUNT; format++) {
        uint64_t alone = workload_hash(format);
        ck_assert_uint_eq(workers[0].hashes[format], alone);
        ck_assert_uint_eq(workers[1].hashes[format], alone);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("install/threads");
    TCase *tcase = timed_tcase(suite, "library", 60);
    tcase_add_test(tcase, contexts_and_units_in_two_threads_do_not_interfere);
    return suite;
}
