#include "content/dungeons.h"

Vec3 entrance_surroundings(const DungeonEntrance *entrance, float turn)
{
    Vec3 way = vec3_from_angles(entrance->yaw + turn, 0);
    Vec3 point = vec3_advance(entrance->position, way, entrance->apron_m);
    point.y = fmaxf(point.y, terrain_height(&entrance->map->terrain, point.x, point.z));
    return point;
}
