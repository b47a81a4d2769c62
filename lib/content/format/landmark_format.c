#include "content/format/notation.h"

static const ShapeField region_fields[] = {
    FIELD(Region, map, "The map that it lies in.", REFERENCE(GameMap)),
    FIELD(Region, position, "The middle of its circle.", POSITION),
    FIELD(Region, radius_m, "Along the ground (MAP-2).", METRES, POSITIVE),
};

const Shape region_shape = {ROW_SHAPE(Region, region_fields)};

static const ShapeField landmark_fields[] = {
    FIELD(Landmark, map, "The map that it stands in.", REFERENCE(GameMap)),
    FIELD(Landmark, position, "Where it stands.", POSITION),
    NAMED_FIELD(Landmark, yaw, "yaw_degrees", "0 faces +Z, 90 faces +X.", DEGREES(-360, 360),
                OPTIONAL),
    FIELD(Landmark, body, "Its size.", OBJECT(body_shape)),
};

const Shape stone_shape = {ROW_SHAPE(TravelStone, landmark_fields)};
const Shape site_shape = {ROW_SHAPE(BuildSite, landmark_fields)};

bool map_settle(Loader *loader, const GameMap *map, Vec3 *position)
{
    if (!map || map->size_m <= 0 || !map->terrain.heights)
        return false;
    if (!game_map_contains(map, *position))
        return loader_error_at(loader, "position", "is outside the map, whose edges are at %g",
                               map->size_m / 2.0);
    if (isnan(position->y))
        position->y = terrain_height(&map->terrain, position->x, position->z);
    return true;
}

static bool settle(Loader *loader, const GameMap *map, Vec3 *position)
{
    if (map && map->is_dungeon)
        return loader_error_at(loader, "map", "\"%s\" is a dungeon's", map->key);
    return map_settle(loader, map, position);
}

static void stone_finish(Loader *loader, TravelStone *stone, float arrival_m)
{
    loader_enter_row(loader, TABLE_OF_TravelStone, &stone->row);
    if (settle(loader, stone->map, &stone->position) &&
        !game_map_contains(stone->map, stone_arrival(stone, arrival_m)))
        loader_error_at(loader, "yaw_degrees", "puts the arrival point outside the map");
}

void landmarks_finish(Loader *loader, Content *content)
{
    for (size_t i = 0; i < content->regions.count; i++) {
        Region *region = (Region *)&content->regions.items[i];
        loader_enter_row(loader, TABLE_OF_Region, &region->row);
        settle(loader, region->map, &region->position);
    }
    for (size_t i = 0; i < content->sites.count; i++) {
        BuildSite *site = (BuildSite *)&content->sites.items[i];
        loader_enter_row(loader, TABLE_OF_BuildSite, &site->row);
        settle(loader, site->map, &site->position);
    }
    for (size_t i = 0; i < content->stones.count; i++)
        stone_finish(loader, (TravelStone *)&content->stones.items[i],
                     content->rules.world.stone_arrival_m);
}
