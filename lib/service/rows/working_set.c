#include "service/rows/working_set.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

void working_set_init(WorkingSet *set, Layouts layouts, RowCache *cache, Arena *arena)
{
    *set = (WorkingSet){layouts, arena, .groups = NEW_ARRAY(Map, layouts.count), .cache = cache};
}

void working_set_clear(WorkingSet *set)
{
    for (size_t index = 0; index < set->layouts.count; index++)
        map_clear(&set->groups[index]);
    set->journal.count = 0;
}

void working_set_free(WorkingSet *set)
{
    for (size_t index = 0; index < set->layouts.count; index++)
        map_free(&set->groups[index]);
    for (size_t index = 0; index < COUNT_OF(set->arrays); index++)
        store_array_free(&set->arrays[index]);
    free(set->groups);
    free(set->journal.items);
}

const Layout *working_set_layout(const WorkingSet *set, const Table *table)
{
    const Layout *layout = layouts_find(set->layouts, table);
    if (!layout)
        assertion_failed("the table is in the service's list", table->name, 0);
    return layout;
}

static void find_without_loading(const WorkingSet *set, Group *group)
{
    const Layout *layout = group->layout;
    if (layout->table->append_only)
        group->origin = GROUP_LOADED;
    else if (layout->table->is_mostly_new && set->may_assume)
        group->origin = GROUP_ASSUMED_ABSENT;
    if (!set->cache || !layout_is_cached(layout))
        return;
    group->hash = layout_hash_group(layout, group->key);
    RecordList rows;
    if (cache_get(set->cache, layout, group->key, group->hash, set->arena, &rows)) {
        group->stored = group->current = (Rows){rows.items, rows.count, rows.count};
        group->origin = GROUP_CACHED;
    }
}

static Group *add_group(WorkingSet *set, Map *groups, const Layout *layout, RowKey key)
{
    Group *group = ARENA_NEW(set->arena, Group);
    *group = (Group){layout, key, .origin = GROUP_WANTED};
    find_without_loading(set, group);
    if (key.text) {
        group->key.text = arena_copy_text(set->arena, key.text);
        map_put_text(groups, group->key.text, group);
    } else {
        map_put_id(groups, key.id, group);
    }
    return group;
}

Group *working_set_want(WorkingSet *set, const Layout *layout, RowKey key)
{
    const Table *table = layout->table;
    if (table->whole || table->append_only)
        key = WHOLE_TABLE;
    else if (layout->columns[0].type == STORE_TEXT)
        key.text = text_or_empty(key.text);
    else
        ASSERT(!key.text);

    Map *groups = &set->groups[layout - set->layouts.items];
    Group *group = key.text ? map_get_text(groups, key.text) : map_get_id(groups, key.id);
    return group ? group : add_group(set, groups, layout, key);
}

Group *working_set_next(const WorkingSet *set, GroupCursor *cursor)
{
    for (; cursor->table < set->layouts.count; *cursor = (GroupCursor){cursor->table + 1, 0}) {
        Group *group = map_next(&set->groups[cursor->table], &cursor->place);
        if (group)
            return group;
    }
    return NULL;
}

static size_t row_size(const Group *group)
{
    return group->layout->table->row->size;
}

void *group_row(const Group *group, Rows rows, size_t index)
{
    return rows.items + index * row_size(group);
}

static Rows copy_rows(const Group *group, Rows rows, size_t capacity, Arena *arena)
{
    Rows copy = {arena_allocate(arena, capacity, row_size(group)), rows.count, capacity};
    if (rows.count > 0)
        memcpy(copy.items, rows.items, rows.count * row_size(group));
    return copy;
}

void *group_insert(const Group *group, Rows *rows, size_t index, Arena *arena)
{
    if (rows->count == rows->capacity)
        *rows = copy_rows(group, *rows, 2 * rows->count + 1, arena);
    char *row = group_row(group, *rows, index);
    memmove(row + row_size(group), row, (rows->count++ - index) * row_size(group));
    return row;
}

/* Makes the current rows safe to change. Appending spoils nothing that an undo needs. */
static void save(WorkingSet *set, Group *group)
{
    if (group->saved_in == set->generation)
        return;
    group->saved_in = set->generation;
    *ARRAY_PUSH(&set->journal) = (JournalEntry){group, group->current};
    if (!group->layout->table->append_only)
        group->current = copy_rows(group, group->current, group->current.count + 1, set->arena);
}

bool group_search(const Group *group, const void *row, size_t *index)
{
    size_t low = 0;
    size_t high = group->current.count;
    while (low < high) {
        *index = low + (high - low) / 2;
        int order = layout_compare(group->layout, group_row(group, group->current, *index), row);
        if (order == 0)
            return true;
        if (order < 0)
            low = *index + 1;
        else
            high = *index;
    }
    *index = low;
    return false;
}

void working_set_put(WorkingSet *set, Group *group, const void *row)
{
    const Table *table = group->layout->table;
    const void *copy = record_clone(table->row, row, set->arena);
    save(set, group);
    size_t index = group->current.count;
    bool replaces = !table->append_only && group_search(group, row, &index);
    void *target = replaces ? group_row(group, group->current, index)
                            : group_insert(group, &group->current, index, set->arena);
    memcpy(target, copy, row_size(group));
}

void working_set_delete(WorkingSet *set, Group *group, const void *row)
{
    size_t index;
    if (!group_search(group, row, &index))
        return;
    save(set, group);
    char *target = group_row(group, group->current, index);
    memmove(target, target + row_size(group), (--group->current.count - index) * row_size(group));
}

void working_set_empty(WorkingSet *set, Group *group)
{
    save(set, group);
    group->current.count = 0;
}

size_t working_set_mark(WorkingSet *set)
{
    set->generation++;
    return set->journal.count;
}

void working_set_undo(WorkingSet *set, size_t mark)
{
    while (set->journal.count > mark) {
        const JournalEntry *entry = &set->journal.items[--set->journal.count];
        entry->group->current = entry->rows;
    }
    set->generation++;
}
