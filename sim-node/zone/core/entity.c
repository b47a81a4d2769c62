#include "sim-node/zone/core/entity.h"

#include "sim-node/zone/core/system.h"

#include <stdlib.h>

enum {
    SLOT_BLOCK = 1024,
    ENTITY_BLOCK = 128,
    ID_RANGE_COUNT = 128,
    ID_RANGE_SIZE = 1 << 24,
};

static ClassStore *store_of(const Entities *entities, const EntityClass *class)
{
    size_t index = 0;
    while (entity_classes[index] != class)
        index++;
    return &entities->stores[index];
}

static const ShownFields common_fields = SHOWN_FIELDS(
    SHOWN(X, Entity, state.position.x), SHOWN(Y, Entity, state.position.y),
    SHOWN(Z, Entity, state.position.z), SHOWN(YAW, Entity, state.yaw), SHOWN(ID, Entity, state.id),
    SHOWN(KIND, Entity, state.kind), SHOWN(TYPE, Entity, state.type),
    SHOWN(CONDITIONS, Entity, state.conditions), SHOWN(HP, Entity, state.hp),
    SHOWN(MAX_HP, Entity, state.max_hp), SHOWN(PLAYER_ID, Entity, state.player_id));

static ShownFields list_shown(const EntityClass *class)
{
    size_t common = common_fields.count;
    ShownField *fields = NEW_ARRAY(ShownField, common + class->shown.count);
    for (size_t index = 0; index < common + class->shown.count; index++)
        fields[index] =
            index < common ? common_fields.items[index] : class->shown.items[index - common];
    return (ShownFields){fields, common + class->shown.count};
}

/* Lays the systems' components out after the class's struct, and notes their handlers. */
static void store_init(ClassStore *store, const EntityClass *class)
{
    const size_t alignment = _Alignof(max_align_t);
    size_t size = class->size;
    store->shown = list_shown(class);
    store->component_offsets = NEW_ARRAY(size_t, zone_system_count);
    for (size_t index = 0; index < zone_system_count; index++) {
        const System *system = zone_systems[index];
        if (system->component.kinds & KIND_BIT(class->kind)) {
            store->component_offsets[index] = (size + alignment - 1) / alignment * alignment;
            size = store->component_offsets[index] + system->component.size;
        }
        for (size_t event = 0; event < ENTITY_EVENT_COUNT; event++) {
            if (system->listens_to & KIND_BIT(class->kind) && system->listener.on[event])
                *ARRAY_PUSH(&store->handlers[event]) = system->listener.on[event];
        }
    }
    size = (size + alignment - 1) / alignment * alignment;
    store->pool = pool_create((PoolOptions){size, ENTITY_BLOCK, class->cap});
}

static void store_free(ClassStore *store)
{
    pool_destroy(store->pool);
    free((void *)store->shown.items);
    free(store->component_offsets);
    for (size_t event = 0; event < ENTITY_EVENT_COUNT; event++)
        free(store->handlers[event].items);
}

void entities_init(Entities *entities, int64_t epoch)
{
    entities->last_id = (uint32_t)((uint64_t)(epoch - 1) % ID_RANGE_COUNT * ID_RANGE_SIZE);
    entities->stores = NEW_ARRAY(ClassStore, entity_class_count);
    for (size_t index = 0; index < entity_class_count; index++)
        store_init(&entities->stores[index], entity_classes[index]);
    entities->slots = pool_create((PoolOptions){sizeof(Entity *), SLOT_BLOCK, ZONE_ENTITY_LIMIT});
}

static void release(Entity *entity)
{
    for (size_t index = 0; index < zone_system_count; index++) {
        if (entity->store->component_offsets[index] != 0 && zone_systems[index]->component.release)
            zone_systems[index]->component.release(entity);
    }
    if (entity->class->release)
        entity->class->release(entity);
}

void entities_free(Entities *entities)
{
    for (uint32_t slot = 0; slot < pool_extent(entities->slots); slot++) {
        Entity **entity = pool_at(entities->slots, slot);
        if (entity)
            release(*entity);
    }
    for (size_t index = 0; index < entity_class_count; index++)
        store_free(&entities->stores[index]);
    free(entities->stores);
    pool_destroy(entities->slots);
    map_free(&entities->by_id);
    free(entities->removed.items);
    free(entities->shown.items);
}

void entities_sweep(Entities *entities)
{
    for (size_t index = 0; index < entities->removed.count; index++) {
        Entity *entity = entities->removed.items[index];
        release(entity);
        pool_return(entities->slots, entity->handle);
        pool_return(entity->store->pool, entity->storage);
    }
    entities->removed.count = 0;
}

