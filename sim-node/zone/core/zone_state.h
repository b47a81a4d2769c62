/* What every part of a zone shares. What only one system needs is in that system's own state. */
#pragma once

#include "motion/collision.h"
#include "sim-node/zone/core/calls.h"
#include "sim-node/zone/core/entity.h"

typedef struct SharedWorld SharedWorld;

struct Zone {
    const Content *content;
    const GameRules *rules;
    const GameMap *map;
    CollisionWorld *collision; /* the map's world, and `solids` */
    CollisionWorld *bodiless;  /* the same without solid bodies: for props, and for paths */
    SolidSet *solids;          /* changed only through solids/solids.h */
    SharedWorld *map_world;
    char *name;
    int64_t epoch;
    size_t capacity; /* in players */

    Tick tick;
    int64_t unix_ms;
    Rng rng;
    bool closing;
    bool is_loading; /* its structures have yet to come: nobody arrives, and nothing falls */
    Arena scratch;   /* emptied as each step begins */

    Entities entities;
    EntityGrid grid;
    ZoneCalls calls;
    Map groups; /* by player id: the uint64_t id of the group of each who has one */
    ARRAY(ZoneOutput) outputs;
    void **system_states; /* in the order of zone_systems */
};

/* The tick at which a duration that begins now is over. */
static inline Tick zone_tick_after(const Zone *zone, double seconds)
{
    return zone->tick + ticks_from_seconds(seconds);
}

static inline bool zone_has_waited(const Zone *zone, Tick since, double seconds)
{
    return zone->tick - since >= ticks_from_seconds(seconds);
}

/* AI-8, PVP-1: near a map's spawn, nobody is attacked unprovoked. */
static inline bool zone_is_safe_at(const Zone *zone, Vec3 position)
{
    return vec3_horizontal_distance(position, zone->map->spawn) <= zone->rules->world.safe_radius_m;
}

/* 0 for a player who is in no group, or is not here. */
static inline uint64_t zone_group_of(const Zone *zone, uint64_t player_id)
{
    const uint64_t *group_id = map_get_id(&zone->groups, player_id);
    return group_id ? *group_id : 0;
}

/* Where something that is set down at `position` comes to rest. */
Vec3 zone_ground_at(const Zone *zone, Vec3 position);

/* The same, but inside the map, and beside or on top of any solid that would enclose it. For what
 * holds items, whose stored place may be older than the map. */
Vec3 zone_free_ground(const Zone *zone, Vec3 position);

/* BUILD-7: whether any piece is within `radius` of a place, at any height. */
bool zone_is_built_on(const Zone *zone, Vec3 position, float radius);

/* Where one who should appear at `position` does: outside any structure there, unless they are a
 * player with access to it. `entity` may be NULL. */
Vec3 zone_place_for(Zone *zone, Entity *entity, Vec3 position);

/* A place on the ground, uniform within `radius` of `centre` and inside the map. It is the centre's
 * ground in place of any that is screened from it. */
Vec3 zone_random_ground_in_sight(Zone *zone, Vec3 centre, float radius);

/* Whether the ground, a solid or a mesh parts one who stands at `feet` from what
 * stands at `place`. */
bool zone_is_screened(const Zone *zone, Vec3 feet, Vec3 place);

/* INT-2: whether the target's foot or top is in sight of one who stands at `feet`. */
bool zone_is_exposed(const Zone *zone, const Entity *target, Vec3 feet);

/* Whether the target is exposed to the user, and no further off than `reach_m`. */
bool zone_can_reach(const Zone *zone, const Entity *user, const Entity *target, float reach_m);
