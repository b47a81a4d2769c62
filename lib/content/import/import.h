/* Turns a studio's own table into one of a pack's files: see docs/making/import.md. It works on
 * bytes, none of which are trusted, and reads no file but those of `pack`. */
#pragma once

#include "content/import/number.h"
#include "content/pack/source.h"

enum {
    IMPORT_FILE_SIZE_LIMIT = 8 << 20,
    MAPPING_FILE_SIZE_LIMIT = 1 << 20,
};

typedef struct {
    const char *table;        /* "items" */
    const char *file_name;    /* for messages */
    Bytes file;               /* Unreal's JSON or CSV, or a spreadsheet's CSV */
    const char *mapping_name; /* NULL for the table's built-in mapping, if it has one */
    Bytes mapping;
    const char *encoding; /* of a file that is not Unicode, or NULL */
    DecimalMark decimal;
    PackSource *pack; /* whose rows references name. It need not be valid, and may be empty. */

    ContentErrorHandler *on_error;
    ContentErrorHandler *on_note; /* what was ignored or assumed */
    void *context;
} ImportRequest;

/* Appends the table as pack JSON, or reports at least one error and appends nothing. */
bool table_import(const ImportRequest *request, Buffer *json);
