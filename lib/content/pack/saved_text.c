#include "content/pack/saved_text.h"

#include "core/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

enum {
    SAMPLE_SIZE = 4096,
    BYTES_PER_ZERO = 16, /* UTF-16 has a zero byte in every digit, separator and line end */
    ASCII_END = 0x80,
    ACCENT_RUN_LIMIT = 2,
};

static const char UTF8[] = "UTF-8";
static const char UTF8_MARK[] = "\xEF\xBB\xBF";

static bool starts_with(Bytes bytes, const char *start)
{
    return bytes.size >= strlen(start) && memcmp(bytes.data, start, strlen(start)) == 0;
}

/* NULL if the file is not Unicode. */
static const char *unicode_encoding(Bytes file)
{
    if (starts_with(file, UTF8_MARK))
        return UTF8;
    size_t size = file.size < SAMPLE_SIZE ? file.size : SAMPLE_SIZE;
    size_t zeros[2] = {0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += file.data[i] == 0;
    bool is_wide = (zeros[0] + zeros[1]) * BYTES_PER_ZERO > size;
    if (starts_with(file, "\xFE\xFF"))
        return "UTF-16BE";
    if (starts_with(file, "\xFF\xFE"))
        return "UTF-16LE";
    if (is_wide)
        return zeros[0] > zeros[1] ? "UTF-16BE" : "UTF-16LE";
    return text_is_valid(file) ? UTF8 : NULL;
}

bool saved_text_looks_western(Bytes file)
{
    if (unicode_encoding(file))
        return false;
    size_t run = 0;
    for (size_t i = 0; i < file.size; i++) {
        run = file.data[i] >= ASCII_END ? run + 1 : 0;
        bool is_utf8 = text_character_size((Bytes){file.data + i, file.size - i}) > 1;
        if (run > ACCENT_RUN_LIMIT || is_utf8)
            return false;
    }
    return true;
}

/* Appends all that comes before the first wrong byte. */
static bool convert(iconv_t converter, Bytes file, Buffer *text)
{
    char *input = (char *)file.data;
    while (file.size > 0) {
        uint8_t chunk[BUFSIZ];
        char *output = (char *)chunk;
        size_t room = sizeof chunk;
        bool is_stuck =
            iconv(converter, &input, &file.size, &output, &room) == (size_t)-1 && errno != E2BIG;
        buffer_append(text, (Bytes){chunk, sizeof chunk - room});
        if (is_stuck)
            return false;
    }
    return true;
}

/* Returns the number of the last line. */
static size_t unify_line_ends(Buffer *text)
{
    size_t line = 1;
    size_t kept = 0;
    uint8_t previous = 0;
    for (size_t i = starts_with(buffer_bytes(text), UTF8_MARK) ? strlen(UTF8_MARK) : 0;
         i < text->size; i++) {
        uint8_t byte = text->data[i];
        if (byte != '\n' || previous != '\r') {
            line += byte == '\n' || byte == '\r';
            text->data[kept++] = byte == '\r' ? '\n' : byte;
        }
        previous = byte;
    }
    text->size = kept;
    return line;
}

bool saved_text_decode(Bytes file, const char *otherwise, Buffer *text, Failure *failure)
{
    const char *encoding = unicode_encoding(file);
    if (!encoding)
        encoding = otherwise ? otherwise : UTF8;
    iconv_t converter = iconv_open(UTF8, encoding);
    if ((intptr_t)converter == -1)
        return FAIL(failure, "\"%s\" is not an encoding that `iconv --list` knows", encoding);
    bool is_whole = convert(converter, file, text);
    iconv_close(converter);

    /* iconv lets NULs through, and code points beyond Unicode's last. */
    size_t valid_size = text_valid_size(buffer_bytes(text));
    bool has_nul = valid_size < text->size && text->data[valid_size] == '\0';
    is_whole &= valid_size == text->size;
    text->size = valid_size;
    size_t line = unify_line_ends(text);
    if (has_nul)
        return FAIL(failure, "line %zu: has a NUL character, which text cannot hold", line);
    return is_whole ||
           FAIL(failure, "line %zu: is not valid %s; save the file as UTF-8", line, encoding);
}
