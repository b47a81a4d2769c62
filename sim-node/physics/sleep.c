#include "sim-node/physics/sleep.h"

#include "motion/solid_set.h"

enum { STILL_STEPS = 10, DEBRIS_STILL_STEPS = 5 };

/* A body is still while no point of it strays this far. The allowance grows once it has been awake
 * for long, so that nothing rocks or creeps for ever. */
static const float STRAY_M = 0.004F;
static const float PATIENCE_S = 2;
static const float STRAY_GROWTH_M_PER_S = 0.006F;
static const float STRAY_LIMIT_M = 0.04F;

static const float WAKING_SPEED = 0.3F; /* that a blow would give the sleeper */
static const float LEAST_LIFT = 0.05F;  /* the upward part of a supporting contact's normal */

static void note_move(const PhysicsWorld *world, Body *body)
{
    body->rest.centre = body->collider.centre;
    body->rest.rotation = body->collider.rotation;
    body->rest.moved_at = world->step;
}

void sleep_wake(PhysicsWorld *world, Body *body)
{
    if (!body->awake) {
        body->rest.centre = body->collider.centre;
        body->rest.rotation = body->collider.rotation;
        world->awake_count++;
    }
    body->awake = true;
    world->sleep_states.items[body->handle.index] = SLEEP_NONE;
    body->rest.woke_at = world->step;
}

static bool has_lost_support(const PhysicsWorld *world, const Body *body)
{
    for (size_t index = 0; index < body->rest.support_count; index++) {
        const Body *support = pool_get(world->bodies, body->rest.supports[index]);
        if (!support || support->rest.moved_at >= body->rest.slept_at)
            return true;
    }
    return false;
}

void sleep_wake_unsupported(PhysicsWorld *world)
{
    for (uint32_t index = 0; index < world->sleep_states.count; index++) {
        if (world->sleep_states.items[index] != SLEEP_ON_BODIES)
            continue;
        Body *body = pool_at(world->bodies, index);
        if (has_lost_support(world, body))
            sleep_wake(world, body);
    }
    world->has_lost_support = false;
}

void physics_wake_touching(PhysicsWorld *world, const SolidSet *changed)
{
    size_t cursor = 0;
    const Solid *solid = solid_set_next(changed, &cursor);
    while (solid && solid->is_body)
        solid = solid_set_next(changed, &cursor);
    for (size_t index = 0; solid && index < world->listings.count; index++) {
        const Listing *listing = &world->listings.items[index];
        if (solid_set_touches(changed, bounds_widen(listing->bounds, STRAY_LIMIT_M)) &&
            pool_get(world->bodies, listing->handle))
            sleep_wake(world, listing->body);
    }
}

void sleep_wake_struck(PhysicsWorld *world, const Contact *contact)
{
    Body *first = contact->bodies[0];
    Body *second = contact->bodies[1];
    Body *sleeper = first->awake ? second : first;
    const Body *striker = first->awake ? first : second;
    if (sleeper->awake || (striker->role == BODY_WALKER && sleeper->resists_walkers))
        return;
    const ContactPoint *point = &contact->manifold.points[0];
    float closing = vec3_dot(vec3_subtract(first->velocity, second->velocity), point->normal);
    if (closing * striker->mass / (striker->mass + sleeper->mass) > WAKING_SPEED)
        sleep_wake(world, sleeper);
}

void sleep_note_supports(const Contact *contact)
{
    if (contact->bodies[0])
        contact->bodies[0]->rest.touches = true;
    contact->bodies[1]->rest.touches = true;
    float lift = contact->manifold.points[0].normal.y;
    Body *upper = contact->bodies[lift > 0];
    const Body *lower = contact->bodies[lift <= 0];
    if (!upper || !lower || !upper->awake || fabsf(lift) < LEAST_LIFT)
        return;
    if (upper->rest.support_count < SUPPORT_LIMIT)
        upper->rest.supports[upper->rest.support_count++] = lower->handle;
}

static float stray_allowed(const PhysicsWorld *world, const Body *body)
{
    float overdue_s = (float)ticks_to_seconds(world->step - body->rest.woke_at) - PATIENCE_S;
    return fminf(STRAY_M + STRAY_GROWTH_M_PER_S * fmaxf(overdue_s, 0), STRAY_LIMIT_M);
}

void sleep_if_still(PhysicsWorld *world, Body *body)
{
    Rest *rest = &body->rest;
    const Collider *collider = &body->collider;
    float stray = vec3_distance(rest->centre, collider->centre) +
                  quat_angle_between(rest->rotation, collider->rotation) * collider->shape->radius;
    if (stray > stray_allowed(world, body))
        note_move(world, body);
    Tick needed = body->role == BODY_DEBRIS ? DEBRIS_STILL_STEPS : STILL_STEPS;
    if (!rest->touches || world->step - rest->moved_at < needed ||
        world->step - rest->woke_at < needed)
        return;
    body->awake = false;
    world->sleep_states.items[body->handle.index] =
        rest->support_count > 0 ? SLEEP_ON_BODIES : SLEEP_ON_MAP;
    body->velocity = body->spin = body->collider.travel = (Vec3){0};
    body->collider.sway = 0;
    rest->slept_at = world->step;
    world->awake_count--;
}
