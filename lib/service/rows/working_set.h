/* The rows that one transaction works on: which groups it wants, what the database holds for them,
 * and what its handlers have made of that. working_set.c is the side in memory, and
 * working_set_sql.c the side that faces the database. */
#pragma once

#include "core/map.h"
#include "core/memory.h"
#include "service/rows/cache.h"

/* Where a group's stored rows came from. */
typedef enum {
    GROUP_WANTED, /* nowhere yet: it reads as empty, and the run is a rehearsal */
    GROUP_LOADED,
    GROUP_CACHED,
    GROUP_ASSUMED_ABSENT, /* its table `is_mostly_new` */
} GroupOrigin;

/* Sorted by primary key, unless the table is append-only. */
typedef struct {
    char *items;
    size_t count;
    size_t capacity;
} Rows;

typedef struct {
    const Layout *layout;
    RowKey key;
    uint64_t hash;
    GroupOrigin origin;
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
    Map *groups;     /* one for each layout */
    RowCache *cache; /* NULL to load everything */
    bool may_assume; /* that a group is absent */
    ARRAY(JournalEntry) journal;
    uint64_t generation;
    StoreArray arrays[STORE_PARAMETER_LIMIT];
} WorkingSet;

/* `arena` may be reset after each working_set_clear. */
void working_set_init(WorkingSet *set, Layouts layouts, RowCache *cache, Arena *arena);
void working_set_clear(WorkingSet *set);
void working_set_free(WorkingSet *set);

/* The table must be one of the set's. */
const Layout *working_set_layout(const WorkingSet *set, const Table *table);

/* Finds the group, or adds it: from the cache if it is there, and else empty. */
Group *working_set_want(WorkingSet *set, const Layout *layout, RowKey key);

/* Each group in turn from a zeroed cursor, then NULL. */
typedef struct {
    size_t table;
    size_t place;
} GroupCursor;

Group *working_set_next(const WorkingSet *set, GroupCursor *cursor);

/* Whether a row has this one's key. `index` gets its place, or the place where it belongs. */
bool group_search(const Group *group, const void *row, size_t *index);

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

/* Only an insert proves that a key was absent. Wants each assumed group that the latest run left
 * empty, and returns whether there was one. */
bool working_set_want_unproven(WorkingSet *set);

/* Undoes the latest run, and wants again each group whose cached copy has since been dropped. */
void working_set_want_stale(WorkingSet *set);

/* Adds, as keys of the commit log, what the latest run took from the cache and what it changed. */
void working_set_list_read(const WorkingSet *set, StoreArray *keys);
void working_set_list_written(const WorkingSet *set, StoreArray *keys);

/* After the commit: puts what was loaded or changed in the cache. */
void working_set_keep(const WorkingSet *set);

/* Adds a statement for each table that has groups to load. Once the trip is done, hand their
 * results to working_set_take. */
void working_set_load(WorkingSet *set, Store *store);
void working_set_take(WorkingSet *set, StoreRows *const *results);

/* Adds the statements that make the stored rows the current ones. */
void working_set_write(WorkingSet *set, Store *store);
