/* What a blow does to a prop: strain, dents, shards, blasts and score. */
#include "fracture/convex.h"
#include "motion/box_queries.h"
#include "motion/solid_set.h"
#include "rules/dent.h"
#include "rules/destruction.h"
#include "rules/score.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/placements.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/props/props.h"

#include <stdlib.h>
#include <sys/queue.h>

DECLARE_SYSTEM(breaking);

/* What one attack has done to one prop in this tick: a hit window, or all the pellets of a shot. */
typedef struct {
    Prop *prop;
    uint32_t attacker_id;
    const AttackData *attack;
    Blow blow;
} Stress;

typedef struct {
    ARRAY(Stress) stresses;
} Strains;

typedef struct Shard {
    Rigid rigid;
    uint32_t index; /* among its prop's shards */
    Tick made_at;
    TAILQ_ENTRY(Shard) by_age;
} Shard;

typedef struct {
    TAILQ_HEAD(ShardQueue, Shard) oldest_first;
    int count;
} Shards;

typedef struct {
    Vec3 centre;
    Credit credit;
    Tick due;
} Charge;

typedef struct {
    ARRAY(Charge) primed;
} Blasts;

typedef struct {
    Strains strains;
    Shards shards;
    Blasts blasts;
} Breaking;

static const double TOLERANCE = 1e-6;

enum { DENTED_HULL_VERTICES = 48 };

/* The pieces of one prop begin face to face, and pass through each other while they fly apart. They
 * begin to collide a few at a time, over as long again. */
enum { PARTING_TICKS = TICKS_PER_SECOND / 3 };

/* `falloff` is above 0, and `outward` is a unit vector. */
typedef void BlastEffect(Zone *zone, const Charge *charge, Entity *entity, float falloff,
                         Vec3 outward);

static Breaking *state_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, breaking);
}

/* SCORE-1: whoever set the prop going gets its score, once. A break that has none is stored all the
 * same, as a claim of no XP, so that it too counts once. */
static void pay(Zone *zone, const Prop *prop, uint64_t player_id)
{
    const char *key = claim_of_placement(zone, "prop", prop->placement, prop->generation);
    ScoreClaim score = {key, prop->type->score};
    XpClaim no_xp = {key, 0};
    Deed deed = {DEED_BREAK,
                 {&(KillShare){.player_id = player_id}, 1},
                 prop->type->key,
                 .position = prop->rigid.entity.state.position};
    ZoneCall call = {&inventory_claim_score_method, player_id, &score, .deed = &deed,
                     .priority = CALL_EARNED};
    if (score.score == 0) {
        call.method = &inventory_claim_xp_method;
        call.body = &no_xp;
    }
    call_send(zone, call);
}

static Shards *shards_of(const Zone *zone)
{
    return &state_of(zone)->shards;
}

/* `options` has its motion and group. */
static void make_shard(Zone *zone, const PropType *type, size_t index, BodyOptions options,
                       Credit credit)
{
    Shards *shards = shards_of(zone);
    Shard *shard = entity_spawn(zone, &shard_class,
                                (EntityOptions){&type->row, .position = options.motion.position});
    if (!shard)
        return;
    while (shards->count >= zone->rules->physics.shard_limit)
        shard_remove(zone, &TAILQ_FIRST(&shards->oldest_first)->rigid);
    TAILQ_INSERT_TAIL(&shards->oldest_first, shard, by_age);
    shards->count++;
    shard->made_at = zone->tick;
    shard->index = (uint32_t)index;
    shard->rigid.credit = credit;
    shard->rigid.mass = type->shards.items[index].mass;
    options.shape = prop_shapes(zone, type)->shards[index];
    options.friction = type->friction;
    options.is_debris = true;
    options.group_steps = PARTING_TICKS + shard->rigid.entity.state.id % PARTING_TICKS;
    if (!rigid_let_loose(zone, &shard->rigid, options))
        shard_remove(zone, &shard->rigid);
}

/* Sets a loose prop's shards in their places, and leaves the prop to the caller. */
static void shards_scatter(Zone *zone, const Prop *prop, const Blow *blow)
{
    BodyMotion whole = physics_motion(bodies_world(zone), prop->rigid.body);
    for (size_t index = 0; index < prop->type->shards.count; index++) {
        const PropShard *piece = &prop->type->shards.items[index];
        Vec3 position = vec3_add(whole.position, quat_rotate(whole.rotation, piece->centre));
        Vec3 kick = shard_kick(&zone->rules->physics, vec3_subtract(position, blow->point),
                               blow->direction, blow->scatter);
        Vec3 velocity = physics_velocity_at(bodies_world(zone), prop->rigid.body, position);
        velocity = vec3_advance(velocity, blow->direction, blow->recoil);
        BodyOptions options = {
            .motion = {position, whole.rotation, vec3_add(velocity, kick), whole.spin},
            .group = prop->rigid.entity.state.id,
        };
        make_shard(zone, prop->type, index, options, prop->rigid.credit);
    }
}

