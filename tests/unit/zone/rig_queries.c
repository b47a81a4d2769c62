#include "rig.h"

const EntityState *rig_entity(const Rig *rig, uint32_t id)
{
    for (uint32_t slot = 0; slot < zone_slot_count(rig->zone); slot++) {
        const EntityState *state = zone_entity_state(rig->zone, slot);
        if (state && state->id == id)
            return state;
    }
    return NULL;
}

const EntityState *rig_avatar(const Rig *rig, uint64_t player)
{
    ZoneAvatar avatar;
    if (!zone_find_avatar(rig->zone, player, &avatar))
        return NULL;
    return zone_entity_state(rig->zone, avatar.slot);
}

const EntityState *rig_nearest(const Rig *rig, EntityKind kind, Vec3 position)
{
    const EntityState *nearest = NULL;
    for (uint32_t slot = 0; slot < zone_slot_count(rig->zone); slot++) {
        const EntityState *state = zone_entity_state(rig->zone, slot);
        if (!state || state->kind != kind)
            continue;
        if (!nearest ||
            vec3_distance(position, state->position) < vec3_distance(position, nearest->position))
            nearest = state;
    }
    return nearest;
}

size_t rig_count_entities(const Rig *rig, EntityKind kind)
{
    size_t count = 0;
    for (uint32_t slot = 0; slot < zone_slot_count(rig->zone); slot++) {
        const EntityState *state = zone_entity_state(rig->zone, slot);
        count += state && state->kind == kind;
    }
    return count;
}

typedef struct {
    const Said *last;
    size_t count;
} Matches;

static bool matches(const ZoneOutput *output, const ZoneOutput *wanted)
{
    if (output->kind != wanted->kind)
        return false;
    if (output->kind == ZONE_OUTPUT_CALL)
        return method_equal(output->method, wanted->method);
    if (output->kind == ZONE_OUTPUT_ANSWER)
        return output->request_id == wanted->request_id;
    if (output->event == EVENT_DONE && wanted->request_id != 0)
        return ((const Done *)output->body)->op == wanted->request_id;
    return output->event == wanted->event && output->player_id == wanted->player_id;
}

static Matches search(const Rig *rig, ZoneOutput wanted)
{
    Matches found = {0};
    for (size_t index = 0; index < rig->said.count; index++) {
        if (matches(&rig->said.items[index].output, &wanted))
            found = (Matches){&rig->said.items[index], found.count + 1};
    }
    return found;
}

static Matches search_events(const Rig *rig, uint64_t player, EventKind event)
{
    ZoneOutputKind kind = player != 0 ? ZONE_OUTPUT_EVENT : ZONE_OUTPUT_AREA_EVENT;
    return search(rig, (ZoneOutput){kind, .player_id = player, .event = event});
}

const Said *rig_last_event(const Rig *rig, uint64_t player, EventKind event)
{
    return search_events(rig, player, event).last;
}

size_t rig_count_events(const Rig *rig, uint64_t player, EventKind event)
{
    return search_events(rig, player, event).count;
}

const Said *rig_last_call(const Rig *rig, const Method *method)
{
    return search(rig, (ZoneOutput){ZONE_OUTPUT_CALL, .method = method}).last;
}

size_t rig_count_calls(const Rig *rig, const Method *method)
{
    return search(rig, (ZoneOutput){ZONE_OUTPUT_CALL, .method = method}).count;
}

const Said *rig_find_done(const Rig *rig, uint64_t op)
{
    Matches found = search(rig, (ZoneOutput){ZONE_OUTPUT_EVENT, .request_id = op});
    assert_true(found.count <= 1);
    return found.last;
}

const Said *rig_find_answer(const Rig *rig, uint64_t request_id)
{
    return search(rig, (ZoneOutput){ZONE_OUTPUT_ANSWER, .request_id = request_id}).last;
}
