/* Maps: the static geometry of a zone, and what stands in it at the start. Every position has its
 * height filled in, from the terrain where the pack left it out. */
#pragma once

#include "content/effects.h"
#include "content/heightmap.h"
#include "content/static_mesh.h"
#include "content/terrain.h"
#include "core/failure.h"

typedef enum {
    OBSTACLE_BOX,
} ObstacleShape;

typedef struct {
    ObstacleShape shape;
    Vec3 position; /* the middle of its underside */
    Vec3 size;     /* whole extents, before the turn */
    float yaw;
    const char *client;
} Obstacle;

enum { SPAWN_CHOICE_LIMIT = 16 };

/* AI-9: a spawn point draws among these by weight. */
typedef struct {
    const Species *species;
    double weight;
} SpawnChoice;

typedef CONTENT_LIST(double) Hours; /* none, or from and to */

/* Of the types, the one that its list is named for is set, and the others are NULL. A spawn point
 * may have `choices` in its place. */
typedef struct {
    const char *key; /* stable, and unique in the map: saved state and claims name it */
    Vec3 position;
    float yaw;
    const NodeType *node;
    const StationType *station;
    const ContainerType *container;
    const PropType *prop;
    const Giver *giver;
    const ObjectType *object;
    const Species *species;
    bool is_public;   /* of a station (CRAFT-8) */
    bool is_personal; /* of a container (BOX-4) */
    int level;        /* of a creature (AI-7) */
    int max_level;    /* or 0; like the rest, of a spawn point (AI-9) */
    CONTENT_LIST(SpawnChoice) choices;
    Hours hours;
} Placement;

typedef CONTENT_LIST(Placement) Placements;

/* DIE-1: a player respawns at the last one that they came near. */
typedef struct {
    int id; /* stable, and unique in the map: a player's saved state names it */
    Vec3 position;
    float yaw;
    float radius_m;
} RespawnPoint;

enum { HAZARD_LIMIT = 64 }; /* of each kind, in one map */

/* A kill zone (MOVE-6), a trap (MOVE-5) or a volume (FX-6): a box along the axes. */
typedef struct {
    Vec3 position; /* the middle of its underside */
    Vec3 size;
    const char *client;
    double damage;      /* of a trap */
    EffectRefs effects; /* of a volume, like the next */
    CharacterKinds characters;
} Hazard;

typedef CONTENT_LIST(Hazard) Hazards;

/* X and Z each run from -size_m / 2 to size_m / 2. Not every process has its geometry and longer
 * lists: see PackUse. */
struct GameMap {
    CONTENT_ROW;
    float size_m;
    Vec3 spawn;
    float spawn_yaw;
    float no_building_m; /* BUILD-8: around its spawn, givers, stones and entrances */
    bool pvp;
    bool is_dungeon;        /* it has no fog, and no fast travel leaves it (MAP-3) */
    const Dungeon *dungeon; /* the one that it is for, or NULL */
    Terrain terrain;
    const Heightmap *heightmap;          /* where the terrain came from, or NULL */
    CONTENT_LIST(const char *) includes; /* their entries are in the lists already */
    CONTENT_LIST(StaticMesh) meshes;
    CONTENT_LIST(Obstacle) obstacles;
    CONTENT_LIST(RespawnPoint) checkpoints;
    Hazards kill_zones;
    Hazards traps;
    Hazards volumes;
    Placements nodes;
    Placements stations;
    Placements containers;
    Placements props;
    Placements givers;
    Placements objects;
    Placements creatures; /* spawn points; not in the client view */
};

/* Whether X and Z are within the map, edges included. */
bool game_map_contains(const GameMap *map, Vec3 position);

/* The same, saying what the limit is. */
bool game_map_check_position(const GameMap *map, Vec3 position, Failure *failure);

static inline bool hazard_contains(const Hazard *box, Vec3 point)
{
    Vec3 offset = vec3_subtract(point, box->position);
    return fabsf(offset.x) <= box->size.x / 2 && fabsf(offset.z) <= box->size.z / 2 &&
           offset.y >= 0 && offset.y <= box->size.y;
}

/* Whether any of a straight move lies in the box, faces included. */
bool hazard_is_crossed(const Hazard *box, Vec3 from, Vec3 to);
