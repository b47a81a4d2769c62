/* Command-line flags from a table. `--sim-nodes 2`, `--sim-nodes=2` and PADDOCK_SIM_NODES=2 all set
 * the same option, and a flag wins over its variable. What a target holds before is its default. */
#pragma once

#include "core/failure.h"

#include <stdio.h>

/* Set exactly one of the targets. */
typedef struct {
    const char *name;       /* without the dashes */
    const char *value_name; /* for the help: "DIR" */
    const char *help;
    bool required; /* for text only */

    const char **text; /* will point into the arguments or the environment */
    bool *flag;        /* takes no value; its variable takes 1, true, 0 or false */
    int *integer;      /* from `min` to `max` */
    double *real;      /* from `min` to `max` */
    int *choice;       /* an index into `choices`, which ends with NULL */

    double min;
    double max;
    const char *const *choices;
} Option;

typedef struct {
    const char *usage; /* "paddock up [OPTION...]" */
    const char *summary;
    const Option *options;
    size_t option_count;
    const char **operands; /* receives the arguments that are not flags */
    size_t operand_count;  /* exactly this many */
} CommandLine;

typedef enum {
    OPTIONS_PARSED,
    OPTIONS_WANT_HELP,
    OPTIONS_WANT_VERSION,
    OPTIONS_INVALID,
} OptionsResult;

enum { EXIT_USAGE = 2 };

/* In both, `arguments[0]` is the command's own name, and is skipped. */
OptionsResult options_parse(const CommandLine *line, int count, char **arguments, Failure *failure);

/* For main(): prints the help or the version and exits with 0, or prints one line and exits with
 * EXIT_USAGE. */
void options_parse_or_exit(const CommandLine *line, int count, char **arguments);

void options_print_version(void);
