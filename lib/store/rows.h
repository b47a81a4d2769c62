/* What one statement returned. The caller knows each column's type. NULL reads as zero or empty. */
#pragma once

#include "core/basics.h"

typedef struct pg_result StoreRows;

size_t store_row_count(const StoreRows *rows);

/* A boolean only from a prepared statement; an integer or bigint from a script too. */
int64_t store_integer(const StoreRows *rows, size_t row, size_t column);

/* Only from a prepared statement. */
double store_real(const StoreRows *rows, size_t row, size_t column);

/* Both last as long as `rows`. */
Bytes store_bytes(const StoreRows *rows, size_t row, size_t column);
const char *store_text(const StoreRows *rows, size_t row, size_t column);
