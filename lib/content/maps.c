#include "content/maps.h"

bool game_map_contains(const GameMap *map, Vec3 position)
{
    return fabsf(position.x) <= map->size_m / 2 && fabsf(position.z) <= map->size_m / 2;
}
