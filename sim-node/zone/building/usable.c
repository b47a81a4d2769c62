/* BUILD-7, BUILD-8: doors, chests and stations. The interaction contract needs an entity, so such a
 * piece has a hidden one, under its own id, while it is in use or a player is near. */
#include "motion/box_queries.h"
#include "motion/solid_set.h"
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/crafting/station.h"
#include "sim-node/zone/fixtures/fixtures.h"
#include "sim-node/zone/interaction/hold.h"

#include <stdlib.h>

DECLARE_SYSTEM(usable_pieces);

extern const EntityClass door_class;

enum {
    SWEEP_TICKS = TICKS_PER_SECOND,
    IDLE_TICKS = 3 * TICKS_PER_SECOND,
    NEAR_STATION_LIMIT = 64,
};

/* A player's surroundings are searched for stations each time they have moved this far. */
static const float SURVEY_STEP_M = 2;

typedef struct {
    ARRAY(Handle) entities; /* some may have gone */
    size_t station_count;   /* of pieces */
    Tick sweep_at;
} UsablePieces;

typedef struct {
    Vec3 position;
    bool is_made;
} Survey;

static UsablePieces *state_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, usable_pieces);
}

static Piece *piece_of(const Zone *zone, const Entity *entity)
{
    return building_piece_by_id(zone_building(zone), entity->state.id);
}

static float door_reach_m(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->building.door_reach_m;
}

static double door_hold_s(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->building.door_hold_s;
}

/* Shutting it on another player's character might push that one inside. */
static bool would_shut_on_another(Zone *zone, const Piece *door, const Player *user)
{
    SolidBox outline = piece_outline(door->type, &door->place);
    Solid box = solid_from_box(&outline);
    EntityList near = grid_near(zone, ACTOR_KINDS, door->place.position, PIECE_RADIUS_M);
    for (size_t index = 0; index < near.count; index++) {
        const Entity *entity = near.items[index];
        Cylinder body = {entity->state.position, entity->body.radius_m, entity->body.height_m};
        if (entity->state.player_id != 0 && entity->state.player_id != user->id &&
            box_overlaps_cylinder(&box, body))
            return true;
    }
    return false;
}

static bool swing(Zone *zone, const Use *use)
{
    Piece *door = piece_of(zone, use->target);
    if (door->is_open && would_shut_on_another(zone, door, use->player)) {
        ticket_settle(zone, use->ticket, REFUSE_OBSTRUCTED);
        return false;
    }
    building_set_open(&structures_of(zone)->building, door, !door->is_open);
    piece_note_solids(zone, door);
    piece_touch(zone, door);
    ticket_settle(zone, use->ticket, ACCEPTED);
    return false;
}

static const Interactable door_interactable = {
    .reach_m = door_reach_m,
    .interact = {.hold_s = door_hold_s, .act = swing},
};

const EntityClass door_class = {
    .name = "door",
    .kind = ENTITY_PIECE,
    .size = sizeof(Entity),
    .cap = PIECE_ENTITY_LIMIT,
    .interactable = &door_interactable,
};

static Entity *spawn_door(Zone *zone, const Piece *door)
{
    Vec3 size = piece_outline(door->type, &door->place).size;
    EntityOptions options = {
        &door->type->row, door->place.position, door->place.yaw, {size.x / 2, size.y}};
    Entity *entity = entity_spawn(zone, &door_class, options);
    if (entity)
        entity_become_piece(zone, entity, piece_id(door));
    return entity;
}

static Entity *spawn_furniture(Zone *zone, Piece *piece)
{
    const PieceType *type = piece->type;
    Fixture fixture = {
        .id = zone_piece(piece)->durable_id,
        .placement = "",
        .kind = type->station ? ENTITY_STATION : ENTITY_CONTAINER,
        .type = type->station ? type->station->key : type->container->key,
        .position = piece->place.position,
        .yaw = piece->place.yaw,
    };
    return fixture_for_piece(zone, &fixture, piece_id(piece));
}

/* NULL if it has none, and `limit` pieces have. */
static Entity *entity_for(Zone *zone, Piece *piece, size_t limit)
{
    Entity *entity = entity_find(zone, piece_id(piece));
    if (entity || state_of(zone)->entities.count >= limit)
        return entity;
    entity =
        piece->type->shape == PIECE_DOOR ? spawn_door(zone, piece) : spawn_furniture(zone, piece);
    if (entity) {
        *ARRAY_PUSH(&state_of(zone)->entities) = entity->handle;
        entity_follow_access(entity, piece);
    }
    return entity;
}

static void remove_entity(Zone *zone, Entity *entity)
{
    if (entity->class->fixture)
        fixture_remove(zone, entity);
    else
        entity_remove(zone, entity);
}

static Refusal prepare_target(Zone *zone, const Player *player, Piece *piece)
{
    if (!piece)
        return REFUSE_NO_SUCH_TARGET;
    if (!piece_is_usable(piece))
        return REFUSE_NOT_USABLE;
    if (!piece->is_public && !structure_admits(piece->structure, player))
        return REFUSE_NO_ACCESS;
    if (piece->type->object)
        return ACCEPTED; /* scripting/objects.c has its entity */
    return entity_for(zone, piece, PIECE_ENTITY_LIMIT) ? ACCEPTED : REFUSE_ZONE_FULL;
}

