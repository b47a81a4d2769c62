/* The rows that one transaction works on: which groups it wants, what the database holds for them,
 * and what its handlers have made of that. working_set.c is the side in memory, and
 * working_set_sql.c the side that faces the database. */
#pragma once

#include "core/map.h"
#include "core/memory.h"
#include "service/rows/layout.h"

/* Keys share this many advisory locks, which bounds a batch's use of the server's lock table. All
 * replicas of a service must agree on it, and on the hash that picks one. */
enum { LOCK_COUNT = 512 };

typedef enum { LOCK_NONE, LOCK_SHARED, LOCK_EXCLUSIVE } LockMode;

/* Sorted by primary key, unless the table is append-only. */
typedef struct {
    char *items;
    size_t count;
    size_t capacity;
} Rows;

typedef struct {
    const Layout *layout;
    RowKey key;
    size_t lock;
    bool is_loaded;
    bool is_unreadable; /* a stored row means nothing to this release */
    Rows stored;
    Rows current;
    uint64_t saved_in; /* the generation in which `current` last went to the journal */
} Group;

typedef struct {
    Group *group;
    Rows rows;
} JournalEntry;

typedef struct {
    Layouts layouts;
    Arena *arena;
    Map *groups; /* one for each layout */
    LockMode wanted[LOCK_COUNT];
    LockMode held[LOCK_COUNT];
    ARRAY(JournalEntry) journal;
    uint64_t generation;
    StoreArray arrays[STORE_PARAMETER_LIMIT];
} WorkingSet;

/* `arena` may be reset after each working_set_clear. */
void working_set_init(WorkingSet *set, Layouts layouts, Arena *arena);
void working_set_clear(WorkingSet *set);
void working_set_free(WorkingSet *set);

/* The table must be one of the set's. */
const Layout *working_set_layout(const WorkingSet *set, const Table *table);

/* Finds the group or adds it, empty, and notes the lock that it needs. */
Group *working_set_want(WorkingSet *set, const Layout *layout, RowKey key, LockMode mode);

/* Whether the group is loaded, under the lock that is wanted for it. */
bool working_set_has(const WorkingSet *set, const Group *group);

/* The row is copied. */
void working_set_put(WorkingSet *set, Group *group, const void *row);
void working_set_delete(WorkingSet *set, Group *group, const void *row);
void working_set_empty(WorkingSet *set, Group *group);

/* Undoing to mark 0 leaves what was loaded. */
size_t working_set_mark(WorkingSet *set);
void working_set_undo(WorkingSet *set, size_t mark);

void *group_row(const Group *group, Rows rows, size_t index);

/* Makes room for one more row at `index`, and returns it. */
void *group_insert(const Group *group, Rows *rows, size_t index, Arena *arena);

bool working_set_lacks_locks(const WorkingSet *set);

/* For a new transaction: nothing is loaded, and the trip takes every wanted lock, in order. */
void working_set_lock(WorkingSet *set, Store *store, int32_t lock_space);

/* Adds a statement for each table that has groups to load. Once the trip is done, hand their
 * results to working_set_take. */
void working_set_load(WorkingSet *set, Store *store);
void working_set_take(WorkingSet *set, StoreRows *const *results);

/* Adds the statements that make the stored rows the current ones. */
void working_set_write(WorkingSet *set, Store *store);
