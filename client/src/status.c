/* Attributes and effects, as a game sees them. */

#include "client/src/status.h"

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "rules/effects.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Tick tick;
    size_t count;
    AttributeValue values[];
} ToldValues;

void known_attributes_take(KnownAttributes *known, const EntityAttributes *told)
{
    free(map_remove_id(&known->by_entity, told->entity));
    if (told->values.count == 0 || known->by_entity.count >= ZONE_ENTITY_LIMIT)
        return;
    size_t size = told->values.count * sizeof(AttributeValue);
    ToldValues *copy = memory_allocate(1, sizeof *copy + size);
    copy->tick = told->tick;
    copy->count = told->values.count;
    memcpy(copy->values, told->values.items, size);
    map_put_id(&known->by_entity, told->entity, copy);
}

void known_attributes_free(KnownAttributes *known)
{
    map_free_with_values(&known->by_entity);
}

/* ATTR-3: a meter's drift is worked out here. */
bool paddock_next_attribute(const paddock_client *client, uint32_t entity, size_t *cursor,
                            paddock_attribute *attribute)
{
    const ToldValues *told = map_get_id(&client->presence.attributes.by_entity, entity);
    while (client->presence.entity && told && *cursor < told->count) {
        AttributeValue value = told->values[(*cursor)++];
        const Attribute *row = content_attribute_by_id(client->pack->content, value.attribute);
        if (!row)
            continue;
        Tick now = client_link_tick(client->session.link);
        paddock_attribute ours = {
            .key = row->key,
            .value = reading_at(row, (Reading){value.value, told->tick}, now),
            .max = row->max,
        };
        SIZED_WRITE(attribute, &ours);
        return true;
    }
    return false;
}

bool paddock_find_attribute(const paddock_client *client, uint32_t entity, const char *key,
                            paddock_attribute *attribute)
{
    paddock_attribute each = {.size = sizeof each};
    for (size_t cursor = 0; paddock_next_attribute(client, entity, &cursor, &each);) {
        if (text_equal(each.key, key)) {
            SIZED_WRITE(attribute, &each);
            return true;
        }
    }
    return false;
}

bool paddock_next_effect(const paddock_client *client, uint32_t entity, size_t *cursor,
                         paddock_effect *effect)
{
    const EntityState *seen = presence_find_state(client, entity);
    if (!seen)
        return false;
    Tick tick = client_link_tick(client->session.link);
    while (*cursor < ACTIVE_EFFECT_LIMIT && seen->effects.items[*cursor].effect) {
        ShownEffect shown = seen->effects.items[(*cursor)++];
        const Effect *row = content_effect_by_id(client->pack->content, shown.effect);
        if (!row)
            continue;
        paddock_effect ours = {
            .key = row->key,
            .stacks = shown.stacks,
            .remaining_s = shown.ends > tick ? (float)ticks_to_seconds(shown.ends - tick) : 0,
            .endless = shown.ends == 0,
        };
        SIZED_WRITE(effect, &ours);
        return true;
    }
    return false;
}
