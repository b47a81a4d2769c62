/* A record is a message described once. From the description come its struct, its limits, its
 * binary form (here) and its JSON form (lib/json):
 *
 *     RECORD(Discard,
 *            (1, INT, index),
 *            (2, INT, count, .min = 1, .max = 9999),
 *            (3, LONG, version, .optional = true));
 *
 * declares the structs Discard and DiscardList ({items, count}), and the RecordType Discard_type.
 * A row is the field's number, kind and name, then any settings of RecordField.
 *
 *     Kind         C type         JSON        `min` and `max` limit
 *     BOOL         bool           boolean
 *     INT          int32_t        number      the value
 *     UINT         uint32_t       number      the value
 *     LONG         int64_t        number      the value
 *     ID           uint64_t       string
 *     ENTITY       uint32_t       string
 *     ENUM(Name)   Name           string      (Name_names lists the names, then NULL)
 *     REAL         double         number      the value, which is always finite
 *     FLOAT        float          number      the value, which is always finite
 *     VEC3         Vec3           [x, y, z]   (each is within RECORD_COORDINATE_LIMIT of zero)
 *     TEXT         const char *   string      characters, or bytes if `is_json`; never NULL once
 * decoded BYTES        Bytes          hex string  bytes NESTED(Name) Name           object
 *     LIST(Name)   NameList       array       elements
 *
 * Unless set, `min` is 0 and `max` is as much as the kind holds, or RECORD_DEFAULT_TEXT_LIMIT for
 * text. Bytes and lists must state their `max`.
 *
 * The binary form is Protocol Buffers': INT and LONG are sint64, VEC3 is three packed floats, and
 * the rest are what their names suggest. Zeros are left out and unknown numbers are skipped, so a
 * record may gain fields. It is stored and sent to clients: never reuse or change a number. */
#pragma once

#include "core/arena.h"
#include "core/buffer.h"
#include "core/failure.h"
#include "core/record_macros.h"
#include "core/refusal.h"
#include "core/vec3.h"

enum {
    RECORD_DEFAULT_TEXT_LIMIT = 128,
    RECORD_COORDINATE_LIMIT = 100000,
};

typedef enum {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_UINT,
    FIELD_LONG,
    FIELD_ID,
    FIELD_ENTITY,
    FIELD_ENUM,
    FIELD_REAL,
    FIELD_FLOAT,
    FIELD_VEC3,
    FIELD_TEXT,
    FIELD_BYTES,
    FIELD_NESTED,
    FIELD_LIST,
} FieldKind;

typedef struct RecordType RecordType;

typedef struct {
    const char *name;
    size_t offset;
    size_t size;
    const RecordType *nested;
    const char *const *choices;
    const char *enum_name;
    uint32_t number;
    FieldKind kind;

    double min;
    double max;
    const char *shown_with; /* JSON has an optional zero after all, unless that field is zero too */
    bool optional;          /* zero means absent: JSON may leave it out, and `min` does not apply */
    bool keyed;       /* a list that JSON shows as an object, keyed by each element's first field */
    bool mapped;      /* the same for elements of two fields, whose second is the member's value */
    bool is_json;     /* text that JSON shows as the value which it spells; empty for null */
    bool secret;      /* never to be stored or logged, not even as a fast hash */
    bool not_blank;   /* text for people: REST refuses it if nothing in it shows */
    bool per_attempt; /* may differ between repeats of an op, so is not in its fingerprint */

    /* For the HTTP API and its OpenAPI document. */
    bool internal;      /* only servers use it, so the document leaves it out */
    bool in_path;       /* a text or id that the {parameter} of its name gives, and not the body */
    int32_t if_absent;  /* the value of a query parameter that is not given */
    const char *doc;    /* what its name does not say */
    const char *schema; /* JSON Schema keywords for what a service ensures; with a "type", all */
} RecordField;

struct RecordType {
    const char *name;
    size_t size;
    const RecordField *fields;
    size_t field_count;
};

/* How every NameList is laid out. */
typedef struct {
    void *items;
    size_t count;
} RecordList;

/* The record with no fields. A NULL pointer will do for one. */
typedef struct {
    char unused;
} Nothing;

static const RecordType Nothing_type = {.name = "Nothing", .size = sizeof(Nothing)};

/* Appends the binary form. Equal records give equal bytes. */
void record_encode(const RecordType *type, const void *record, Buffer *encoded);

/* Decodes and checks bytes that cannot be trusted. `record` is overwritten, and what it points to
 * is copied into `arena`. `failure`, which may be NULL, names the field at fault. */
Refusal record_decode(const RecordType *type, Bytes encoded, Arena *arena, void *record,
                      Failure *failure);

/* Whether every field is within its limits. */
Refusal record_check(const RecordType *type, const void *record, Failure *failure);

/* A deep copy, all of it in `arena`. */
void *record_clone(const RecordType *type, const void *record, Arena *arena);
