/* The layout of an EntityState, which has every field. */
#pragma once

#include "wire/snapshot/entity_layout.h"

static inline EntityLayout entity_layout_of_state(void)
{
    ShownField fields[ENTITY_FIELD_TOTAL];
    for (size_t number = 0; number < ENTITY_FIELD_TOTAL; number++)
        fields[number] =
            (ShownField){number, entity_fields[number].offset, entity_fields[number].size};
    return entity_layout_make(fields, ENTITY_FIELD_TOTAL);
}
