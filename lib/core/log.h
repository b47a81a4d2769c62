/* Structured logs: one JSON object a line, on standard error. The message is a constant; whatever
 * varies goes in a field, where it is escaped and cut to LOG_TEXT_LIMIT bytes.
 *
 *     LOG(LOG_INFO, "zone loaded", LOG_TEXT("zone", name), LOG_INTEGER("epoch", epoch));
 */
#pragma once

#include "core/basics.h"

enum { LOG_TEXT_LIMIT = 512 };

typedef enum {
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

/* By level, then NULL. */
extern const char *const log_level_names[];

typedef struct {
    const char *name;
    enum { LOG_FIELD_TEXT, LOG_FIELD_INTEGER } kind;
    const char *text;
    int64_t integer;
} LogField;

#define LOG_TEXT(key, value) ((LogField){key, LOG_FIELD_TEXT, .text = (value)})
#define LOG_INTEGER(key, value) ((LogField){key, LOG_FIELD_INTEGER, .integer = (int64_t)(value)})

#define LOG(level, ...) LOG_WITH_FIELDS(level, __VA_ARGS__, (LogField){0})
#define LOG_WITH_FIELDS(level, message, ...) \
    log_write(level, message, (const LogField[]){__VA_ARGS__})

/* Call once, before any thread starts. `process_name` must outlive all logging. */
void log_configure(const char *process_name, LogLevel lowest);

/* `fields` ends at one with no name. Safe from any thread. */
void log_write(LogLevel level, const char *message, const LogField *fields);