static void on_target_wanted(Zone *zone, const ZoneEvent *event)
{
    *event->wanted.refusal =
        prepare_target(zone, player_of(event->entity),
                       building_piece_by_id(zone_building(zone), *event->wanted.id));
}

static float station_range_m(const Zone *zone)
{
    return zone->rules->interaction.station_reach_m + SURVEY_STEP_M;
}

/* A station's prompt needs its mode before anyone uses it. Half of the room is kept for use. */
static void wake_stations(Zone *zone, Player *player)
{
    Survey *survey = COMPONENT(&player->actor.entity, usable_pieces);
    Vec3 position = player->actor.entity.state.position;
    if (survey->is_made && vec3_distance(survey->position, position) < SURVEY_STEP_M)
        return;
    *survey = (Survey){position, true};
    PieceList found = {ARENA_ARRAY(&zone->scratch, Piece *, NEAR_STATION_LIMIT), 0};
    SolidSearch search;
    solid_search_begin(&search, zone->solids, NULL,
                       bounds_widen((Bounds){position, position}, station_range_m(zone)));
    for (const Solid *solid;
         found.count < NEAR_STATION_LIMIT && (solid = solid_search_next(&search));) {
        Piece *piece = building_piece_of_solid(zone_building(zone), solid->id);
        if (piece && piece->type->station)
            found.items[found.count++] = piece;
    }
    for (size_t index = 0; index < found.count; index++)
        entity_for(zone, found.items[index], PIECE_ENTITY_LIMIT / 2);
}

/* Whatever uses one from afar, as a worker does its store, touches it. */
static bool is_needed(Zone *zone, const Entity *entity)
{
    float reach_m = entity->class->interactable->reach_m(zone, entity) + 2 * SURVEY_STEP_M;
    return zone->tick - entity_touched_at(zone, entity) < IDLE_TICKS ||
           grid_near(zone, KIND_BIT(ENTITY_PLAYER), entity->state.position, reach_m).count > 0;
}

static void sweep(Zone *zone)
{
    UsablePieces *state = state_of(zone);
    size_t kept = 0;
    for (size_t index = 0; index < state->entities.count; index++) {
        Entity *entity = entity_get(zone, state->entities.items[index]);
        if (entity && is_needed(zone, entity))
            state->entities.items[kept++] = entity->handle;
        else if (entity)
            remove_entity(zone, entity);
    }
    state->entities.count = kept;
    state->sweep_at = zone->tick + SWEEP_TICKS;
}

static void tick(Zone *zone)
{
    if (state_of(zone)->entities.count > 0 && zone->tick >= state_of(zone)->sweep_at)
        sweep(zone);
    if (state_of(zone)->station_count > 0)
        players_each(zone, wake_stations);
}

static void on_piece_added(Zone *zone, const ZoneEvent *event)
{
    if (!event->piece->type->station)
        return;
    state_of(zone)->station_count++;
    if (!zone->is_loading)
        entity_for(zone, (Piece *)event->piece, PIECE_ENTITY_LIMIT / 2);
}

static void on_pieces_going(Zone *zone, const ZoneEvent *event)
{
    for (size_t index = 0; index < event->going.pieces.count; index++) {
        const Piece *piece = event->going.pieces.items[index];
        Entity *entity = piece_is_usable(piece) ? entity_find(zone, piece_id(piece)) : NULL;
        state_of(zone)->station_count -= piece->type->station != NULL;
        if (entity)
            remove_entity(zone, entity);
    }
}

static void on_structure_changed(Zone *zone, UNUSED const ZoneEvent *event)
{
    for (size_t index = 0; index < state_of(zone)->entities.count; index++) {
        Entity *entity = entity_get(zone, state_of(zone)->entities.items[index]);
        if (entity)
            entity_follow_access(entity, piece_of(zone, entity));
    }
}

static void on_station_changed(Zone *zone, const ZoneEvent *event)
{
    Piece *piece = piece_of(zone, event->entity);
    if (!piece || piece->mode == station_of(event->entity)->mode)
        return;
    piece->mode = (uint8_t)station_of(event->entity)->mode;
    piece_publish_change(zone, piece);
}

static void stop(Zone *zone)
{
    free(state_of(zone)->entities.items);
}

const System usable_pieces_system = {
    .state_size = sizeof(UsablePieces),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Survey)},
    .tick = {[PHASE_HAZARDS] = tick},
    .stop = stop,
    .on = {[ZONE_TARGET_WANTED] = on_target_wanted,
           [ZONE_PIECE_ADDED] = on_piece_added,
           [ZONE_PIECES_GOING] = on_pieces_going,
           [ZONE_STRUCTURE_CHANGED] = on_structure_changed,
           [ZONE_STATION_CHANGED] = on_station_changed},
};
