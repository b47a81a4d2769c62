#include "wire/snapshot/entity_layout.h"

#include <stdlib.h>
#include <string.h>

static void add_field(EntityLayout *layout, ShownField field)
{
    ASSERT(field.offset + field.size <= UINT16_MAX);
    layout->fields[layout->field_count++] =
        (LayoutField){(uint8_t)field.number, (uint16_t)field.offset, (uint16_t)layout->copy_size};
    layout->copy_size += field.size;
    LayoutRun *run = layout->run_count > 0 ? &layout->runs[layout->run_count - 1] : NULL;
    bool is_text = entity_fields[field.number].coding == CODING_TEXT;
    if (!run || run->is_text || is_text || run->offset + run->size != field.offset) {
        run = &layout->runs[layout->run_count++];
        *run = (LayoutRun){(uint16_t)field.offset, .is_text = is_text};
    }
    run->size += field.size;
    run->field_count++;
}

static int compare_offsets(const void *left, const void *right)
{
    return (int)((const ShownField *)left)->offset - (int)((const ShownField *)right)->offset;
}

EntityLayout entity_layout_make(const ShownField *fields, size_t count)
{
    ASSERT(count <= ENTITY_FIELD_TOTAL);
    ShownField sorted[ENTITY_FIELD_TOTAL];
    memcpy(sorted, fields, count * sizeof *fields);
    qsort(sorted, count, sizeof *sorted, compare_offsets);
    EntityLayout layout = {0};
    for (const ShownField *field = sorted; field < sorted + count; field++) {
        ASSERT(field->size == entity_fields[field->number].size);
        if (field->number == ENTITY_FIELD_X)
            layout.motion_offset = field->offset;
        if (field->number == ENTITY_FIELD_ID)
            layout.id_offset = field->offset;
        if (field->number >= MOTION_FIELD_COUNT)
            add_field(&layout, *field);
        else
            ASSERT(field->offset == layout.motion_offset + field->number * sizeof(float));
    }
    return layout;
}
