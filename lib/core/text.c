#include "core/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *text_or_empty(const char *text)
{
    return text ? text : "";
}

bool text_is_empty(const char *text)
{
    return !text || text[0] == '\0';
}

bool text_equal(const char *left, const char *right)
{
    left = text_or_empty(left);
    right = text_or_empty(right);
    return left == right || (*left == *right && strcmp(left, right) == 0);
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static size_t size_from_lead_byte(uint8_t lead)
{
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    if (lead < 0xe0)
        return 2;
    return lead < 0xf0 ? 3 : 4;
}

size_t text_character_size(Bytes bytes)
{
    static const uint32_t smallest_by_size[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = bytes.size > 0 ? size_from_lead_byte(bytes.data[0]) : 0;
    if (size <= 1)
        return size;
    if (size > bytes.size)
        return 0;
    uint32_t code_point = bytes.data[0] & (0x7fU >> size);
    for (size_t index = 1; index < size; index++) {
        if ((bytes.data[index] & 0xc0) != 0x80)
            return 0;
        code_point = code_point << 6 | (bytes.data[index] & 0x3f);
    }
    bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    bool in_range = code_point >= smallest_by_size[size] && code_point <= 0x10ffff;
    return in_range && !surrogate ? size : 0;
}

size_t text_valid_size(Bytes bytes)
{
    size_t valid = 0;
    while (valid < bytes.size && bytes.data[valid] != '\0') {
        size_t size = text_character_size((Bytes){bytes.data + valid, bytes.size - valid});
        if (size == 0)
            break;
        valid += size;
    }
    return valid;
}

bool text_is_valid(Bytes bytes)
{
    return text_valid_size(bytes) == bytes.size;
}

void text_make_printable(char *text)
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

bool text_copy(char *destination, size_t capacity, const char *text)
{
    ASSERT(capacity > 0);
    size_t length = strlen(text);
    bool fits = length < capacity;
    if (!fits) {
        length = capacity - 1;
        while (length > 0 && (text[length] & 0xc0) == 0x80)
            length--;
    }
    memmove(destination, text, length);
    destination[length] = '\0';
    return fits;
}

static bool starts_like_a_number(const char *text)
{
    return isdigit((unsigned char)text[text[0] == '-' ? 1 : 0]);
}

bool text_to_integer(const char *text, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return starts_like_a_number(text) && *end == '\0' && errno == 0;
}

bool text_to_id(const char *text, uint64_t *value)
{
    int64_t number = 0;
    bool valid = text_to_integer(text, &number) && text[0] != '-';
    *value = valid ? (uint64_t)number : 0;
    return valid;
}

bool text_to_real(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return starts_like_a_number(text) && *end == '\0' && isfinite(*value);
}

size_t text_character_count(Bytes text)
{
    size_t count = 0;
    for (size_t index = 0; index < text.size; index++)
        count += (text.data[index] & 0xc0) != 0x80;
    return count;
}
