#include "cli/bots/world/lore.h"

#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>

void lore_learn(Lore *lore, const char *pack_json)
{
    if (text_equal(lore->text, pack_json))
        return;
    lore_free(lore);
    *lore = (Lore){memory_copy_text(pack_json), json_loads(pack_json, 0, NULL)};
}

void lore_free(Lore *lore)
{
    free(lore->text);
    json_decref(lore->pack);
}

const json_t *lore_table(const Lore *lore, const char *table)
{
    return json_object_get(lore->pack, table);
}

const json_t *row_where(const json_t *rows, const char *field, const char *value)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (text_equal(row_text(json_array_get(rows, i), field), value))
            return json_array_get(rows, i);
    }
    return NULL;
}

const json_t *lore_row(const Lore *lore, const char *table, const char *key)
{
    return row_where(lore_table(lore, table), "key", key);
}

const char *row_text(const json_t *row, const char *field)
{
    return text_or_empty(json_string_value(json_object_get(row, field)));
}

double row_number(const json_t *row, const char *field)
{
    return json_number_value(json_object_get(row, field));
}
