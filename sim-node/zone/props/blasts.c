#include "sim-node/zone/props/blasts.h"

#include "rules/destruction.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/props/strain.h"

#include <stdlib.h>

typedef struct {
    Vec3 centre;
    Credit credit;
    Tick due;
} Charge;

typedef struct {
    ARRAY(Charge) primed;
} Blasts;

/* `falloff` is above 0, and `outward` is a unit vector. */
typedef void BlastEffect(Zone *zone, const Charge *charge, Entity *entity, float falloff,
                         Vec3 outward);

void blast_prime(Zone *zone, Vec3 centre, const Credit *credit, Tick delay)
{
    Blasts *blasts = SYSTEM_STATE(zone, blasts);
    Credit cause = credit_holds(zone, credit) ? credit_to(zone, credit->attacker) : (Credit){0};
    *ARRAY_PUSH(&blasts->primed) = (Charge){centre, cause, zone->tick + delay};
}

static Vec3 centre_of(const Zone *zone, Entity *entity)
{
    const Rigid *rigid = rigid_of(entity);
    return rigid ? physics_centre(bodies_world(zone), rigid->body)
                 : hit_body_centre(entity_hit_body(entity));
}

/* BLAST-1 */
static void reach(Zone *zone, const Charge *charge, KindSet kinds, BlastEffect *effect)
{
    const PhysicsRules *rules = &zone->rules->physics;
    EntityList near = grid_near(zone, kinds, charge->centre, rules->blast_radius_m);
    for (size_t index = 0; index < near.count; index++) {
        Entity *entity = near.items[index];
        if (rigid_of(entity) && !rigid_is_loose(rigid_of(entity)))
            continue;
        Vec3 centre = centre_of(zone, entity);
        Vec3 way = vec3_subtract(centre, charge->centre);
        float falloff = blast_falloff(rules, vec3_length(way));
        if (falloff > 0 && collision_line_is_clear(zone->collision, charge->centre, centre))
            effect(zone, charge, entity, falloff, vec3_from_angles(vec3_yaw(way), vec3_pitch(way)));
    }
}

static void strain(Zone *zone, const Charge *charge, Entity *entity, float falloff, Vec3 outward)
{
    Prop *prop = prop_of(entity);
    credit_pass(zone, &charge->credit, &prop->rigid.credit);
    Blow blow = {
        .strain = zone->rules->physics.blast_strain * falloff,
        .point = hit_body_nearest(entity_hit_body(entity), charge->centre),
        .direction = outward,
        .scatter = 1,
        .is_blast = true,
    };
    strain_apply(zone, prop, &blow);
}

static void push(Zone *zone, const Charge *charge, Entity *entity, float falloff, Vec3 outward)
{
    Rigid *rigid = rigid_of(entity);
    credit_pass(zone, &charge->credit, &rigid->credit);
    float speed = blast_speed(&zone->rules->physics, rigid->mass, falloff);
    physics_push(bodies_world(zone), rigid->body, vec3_scale(outward, speed));
    entity->state.asleep = false;
}

/* The blast's own damage: nothing of its causer's strength is added. */
static void hurt(Zone *zone, const Charge *charge, Entity *entity, float falloff,
                 UNUSED Vec3 outward)
{
    Attacker attacker = charge->credit.attacker;
    attacker.position = charge->centre;
    attacker.fighter.attack = 0;
    attacker.damage_factor = 1;
    double damage = zone->rules->physics.blast_damage * falloff;
    AttackData attack = {.min_damage = damage, .max_damage = damage};
    Vec3 point = hit_body_nearest(entity_hit_body(entity), charge->centre);
    if (hit_may_land(zone, &attacker, entity))
        hit_land(zone, &(Hit){&attacker, &attack, ATTACK_NORMAL, point}, entity);
}

/* Props break first, so that the push finds their shards. */
static void go_off(Zone *zone, const Charge *charge)
{
    Blast blast = {charge->centre, zone->rules->physics.blast_radius_m};
    output_area_event(zone, charge->centre, EVENT_BLAST, &blast);
    reach(zone, charge, KIND_BIT(ENTITY_PROP), strain);
    reach(zone, charge, KIND_BIT(ENTITY_PROP) | KIND_BIT(ENTITY_SHARD), push);
    reach(zone, charge, HITTABLE_KINDS & ~KIND_BIT(ENTITY_PROP), hurt);
}

static void tick(Zone *zone)
{
    Blasts *blasts = SYSTEM_STATE(zone, blasts);
    size_t waiting = 0;
    for (size_t index = 0; index < blasts->primed.count; index++) {
        Charge charge = blasts->primed.items[index];
        if (charge.due <= zone->tick)
            go_off(zone, &charge);
        else
            blasts->primed.items[waiting++] = charge;
    }
    blasts->primed.count = waiting;
}

static void stop(Zone *zone)
{
    Blasts *blasts = SYSTEM_STATE(zone, blasts);
    free(blasts->primed.items);
}

const System blasts_system = {.state_size = sizeof(Blasts), .tick = tick, .stop = stop};
