/* Why something could not be done, as one line for a person. */
#pragma once

#include "core/basics.h"

enum { FAILURE_TEXT_SIZE = 512 };

typedef struct {
    char text[FAILURE_TEXT_SIZE];
} Failure;

/* Always false, for `return FAIL(failure, ...)`. `failure` may be NULL. The text ends up on one
 * line, as valid UTF-8, whatever the arguments hold. They may include the failure's own text. */
#define FAIL(failure, ...) (failure_set(failure, __VA_ARGS__), false)

void failure_set(Failure *failure, const char *format, ...) PRINTF_LIKE(2, 3);
