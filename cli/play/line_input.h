/* Lines from a descriptor, without ever blocking on it. */
#pragma once

#include "core/buffer.h"

enum { LINE_SIZE_LIMIT = 65536 };

/* Begin with `descriptor` set and the rest zero. */
typedef struct {
    int descriptor;
    Buffer pending;
    size_t taken;  /* bytes of `pending` that were already given out */
    bool skipping; /* the rest of a line that is too long */
    bool ended;
} LineInput;

typedef enum {
    LINE_NOT_YET,
    LINE_READY, /* and not blank; it lasts until the next call */
    LINE_TOO_LONG,
    LINE_END,
} LineStatus;

LineStatus line_input_next(LineInput *input, Bytes *line);
void line_input_free(LineInput *input);
