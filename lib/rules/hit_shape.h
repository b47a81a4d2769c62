/* Whether an attack touches a body (SKL-3). Bodies are upright cylinders, and edges count. */
#pragma once

#include "content/skills.h"
#include "core/vec3.h"

typedef struct {
    Vec3 feet;
    BodySize size;
} HitBody;

/* A shape that faces `yaw` while its caster's feet go from one place to another. */
typedef struct {
    const HitShape *shape;
    Vec3 from;
    Vec3 to;
    float yaw;
} HitSweep;

Vec3 hit_body_centre(HitBody body);

/* The point of the body that is nearest to `point`: itself, if it is inside. */
Vec3 hit_body_nearest(HitBody body, Vec3 point);

/* How far along its way, from 0 to 1, a moving ball first touches the body. INFINITY if never. */
float hit_ball_contact(Vec3 from, Vec3 to, float radius, HitBody body);

bool hit_sweep_touches(const HitSweep *sweep, HitBody body);

/* No point of the sweep is further than this, over the ground, from where it ends. */
float hit_sweep_reach(const HitSweep *sweep);