void debris_scatter(Zone *zone, const PropType *type, PropPose pose, size_t count, uint32_t group)
{
    for (size_t made = 0; made < count && made < type->shards.count; made++) {
        size_t index = (group + made) % type->shards.count;
        Vec3 offset = quat_rotate(pose.rotation, type->shards.items[index].centre);
        Vec3 tumble = vec3_from_angles((float)rng_between(&zone->rng, 0, FULL_TURN), 0);
        BodyOptions options = {
            .motion = {vec3_add(pose.position, offset), pose.rotation,
                       shard_kick(&zone->rules->physics, offset, (Vec3){0}, 1), tumble},
            .group = group,
        };
        make_shard(zone, type, index, options, (Credit){0});
    }
}

void strain_break(Zone *zone, Prop *prop, const Blow *blow)
{
    Entity *entity = &prop->rigid.entity;
    const Credit *credit = &prop->rigid.credit;
    uint64_t player_id = credit_holds(zone, credit) ? credit->attacker.player_id : 0;
    shards_scatter(zone, prop, blow);
    if (prop->type->material == MATERIAL_EXPLOSIVE)
        blast_prime(zone, entity->state.position, credit, blow->is_blast ? 1 : 0);
    prop_destroy(zone, prop);
    if (player_id != 0)
        pay(zone, prop, player_id);
    zone_publish(zone, (ZoneEvent){ZONE_BREAK, entity, .breaker_id = player_id});
}

static void break_at_threshold(Zone *zone, Prop *prop, const Blow *blow)
{
    if (blow->strain + TOLERANCE >= prop->type->threshold && !calls_are_backed_up(&zone->calls))
        strain_break(zone, prop, blow);
}

/* For a loose, ductile prop. */
static void dents_add(Zone *zone, Prop *prop, const Blow *blow)
{
    float depth = dent_depth(&zone->rules->physics, prop->type->mass, blow->strain);
    if (depth == 0)
        return;
    const CommonState *state = &prop->rigid.entity.state;
    entity_touch(zone, &prop->rigid.entity);
    Quat inward = quat_inverse(prop->rigid.rotation);
    dents_record(&prop->dents, quat_rotate(inward, vec3_subtract(blow->point, state->position)),
                 quat_rotate(inward, blow->direction), depth);
    dents_reshape(zone, prop);
    prop_disturb(zone, prop);
}

void strain_apply(Zone *zone, Prop *prop, const Blow *blow)
{
    static void (*const yields[MATERIAL_COUNT])(Zone *, Prop *, const Blow *) = {
        [MATERIAL_BRITTLE] = break_at_threshold,
        [MATERIAL_EXPLOSIVE] = break_at_threshold,
        [MATERIAL_DUCTILE] = dents_add,
    };
    if (yields[prop->type->material])
        yields[prop->type->material](zone, prop, blow);
}

static Stress *stress_for(Strains *strains, Stress first)
{
    for (size_t index = 0; index < strains->stresses.count; index++) {
        Stress *stress = &strains->stresses.items[index];
        if (stress->prop == first.prop && stress->attacker_id == first.attacker_id &&
            stress->attack == first.attack)
            return stress;
    }
    Stress *stress = ARRAY_PUSH(&strains->stresses);
    *stress = first;
    return stress;
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Prop *prop = prop_of(entity);
    const Attacker *attacker = event->hit.attacker;
    Vec3 point = event->hit.point;
    Vec3 direction = vec3_from_angles(vec3_yaw(vec3_subtract(point, attacker->position)), 0);
    Stress first = {prop, attacker->entity_id, event->hit.attack,
                    .blow = {.point = point, .direction = direction, .scatter = 1}};
    stress_for(&state_of(zone)->strains, first)->blow.strain +=
        zone->rules->physics.strain_per_damage * event->hit.damage;
    Credit credit = credit_to(zone, *attacker);
    credit_pass(zone, &credit, &prop->rigid.credit);
}

