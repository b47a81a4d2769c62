#include "core/log.h"

#include "core/buffer.h"
#include "core/clock.h"
#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};

static const char *configured_name = "paddock";
static LogLevel configured_level = LOG_INFO;

void log_configure(const char *process_name, LogLevel lowest)
{
    configured_name = process_name;
    configured_level = lowest;
}

/* Returns how many bytes of `text` it used. */
static size_t append_escaped_character(Buffer *line, Bytes text)
{
    size_t size = text_character_size(text);
    uint8_t first = text.data[0];
    if (size == 0) {
        buffer_append_text(line, "\\ufffd");
        return 1;
    }
    if (first == '"' || first == '\\')
        buffer_format(line, "\\%c", first);
    else if (first < ' ' || first == 0x7f)
        buffer_format(line, "\\u%04x", first);
    else
        buffer_append(line, (Bytes){text.data, size});
    return size;
}

static void append_quoted(Buffer *line, const char *text)
{
    Bytes bytes = bytes_of_text(text_or_empty(text));
    buffer_append_u8(line, '"');
    for (size_t used = 0; used < bytes.size && used < LOG_TEXT_LIMIT;)
        used += append_escaped_character(line, (Bytes){bytes.data + used, bytes.size - used});
    buffer_append_u8(line, '"');
}

static void append_field(Buffer *line, LogField field)
{
    buffer_format(line, ",\"%s\":", field.name);
    if (field.kind == LOG_FIELD_TEXT)
        append_quoted(line, field.text);
    else
        buffer_format(line, "%" PRId64, field.integer);
}

static void append_time(Buffer *line)
{
    int64_t now_ms = clock_unix_ms();
    time_t seconds = (time_t)(now_ms / 1000);
    struct tm utc;
    char date[sizeof "2000-01-01T00:00:00"];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &utc));
    buffer_format(line, "\"time\":\"%s.%03dZ\"", date, (int)(now_ms % 1000));
}

void log_write(LogLevel level, const char *message, const LogField *fields)
{
    if (level < configured_level)
        return;
    Buffer line = {0};
    buffer_append_u8(&line, '{');
    append_time(&line);
    append_field(&line, LOG_TEXT("level", log_level_names[level]));
    append_field(&line, LOG_TEXT("process", configured_name));
    append_field(&line, LOG_TEXT("message", message));
    for (const LogField *field = fields; field->name; field++)
        append_field(&line, *field);
    buffer_append_text(&line, "}\n");
    fwrite(line.data, 1, line.size, stderr);
    buffer_free(&line);
}
