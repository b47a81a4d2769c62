#include "core/failure.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void make_printable(char *text)
{
    size_t length = strlen(text);
    for (size_t index = 0; index < length;) {
        size_t size = text_character_size((Bytes){(uint8_t *)text + index, length - index});
        if (size == 0)
            text[index] = '?';
        else if ((uint8_t)text[index] < ' ')
            text[index] = ' ';
        index += size > 0 ? size : 1;
    }
    while (length > 0 && text[length - 1] == ' ')
        text[--length] = '\0';
}

void failure_set(Failure *failure, const char *format, ...)
{
    if (!failure)
        return;
    Failure formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    make_printable(formatted.text);
    *failure = formatted;
}
