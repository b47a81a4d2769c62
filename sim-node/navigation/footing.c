#include "sim-node/navigation/footing.h"

#include "sim-node/navigation/mesh.h"

/* A trial stride that ends further than this from where it was aimed has met something. */
static const float DEFLECTION_M = 0.01F;

static bool can_stand(const Footing *footing, Vec3 point, Ground ground)
{
    const MotionBody *body = &footing->body;
    if (vec3_length(vec3_horizontal(ground.normal)) > body->max_slope * ground.normal.y)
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

size_t footing_find_floors(const void *context, float x, float z, float *heights)
{
    const Footing *footing = context;
    size_t count = 0;
    Vec3 point = {x, INFINITY, z};
    for (int level = 0; level < MESH_FLOOR_LIMIT; level++) {
        Ground ground = collision_ground(footing->world, point, footing->body.radius);
        if (ground.height > point.y)
            break;
        if (can_stand(footing, point, ground))
            heights[count++] = ground.height;
        point.y = ground.height - footing->body.height;
    }
    return count;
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
