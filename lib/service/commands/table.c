/* A handler's access to rows. */
#include "service/commands/batch.h"

#include <string.h>

static Group *open_group(HandlerRun *run, const Layout *layout, RowKey key)
{
    Batch *batch = run->batch;
    Group *group = working_set_want(&batch->rows, layout, key);
    if (group->origin == GROUP_WANTED) {
        run->is_rehearsal = true;
        batch->is_rehearsal = true;
    }
    if (group->is_unreadable)
        handler_run_fault(run, layout->table->name, "a stored row cannot be read");
    return group;
}

void table_expect(Work *work, const Table *table, RowKey key)
{
    HandlerRun *run = handler_run_of(work);
    const Layout *layout = working_set_layout(&run->batch->rows, table);
    Group *group = open_group(run, layout, key);
    if (group->origin == GROUP_ASSUMED_ABSENT) {
        group->origin = GROUP_WANTED;
        open_group(run, layout, key);
    }
}

static void *copy_rows(const Group *group, size_t first, size_t count, Arena *arena)
{
    const RecordType *type = group->layout->table->row;
    char *copies = arena_allocate(arena, count, type->size);
    for (size_t index = 0; index < count; index++) {
        const void *row = group_row(group, group->current, first + index);
        /* Texts and bytes are constant and may be shared, but a list's elements are not. */
        memcpy(copies + index * type->size,
               group->layout->has_records ? record_clone(type, row, arena) : row, type->size);
    }
    return copies;
}

RecordList table_rows(Work *work, const Table *table, RowKey key)
{
    ASSERT(!table->append_only);
    HandlerRun *run = handler_run_of(work);
    const Group *group = open_group(run, working_set_layout(&run->batch->rows, table), key);
    size_t count = group->current.count;
    return (RecordList){count > 0 ? copy_rows(group, 0, count, &run->batch->arena) : NULL, count};
}

void *table_find(Work *work, const Table *table, const void *row)
{
    ASSERT(!table->append_only);
    HandlerRun *run = handler_run_of(work);
    const Layout *layout = working_set_layout(&run->batch->rows, table);
    const Group *group = open_group(run, layout, layout_group_key(layout, row));
    size_t index;
    return group_search(group, row, &index) ? copy_rows(group, index, 1, &run->batch->arena) : NULL;
}

static Group *open_for_change(HandlerRun *run, const Layout *layout, RowKey key)
{
    ASSERT(!run->is_read_only);
    return open_group(run, layout, key);
}

void table_put(Work *work, const Table *table, const void *row)
{
    HandlerRun *run = handler_run_of(work);
    const Layout *layout = working_set_layout(&run->batch->rows, table);
    Group *group = open_for_change(run, layout, layout_group_key(layout, row));
    Failure failure;
    if (layout_check(layout, row, &failure))
        working_set_put(&run->batch->rows, group, row);
    else
        handler_run_fault(run, table->name, failure.text);
}

void table_delete(Work *work, const Table *table, const void *row)
{
    ASSERT(!table->append_only);
    HandlerRun *run = handler_run_of(work);
    const Layout *layout = working_set_layout(&run->batch->rows, table);
    Group *group = open_for_change(run, layout, layout_group_key(layout, row));
    working_set_delete(&run->batch->rows, group, row);
}

void table_replace(Work *work, const Table *table, RowKey key, RecordList rows)
{
    ASSERT(!table->append_only);
    HandlerRun *run = handler_run_of(work);
    const Layout *layout = working_set_layout(&run->batch->rows, table);
    Group *group = open_for_change(run, layout, key);
    working_set_empty(&run->batch->rows, group);
    for (size_t index = 0; index < rows.count; index++)
        table_put(work, table, (const char *)rows.items + index * table->row->size);
    if (group->current.count != rows.count)
        handler_run_fault(run, table->name, "two rows have one key, or a row is of another group");
}
