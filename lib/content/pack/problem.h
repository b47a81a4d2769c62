/* One of the loader's error lines, taken apart and traced to the line of its file. */
#pragma once

#include "content/pack/source.h"

typedef struct {
    const char *file;
    int line;          /* from 1; 0 for a file that is missing or could not be read */
    const char *place; /* "axe.modifiers[0]", or "" for the whole file */
    const char *cause;
} PackProblem;

/* For a place that the file lacks, the line is that of the nearest one around it. The texts last
 * as long as `source`. */
PackProblem pack_problem_trace(PackSource *source, const char *error);

/* As one line on standard error, with `label` just before its cause. */
void pack_problem_print(PackProblem problem, const char *label);
