#include "cli/bots/world/lore.h"

#include "core/text.h"

void lore_learn(Lore *lore, const paddock_client *client)
{
    if (text_equal(row_text(lore->pack, "hash"), paddock_content_text(client, "hash")))
        return;
    lore_free(lore);
    lore->pack = json_loads(paddock_content_json(client), 0, NULL);
}

void lore_free(Lore *lore)
{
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

json_t *row_change(const json_t *amounts, int sign)
{
    json_t *change = json_object();
    for (size_t i = 0; i < json_array_size(amounts); i++) {
        const json_t *amount = json_array_get(amounts, i);
        json_object_set_new(change, row_text(amount, "item"),
                            json_integer(sign * (json_int_t)row_number(amount, "count")));
    }
    return change;
}
