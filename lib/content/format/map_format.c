#include "content/format/notation.h"
#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>

/* Placements leave at least half of a zone's entities to players, drops and projectiles. */
enum {
    OBSTACLE_LIMIT = 65536,
    MESH_LIMIT = 65536,
    INCLUDE_LIMIT = 64,
    CHECKPOINT_LIMIT = 64,
    NODE_PLACEMENT_LIMIT = ZONE_ENTITY_LIMIT / 4,
    CREATURE_PLACEMENT_LIMIT = ZONE_ENTITY_LIMIT / 8,
    PROP_PLACEMENT_LIMIT = 2048,
    FIXTURE_PLACEMENT_LIMIT = ZONE_FIXTURE_LIMIT / 4,
};

#define YAW_FIELD(Type, member)                                                                   \
    NAMED_FIELD(Type, member, #member "_degrees", "0 faces +Z, 90 faces +X.", DEGREES(-360, 360), \
                OPTIONAL)

static const char *const ObstacleShape_names[] = {"box", NULL};

static const ShapeField obstacle_fields[] = {
    FIELD(Obstacle, shape, "What it is.", CHOICE(ObstacleShape_names), DEFAULT("box")),
    FIELD(Obstacle, position, "The middle of its underside.", POSITION),
    FIELD(Obstacle, size, "Whole extents, before the turn.", .kind = VALUE_EXTENTS),
    YAW_FIELD(Obstacle, yaw),
    FIELD(Obstacle, client, "Passed on to clients unread.", CLIENT_OBJECT),
};

const Shape obstacle_shape = {SHAPE(Obstacle, obstacle_fields)};

static const ShapeField checkpoint_fields[] = {
    FIELD(RespawnPoint, id, "Names it in saved state. Never change one.", INTEGER(1, INT32_MAX)),
    FIELD(RespawnPoint, position, "Where a player respawns.", POSITION),
    YAW_FIELD(RespawnPoint, yaw),
    FIELD(RespawnPoint, radius_m, "Coming this near makes it theirs.", METRES, POSITIVE),
};

static const Shape checkpoint_shape = {SHAPE(RespawnPoint, checkpoint_fields)};

static const ShapeField hazard_fields[] = {
    FIELD(Hazard, position, "The middle of its underside.", POSITION),
    FIELD(Hazard, size, "Whole extents, along the axes.", .kind = VALUE_EXTENTS),
    FIELD(Hazard, client, "Passed on to clients unread.", CLIENT_OBJECT),
};

static const Shape hazard_shape = {SHAPE(Hazard, hazard_fields)};

static const ShapeField trap_fields[] = {
    FIELD(Hazard, damage, "Of each hit, before defence.", AMOUNT, POSITIVE),
};

#define HAZARD_SHAPE(shape_name, field_table)                                                     \
    .name = (shape_name), .size = sizeof(Hazard), .base = &hazard_shape, .fields = (field_table), \
    .field_count = COUNT_OF(field_table)

static const Shape trap_shape = {HAZARD_SHAPE("Trap", trap_fields)};

static const ShapeField volume_fields[] = {
    FIELD(Hazard, effects, "Held on whoever's feet are in it.", EFFECT_LIST, .min_count = 1),
    NAMED_FIELD(Hazard, characters, "for", "Whom it affects.", CHOICE(CharacterKind_names),
                LIST_OF_SOME(CHARACTER_KIND_COUNT), .fallback = "[\"player\", \"creature\"]"),
};

static const Shape volume_shape = {HAZARD_SHAPE("Volume", volume_fields)};

static const ShapeField placement_fields[] = {
    FIELD(Placement, key, "Names it in saved state. Unique in the map; never change one.", KEY),
    FIELD(Placement, position, "Where it stands.", POSITION),
    YAW_FIELD(Placement, yaw),
};

static const Shape placement_shape = {SHAPE(Placement, placement_fields)};

#define TYPE_FIELD(member, Type) \
    NAMED_FIELD(Placement, member, "type", "What stands here.", REFERENCE(Type))

