/* BUILD-7: no creature spawns inside a structure, and no stranger appears there. Inside is over or
 * under any of its slabs. */
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/players/carryover.h"

static const float CLEARANCE_M = 1.5F; /* from the walls, for whoever is put outside */

static const Structure *structure_around(const Zone *zone, Vec3 position)
{
    const Building *building = zone_building(zone);
    const Piece *slab =
        building->pieces.count > 0 ? building_slab_at(building, position, position.y) : NULL;
    return slab ? slab->structure : NULL;
}

/* Straight out along one of the grid's axes: past all of its pieces, so as to miss a courtyard, and
 * then past any neighbour. */
static Vec3 leave_toward(const Zone *zone, const Structure *structure, Vec3 from, Side side)
{
    Vec3 outward = vec3_from_angles(structure->frame.yaw + (float)side * (PI / 2), 0);
    float furthest = 0;
    for (size_t index = 0; index < structure->pieces.count; index++) {
        const PiecePlace *place = &structure->pieces.items[index]->place;
        if (place->slot == PIECE_SLOT_SLAB)
            furthest = fmaxf(furthest, vec3_dot(vec3_subtract(place->position, from), outward));
    }
    Vec3 place = vec3_advance(from, outward, furthest + BUILDING_CELL_M / 2.0F + CLEARANCE_M);
    while (game_map_contains(zone->map, place) && zone_is_built_on(zone, place, CLEARANCE_M / 2))
        place = vec3_advance(place, outward, CLEARANCE_M);
    place.y = terrain_height(&zone->map->terrain, place.x, place.z);
    return place;
}

/* On top of it, if it reaches the map's edge on every side. */
static Vec3 nearest_outside(const Zone *zone, const Structure *structure, Vec3 from)
{
    Vec3 best = zone_ground_at(zone, (Vec3){from.x, INFINITY, from.z});
    float least = INFINITY;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Vec3 place = leave_toward(zone, structure, from, side);
        if (game_map_contains(zone->map, place) && vec3_horizontal_distance(from, place) < least) {
            least = vec3_horizontal_distance(from, place);
            best = place;
        }
    }
    return best;
}

static void on_place_choosing(Zone *zone, const ZoneEvent *event)
{
    const Structure *structure = structure_around(zone, *event->place);
    const Player *player = player_of(event->entity);
    if (structure && !(player && structure_admits(structure, player)))
        *event->place = nearest_outside(zone, structure, *event->place);
}

static void put_outside(Zone *zone, Actor *actor, Vec3 position)
{
    actor_place(zone, actor, zone_place_for(zone, &actor->entity, position),
                actor->entity.state.yaw);
}

/* Spawn points were filled before the structures came. */
static void on_loaded(Zone *zone, UNUSED const ZoneEvent *event)
{
    uint32_t cursor = 0;
    for (Creature *creature; zone_building(zone)->pieces.count > 0 &&
                             (creature = entity_next(zone, &creature_class, &cursor));) {
        if (!zone_is_built_on(zone, creature->home, creature->actor.body.radius))
            continue;
        put_outside(zone, &creature->actor, creature->home);
        creature->home = creature->actor.entity.state.position;
    }
}

/* One who has access may come back whatever is built meanwhile, and a guest only if nothing is. */
static void on_player_saving(Zone *zone, const ZoneEvent *event)
{
    const Structure *structure = structure_around(zone, event->entity->state.position);
    Carryover *saved = event->carryover->saved;
    if (structure && structure_admits(structure, player_of(event->entity)))
        saved->home_structure = structure->number;
    else if (structure)
        saved->newest_piece = ((const ZoneStructure *)structure)->newest_piece;
}

/* Where journeys end, as against where an admin has sent someone. */
static bool is_a_destination(const Zone *zone, Vec3 position)
{
    const Content *content = zone->content;
    bool is_one = false;
    for (size_t index = 0; index < content->stones.count; index++) {
        const TravelStone *stone = &content->stones.items[index];
        is_one |= stone->map == zone->map && vec3_horizontal_distance(stone->arrival, position) < 1;
    }
    for (size_t index = 0; index < content->dungeons.count; index++) {
        const DungeonEntrance *entrance = &content->dungeons.items[index].entrance;
        is_one |= entrance->map == zone->map &&
                  vec3_horizontal_distance(entrance->position, position) < entrance->apron_m + 1;
    }
    return is_one;
}

/* Their group is not known yet, so their carryover speaks for them. */
static void on_player_restoring(Zone *zone, const ZoneEvent *event)
{
    Player *player = player_of(event->entity);
    const Whereabouts *arrival = &player->arrival;
    Vec3 position = event->entity->state.position;
    const ZoneStructure *structure = (const ZoneStructure *)structure_around(zone, position);
    if (!structure)
        return;
    const Carryover *saved = event->carryover->saved;
    bool may_stay = arrival->placed ? !is_a_destination(zone, arrival->position)
                                    : structure->base.number == saved->home_structure ||
                                          structure->newest_piece <= saved->newest_piece;
    if (!arrival->has_position || !may_stay)
        put_outside(zone, &player->actor, position);
}

const System trespass_system = {
    .on = {[ZONE_PLACE_CHOOSING] = on_place_choosing,
           [ZONE_LOADED] = on_loaded,
           [ZONE_PLAYER_SAVING] = on_player_saving,
           [ZONE_PLAYER_RESTORING] = on_player_restoring},
};
