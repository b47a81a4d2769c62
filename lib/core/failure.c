#include "core/failure.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>

void failure_set(Failure *failure, const char *format, ...)
{
    if (!failure)
        return;
    Failure formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    text_make_printable(formatted.text);
    *failure = formatted;
}