#define PLACEMENT_SHAPE(Name, ...)                                \
    static const ShapeField Name##_fields[] = {__VA_ARGS__};      \
    static const Shape Name##_shape = {.name = #Name,             \
                                       .size = sizeof(Placement), \
                                       .base = &placement_shape,  \
                                       .fields = Name##_fields,   \
                                       .field_count = COUNT_OF(Name##_fields)}

PLACEMENT_SHAPE(PlacedNode, TYPE_FIELD(node, NodeType));
PLACEMENT_SHAPE(PlacedContainer, TYPE_FIELD(container, ContainerType),
                NAMED_FIELD(Placement, is_personal, "personal",
                            "Each player has contents of their own (BOX-4).", FLAG, OPTIONAL));
PLACEMENT_SHAPE(PlacedProp, TYPE_FIELD(prop, PropType));
PLACEMENT_SHAPE(PlacedObject, TYPE_FIELD(object, ObjectType));
PLACEMENT_SHAPE(PlacedGiver, TYPE_FIELD(giver, Giver));
PLACEMENT_SHAPE(PlacedStation, TYPE_FIELD(station, StationType),
                NAMED_FIELD(Placement, is_public, "public",
                            "Each starter has a job of their own (CRAFT-8).", FLAG, OPTIONAL));

static const ShapeField spawn_choice_fields[] = {
    NAMED_FIELD(SpawnChoice, species, "type", "Which species.", REFERENCE(Species)),
    FIELD(SpawnChoice, weight, "Its share of the draw.", AMOUNT, POSITIVE, DEFAULT(1)),
};

static const Shape spawn_choice_shape = {SHAPE(SpawnChoice, spawn_choice_fields)};

static const ShapeField spawn_point_fields[] = {
    NAMED_FIELD(Placement, species, "type", "Its species, unless it has types.", REFERENCE(Species),
                OPTIONAL),
    NAMED_FIELD(Placement, choices, "types", "One is drawn for each creature (AI-9).",
                OBJECT(spawn_choice_shape), LIST_OF_SOME(SPAWN_CHOICE_LIMIT), OPTIONAL,
                UNIQUE_BY(type)),
    FIELD(Placement, level, "Of the creature (AI-7).", INTEGER(1, LEVEL_LIMIT), DEFAULT(1)),
    FIELD(Placement, max_level, "Its level is then drawn from level to this.",
          INTEGER(1, LEVEL_LIMIT), OPTIONAL),
    FIELD(Placement, hours, "From and to, such as [20, 5] for the night.", NUMBER(0, HOURS_PER_DAY),
          .min_count = 2, .max_count = 2, OPTIONAL),
};

static void spawn_point_check(Loader *loader, void *object)
{
    const Placement *point = object;
    if (!point->species && point->choices.count == 0)
        loader_error_at(loader, "type", "is missing");
    if (point->species && point->choices.count > 0)
        loader_error_at(loader, "types", "cannot be given beside type");
    if (point->max_level > 0)
        CHECK_NOT_BELOW(loader, point, max_level, level);
    if (point->hours.count > 0 && point->hours.items[0] == point->hours.items[1])
        loader_error_at(loader, "hours", "must differ; leave them out for the whole day");
}

static const Shape SpawnPoint_shape = {
    .name = "SpawnPoint",
    .size = sizeof(Placement),
    .base = &placement_shape,
    .fields = spawn_point_fields,
    .field_count = COUNT_OF(spawn_point_fields),
    .check = spawn_point_check,
};

static const ShapeField map_fields[] = {
    FIELD(GameMap, size_m, "The side of a square around the origin.", METRES, .min = 1),
    FIELD(GameMap, spawn, "Where players first appear.", POSITION),
    YAW_FIELD(GameMap, spawn_yaw),
    FIELD(GameMap, pvp, "Players can hurt each other (PVP-1).", FLAG, OPTIONAL),
    FIELD(GameMap, no_building_m,
          "Nobody builds this near to its spawn, a giver, a stone or an entrance (BUILD-8).",
          METRES, OPTIONAL),
    NAMED_FIELD(GameMap, terrain, "heights",
                "The ground, edge to edge: rows from -Z to +Z, each from -X to +X.",
                .kind = VALUE_HEIGHTS, .fallback = "[[0, 0], [0, 0]]", LOCAL),
    FIELD(GameMap, heightmap, "The ground from a file, in place of heights.",
          PART(heightmap_shape)),
    FIELD(GameMap, includes, "JSON files, from the pack's folder, that add to the map's lists.",
          FILE_NAME, LIST_OF_ANY(INCLUDE_LIMIT)),
    FIELD(GameMap, meshes, "Static triangle meshes.", OBJECT(static_mesh_shape),
          LIST_OF_ANY(MESH_LIMIT), LOCAL),
    FIELD(GameMap, obstacles, "Static solids.", OBJECT(obstacle_shape), LIST_OF_ANY(OBSTACLE_LIMIT),
          LOCAL),
    FIELD(GameMap, checkpoints, "Where the dead come back (DIE-1).", OBJECT(checkpoint_shape),
          LIST_OF_ANY(CHECKPOINT_LIMIT)),
    FIELD(GameMap, kill_zones, "Boxes that kill whoever enters (MOVE-6).", OBJECT(hazard_shape),
          LIST_OF_ANY(HAZARD_LIMIT), LOCAL),
    FIELD(GameMap, traps, "Boxes that hurt players (MOVE-5).", OBJECT(trap_shape),
          LIST_OF_ANY(HAZARD_LIMIT), LOCAL),
    FIELD(GameMap, volumes, "Boxes that hold effects on characters (FX-6).", OBJECT(volume_shape),
          LIST_OF_ANY(HAZARD_LIMIT), LOCAL),
    FIELD(GameMap, nodes, "To harvest.", OBJECT(PlacedNode_shape),
          LIST_OF_ANY(NODE_PLACEMENT_LIMIT), LOCAL),
    FIELD(GameMap, stations, "To craft at.", OBJECT(PlacedStation_shape),
          LIST_OF_ANY(FIXTURE_PLACEMENT_LIMIT)),
    FIELD(GameMap, containers, "To store items in.", OBJECT(PlacedContainer_shape),
          LIST_OF_ANY(FIXTURE_PLACEMENT_LIMIT)),
    FIELD(GameMap, props, "To throw and break. A position is the middle of the underside.",
          OBJECT(PlacedProp_shape), LIST_OF_ANY(PROP_PLACEMENT_LIMIT), LOCAL),
    FIELD(GameMap, givers, "To take quests from.", OBJECT(PlacedGiver_shape),
          LIST_OF_ANY(FIXTURE_PLACEMENT_LIMIT)),
    FIELD(GameMap, objects, "For scripts to give a use (SCRIPT-6).", OBJECT(PlacedObject_shape),
          LIST_OF_ANY(OBJECT_LIMIT), LOCAL),
    FIELD(GameMap, creatures, "Spawn points.", OBJECT(SpawnPoint_shape),
          LIST_OF_ANY(CREATURE_PLACEMENT_LIMIT), SERVER_ONLY, LOCAL),
};

const Shape map_shape = {ROW_SHAPE(GameMap, map_fields)};

typedef struct {
    Loader *loader;
    const GameMap *map;
    int max_level;
    Map keys;
} Survey;

static void require_inside(const Survey *survey, const char *name, Vec3 position)
{
    if (!game_map_contains(survey->map, position))
        loader_error_at(survey->loader, name, "is outside the map, whose edges are at %g",
                        survey->map->size_m / 2.0);
}

static void check_placement(Survey *survey, Placement *placement)
{
    require_inside(survey, "position", placement->position);
    if (survey->max_level > 0 && placement->level > survey->max_level)
        loader_error_at(survey->loader, "level", "is above max_level, %d", survey->max_level);
    if (survey->max_level > 0 && placement->max_level > survey->max_level)
        loader_error_at(survey->loader, "max_level", "is above that of levels.json, %d",
                        survey->max_level);
    if (text_is_empty(placement->key))
        return;
    if (map_get_text(&survey->keys, placement->key))
        loader_error_at(survey->loader, "key", "\"%s\" is used twice in this map", placement->key);
    map_put_text(&survey->keys, placement->key, placement);
}

static void check_placements(Survey *survey, const char *list, Placements placements)
{
    for (size_t i = 0; i < placements.count; i++) {
        size_t outer = loader_enter(survey->loader, "%s[%zu]", list, i);
        check_placement(survey, (Placement *)&placements.items[i]);
        loader_leave(survey->loader, outer);
    }
}

/* A player who came back to life in a kill zone could never leave it. */
static void require_safe(const Survey *survey, const char *name, Vec3 position)
{
    for (size_t i = 0; i < survey->map->kill_zones.count; i++) {
        if (hazard_is_crossed(&survey->map->kill_zones.items[i], position, position))
            loader_error_at(survey->loader, name, "is inside kill_zones[%zu]", i);
    }
}

static void check_hazards(const Survey *survey, const char *list, Hazards hazards)
{
    for (size_t i = 0; i < hazards.count; i++) {
        size_t outer = loader_enter(survey->loader, "%s[%zu]", list, i);
        require_inside(survey, "position", hazards.items[i].position);
        loader_leave(survey->loader, outer);
    }
}

static void check_life_and_death(const Survey *survey)
{
    const GameMap *map = survey->map;
    check_hazards(survey, "kill_zones", map->kill_zones);
    check_hazards(survey, "traps", map->traps);
    check_hazards(survey, "volumes", map->volumes);
    require_safe(survey, "spawn", map->spawn);
    for (size_t i = 0; i < map->checkpoints.count; i++) {
        const RespawnPoint *point = &map->checkpoints.items[i];
        size_t outer = loader_enter(survey->loader, "checkpoints[%zu]", i);
        require_inside(survey, "position", point->position);
        require_safe(survey, "position", point->position);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (map->checkpoints.items[earlier].id == point->id)
                loader_error_at(survey->loader, "id", "%d is used twice in this map", point->id);
        }
        loader_leave(survey->loader, outer);
    }
}

