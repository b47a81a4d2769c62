#include "sim-node/navigation/footing.h"

enum { LEVEL_LIMIT = 32 }; /* that are looked through, over one point */

/* A trial stride that ends further than this from where it was aimed has met something. */
static const float DEFLECTION_M = 0.01F;

static bool is_too_steep(const MotionBody *body, Ground ground)
{
    return vec3_length(vec3_horizontal(ground.normal)) > body->max_slope * ground.normal.y;
}

static bool can_stand(const Footing *footing, Vec3 point, Ground ground)
{
    const MotionBody *body = &footing->body;
    if (is_too_steep(body, ground))
        return false;
    point.y = ground.height + body->step_height;
    Cylinder trunk = {
        .feet = collision_clamp(footing->world, point, body->radius),
        .radius = body->radius,
        .height = body->height - body->step_height,
    };
    return collision_separate(footing->world, &trunk) && trunk.feet.x == point.x &&
           trunk.feet.z == point.z;
}

/* They are found from the top down, and of a tower only the lowest are kept. */
static void find_floors_among_solids(const Footing *footing, float x, float z, Floors *floors)
{
    Ground levels[LEVEL_LIMIT];
    size_t found = 0;
    for (Vec3 point = {x, INFINITY, z}; found < LEVEL_LIMIT; found++) {
        levels[found] = collision_ground(footing->world, point, footing->body.radius);
        if (levels[found].height > point.y)
            break;
        point.y = levels[found].height - footing->body.height;
    }
    floors->count = 0;
    for (size_t level = found > MESH_FLOOR_LIMIT ? found - MESH_FLOOR_LIMIT : 0; level < found;
         level++) {
        if (can_stand(footing, (Vec3){x, 0, z}, levels[level]))
            floors->heights[floors->count++] = levels[level].height;
    }
}

/* Most of a map is open ground, where one search serves the whole strip. */
void footing_find_floors(const void *context, const Strip *strip, Floors floors[MESH_STRIP_POINTS])
{
    const Footing *footing = context;
    Bounds line = {{strip->x[0], -INFINITY, strip->z},
                   {strip->x[MESH_STRIP_POINTS - 1], INFINITY, strip->z}};
    const Terrain *terrain =
        collision_open_terrain(footing->world, bounds_widen(line, footing->body.radius));
    for (size_t point = 0; point < MESH_STRIP_POINTS; point++) {
        if (!terrain) {
            find_floors_among_solids(footing, strip->x[point], strip->z, &floors[point]);
            continue;
        }
        Ground ground = terrain_ground(terrain, strip->x[point], strip->z);
        floors[point].heights[0] = ground.height;
        floors[point].count = !is_too_steep(&footing->body, ground);
    }
}

bool footing_way_is_straight(const Footing *footing, Vec3 from, Vec3 to)
{
    const MotionBody *body = &footing->body;
    Vec3 line = vec3_horizontal(vec3_subtract(to, from));
    int strides = 1 + (int)(vec3_length(line) / body->radius);
    Vec3 stride = vec3_scale(line, 1 / (float)strides);
    MotionState trial = {.position = from};
    for (int taken = 0; taken < strides; taken++) {
        Vec3 aimed = vec3_add(trial.position, stride);
        motion_step_velocity(footing->world, body, vec3_scale(stride, TICKS_PER_SECOND), &trial);
        if (vec3_horizontal_distance(trial.position, aimed) > DEFLECTION_M)
            return false;
    }
    return fabsf(trial.position.y - to.y) < body->height;
}
