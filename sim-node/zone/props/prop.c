/* A prop's life, the shapes that its type shares, and its part of the checkpoint. */
#include "rules/dent.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/placements.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/props/props.h"

#include <stdlib.h>

DECLARE_SYSTEM(props);

typedef struct {
    Map by_type;
    Arena arena;
} ShapeCache;

typedef struct {
    ShapeCache shapes;
    Orphans orphans;
    ReturnTimer returns;
} Props;

/* Less than this is a tremor, not a move. */
static const float MOVED_M = 0.02F;
static const float TURNED = 0.05F;

enum { PROP_DROP_LIMIT_M = 1000 };

static Props *state_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, props);
}

static Skill swing_of(const HoldSet *hold, Arena *arena)
{
    Skill swing = *hold->skill;
    swing.fire_s /= hold->swing_rate;
    swing.can_act_s /= hold->swing_rate;
    swing.end_s /= hold->swing_rate;
    HitWindow *windows = ARENA_ARRAY(arena, HitWindow, swing.hits.count);
    for (size_t index = 0; index < swing.hits.count; index++) {
        windows[index] = swing.hits.items[index];
        windows[index].from_s /= hold->swing_rate;
        windows[index].to_s /= hold->swing_rate;
    }
    swing.hits.items = windows;
    return swing;
}

static PropShapes *make_shapes(const Zone *zone, const PropType *type, Arena *arena)
{
    PropShapes *shapes = ARENA_NEW(arena, PropShapes);
    shapes->type = type->id;
    shapes->whole = shape_create(&type->hull);
    ASSERT(shapes->whole); /* a pack whose shape has no volume does not load */
    for (size_t index = 0; index < type->shards.count; index++)
        shapes->shards[index] = shape_create(&type->shards.items[index].hull);
    if (type->material == MATERIAL_DUCTILE)
        shapes->mesh = dent_mesh_make(&zone->rules->physics, type, arena);
    if (type->hold)
        shapes->swing = swing_of(type->hold, arena);
    return shapes;
}

const PropShapes *prop_shapes(const Zone *zone, const PropType *type)
{
    ShapeCache *cache = &state_of(zone)->shapes;
    PropShapes *shapes = map_get_id(&cache->by_type, type->id);
    if (!shapes) {
        shapes = make_shapes(zone, type, &cache->arena);
        map_put_id(&cache->by_type, type->id, shapes);
    }
    return shapes;
}

/* Derives each swing from the zone's pack, now that none is under way. */
static void renew_swings(Zone *zone, UNUSED const ZoneEvent *event)
{
    ShapeCache *cache = &state_of(zone)->shapes;
    size_t cursor = 0;
    for (PropShapes *shapes; (shapes = map_next(&cache->by_type, &cursor));) {
        const HoldSet *hold = content_prop_by_id(zone->content, shapes->type)->hold;
        if (hold)
            shapes->swing = swing_of(hold, &cache->arena);
    }
}

static void free_shapes(Zone *zone)
{
    ShapeCache *cache = &state_of(zone)->shapes;
    size_t cursor = 0;
    for (PropShapes *shapes; (shapes = map_next(&cache->by_type, &cursor));) {
        shape_destroy(shapes->whole);
        for (size_t index = 0; index < PROP_SHARD_LIMIT; index++)
            shape_destroy(shapes->shards[index]);
    }
    map_free(&cache->by_type);
    arena_free(&cache->arena);
}

static void release(Entity *entity)
{
    shape_destroy(prop_of(entity)->dented_shape);
}

static bool rebind(Zone *zone, Entity *entity)
{
    Prop *prop = prop_of(entity);
    prop->type = content_prop_by_id(zone->content, entity->state.type);
    return true;
}

/* A linear search. NULL if there is none. */
static Prop *prop_find(const Zone *zone, const char *placement)
{
    uint32_t cursor = 0;
    Prop *prop = entity_next(zone, &prop_class, &cursor);
    while (prop && !text_equal(prop->placement, placement))
        prop = entity_next(zone, &prop_class, &cursor);
    return prop;
}

