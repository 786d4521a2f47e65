/* Files that travel inside the program, so that it needs no source tree. */
#ifndef TB_UTIL_EMBED_H
#define TB_UTIL_EMBED_H

/* Defines `symbol` as the file's text. The Makefile must name the file as a prerequisite. */
#define EMBED(symbol, path)                                                                        \
    __asm__(".pushsection .rodata\n" #symbol ":\n.incbin \"" path "\"\n.byte 0\n.popsection");     \
    extern const char(symbol)[] __attribute__((visibility("hidden")))

#endif