static bool stays_near(const StaticMesh *mesh)
{
    Vec3 *vertices = NEW_ARRAY(Vec3, mesh->model.vertex_count);
    static_mesh_place(mesh, vertices);
    bool is_near = true;
    for (size_t i = 0; i < mesh->model.vertex_count; i++)
        is_near &= vec3_length(vertices[i]) <= MAP_SIZE_LIMIT_M;
    free(vertices);
    return is_near;
}

static void check_meshes(const Survey *survey)
{
    Loader *loader = survey->loader;
    size_t triangles = 0;
    size_t vertices = 0;
    for (size_t i = 0; i < survey->map->meshes.count; i++) {
        const StaticMesh *mesh = &survey->map->meshes.items[i];
        triangles += mesh->model.triangle_count;
        vertices += mesh->model.vertex_count;
        if (triangles > MAP_TRIANGLE_LIMIT || vertices > MAP_VERTEX_LIMIT) {
            loader_error_at(loader, "meshes", "may have %d triangles and %d vertices in all",
                            MAP_TRIANGLE_LIMIT, MAP_VERTEX_LIMIT);
            return;
        }
        size_t outer = loader_enter(loader, "meshes[%zu]", i);
        require_inside(survey, "position", mesh->position);
        if (!stays_near(mesh))
            loader_error(loader, "reaches more than %d m from the origin: check its unit_m",
                         MAP_SIZE_LIMIT_M);
        loader_leave(loader, outer);
    }
}

