/* The arc of a thrown sphere (CAP-1), or the line of a projectile with no gravity. The server flies
 * it and a client draws and aims it with the same code. A throw leaves from the thrower's chest,
 * and its numbers are those of the throw skill's projectile. */
#pragma once

#include "content/skills.h"
#include "core/vec3.h"

typedef struct {
    Vec3 origin;
    Vec3 velocity;
    float gravity;
    float range_m;
} SphereFlight;

typedef struct {
    float yaw;
    float pitch;
    bool reaches; /* if not, this is the aim that comes nearest */
} SphereAim;

SphereFlight sphere_flight_start(const SkillProjectile *projectile, Vec3 origin, float yaw,
                                 float pitch);

Vec3 sphere_flight_at(const SphereFlight *flight, float seconds);

/* A flight that meets nothing ends once it is its range away from where it began. */
bool sphere_flight_is_spent(const SphereFlight *flight, Vec3 position);

/* The flatter of the two aims whose flights pass through `target`. */
SphereAim sphere_flight_aim(const SkillProjectile *projectile, Vec3 origin, Vec3 target);

/* The same for a target that keeps its velocity. */
SphereAim sphere_flight_lead(const SkillProjectile *projectile, Vec3 origin, Vec3 target,
                             Vec3 velocity);
