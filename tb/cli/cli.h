/* The texsim program. */
#ifndef TB_CLI_CLI_H
#define TB_CLI_CLI_H

#define TEXSIM_VERSION "0.1.0"

/* Returns the exit status; after --help or bad usage, argp exits by itself. */
int cli_main(int argc, char **argv);

#endif