void *entity_spawn(Zone *zone, const EntityClass *class, EntityOptions options)
{
    Entities *entities = &zone->entities;
    /* The classes' caps add up to more than there are slots, so some are kept for players. */
    uint32_t room =
        ZONE_ENTITY_LIMIT - (class->traits & TRAIT_RESERVED_SLOTS ? 0 : ZONE_PLAYER_LIMIT);
    if (entities->last_id + 1 == PIECE_ID_BIT || pool_used(entities->slots) >= room)
        return NULL;
    Handle storage;
    const ClassStore *store = store_of(entities, class);
    Entity *entity = pool_take(store->pool, &storage);
    if (!entity)
        return NULL;
    *(Entity **)pool_take(entities->slots, &entity->handle) = entity;
    if (entity->handle.index == entities->shown.count)
        *ARRAY_PUSH(&entities->shown) = (ShownSlot){0};
    entity->storage = storage;
    entity->store = store;
    entity->class = class;
    entity->type_key = options.type ? options.type->key : class->name;
    entity->body = options.body;
    entity->state = (CommonState){
        .id = ++entities->last_id,
        .kind = class->kind,
        .type = options.type ? options.type->id : 0,
        .position = options.position,
        .yaw = options.yaw,
    };
    map_put_id(&entities->by_id, entity->state.id, entity);
    entity_set_present(zone, entity, true);
    return entity;
}

void entity_remove(Zone *zone, Entity *entity)
{
    ASSERT(!entity->removed);
    if (entity->class->on_remove)
        entity->class->on_remove(zone, entity);
    entity_set_present(zone, entity, false);
    entity->removed = true;
    map_remove_id(&zone->entities.by_id, entity->state.id);
    *ARRAY_PUSH(&zone->entities.removed) = entity;
}

void entity_become_piece(Zone *zone, Entity *entity, uint32_t piece_id)
{
    map_remove_id(&zone->entities.by_id, entity->state.id);
    entity->state.id = piece_id;
    map_put_id(&zone->entities.by_id, piece_id, entity);
    zone->entities.shown.items[entity->handle.index].entity = NULL;
}

void entity_set_present(Zone *zone, Entity *entity, bool present)
{
    if (entity->present == present)
        return;
    entity->present = present;
    zone->entities.shown.items[entity->handle.index] =
        (ShownSlot){present && !entity_is_piece(entity) ? entity : NULL,
                    (uint8_t)(entity->store - zone->entities.stores),
                    entity->class->traits & TRAIT_SCENERY, zone->tick};
    if (present)
        grid_insert(&zone->grid, entity);
    else
        grid_remove(&zone->grid, entity);
    entity_publish(zone, entity, (EntityEvent){.kind = ENTITY_PRESENCE_CHANGED});
}

void entity_move(Zone *zone, Entity *entity, Vec3 position)
{
    entity->state.position = position;
    entity_touch(zone, entity);
    if (entity->present)
        grid_update(&zone->grid, entity);
}

void entity_touch(Zone *zone, const Entity *entity)
{
    zone->entities.shown.items[entity->handle.index].touched_at = zone->tick;
}

Tick entity_touched_at(const Zone *zone, const Entity *entity)
{
    return zone->entities.shown.items[entity->handle.index].touched_at;
}

void entity_set_dormant(Zone *zone, const Entity *entity, bool is_dormant)
{
    zone->entities.shown.items[entity->handle.index].is_still = is_dormant;
}

const void *entity_shown_member(const Entity *entity, size_t field)
{
    ShownFields shown = entity->store->shown;
    for (size_t index = 0; index < shown.count; index++) {
        if (shown.items[index].number == field)
            return (const char *)entity + shown.items[index].offset;
    }
    return NULL;
}

Entity *entity_get(const Zone *zone, Handle handle)
{
    Entity **entity = pool_get(zone->entities.slots, handle);
    return entity && !(*entity)->removed ? *entity : NULL;
}

Entity *entity_find(const Zone *zone, uint32_t id)
{
    Entity *entity = map_get_id(&zone->entities.by_id, id);
    return entity && entity->present ? entity : NULL;
}

void *entity_next(const Zone *zone, const EntityClass *class, uint32_t *cursor)
{
    const Pool *pool = store_of(&zone->entities, class)->pool;
    while (*cursor < pool_extent(pool)) {
        Entity *entity = pool_at(pool, (*cursor)++);
        if (entity && !entity->removed)
            return entity;
    }
    return NULL;
}

const void *entity_peek(const Zone *zone, const EntityClass *class, uint32_t cursor)
{
    return pool_at(store_of(&zone->entities, class)->pool, cursor);
}

void entity_each(Zone *zone, const EntityClass *class, EntityVisitor *visit)
{
    const Pool *pool = store_of(&zone->entities, class)->pool;
    for (uint32_t index = 0; index < pool_extent(pool); index++) {
        Entity *entity = pool_at(pool, index);
        if (entity && !entity->removed)
            visit(zone, entity);
    }
}

uint32_t entity_count(const Zone *zone, const EntityClass *class)
{
    return pool_used(store_of(&zone->entities, class)->pool);
}

KindSet entity_kinds_with(Trait trait)
{
    KindSet kinds = 0;
    for (size_t index = 0; index < entity_class_count; index++) {
        if (entity_classes[index]->traits & trait)
            kinds |= KIND_BIT(entity_classes[index]->kind);
    }
    return kinds;
}
