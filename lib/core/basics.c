#include "core/basics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void assertion_failed(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}

bool bytes_equal(Bytes left, Bytes right)
{
    if (left.size != right.size)
        return false;
    return left.size == 0 || memcmp(left.data, right.data, left.size) == 0;
}

Bytes bytes_of_text(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}
