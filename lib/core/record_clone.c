#include "core/record_field.h"
#include "core/text.h"

#include <string.h>

static void own_contents(const RecordType *type, void *record, Arena *arena);

static void own_list(const RecordField *field, void *record, Arena *arena)
{
    RecordList list = field_list(field, record);
    Bytes items = {list.items, list.count * field->nested->size};
    list.items = (void *)arena_copy_bytes(arena, items).data;
    for (size_t index = 0; index < list.count; index++)
        own_contents(field->nested, field_list_item(field, list, index), arena);
    field_set_list(field, record, list);
}

/* Points a shallow copy at copies of all that it shares with its original. */
static void own_contents(const RecordType *type, void *record, Arena *arena)
{
    for (size_t index = 0; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        void *target = field_target(field, record);
        if (field->kind == FIELD_TEXT)
            *(const char **)target = arena_copy_text(arena, text_or_empty(*(const char **)target));
        else if (field->kind == FIELD_BYTES)
            *(Bytes *)target = arena_copy_bytes(arena, *(Bytes *)target);
        else if (field->kind == FIELD_NESTED)
            own_contents(field->nested, target, arena);
        else if (field->kind == FIELD_LIST)
            own_list(field, record, arena);
    }
}

void *record_clone(const RecordType *type, const void *record, Arena *arena)
{
    void *copy = arena_allocate(arena, 1, type->size);
    if (type->field_count > 0)
        memcpy(copy, record, type->size);
    own_contents(type, copy, arena);
    return copy;
}
