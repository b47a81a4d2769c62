/* What flies, and the projectiles that hurt the first foe in their way. */
#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/system.h"

enum { PROJECTILE_LIMIT = 4096 };

typedef struct {
    Flyer flyer;
    const Skill *skill;
    Attacker attacker;
} Projectile;

/* From the caster's chest along the shot, or its cast's aim. NULL at the class's cap. */
static void *flight_launch_shot(Zone *zone, const EntityClass *class, const Actor *caster,
                                Shot shot)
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
static bool meets_map(const Zone *zone, Vec3 from, Vec3 *to, uint32_t *solid)
{
    Vec3 way = vec3_subtract(*to, from);
    RayHit hit;
    if (collision_cast_ray(zone->collision, from, vec3_normalise(way), vec3_length(way), &hit)) {
        *to = hit.position;
        *solid = hit.solid;
        return true;
    }
    return !game_map_contains(zone->map, *to);
}

/* A wide ball that comes up to a thin wall reaches further than that. */
static bool is_behind_a_wall(const Zone *zone, Vec3 from, Vec3 ball, const Entity *target)
{
    return collision_crosses_solid(zone->collision, from,
                                   hit_body_nearest(entity_hit_body(target), ball));
}

FlightStep flight_advance(Zone *zone, Flyer *flyer, KindSet kinds, FlightFilter *stops_at)
{
    Vec3 from = flyer->entity.state.position;
    Vec3 to = sphere_flight_at(&flyer->path, (float)ticks_to_seconds(++flyer->ticks_flown));
    FlightStep step = {0};
    step.ended =
        meets_map(zone, from, &to, &step.solid) || sphere_flight_is_spent(&flyer->path, to);

    float radius = flyer->entity.body.radius_m;
    float first_contact = INFINITY;
    EntityList near = grid_near(zone, kinds, to, vec3_distance(from, to) + radius);
    for (size_t index = 0; index < near.count; index++) {
        Entity *target = near.items[index];
        if (!stops_at(zone, flyer, target))
            continue;
        float contact = hit_ball_contact(from, to, radius, entity_hit_body(target));
        if (contact < first_contact &&
            !is_behind_a_wall(zone, from, vec3_lerp(from, to, contact), target)) {
            first_contact = contact;
            step = (FlightStep){true, target, 0};
        }
    }
    entity_move(zone, &flyer->entity, vec3_lerp(from, to, fminf(first_contact, 1)));
    return step;
}

static bool rebind(Zone *zone, Entity *entity)
{
    const Skill *skill = ((Projectile *)entity)->skill;
    return skill == content_skill_by_id(zone->content, skill->id);
}

const EntityClass projectile_class = {
    .name = "projectile",
    .kind = ENTITY_PROJECTILE,
    .size = sizeof(Projectile),
    .cap = PROJECTILE_LIMIT,
    .traits = TRAIT_KEEPS_AWAKE,
    .rebind = rebind,
};

void projectile_launch(Zone *zone, const Actor *caster, Shot shot)
{
    Projectile *projectile = flight_launch_shot(zone, &projectile_class, caster, shot);
    if (!projectile)
        return;
    projectile->skill = shot.skill;
    projectile->attacker = attacker_of(caster);
}

static void on_skill_fired(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    const Cast *cast = &actor_of(entity)->cast;
    if (cast->skill->projectile && !cast->skill->projectile->captures)
        projectile_launch(zone, actor_of(entity), (Shot){cast->skill, cast->yaw, cast->pitch});
}

static bool is_foe(const Zone *zone, const Flyer *flyer, const Entity *target)
{
    return hit_may_land(zone, &((const Projectile *)flyer)->attacker, target);
}

static void fly(Zone *zone, Entity *entity)
{
    Projectile *projectile = (Projectile *)entity;
    FlightStep step =
        flight_advance(zone, &projectile->flyer, entity_kinds_with(TRAIT_HITTABLE), is_foe);
    Hit hit = {&projectile->attacker, &projectile->skill->projectile->attack,
               projectile->skill->attack_type, entity->state.position};
    hit_strike_solid(zone, &hit, step.solid);
    if (step.touched) {
        hit.point = hit_body_nearest(entity_hit_body(step.touched), hit.point);
        hit_land(zone, &hit, step.touched);
    }
    if (step.ended)
        entity_remove(zone, entity);
}

static void tick(Zone *zone)
{
    entity_each(zone, &projectile_class, fly);
}

const System projectiles_system = {
    .tick = {[PHASE_STRIKES] = tick},
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_SKILL_FIRED] = on_skill_fired},
};
