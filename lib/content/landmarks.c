#include "content/landmarks.h"

#include "content/maps.h"

bool region_contains(const Region *region, Vec3 position)
{
    return vec3_horizontal_distance(region->position, position) <= region->radius_m;
}

Vec3 stone_arrival(const TravelStone *stone, float distance_m)
{
    Vec3 point = vec3_advance(stone->position, vec3_from_angles(stone->yaw, 0), distance_m);
    point.y = fmaxf(point.y, terrain_height(&stone->map->terrain, point.x, point.z));
    return point;
}
