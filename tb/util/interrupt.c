#include "tb/util/interrupt.h"

#include "tb/util/names.h"

#include <signal.h>

/* A handler has no other way to them. */
static void (*_Atomic cleaner)(void);
static _Atomic int holds, pending;

static void take_signal(int number) {
    pending = number;
    if (holds > 0)
        return;
    cleaner();
    signal(number, SIG_DFL);
    raise(number);
}

void interrupt_catch(void (*clean_up)(void)) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    cleaner = clean_up;
    struct sigaction action = {.sa_handler = take_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction inherited;
        if (sigaction(fatal[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
}

void interrupt_hold(void) {
    holds++;
}

void interrupt_release(void) {
    if (--holds == 0 && pending)
        raise(pending);
}

bool interrupt_pending(void) {
    return pending;
}