/* Unlike the rest, a prop may begin in the air. */
static Refusal spawn_prop(Zone *zone, const SpawnOrder *order)
{
    const PropType *type = content_prop(zone->content, order->request->type);
    if (!type)
        return REFUSE_UNKNOWN_TYPE;
    Vec3 position = order->ground;
    position.y = fmaxf(position.y, order->request->position.y);
    if (position.y - order->ground.y > PROP_DROP_LIMIT_M) {
        failure_set(order->why, "position must be at most %d m above the ground",
                    PROP_DROP_LIMIT_M);
        return REFUSE_OUT_OF_RANGE;
    }
    const char *placement = spawn_placement(zone, order);
    Prop *prop = prop_find(zone, placement);
    if (!prop) {
        prop = prop_spawn(zone, type, placement, position, 0);
        if (!prop)
            return REFUSE_ZONE_FULL;
        prop->is_spawned = true;
    }
    *order->made = &prop->rigid.entity;
    return ACCEPTED;
}

static Refusal remove_prop(Zone *zone, Entity *entity, uint64_t request_id)
{
    Prop *prop = prop_of(entity);
    prop_destroy(zone, prop);
    if (prop->is_spawned)
        entity_remove(zone, entity);
    return removal_answer(zone, entity, request_id);
}

const EntityClass prop_class = {
    .name = "prop",
    .kind = ENTITY_PROP,
    .size = sizeof(Prop),
    .cap = PROP_LIMIT,
    .shown = SHOWN_FIELDS(RIGID_SHOWN, SHOWN(CARRIER, Prop, carrier),
                          SHOWN(DURABILITY, Prop, durability), SHOWN(DENTS, Prop, dents)),
    .traits = TRAIT_SCENERY | TRAIT_HITTABLE,
    .release = release,
    .rebind = rebind,
    .spawn = spawn_prop,
    .remove = remove_prop,
    .hash = rigid_hash,
};

const PhysicsShape *prop_body_shape(const Zone *zone, const Prop *prop)
{
    return prop->dented_shape ? prop->dented_shape : prop_shapes(zone, prop->type)->whole;
}

bool prop_blocks_actors(const Zone *zone, const Prop *prop)
{
    return prop->type->mass > zone->rules->physics.push_mass;
}

/* Attacks meet the upright cylinder that fits how it lies. */
static void fit_hit_body(Zone *zone, Prop *prop)
{
    Entity *entity = &prop->rigid.entity;
    Bounds bounds = physics_bounds(bodies_world(zone), prop->rigid.body);
    Vec3 size = vec3_subtract(bounds.high, bounds.low);
    entity->body = (BodySize){fmaxf(size.x, size.z) / 2, size.y};
    entity->origin_height_m = entity->state.position.y - bounds.low.y;
}

void prop_let_loose(Zone *zone, Prop *prop, BodyMotion motion, const Entity *releaser)
{
    prop->rigid.mass = prop->type->mass;
    BodyOptions options = {
        .shape = prop_body_shape(zone, prop),
        .motion = motion,
        .friction = prop->type->friction,
        .resists_walkers = prop_blocks_actors(zone, prop),
        .group = releaser ? releaser->state.id : 0,
        .group_steps = RELEASE_TICKS,
    };
    if (!rigid_let_loose(zone, &prop->rigid, options)) {
        prop_destroy(zone, prop);
        return;
    }
    prop->rigid.entity.health.fighter.faction = FACTION_RESOURCE;
    fit_hit_body(zone, prop);
}

static void make_whole(Zone *zone, Prop *prop)
{
    rigid_hold(zone, &prop->rigid);
    dents_mend(prop);
    prop->durability = prop->type->hold ? (uint32_t)prop->type->hold->durability : 0;
    prop->rigid.credit = (Credit){0};
    prop->flight = (PropFlight){0};
    prop->returns_at_ms = 0;
    prop->has_settled = false;
}

Prop *prop_spawn(Zone *zone, const PropType *type, const char *placement, Vec3 home, float yaw)
{
    const PhysicsShape *shape = prop_shapes(zone, type)->whole;
    BodySize widest = {shape->radius, 2 * shape->radius};
    Prop *prop = entity_spawn(zone, &prop_class, (EntityOptions){&type->row, home, yaw, widest});
    if (!prop)
        return NULL;
    prop->type = type;
    prop->rigid.entity.health.has_no_hp = true;
    text_copy(prop->placement, sizeof prop->placement, placement);
    prop->home = home;
    prop->home_yaw = yaw;
    make_whole(zone, prop);
    BodyMotion motion = {spot_on(shape, home), .rotation = quat_from_yaw(yaw)};
    prop_let_loose(zone, prop, motion, NULL);
    return prop;
}

static void prop_return_at(Zone *zone, Prop *prop, int64_t unix_ms)
{
    prop->returns_at_ms = unix_ms;
    return_timer_add(&state_of(zone)->returns, unix_ms);
}

