/* The help that goes after a command's options. */
#ifndef TB_CLI_HELP_H
#define TB_CLI_HELP_H

#include <stdio.h>

void help_print_builtins(FILE *out);
void help_print_configuration(FILE *out);

#endif
