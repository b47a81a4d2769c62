/* A world, and its bodies' coming and going. */
#include "sim-node/physics/sleep.h"
#include "sim-node/physics/solver.h"

#include <stdlib.h>

enum { BODY_BLOCK = 128, WALKER_LIMIT = 4096 };

PhysicsWorld *physics_create(PhysicsOptions options)
{
    PhysicsWorld *world = NEW(PhysicsWorld);
    world->options = options;
    world->solver = solver_create(options.gravity, options.seed);
    uint32_t cap = options.body_cap + WALKER_LIMIT;
    world->bodies = pool_create((PoolOptions){sizeof(Body), BODY_BLOCK, cap});
    world->unit_box = shape_create_box((Vec3){1, 1, 1});
    return world;
}

void physics_destroy(PhysicsWorld *world)
{
    if (!world)
        return;
    solver_destroy(world->solver);
    pool_destroy(world->bodies);
    shape_destroy(world->unit_box);
    for (size_t index = 0; index < world->columns.count; index++)
        shape_destroy(world->columns.items[index].shape);
    free(world->columns.items);
    free(world->listings.items);
    free(world->sleep_states.items);
    free(world->awake.items);
    free(world->contacts.items);
    free(world->reports.items);
    free(world->impacts.items);
    free(world);
}

const Pool *physics_body_pool(const PhysicsWorld *world)
{
    return world->bodies;
}

bool physics_is_awake(const PhysicsWorld *world)
{
    return world->awake_count > 0;
}

Vec3 limit_speed(Vec3 velocity)
{
    float speed = vec3_length(velocity);
    return speed > PHYSICS_SPEED_LIMIT ? vec3_scale(velocity, PHYSICS_SPEED_LIMIT / speed)
                                       : velocity;
}

static bool is_sound(const BodyOptions *options)
{
    const BodyMotion *motion = &options->motion;
    return options->shape && isnormal(options->mass) && options->mass > 0 &&
           isfinite(options->friction) && isfinite(vec3_length(motion->position)) &&
           quat_is_finite(motion->rotation) && vec3_is_finite(motion->velocity) &&
           vec3_is_finite(motion->spin);
}

/* NULL where physics_add_body fails. */
static Body *body_add(PhysicsWorld *world, const BodyOptions *options, BodyRole role)
{
    Handle handle;
    Body *body = is_sound(options) ? pool_take(world->bodies, &handle) : NULL;
    if (!body)
        return NULL;
    const BodyMotion *motion = &options->motion;
    *body = (Body){
        .collider = collider_at(options->shape, motion->position, quat_normalise(motion->rotation)),
        .velocity = limit_speed(motion->velocity),
        .spin = limit_speed(motion->spin),
        .handle = handle,
        .role = role,
        .resists_walkers = options->resists_walkers,
        .mass = options->mass,
        .friction = fmaxf(options->friction, 0),
        .group = options->group,
        .group_ends = world->step + options->group_steps,
        .owner = options->owner,
    };
    body->collider.is_rough = role == BODY_DEBRIS;
    *ARRAY_PUSH(&world->listings) =
        (Listing){collider_bounds(&body->collider), handle, .body = body};
    if (handle.index == world->sleep_states.count)
        *ARRAY_PUSH(&world->sleep_states) = SLEEP_ON_MAP;
    solver_set_mass(world->solver, body);
    sleep_wake(world, body);
    return body;
}

Body *body_get(const PhysicsWorld *world, Handle handle)
{
    Body *body = pool_get(world->bodies, handle);
    ASSERT(body);
    return body;
}

Handle physics_add_body(PhysicsWorld *world, const BodyOptions *options)
{
    const Body *body = body_add(world, options, options->is_debris ? BODY_DEBRIS : BODY_SOLID);
    return body ? body->handle : (Handle){0};
}

static const PhysicsShape *column_for(PhysicsWorld *world, Cylinder cylinder)
{
    for (size_t index = 0; index < world->columns.count; index++) {
        const Column *column = &world->columns.items[index];
        if (column->radius == cylinder.radius && column->height == cylinder.height)
            return column->shape;
    }
    PhysicsShape *shape = shape_create_column(cylinder.radius, cylinder.height);
    if (shape)
        *ARRAY_PUSH(&world->columns) = (Column){cylinder.radius, cylinder.height, shape};
    return shape;
}

Collider walker_collider(PhysicsWorld *world, Cylinder cylinder)
{
    Vec3 centre = vec3_add(cylinder.feet, (Vec3){0, cylinder.height / 2, 0});
    return (Collider){column_for(world, cylinder), centre, .rotation = QUAT_IDENTITY};
}

void physics_add_walker(PhysicsWorld *world, const Walker *walker)
{
    Collider collider = walker_collider(world, walker->cylinder);
    BodyOptions options = {
        .shape = collider.shape,
        .motion = {collider.centre, collider.rotation, .velocity = walker->velocity},
        .mass = walker->mass,
        .group = walker->group,
        .group_steps = 1,
        .owner = walker->owner,
    };
    body_add(world, &options, BODY_WALKER);
}

void physics_remove_body(PhysicsWorld *world, Handle handle)
{
    const Body *body = body_get(world, handle);
    world->awake_count -= body->awake;
    world->has_lost_support |= body->role != BODY_WALKER;
    world->sleep_states.items[handle.index] = SLEEP_ON_MAP;
    pool_return(world->bodies, handle);
}

void physics_push(PhysicsWorld *world, Handle handle, Vec3 velocity_change)
{
    Body *body = body_get(world, handle);
    if (isfinite(vec3_length(velocity_change)))
        body->velocity = limit_speed(vec3_add(body->velocity, velocity_change));
    sleep_wake(world, body);
}

void physics_reshape(PhysicsWorld *world, Handle handle, const PhysicsShape *shape)
{
    Body *body = body_get(world, handle);
    body->collider = collider_at(shape, body_motion(body).position, body->collider.rotation);
    solver_set_mass(world->solver, body);
    sleep_wake(world, body);
}

void physics_set_gravity(PhysicsWorld *world, float gravity)
{
    world->options.gravity = gravity;
    solver_set_gravity(world->solver, gravity);
}