static Vec3 centre_of(const Zone *zone, Entity *entity)
{
    const Rigid *rigid = rigid_of(entity);
    return rigid ? physics_centre(bodies_world(zone), rigid->body)
                 : hit_body_centre(entity_hit_body(entity));
}

/* BLAST-1: the strength falls with distance, and is 0 behind cover. */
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
    rigid_of(entity)->asleep = false;
}

/* The blast's own damage: nothing of its causer's strength is added. */
static Attacker causer_of(const Charge *charge)
{
    Attacker attacker = charge->credit.attacker;
    attacker.fighter.attack = 0;
    attacker.damage_factor = 1;
    return attacker;
}

static AttackData blast_attack(const Zone *zone, float falloff)
{
    double damage = zone->rules->physics.blast_damage * falloff;
    return (AttackData){.min_damage = damage, .max_damage = damage};
}

static void hurt(Zone *zone, const Charge *charge, Entity *entity, float falloff,
                 UNUSED Vec3 outward)
{
    Attacker attacker = causer_of(charge);
    attacker.position = charge->centre;
    AttackData attack = blast_attack(zone, falloff);
    Vec3 point = hit_body_nearest(entity_hit_body(entity), charge->centre);
    /* PVP-1 goes by where the causer stood, not by where the blast is. */
    if (hit_may_land(zone, &charge->credit.attacker, entity))
        hit_land(zone, &(Hit){&attacker, &attack, ATTACK_NORMAL, point}, entity);
}

/* The nearest point of a piece's solid, unless something else covers that. */
static bool find_exposed_point(const Zone *zone, Vec3 centre, uint32_t solid_id, Vec3 *point)
{
    const float margin_m = 0.05F; /* its neighbours meet it there */
    *point = box_nearest(solid_set_find(zone->solids, solid_id), centre);
    Vec3 way = vec3_subtract(*point, centre);
    return vec3_length(way) <= margin_m ||
           !collision_cast_ray(zone->collision, centre, vec3_normalise(way),
                               vec3_length(way) - margin_m, NULL);
}

/* BUILD-10: each piece is hurt once, by the nearest of its solids that is in the open. */
static void hurt_pieces(Zone *zone, const Charge *charge)
{
    const PhysicsRules *rules = &zone->rules->physics;
    Attacker attacker = causer_of(charge);
    Map hurt_already = {0};
    SolidSearch search;
    solid_search_begin(
        &search, zone->solids, NULL,
        bounds_widen((Bounds){charge->centre, charge->centre}, rules->blast_radius_m));
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        uint32_t number = piece_number_of_solid(solid->id);
        if (number == 0 || map_get_id(&hurt_already, number))
            continue;
        map_put_id(&hurt_already, number, &attacker);
        Hit hit = {&attacker, .type = ATTACK_NORMAL};
        float strongest = 0;
        for (size_t box = 0;
             box < PIECE_BOX_LIMIT && solid_set_find(zone->solids, piece_solid_id(number, box));
             box++) {
            Vec3 point;
            bool is_exposed =
                find_exposed_point(zone, charge->centre, piece_solid_id(number, box), &point);
            float falloff =
                is_exposed ? blast_falloff(rules, vec3_distance(point, charge->centre)) : 0;
            hit.point = falloff > strongest ? point : hit.point;
            strongest = fmaxf(strongest, falloff);
        }
        AttackData attack = blast_attack(zone, strongest);
        hit.attack = &attack;
        if (strongest > 0)
            zone_publish(zone, (ZoneEvent){ZONE_SOLID_STRUCK, .struck = {solid->id, &hit, true}});
    }
    map_free(&hurt_already);
}

/* Props break first, so that the push finds their shards. */
static void go_off(Zone *zone, const Charge *charge)
{
    Blast blast = {charge->centre, zone->rules->physics.blast_radius_m};
    output_area_event(zone, charge->centre, EVENT_BLAST, &blast);
    reach(zone, charge, KIND_BIT(ENTITY_PROP), strain);
    reach(zone, charge, KIND_BIT(ENTITY_PROP) | KIND_BIT(ENTITY_SHARD), push);
    reach(zone, charge, entity_kinds_with(TRAIT_HITTABLE) & ~KIND_BIT(ENTITY_PROP), hurt);
    hurt_pieces(zone, charge);
}

