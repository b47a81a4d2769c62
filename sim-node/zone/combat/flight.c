#include "sim-node/zone/combat/flight.h"

#include "sim-node/zone/actors/actor.h"

void *flight_launch_shot(Zone *zone, const EntityClass *class, const Actor *caster, Shot shot)
{
    const SkillProjectile *projectile = shot.skill->projectile;
    EntityOptions options = {
        .type = &shot.skill->row,
        .position = actor_chest(caster),
        .yaw = shot.yaw,
        .body = {projectile->radius_m, 2 * projectile->radius_m},
    };
    Flyer *flyer = entity_spawn(zone, class, options);
    if (flyer)
        flyer->path = sphere_flight_start(projectile, options.position, shot.yaw, shot.pitch);
    return flyer;
}

void *flight_launch(Zone *zone, const EntityClass *class, const Actor *caster)
{
    const Cast *cast = &caster->cast;
    return flight_launch_shot(zone, class, caster, (Shot){cast->skill, cast->yaw, cast->pitch});
}

/* Moves `to` back to where the map stops the flight, if it does. */
static bool meets_map(const Zone *zone, Vec3 from, Vec3 *to)
{
    Vec3 way = vec3_subtract(*to, from);
    RayHit hit;
    if (collision_cast_ray(zone->collision, from, vec3_normalise(way), vec3_length(way), &hit)) {
        *to = hit.position;
        return true;
    }
    return !game_map_contains(zone->map, *to);
}

FlightStep flight_advance(Zone *zone, Flyer *flyer, KindSet kinds, FlightFilter *stops_at)
{
    Vec3 from = flyer->entity.state.position;
    Vec3 to = sphere_flight_at(&flyer->path, (float)ticks_to_seconds(++flyer->ticks_flown));
    FlightStep step = {meets_map(zone, from, &to) || sphere_flight_is_spent(&flyer->path, to),
                       NULL};

    float radius = flyer->entity.body.radius_m;
    float first_contact = INFINITY;
    EntityList near = grid_near(zone, kinds, to, vec3_distance(from, to) + radius);
    for (size_t index = 0; index < near.count; index++) {
        Entity *target = near.items[index];
        if (!stops_at(zone, flyer, target))
            continue;
        float contact = hit_ball_contact(from, to, radius, entity_hit_body(target));
        if (contact < first_contact) {
            first_contact = contact;
            step = (FlightStep){true, target};
        }
    }
    entity_move(zone, &flyer->entity, vec3_lerp(from, to, fminf(first_contact, 1)));
    return step;
}
