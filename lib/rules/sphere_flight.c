#include "rules/sphere_flight.h"

SphereFlight sphere_flight_start(const SkillProjectile *projectile, Vec3 origin, float yaw,
                                 float pitch)
{
    return (SphereFlight){
        .origin = origin,
        .velocity = vec3_scale(vec3_from_angles(yaw, pitch), projectile->speed),
        .gravity = projectile->gravity,
        .range_m = projectile->range_m,
    };
}

Vec3 sphere_flight_at(const SphereFlight *flight, float seconds)
{
    Vec3 position = vec3_advance(flight->origin, flight->velocity, seconds);
    position.y -= flight->gravity * seconds * seconds / 2;
    return position;
}

bool sphere_flight_is_spent(const SphereFlight *flight, Vec3 position)
{
    return vec3_distance(flight->origin, position) >= flight->range_m;
}

/* The flight time t solves |offset + lift t²|² = (speed t)², with lift half of gravity, upward.
 * That is a quadratic in t², whose smaller root is written here so that it holds without gravity.
 */
SphereAim sphere_flight_aim(const SkillProjectile *projectile, Vec3 origin, Vec3 target)
{
    Vec3 offset = vec3_subtract(target, origin);
    float distance = vec3_length(offset);
    float gravity = projectile->gravity;
    float energy = projectile->speed * projectile->speed - gravity * offset.y;
    float discriminant = energy * energy - gravity * gravity * distance * distance;
    if (energy <= 0 || discriminant < 0)
        return (SphereAim){vec3_yaw(offset), (vec3_pitch(offset) + PI / 2) / 2, false};

    float time_squared = 2 * distance * distance / (energy + sqrtf(discriminant));
    offset.y += gravity * time_squared / 2;
    return (SphereAim){vec3_yaw(offset), vec3_pitch(offset), distance <= projectile->range_m};
}

SphereAim sphere_flight_lead(const SkillProjectile *projectile, Vec3 origin, Vec3 target,
                             Vec3 velocity)
{
    enum { REFINEMENTS = 3 };
    Vec3 meeting = target;
    for (int round = 0; round < REFINEMENTS; round++)
        meeting =
            vec3_advance(target, velocity, vec3_distance(origin, meeting) / projectile->speed);
    return sphere_flight_aim(projectile, origin, meeting);
}