static void return_after(Zone *zone, Prop *prop, double seconds)
{
    prop_return_at(zone, prop, zone->unix_ms + llround(seconds * MS_PER_SECOND));
}

void prop_destroy(Zone *zone, Prop *prop)
{
    rigid_hold(zone, &prop->rigid);
    entity_set_present(zone, &prop->rigid.entity, false);
    return_after(zone, prop, zone->rules->physics.return_broken_s);
}

static PropPose pose_of(const Prop *prop)
{
    return (PropPose){prop->rigid.entity.state.position, prop->rigid.rotation};
}

void prop_disturb(Zone *zone, Prop *prop)
{
    prop->has_settled = true;
    prop->marked = pose_of(prop);
    return_after(zone, prop, zone->rules->physics.return_moved_s);
}

void prop_note_motion(Zone *zone, Prop *prop)
{
    fit_hit_body(zone, prop);
    PropPose pose = pose_of(prop);
    if (!prop->has_settled && !credit_holds(zone, &prop->rigid.credit))
        prop->marked = pose;
    if (vec3_distance(pose.position, prop->marked.position) > MOVED_M ||
        quat_angle_between(pose.rotation, prop->marked.rotation) > TURNED)
        prop_disturb(zone, prop);
    if (prop->rigid.asleep) {
        prop->has_settled = true;
        prop->flight.under_way = false;
    }
}

static void come_back(Zone *zone, Prop *prop)
{
    prop->generation++;
    make_whole(zone, prop);
    Quat rotation = quat_from_yaw(prop->home_yaw);
    SpotSearch search = {prop_body_shape(zone, prop), rotation,
                         .base = zone_place_for(zone, NULL, prop->home)};
    entity_set_present(zone, &prop->rigid.entity, true);
    prop_let_loose(zone, prop, (BodyMotion){spot_find(zone, &search), .rotation = rotation}, NULL);
}

/* A carried prop is not due: being let go starts its wait again. */
static void tick(Zone *zone)
{
    if (!return_timer_take(zone, &state_of(zone)->returns))
        return;
    uint32_t cursor = 0;
    for (Prop *prop; (prop = entity_next(zone, &prop_class, &cursor));) {
        if (prop->returns_at_ms == 0 || prop->carrier != 0)
            continue;
        if (zone->unix_ms >= prop->returns_at_ms)
            come_back(zone, prop);
        else
            prop_return_at(zone, prop, prop->returns_at_ms);
    }
}

/* PROP-5: sets out a zone's props from its map and its checkpoint, and writes them back. */

static Prop *respawn_saved(Zone *zone, const SavedProp *saved)
{
    const PropType *type = content_prop(zone->content, saved->type);
    if (!type || !game_map_contains(zone->map, saved->home))
        return NULL;
    Prop *prop = prop_spawn(zone, type, saved->placement, saved->home, 0);
    if (prop)
        prop->is_spawned = true;
    return prop;
}

static void restore_dents(Zone *zone, Prop *prop, SavedDentList dents)
{
    if (dents.count == 0 || prop->type->material != MATERIAL_DUCTILE)
        return;
    for (const SavedDent *dent = dents.items; dent != dents.items + dents.count; dent++)
        dents_record(&prop->dents, dent->point, vec3_normalise(dent->push),
                     vec3_length(dent->push));
    dents_reshape(zone, prop);
}

static bool restore(Zone *zone, const Map *placed, const void *record)
{
    const SavedProp *saved = record;
    Prop *prop = text_is_empty(saved->type) ? map_get_text(placed, saved->placement)
                                            : respawn_saved(zone, saved);
    if (!prop)
        return false;
    prop->generation = saved->generation;
    rigid_hold(zone, &prop->rigid);
    if (saved->is_destroyed) {
        entity_set_present(zone, &prop->rigid.entity, false);
    } else {
        prop->durability = saved->durability;
        restore_dents(zone, prop, saved->dents);
        Quat rotation = {saved->turn.x, saved->turn.y, saved->turn.z, saved->turn_w};
        BodyMotion motion = {saved->position, .rotation = quat_normalise(rotation)};
        prop_let_loose(zone, prop, motion, NULL);
    }
    prop_return_at(zone, prop, saved->returns_at_ms);
    return true;
}

static void *set_out(Zone *zone, const Placement *place)
{
    return prop_spawn(zone, place->prop, place->key, place->position, place->yaw);
}

static const PlacedKind placed_props = {offsetof(GameMap, props), &SavedProp_type, set_out,
                                        restore};

