#include "sim-node/physics/contacts.h"

#include "sim-node/physics/collider_contact.h"
#include "sim-node/physics/mesh_contact.h"
#include "sim-node/physics/sleep.h"
#include "sim-node/physics/solid_contact.h"

/* A walker whose contact points down by more than this is standing in the other body. */
static const float TREADING_SLOPE = 0.5F;

static void foresee(const PhysicsWorld *world, Body *body)
{
    Vec3 velocity = body->velocity;
    if (body->role != BODY_WALKER)
        velocity.y -= world->options.gravity * STEP_SECONDS;
    body->collider.travel = vec3_scale(velocity, STEP_SECONDS);
    body->collider.sway = vec3_length(body->spin) * body->collider.shape->radius * STEP_SECONDS;
    body->before = body->collider;
    body->rest.support_count = 0;
    body->rest.touches = false;
}

static void drop_the_removed(PhysicsWorld *world)
{
    size_t kept = 0;
    for (size_t index = 0; index < world->listings.count; index++) {
        if (pool_get(world->bodies, world->listings.items[index].handle))
            world->listings.items[kept++] = world->listings.items[index];
    }
    world->listings.count = kept;
}

/* Marks the awake bodies that this step has not yet seen. False if there are none. */
static bool admit_the_awake(PhysicsWorld *world)
{
    size_t before = world->awake.count;
    for (size_t index = 0; index < world->listings.count; index++) {
        Listing *listing = &world->listings.items[index];
        listing->is_fresh = world->sleep_states.items[listing->handle.index] == SLEEP_NONE &&
                            listing->seen_at != world->step;
        if (!listing->is_fresh)
            continue;
        Body *body = listing->body;
        listing->seen_at = body->seen_at = world->step;
        foresee(world, body);
        listing->bounds = collider_swept_bounds(&body->collider);
        *ARRAY_PUSH(&world->awake) = body;
    }
    return world->awake.count > before;
}

/* Shell's sort: it allocates nothing, and is quick both on last step's order and after a blast. */
static void sort_along_x(Listing *listings, size_t count)
{
    static const size_t strides[] = {301, 57, 10, 4, 1};
    for (size_t pass = 0; pass < COUNT_OF(strides); pass++) {
        size_t stride = strides[pass];
        for (size_t index = stride; index < count; index++) {
            if (listings[index - stride].bounds.low.x <= listings[index].bounds.low.x)
                continue;
            Listing moved = listings[index];
            size_t place = index;
            for (; place >= stride && listings[place - stride].bounds.low.x > moved.bounds.low.x;
                 place -= stride)
                listings[place] = listings[place - stride];
            listings[place] = moved;
        }
    }
}

static bool may_meet(const PhysicsWorld *world, const Body *first, const Body *second)
{
    if (first->role == BODY_WALKER || second->role == BODY_WALKER) {
        if (first->role != BODY_SOLID && second->role != BODY_SOLID)
            return false;
    }
    return first->group == 0 || first->group != second->group || world->step > first->group_ends ||
           world->step > second->group_ends;
}

/* A walker is held up by the map alone, so it shoves aside what it would have stood on. */
static void adapt_to_walker(Contact *contact)
{
    const Body *walker = contact->bodies[0];
    const Body *other = contact->bodies[1];
    float yaw = vec3_yaw(vec3_subtract(other->collider.centre, walker->collider.centre));
    for (size_t index = 0; index < contact->manifold.count; index++) {
        ContactPoint *point = &contact->manifold.points[index];
        if (point->normal.y < -TREADING_SLOPE)
            *point = (ContactPoint){other->collider.centre, vec3_from_angles(yaw, 0), -TOUCH_M};
        if (other->resists_walkers)
            point->gap = fmaxf(point->gap, 0);
    }
}

static bool goes_first(const Body *body, const Body *other)
{
    if (body->role == BODY_WALKER || other->role == BODY_WALKER)
        return body->role == BODY_WALKER;
    if (body->awake != other->awake)
        return other->awake;
    return body->collider.shape->radius >= other->collider.shape->radius;
}

/* A fast body foresees meeting what is behind a thin wall, which will stop it first. */
static bool are_walled_apart(const PhysicsWorld *world, const Body *body, const Body *other)
{
    return (body->role == BODY_SOLID || other->role == BODY_SOLID) &&
           collision_crosses_solid(world->options.collision, body->collider.centre,
                                   other->collider.centre);
}

static void collide(PhysicsWorld *world, Body *body, Body *other)
{
    if (!may_meet(world, body, other))
        return;
    bool first = goes_first(body, other);
    Contact contact = {.bodies = {first ? body : other, first ? other : body}};
    contact.manifold = collider_contact(&contact.bodies[0]->collider, &contact.bodies[1]->collider);
    if (contact.manifold.count == 0 || are_walled_apart(world, body, other))
        return;
    if (contact.bodies[0]->role == BODY_WALKER)
        adapt_to_walker(&contact);
    *ARRAY_PUSH(&world->contacts) = contact;
}

static bool overlap_across(const Bounds *left, const Bounds *right)
{
    return (left->low.z <= right->high.z) & (right->low.z <= left->high.z) &
           (left->low.y <= right->high.y) & (right->low.y <= left->high.y);
}

/* A pair with a body that an earlier sweep of this step took has been looked at already. */
static bool is_due(const PhysicsWorld *world, const Listing *listing)
{
    return listing->is_fresh || listing->seen_at != world->step;
}

static void sweep(PhysicsWorld *world)
{
    sort_along_x(world->listings.items, world->listings.count);
    const Listing *end = world->listings.items + world->listings.count;
    for (const Listing *left = world->listings.items; left != end; left++) {
        if (!is_due(world, left))
            continue;
        for (const Listing *right = left + 1;
             right != end && right->bounds.low.x <= left->bounds.high.x; right++) {
            if ((left->is_fresh || right->is_fresh) &&
                overlap_across(&left->bounds, &right->bounds) && is_due(world, right))
                collide(world, left->body, right->body);
        }
    }
}

static void collide_with_map(PhysicsWorld *world, Body *body)
{
    Manifold manifold = terrain_contact(&world->options.map->terrain, &body->collider);
    if (manifold.count > 0)
        *ARRAY_PUSH(&world->contacts) = (Contact){{NULL, body}, manifold};
    SolidSearch search;
    collision_search(world->options.collision, collider_swept_bounds(&body->collider), &search);
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        manifold = solid_contact(world, solid, &body->collider);
        if (manifold.count > 0)
            *ARRAY_PUSH(&world->contacts) = (Contact){{NULL, body}, manifold};
    }
    MeshManifolds manifolds;
    mesh_contact(collision_triangles(world->options.collision), &body->collider, &manifolds);
    for (size_t index = 0; index < manifolds.count; index++)
        *ARRAY_PUSH(&world->contacts) = (Contact){{NULL, body}, manifolds.items[index]};
}

void contacts_find(PhysicsWorld *world)
{
    world->awake.count = 0;
    world->contacts.count = 0;
    drop_the_removed(world);
    admit_the_awake(world);
    sweep(world);
    for (size_t index = 0; index < world->contacts.count; index++)
        sleep_wake_struck(world, &world->contacts.items[index]);
    if (world->awake_count > world->awake.count && admit_the_awake(world))
        sweep(world);

    for (size_t index = 0; index < world->awake.count; index++) {
        if (world->awake.items[index]->role != BODY_WALKER)
            collide_with_map(world, world->awake.items[index]);
    }
}
