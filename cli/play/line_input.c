#include "cli/play/line_input.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 4096 };

static bool read_more(LineInput *input)
{
    struct pollfd watch = {.fd = input->descriptor, .events = POLLIN};
    if (input->ended || poll(&watch, 1, 0) <= 0)
        return false;
    uint8_t chunk[READ_SIZE];
    ssize_t size = read(input->descriptor, chunk, sizeof chunk);
    if (size < 0 && (errno == EINTR || errno == EAGAIN))
        return false;
    input->ended = size <= 0;
    /* The last line may lack its newline. */
    buffer_append(&input->pending,
                  input->ended ? bytes_of_text("\n") : (Bytes){chunk, (size_t)size});
    return true;
}

static bool is_blank(Bytes line)
{
    size_t spaces = 0;
    while (spaces < line.size && isspace(line.data[spaces]))
        spaces++;
    return spaces == line.size;
}

static const uint8_t *find_newline(LineInput *input)
{
    Buffer *pending = &input->pending;
    if (pending->size == 0)
        return NULL;
    pending->size -= input->taken;
    memmove(pending->data, pending->data + input->taken, pending->size);
    input->taken = 0;
    return memchr(pending->data, '\n', pending->size);
}

LineStatus line_input_next(LineInput *input, Bytes *line)
{
    for (;;) {
        const uint8_t *newline = find_newline(input);
        if (newline) {
            *line = (Bytes){input->pending.data, (size_t)(newline - input->pending.data)};
            input->taken = line->size + 1;
            bool is_too_long = input->skipping || line->size > LINE_SIZE_LIMIT;
            input->skipping = false;
            if (is_too_long)
                return LINE_TOO_LONG;
            return is_blank(*line) ? LINE_NOT_YET : LINE_READY;
        }
        if (input->pending.size > LINE_SIZE_LIMIT) {
            input->skipping = true;
            buffer_clear(&input->pending);
            return LINE_NOT_YET;
        }
        if (!read_more(input))
            return input->ended ? LINE_END : LINE_NOT_YET;
    }
}

void line_input_free(LineInput *input)
{
    buffer_free(&input->pending);
}
