/* The signals that end the program, such as Ctrl-C, and the cleaning up that comes first. */
#ifndef TB_UTIL_INTERRUPT_H
#define TB_UTIL_INTERRUPT_H

#include <stdbool.h>

/* `clean_up` runs in the signal's handler. The program then ends by that signal. */
void interrupt_catch(void (*clean_up)(void));

/* Between these two, in any thread, the end is put off: for work that must undo itself, which a
 * handler cannot do. Work that takes long asks interrupt_pending, and gives up. */
void interrupt_hold(void);
void interrupt_release(void);
bool interrupt_pending(void);

#endif
