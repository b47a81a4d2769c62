#include "sim-node/zone/combat/rewind.h"

#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/wakefulness.h"

/* A search allows for creatures up to this fast, in metres a second. */
static const float SPEED_ALLOWANCE = 40;

float rewind_lag(const Zone *zone, double view_tick)
{
    if (!(view_tick > 0))
        return 0;
    double limit = fmin(zone->rules->damage.max_rewind_s * TICKS_PER_SECOND, zone->tick);
    return (float)fmin(fmax(zone->tick - view_tick, 0), limit);
}

EntityList rewind_near(Zone *zone, float lag, Vec3 centre, float radius)
{
    float travel = SPEED_ALLOWANCE * lag / TICKS_PER_SECOND;
    return grid_near(zone, HITTABLE_KINDS, centre, radius + travel);
}

/* A creature leaves none while it is dormant. It then stood as its next one shows. */
static Footprint footprint_at(const Zone *zone, const Entity *entity, Tick tick)
{
    for (; entity->state.kind == ENTITY_CREATURE && tick < zone->tick; tick++) {
        const Footprint *footprint = &((const Actor *)entity)->trail.footprints[tick % TRAIL_TICKS];
        if (tick > 0 && footprint->tick == tick)
            return *footprint;
    }
    return (Footprint){zone->tick, entity->state.position, entity->state.yaw};
}

static Footprint pose_seen(const Zone *zone, float lag, const Entity *entity)
{
    Tick whole_ticks = (Tick)lag;
    float fraction = lag - (float)whole_ticks;
    Footprint pose = footprint_at(zone, entity, zone->tick - whole_ticks);
    if (fraction > 0) {
        Footprint older = footprint_at(zone, entity, zone->tick - whole_ticks - 1);
        pose.position = vec3_lerp(pose.position, older.position, fraction);
        pose.yaw += angle_between(pose.yaw, older.yaw) * fraction;
    }
    return pose;
}

HitBody rewind_body(const Zone *zone, float lag, const Entity *entity)
{
    Vec3 feet = pose_seen(zone, lag, entity).position;
    feet.y -= entity->origin_height_m;
    return (HitBody){feet, entity->body};
}

Vec3 rewind_carry(const Zone *zone, float lag, const Entity *entity, Vec3 point)
{
    Footprint seen = pose_seen(zone, lag, entity);
    Vec3 offset = vec3_subtract(point, seen.position);
    Vec3 outward = vec3_from_angles(vec3_yaw(offset) + entity->state.yaw - seen.yaw, 0);
    Vec3 carried =
        vec3_advance(entity->state.position, outward, vec3_length(vec3_horizontal(offset)));
    carried.y += offset.y;
    return carried;
}

static void leave_footprint(Zone *zone, Entity *entity)
{
    actor_of(entity)->trail.footprints[zone->tick % TRAIL_TICKS] =
        (Footprint){zone->tick, entity->state.position, entity->state.yaw};
}

static void tick(Zone *zone)
{
    wakefulness_each(zone, leave_footprint);
}

const System rewind_system = {.tick = tick};
