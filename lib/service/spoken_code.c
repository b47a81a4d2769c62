#include "service/spoken_code.h"

#include "core/text.h"
#include "core/unicode/unicode.h"

#include <sodium.h>
#include <string.h>
#include <unicode/uchar.h>

enum { GROUP_LENGTH = 5 };

static const char DIGITS[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

char *spoken_code_of(Bytes random, Arena *arena)
{
    char *code = ARENA_ARRAY(arena, char, random.size + 1);
    for (size_t index = 0; index < random.size; index++)
        code[index] = DIGITS[random.data[index] % (sizeof DIGITS - 1)];
    return code;
}

char *spoken_code_draw(size_t length, Arena *arena)
{
    uint8_t *random = ARENA_ARRAY(arena, uint8_t, length);
    randombytes_buf(random, length);
    return spoken_code_of((Bytes){random, length}, arena);
}

char *spoken_code_show(const char *code, Arena *arena)
{
    char *shown = ARENA_ARRAY(arena, char, 2 * strlen(code) + 1);
    char *end = shown;
    for (size_t index = 0; code[index]; index++) {
        if (index > 0 && index % GROUP_LENGTH == 0)
            *end++ = '-';
        *end++ = code[index];
    }
    return shown;
}

/* What no code has stays as a character that matches none. */
static char digit_of(int32_t character)
{
    if (character == 'o')
        return '0';
    if (character == 'i' || character == 'l')
        return '1';
    return (char)(character <= 'z' ? u_toupper(character) : '?');
}

char *spoken_code_read(const char *typed, Arena *arena)
{
    Bytes rest =
        bytes_of_text(unicode_normalize(arena, UNICODE_NFKC_CASEFOLD, bytes_of_text(typed)));
    char *code = ARENA_ARRAY(arena, char, rest.size + 1);
    for (char *end = code; rest.size > 0;) {
        int32_t character = unicode_take(&rest);
        if (!u_isUWhiteSpace(character) && !u_hasBinaryProperty(character, UCHAR_DASH))
            *end++ = digit_of(character);
    }
    return code;
}
