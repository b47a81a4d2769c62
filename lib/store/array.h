/* A statement's parameter: a one-dimensional PostgreSQL array in binary form. Every parameter is
 * one, so that a statement takes a whole batch. Start from `(StoreArray){.type = STORE_TEXT}`. */
#pragma once

#include "core/buffer.h"

typedef enum {
    STORE_BOOLEAN,
    STORE_INTEGER,
    STORE_BIGINT,
    STORE_REAL,
    STORE_DOUBLE,
    STORE_TEXT,
    STORE_BYTEA,
} StoreType;

typedef struct {
    StoreType type;
    size_t count;
    Buffer encoded;
} StoreArray;

/* As SQL spells it. */
const char *store_type_name(StoreType type);

/* For the first three types, the next two, and the last two. */
void store_array_add_integer(StoreArray *array, int64_t value);
void store_array_add_real(StoreArray *array, double value);
void store_array_add_bytes(StoreArray *array, Bytes value);

/* What goes to the server. The bytes hold until the array changes. */
unsigned store_array_oid(const StoreArray *array);
Bytes store_array_bytes(StoreArray *array);

/* Empties the array and keeps its memory. */
void store_array_clear(StoreArray *array);
void store_array_free(StoreArray *array);
