#include "sim-node/physics/contacts.h"
#include "sim-node/physics/sleep.h"
#include "sim-node/physics/solver.h"

static const float LEAST_IMPACT_SPEED = 1;
static const float CLEARANCE_M = 0.01F;
static const float WORLD_HEIGHT_M = 10000;

static bool is_solid(const Body *body)
{
    return body && body->role == BODY_SOLID;
}

/* A blow takes two steps, one to close the gap and one to stop, and a push goes on for many. */
static bool meets_anew(const PhysicsWorld *world, Body *body, const Body *other)
{
    if (!is_solid(body))
        return true;
    const void *owner = other ? other->owner : NULL;
    bool anew =
        body->last_met != owner || body->last_met_at == 0 || world->step - body->last_met_at > 1;
    body->last_met = owner;
    body->last_met_at = world->step;
    return anew;
}

/* Where a point that the body had as the step began is now. */
static Vec3 carried(const PhysicsWorld *world, const Body *body, Vec3 point)
{
    if (!body || body->seen_at != world->step)
        return point;
    Quat turn = quat_multiply(body->collider.rotation, quat_inverse(body->before.rotation));
    Vec3 arm = vec3_subtract(point, body->before.centre);
    return vec3_add(body->collider.centre, quat_rotate(turn, arm));
}

static Vec3 travel_of(const Body *body)
{
    return body ? body->collider.travel : (Vec3){0};
}

/* The middle of the points that touch together: of a face, if it lands flat. */
static Vec3 middle_of(const Manifold *manifold)
{
    Vec3 middle = manifold->points[0].position;
    float count = 1;
    for (size_t index = 1; index < manifold->count; index++) {
        if (manifold->points[index].gap <= manifold->points[0].gap + TOUCH_M)
            middle = vec3_lerp(middle, manifold->points[index].position, 1 / ++count);
    }
    return middle;
}

static void note_impact(PhysicsWorld *world, const Contact *contact)
{
    Body *first = contact->bodies[0];
    Body *second = contact->bodies[1];
    if (!is_solid(first) && !is_solid(second))
        return;
    const ContactPoint *nearest = &contact->manifold.points[0];
    Vec3 travel = vec3_subtract(travel_of(second), travel_of(first));
    float closing = -vec3_dot(travel, nearest->normal);
    if (closing < LEAST_IMPACT_SPEED * STEP_SECONDS || closing < nearest->gap)
        return;
    bool anew = meets_anew(world, first, second);
    if (!meets_anew(world, second, first) || !anew)
        return;
    Vec3 point = middle_of(&contact->manifold);
    Vec3 on_first = vec3_advance(point, travel, fmaxf(nearest->gap, 0) / closing);
    *ARRAY_PUSH(&world->impacts) = (Impact){
        .owners = {first ? first->owner : NULL, second->owner},
        .masses = {first ? first->mass : INFINITY, second->mass},
        .points = {carried(world, first, on_first), carried(world, second, point)},
        .normal = nearest->normal,
        .speed = closing / STEP_SECONDS,
        .unspent_speed = fmaxf(nearest->gap, 0) / STEP_SECONDS,
    };
}

/* Contacts foresee only a body's own travel. One that another body has driven into the map, or that
 * has cut through a ridge, is put back on the near side. */
static void keep_out_of_map(const PhysicsWorld *world, Body *body)
{
    Vec3 *centre = &body->collider.centre;
    Vec3 way = vec3_subtract(*centre, body->before.centre);
    RayHit hit;
    if (collision_cast_ray(world->options.collision, body->before.centre, vec3_normalise(way),
                           vec3_length(way), &hit) &&
        hit.distance > 0) {
        *centre = vec3_advance(hit.position, hit.normal, CLEARANCE_M);
        float inward = fminf(vec3_dot(body->velocity, hit.normal), 0);
        body->velocity = vec3_advance(body->velocity, hit.normal, -inward);
    }
    float ground = terrain_height(&world->options.map->terrain, centre->x, centre->z);
    if (centre->y <= ground)
        centre->y = ground + CLEARANCE_M;
}

static bool is_lost(const PhysicsWorld *world, const Body *body)
{
    return !isfinite(vec3_length(body->velocity)) || !isfinite(vec3_length(body->spin)) ||
           !quat_is_finite(body->collider.rotation) || !vec3_is_finite(body->collider.centre) ||
           fabsf(body->collider.centre.y) > WORLD_HEIGHT_M ||
           !game_map_contains(world->options.map, body->collider.centre);
}

static void finish(PhysicsWorld *world, Body *body)
{
    if (body->role == BODY_WALKER) {
        physics_remove_body(world, body->handle);
        return;
    }
    bool lost = is_lost(world, body);
    if (lost) {
        body->collider = body->before;
        body->velocity = body->spin = (Vec3){0};
    } else {
        body->velocity = limit_speed(body->velocity);
        keep_out_of_map(world, body);
        sleep_if_still(world, body);
    }
    *ARRAY_PUSH(&world->reports) = (BodyReport){body->owner, body_motion(body), !body->awake, lost};
}

PhysicsReport physics_step(PhysicsWorld *world)
{
    if (world->awake_count == 0 && !world->has_lost_support)
        return (PhysicsReport){0};
    sleep_wake_unsupported(world);
    world->step++;
    world->reports.count = 0;
    world->impacts.count = 0;

    contacts_find(world);
    solver_step(world);
    for (size_t index = 0; index < world->contacts.count; index++) {
        note_impact(world, &world->contacts.items[index]);
        sleep_note_supports(&world->contacts.items[index]);
    }
    for (size_t index = 0; index < world->awake.count; index++)
        finish(world, world->awake.items[index]);
    return (PhysicsReport){world->reports.items, world->reports.count, world->impacts.items,
                           world->impacts.count};
}
