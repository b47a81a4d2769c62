/* A SQL table, described once. The skeleton derives every statement from the description:
 *
 *     RECORD(StackRow, (1, ID, player_id), (2, INT, slot), (3, TEXT, item), (4, INT, count));
 *     TABLE(stacks, StackRow, .key_columns = 2);
 *
 * goes with a migration's
 *
 *     CREATE TABLE stacks (player_id bigint, slot integer, item text NOT NULL,
 *                          count integer NOT NULL, PRIMARY KEY (player_id, slot));
 *
 * Rows are loaded and cached in groups, by their first column, which is an id or a text.
 *
 *     Field                     Column
 *     BOOL                      boolean
 *     INT                       integer
 *     UINT, LONG, ID, ENTITY    bigint
 *     REAL, FLOAT               double precision, real
 *     TEXT, ENUM                text (an enum's name)
 *     BYTES                     bytea
 *     VEC3                      three of real: NAME_x, NAME_y and NAME_z
 *     NESTED, LIST              bytea, in the binary form, which SQL cannot look into
 *
 * No column is ever NULL. A table may have further columns that have defaults. A field's limits
 * apply only inside NESTED and LIST: guard the other columns with CHECK constraints. */
#pragma once

#include "content/content.h"
#include "core/record.h"

typedef struct Work Work;

typedef struct {
    const char *name;
    const RecordType *row;
    size_t key_columns;  /* how many leading fields make up the primary key */
    bool whole;          /* small: all its rows are one group, under WHOLE_TABLE */
    bool append_only;    /* a ledger: has no key, and takes only NAME_put, in order */
    bool is_mostly_new;  /* a key that is read is nearly always absent, and then put: see below */
    bool is_uncached;    /* large and seldom read: each batch loads what it needs */
    const char *expires; /* a LONG column, in Unix ms: the row is deleted some time after it */
} Table;

/* A table that `is_mostly_new` has one key column, and is not cached. A batch takes its keys to be
 * absent without asking, and lets the primary key refuse the insert if one was not. */

/* A group's first column. */
typedef struct {
    uint64_t id;
    const char *text;
} RowKey;

#define BY_ID(value) ((RowKey){.id = (value)})
#define BY_TEXT(value) ((RowKey){.text = (value)})
#define WHOLE_TABLE ((RowKey){0})

/* Declares NAME_table, for the service's list, and these for its handlers:
 *
 *     RowList NAME_rows(work, key)     the group, sorted by primary key
 *     Row *NAME_row(work, key)         its first row, or NULL
 *     Row *NAME_find(work, &row)       the one with that primary key, or NULL
 *     NAME_put(work, &row)             inserts, or replaces the row with that primary key
 *     NAME_delete(work, &row)          by primary key; an absent row is no error
 *     NAME_replace(work, key, rows)    makes these the whole group
 *
 * What is read is a copy, the handler's to change; what is put is copied. Reads see earlier puts.
 * Only rows that end up different are written. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */
#define TABLE(table, Row, ...)                                                            \
    static const Table table##_table = {.name = #table, .row = &Row##_type, __VA_ARGS__}; \
    UNUSED static inline Row##List table##_rows(Work *work, RowKey key)                   \
    {                                                                                     \
        RecordList rows = table_rows(work, &table##_table, key);                          \
        return (Row##List){rows.items, rows.count};                                       \
    }                                                                                     \
    UNUSED static inline Row *table##_row(Work *work, RowKey key)                         \
    {                                                                                     \
        return table_rows(work, &table##_table, key).items;                               \
    }                                                                                     \
    UNUSED static inline Row *table##_find(Work *work, const Row *row)                    \
    {                                                                                     \
        return table_find(work, &table##_table, row);                                     \
    }                                                                                     \
    UNUSED static inline void table##_put(Work *work, const Row *row)                     \
    {                                                                                     \
        table_put(work, &table##_table, row);                                             \
    }                                                                                     \
    UNUSED static inline void table##_delete(Work *work, const Row *row)                  \
    {                                                                                     \
        table_delete(work, &table##_table, row);                                          \
    }                                                                                     \
    UNUSED static inline void table##_replace(Work *work, RowKey key, Row##List rows)     \
    {                                                                                     \
        table_replace(work, &table##_table, key, (RecordList){rows.items, rows.count});   \
    }                                                                                     \
    _Static_assert(sizeof(Row) > 0, "takes the semicolon")
/* NOLINTEND(bugprone-macro-parentheses) */

/* Has a group loaded although its table `is_mostly_new`, since this key may well be there. */
void table_expect(Work *work, const Table *table, RowKey key);

/* What TABLE declares, without types. An empty group's `items` is NULL. */
RecordList table_rows(Work *work, const Table *table, RowKey key);
void *table_find(Work *work, const Table *table, const void *row);
void table_put(Work *work, const Table *table, const void *row);
void table_delete(Work *work, const Table *table, const void *row);
void table_replace(Work *work, const Table *table, RowKey key, RecordList rows);