static bool start(Zone *zone, const ZoneOrigin *origin, Failure *failure)
{
    if (zone->map->props.count > PROP_LIMIT)
        return FAIL(failure, "map \"%s\" has more than %d props", zone->map->key, PROP_LIMIT);
    SavedPropList saved = origin->checkpoint.props;
    placed_start(zone, &placed_props, &state_of(zone)->orphans,
                 (RecordList){saved.items, saved.count});
    return true;
}

static Vec3 metres_of(const int16_t *steps, float steps_per_metre)
{
    return vec3_scale((Vec3){steps[0], steps[1], steps[2]}, 1 / steps_per_metre);
}

static SavedDentList list_dents(Zone *zone, const Dents *dents)
{
    size_t count = dents_count(dents);
    SavedDentList list = {ARENA_ARRAY(&zone->scratch, SavedDent, count), count};
    for (size_t index = 0; index < count; index++)
        list.items[index] = (SavedDent){
            metres_of(dents->items[index].point, DENT_POINT_STEPS_PER_METRE),
            metres_of(dents->items[index].push, DENT_PUSH_STEPS_PER_METRE),
        };
    return list;
}

static SavedProp save_of(Zone *zone, const Prop *prop)
{
    const CommonState *state = &prop->rigid.entity.state;
    return (SavedProp){
        .placement = prop->placement,
        .generation = prop->generation,
        .returns_at_ms = prop->returns_at_ms,
        .is_destroyed = !prop->rigid.entity.present,
        .position = state->position,
        .turn = {prop->rigid.rotation.x, prop->rigid.rotation.y, prop->rigid.rotation.z},
        .turn_w = prop->rigid.rotation.w,
        .durability = prop->durability,
        .dents = list_dents(zone, &prop->dents),
        .type = prop->is_spawned ? prop->type->key : "",
        .home = prop->is_spawned ? prop->home : (Vec3){0},
    };
}

static void save(Zone *zone, ZoneCheckpoint *checkpoint)
{
    const Orphans *orphans = &state_of(zone)->orphans;
    size_t room = entity_count(zone, &prop_class) + orphans->count;
    SavedPropList list = {ARENA_ARRAY(&zone->scratch, SavedProp, room), 0};
    uint32_t cursor = 0;
    for (const Prop *prop; (prop = entity_next(zone, &prop_class, &cursor));) {
        if (prop->is_spawned || prop->generation != 0 || prop->returns_at_ms != 0)
            list.items[list.count++] = save_of(zone, prop);
    }
    list.count += orphans_copy(orphans, list.items + list.count);
    checkpoint->props = list;
}

static void stop(Zone *zone)
{
    free_shapes(zone);
    orphans_free(&state_of(zone)->orphans);
}

static void reload(Zone *zone, const Content *previous)
{
    placed_reload(zone, &placed_props, &state_of(zone)->orphans, previous);
}

static bool is_same_hull(const Hull *old, const Hull *next)
{
    bool is_same = old->vertex_count == next->vertex_count;
    for (size_t index = 0; is_same && index < old->vertex_count; index++)
        is_same = point_equal(old->vertices[index], next->vertices[index]);
    return is_same;
}

static bool keeps_prop(const Content *old, const Content *next, uint32_t type)
{
    const PropType *was = content_prop_by_id(old, type);
    const PropType *is = content_prop_by_id(next, type);
    bool keeps = old->rules.physics.dent_edge_m == next->rules.physics.dent_edge_m &&
                 was->material == is->material && !was->hold == !is->hold &&
                 was->shards.count == is->shards.count && is_same_hull(&was->hull, &is->hull);
    for (size_t index = 0; keeps && index < was->shards.count; index++)
        keeps = is_same_hull(&was->shards.items[index].hull, &is->shards.items[index].hull);
    return keeps;
}

/* A type's shapes last as long as the zone, whether or not any prop or shard still uses them. */
static bool can_reload(const Zone *zone, const Content *next)
{
    size_t cursor = 0;
    for (const PropShapes *shapes; (shapes = map_next(&state_of(zone)->shapes.by_type, &cursor));) {
        if (!keeps_prop(zone->content, next, shapes->type))
            return false;
    }
    return placements_are_kept(zone, next, placed_props.list);
}

const System props_system = {
    .state_size = sizeof(Props),
    .start = start,
    .tick = {[PHASE_PHYSICS] = tick},
    .can_reload = can_reload,
    .reload = reload,
    .save = save,
    .stop = stop,
    .on = {[ZONE_OLD_PACKS_UNUSED] = renew_swings},
};