static void map_finish(Loader *loader, GameMap *map, int max_level)
{
    Survey survey = {.loader = loader, .map = map, .max_level = max_level};
    require_inside(&survey, "spawn", map->spawn);
    for (size_t i = 0; i < map->obstacles.count; i++) {
        size_t outer = loader_enter(loader, "obstacles[%zu]", i);
        require_inside(&survey, "position", map->obstacles.items[i].position);
        loader_leave(loader, outer);
    }
    check_meshes(&survey);
    check_life_and_death(&survey);
    check_placements(&survey, "nodes", map->nodes);
    check_placements(&survey, "stations", map->stations);
    check_placements(&survey, "containers", map->containers);
    check_placements(&survey, "props", map->props);
    check_placements(&survey, "givers", map->givers);
    check_placements(&survey, "objects", map->objects);
    check_placements(&survey, "creatures", map->creatures);
    map_free(&survey.keys);
}

void maps_finish(Loader *loader, Content *content)
{
    for (size_t i = 0; i < content->maps.count; i++) {
        GameMap *map = (GameMap *)&content->maps.items[i];
        loader_enter_row(loader, TABLE_OF_GameMap, &map->row);
        if (map->size_m > 0 && map->terrain.samples > 0)
            map_finish(loader, map, content->levels.max_level);
    }
}
