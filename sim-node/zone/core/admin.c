#include "sim-node/zone/core/admin.h"

#include "sim-node/zone/core/zone_state.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_ids(const void *left, const void *right)
{
    uint32_t left_id = ((const EntitySummary *)left)->id;
    uint32_t right_id = ((const EntitySummary *)right)->id;
    return (left_id > right_id) - (left_id < right_id);
}

static bool is_wanted(const EntityQuery *query, const CommonState *state)
{
    return state->id > query->after && (query->kinds == 0 || query->kinds & KIND_BIT(state->kind));
}

size_t listing_page_size(const EntityQuery *query)
{
    return query->limit > 0 ? (size_t)query->limit : ZONE_ENTITY_LIMIT;
}

void listing_answer(Zone *zone, const ZoneInput *request, EntitySummaryList pieces)
{
    const EntityQuery *query = request->body;
    const Pool *slots = zone->entities.slots;
    EntitySummaryList list = {
        ARENA_ARRAY(&zone->scratch, EntitySummary, pool_used(slots) + pieces.count), 0};
    for (uint32_t slot = 0; slot < pool_extent(slots); slot++) {
        const Entity *entity = zone->entities.shown.items[slot].entity;
        if (!entity || !is_wanted(query, &entity->state))
            continue;
        const CommonState *state = &entity->state;
        EntitySummary *summary = &list.items[list.count++];
        *summary = (EntitySummary){
            .id = state->id,
            .kind = state->kind,
            .type = entity->type_key,
            .position = state->position,
            .hp = entity->health.hp,
            .max_hp = entity->health.max_hp,
            .player_id = state->player_id,
            .name = text_or_empty(entity_shown_member(entity, ENTITY_FIELD_NAME)),
        };
        if (entity->class->summarise)
            entity->class->summarise(zone, entity, summary);
    }
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, compare_ids);
    for (size_t index = 0; index < pieces.count; index++)
        list.items[list.count++] = pieces.items[index];
    EntityListing page = {.entities = list};
    if (list.count > listing_page_size(query)) {
        page.entities.count = listing_page_size(query);
        page.next_cursor = list.items[page.entities.count - 1].id;
    }
    output_answer(zone, request->request_id, request->method, &page);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return rng_mix(rng_mix_text(hash, text_or_empty(text)) + 1);
}

const char *spawn_placement(Zone *zone, const SpawnOrder *order)
{
    const OpId *op = &order->op;
    uint64_t name = text_is_empty(op->key) ? rng_mix(rng_next(&zone->rng) + (uint64_t)zone->epoch)
                                           : hash_text(hash_text(0, op->caller), op->key);
    return arena_format(&zone->scratch, SPAWNED_PREFIX "%016" PRIx64, name);
}

void spawn_answer(Zone *zone, uint64_t request_id, const Entity *entity)
{
    output_answer(zone, request_id, &sim_spawn_method, &(Spawned){entity->state.id});
}

static const EntityClass *spawnable_class(EntityKind kind)
{
    for (size_t index = 0; index < entity_class_count; index++) {
        if (entity_classes[index]->kind == kind && entity_classes[index]->spawn)
            return entity_classes[index];
    }
    return NULL;
}

static bool describes_a_creature(const SpawnRequest *request)
{
    GivenTalents talents = request->talents;
    return request->level != 0 || request->sex != GIVEN_ANY_SEX || request->traits.count > 0 ||
           talents.hp + talents.attack + talents.defence > 0;
}

Refusal spawn_begin(Zone *zone, SpawnOrder order)
{
    const SpawnRequest *request = order.request;
    const EntityClass *class = spawnable_class(request->kind);
    if (zone->closing)
        return REFUSE_ZONE_UNAVAILABLE;
    if (!class)
        return REFUSE_UNKNOWN_TYPE;
    if (!game_map_check_position(zone->map, request->position, order.why))
        return REFUSE_OUTSIDE_ZONE;
    if (request->hp > 0 && !(class->traits & TRAIT_SPAWNS_WITH_HP)) {
        failure_set(order.why, "hp must be left out for a %s", EntityKind_names[class->kind]);
        return REFUSE_OUT_OF_RANGE;
    }
    if (class->kind != ENTITY_CREATURE && describes_a_creature(request)) {
        failure_set(order.why, "only a creature has a level, sex, talents or traits");
        return REFUSE_OUT_OF_RANGE;
    }
    order.ground = zone_ground_at(zone, request->position);
    return class->spawn(zone, &order);
}

void spawn_request(Zone *zone, const ZoneInput *request)
{
    Failure why = {""};
    Entity *made = NULL;
    Refusal refusal =
        spawn_begin(zone, (SpawnOrder){request->body, request->request_id, request->envelope.op,
                                       .why = &why, .made = &made});
    if (refusal != ACCEPTED)
        output_explained_refusal(zone, request->request_id, refusal, why.text);
    else if (made)
        spawn_answer(zone, request->request_id, made);
}

Refusal removal_answer(Zone *zone, const Entity *entity, uint64_t request_id)
{
    if (request_id != 0)
        output_answer(zone, request_id, &sim_remove_entity_method,
                      &(EntityChoice){entity->state.id});
    return ACCEPTED;
}

Refusal removal_begin(Zone *zone, Entity *entity, uint64_t request_id)
{
    if (zone->closing)
        return REFUSE_ZONE_UNAVAILABLE;
    if (!entity)
        return REFUSE_NO_SUCH_TARGET;
    if (!entity->class->remove || entity_is_piece(entity))
        return REFUSE_NOT_REMOVABLE;
    bool is_in_use = false;
    zone_publish(zone, (ZoneEvent){ZONE_REMOVAL_ASKED, entity, .is_in_use = &is_in_use});
    return is_in_use ? REFUSE_ENTITY_IN_USE : entity->class->remove(zone, entity, request_id);
}

void remove_entity_request(Zone *zone, const ZoneInput *request)
{
    Entity *entity = entity_find(zone, ((const EntityChoice *)request->body)->id);
    Refusal refusal = removal_begin(zone, entity, request->request_id);
    if (refusal != ACCEPTED)
        output_refusal(zone, request->request_id, refusal);
}