static void set_off_due_blasts(Zone *zone)
{
    Blasts *blasts = &state_of(zone)->blasts;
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

static void tick(Zone *zone)
{
    Strains *strains = &state_of(zone)->strains;
    for (size_t index = 0; index < strains->stresses.count; index++) {
        const Stress *stress = &strains->stresses.items[index];
        if (rigid_is_loose(&stress->prop->rigid))
            strain_apply(zone, stress->prop, &stress->blow);
    }
    strains->stresses.count = 0;
    set_off_due_blasts(zone);
}

void dents_reshape(Zone *zone, Prop *prop)
{
    const Mesh *mesh = &prop_shapes(zone, prop->type)->mesh;
    Vec3 *vertices = ARENA_ARRAY(&zone->scratch, Vec3, mesh->vertex_count);
    dent_mesh_deform(&zone->rules->physics, prop->type, mesh, &prop->dents, vertices);
    Hull hull;
    if (!convex_hull_simplified(vertices, mesh->vertex_count, DENTED_HULL_VERTICES, &zone->scratch,
                                &hull))
        return;
    PhysicsShape *shape = shape_create(&hull);
    if (!shape)
        return;
    if (rigid_is_loose(&prop->rigid))
        physics_reshape(bodies_world(zone), prop->rigid.body, shape);
    shape_destroy(prop->dented_shape);
    prop->dented_shape = shape;
    prop->rigid.asleep = false;
}

void dents_mend(Prop *prop)
{
    prop->dents = (Dents){0};
    shape_destroy(prop->dented_shape);
    prop->dented_shape = NULL;
}

static Refusal remove_shard(Zone *zone, Entity *entity, uint64_t request_id)
{
    shard_remove(zone, rigid_of(entity));
    return removal_answer(zone, entity, request_id);
}

/* Those that go in a tick keep their slots until it ends, beside those that take their place. */
const EntityClass shard_class = {
    .name = "shard",
    .kind = ENTITY_SHARD,
    .size = sizeof(Shard),
    .cap = 2 * SHARD_LIMIT,
    .shown = SHOWN_FIELDS(RIGID_SHOWN, SHOWN(SHARD, Shard, index)),
    .traits = TRAIT_SCENERY,
    .remove = remove_shard,
    .hash = rigid_hash,
};

void shard_remove(Zone *zone, Rigid *shard)
{
    TAILQ_REMOVE(&shards_of(zone)->oldest_first, (Shard *)shard, by_age);
    shards_of(zone)->count--;
    rigid_hold(zone, shard);
    entity_remove(zone, &shard->entity);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    TAILQ_INIT(&shards_of(zone)->oldest_first);
    return true;
}

static void expire_shards(Zone *zone)
{
    double lifetime_s = zone->rules->physics.shard_lifetime_s;
    for (Shard *oldest; lifetime_s > 0 && (oldest = TAILQ_FIRST(&shards_of(zone)->oldest_first)) &&
                        zone_has_waited(zone, oldest->made_at, lifetime_s);)
        shard_remove(zone, &oldest->rigid);
}

void blast_prime(Zone *zone, Vec3 centre, const Credit *credit, Tick delay)
{
    Blasts *blasts = &state_of(zone)->blasts;
    Credit cause = credit_holds(zone, credit) ? credit_to(zone, credit->attacker) : (Credit){0};
    *ARRAY_PUSH(&blasts->primed) = (Charge){centre, cause, zone->tick + delay};
}

/* Tells clients of each break, and its breaker of a streak (SCORE-3). */

static void on_break(Zone *zone, const ZoneEvent *event)
{
    const CommonState *prop = &event->entity->state;
    const PropType *type = content_prop_by_id(zone->content, prop->type);
    Break news = {prop->id, type->key, prop->position, event->breaker_id};
    output_area_event(zone, prop->position, EVENT_BREAK, &news);

    const ScoreRules *rules = &zone->rules->score;
    Player *breaker = player_find(zone, event->breaker_id);
    if (breaker && streak_add_break(COMPONENT(&breaker->actor.entity, breaking), rules, zone->tick))
        player_tell(zone, breaker->id, EVENT_STREAK, &(StreakCue){rules->streak_breaks});
}

static void stop(Zone *zone)
{
    free(state_of(zone)->strains.stresses.items);
    free(state_of(zone)->blasts.primed.items);
}

const System breaking_system = {
    .state_size = sizeof(Breaking),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Streak)},
    .start = start,
    .tick = {[PHASE_PHYSICS] = expire_shards, [PHASE_STRIKES] = tick},
    .stop = stop,
    .on = {[ZONE_BREAK] = on_break},
    .listens_to = KIND_BIT(ENTITY_PROP),
    .listener.on = {[ENTITY_HURT] = on_hurt},
};
