/* What a pack's scripts add for a game: commands, and the values in events and data. */

#include "client/src/scripts.h"

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "json/record_json.h"

#include <stdlib.h>
#include <string.h>

enum { KNOWN_DATA_LIMIT = 64 << 20, ENTRY_OVERHEAD = 64 };

/* Its texts follow it, in one block. */
typedef struct {
    size_t size;
    size_t count;
    DataEntry entries[];
} ToldData;

static const char *append_text(char **end, const char *text)
{
    char *copy = memcpy(*end, text, strlen(text) + 1);
    *end += strlen(text) + 1;
    return copy;
}

void known_data_take(KnownData *known, const EntityData *told)
{
    ToldData *old = map_remove_id(&known->by_entity, told->entity);
    known->size -= old ? old->size : 0;
    free(old);
    size_t size = sizeof(ToldData);
    for (const DataEntry *entry = told->data.items; entry != told->data.items + told->data.count;
         entry++)
        size += ENTRY_OVERHEAD + strlen(entry->key) + strlen(entry->value);
    if (told->data.count == 0 || known->size + size > KNOWN_DATA_LIMIT)
        return;
    ToldData *copy = memory_allocate(1, size);
    copy->size = size;
    copy->count = told->data.count;
    char *end = (char *)(copy->entries + copy->count);
    for (size_t index = 0; index < copy->count; index++) {
        copy->entries[index].key = append_text(&end, told->data.items[index].key);
        copy->entries[index].value = append_text(&end, told->data.items[index].value);
    }
    known->size += size;
    map_put_id(&known->by_entity, told->entity, copy);
}

void known_data_free(KnownData *known)
{
    map_free_with_values(&known->by_entity);
}

bool paddock_next_data(const paddock_client *client, uint32_t entity, size_t *cursor,
                       paddock_data *data)
{
    const ToldData *told = map_get_id(&client->presence.data.by_entity, entity);
    if (!told || *cursor >= told->count)
        return false;
    const DataEntry *entry = &told->entries[(*cursor)++];
    paddock_data ours = {.key = entry->key, .json = entry->value};
    SIZED_WRITE(data, &ours);
    return true;
}

const char *paddock_find_data(const paddock_client *client, uint32_t entity, const char *key)
{
    paddock_data each = {.size = sizeof each};
    for (size_t cursor = 0; paddock_next_data(client, entity, &cursor, &each);) {
        if (text_equal(each.key, key))
            return each.json;
    }
    return "";
}

/* The request has the record's other field as JSON, so that both are checked in one place. */
static paddock_request send_with_value(paddock_client *client, const char *request,
                                       const char *name_field, const char *name,
                                       const char *value_field, const char *value)
{
    json_t *parsed = json_null();
    Failure failure;
    Refusal refusal =
        text_is_empty(value) ? ACCEPTED : json_parse(bytes_of_text(value), &parsed, &failure);
    if (refusal)
        return request_refuse_fields(client, refusal, &failure);
    json_t *fields = json_object();
    json_object_set_new(fields, name_field, json_string(text_or_empty(name)));
    json_object_set_new(fields, value_field, parsed);
    paddock_request sent = request_send_fields(client, request, fields);
    json_decref(fields);
    return sent;
}

paddock_request paddock_command(paddock_client *client, const char *name, const char *args_json)
{
    return send_with_value(client, command_type(COMMAND_SCRIPT)->name, "name", name, "args",
                           args_json);
}

paddock_request paddock_set_data(paddock_client *client, const char *key, const char *value_json)
{
    return send_with_value(client, "set_data", "key", key, "value", value_json);
}
