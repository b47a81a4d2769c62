/* AI-1 to AI-5, AI-8: what a wild creature decides to do. */
#include "rules/roulette.h"
#include "rules/sphere_flight.h"
#include "rules/tactics.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/dormancy.h"

enum { LOOK_TICKS = TICKS_PER_SECOND / 3 };

typedef enum {
    AI_PATROL,
    AI_SELECT,
    AI_AIM,
    AI_RETREAT,
    AI_CHASE,
    AI_CAST,
    AI_FLEE,
    AI_SUSPENDED,
    AI_CORPSE,
    AI_STATE_COUNT,
} AiState;

static WildAi *ai_of(Entity *entity)
{
    return &creature_of(entity)->ai;
}

static void become(Zone *zone, Entity *entity, AiState next)
{
    machine_switch(zone, entity, &ai_of(entity)->machine, (int)next);
}

static bool has_lasted(const Zone *zone, Entity *entity, double seconds)
{
    return zone_has_waited(zone, ai_of(entity)->machine.entered_at, seconds);
}

/* AI-2: the target, or NULL once it has been dropped and the creature is on patrol again. */
static const Entity *keep_target(Zone *zone, Entity *entity)
{
    const Entity *target = entity_get(zone, ai_of(entity)->target);
    if (target && !conditions_make_immune(target) &&
        !(ai_of(entity)->is_unprovoked && zone_is_safe_at(zone, target->state.position)) &&
        entity_distance(entity, target) <= zone->rules->creatures.drop_target_m)
        return target;
    become(zone, entity, AI_PATROL);
    return NULL;
}

static Vec3 way_to(const Entity *from, const Entity *to)
{
    return vec3_subtract(to->state.position, from->state.position);
}

static void halt(UNUSED Zone *zone, Entity *entity)
{
    route_stop(&creature_of(entity)->route);
}

static void plan_stroll(Zone *zone, Entity *entity)
{
    const CreatureRules *rules = &zone->rules->creatures;
    double wait_s = rng_between(&zone->rng, rules->patrol_min_s, rules->patrol_max_s);
    ai_of(entity)->next_stroll = zone_tick_after(zone, wait_s);
}

/* It does not see through a wall, a floor or a ridge, nor attack one. */
static bool is_screened(const Zone *zone, Entity *entity, const Entity *target)
{
    return !collision_line_is_clear(zone->collision, actor_chest(actor_of(entity)),
                                    hit_body_centre(entity_hit_body(target)));
}

static Temper temper_of(const Creature *creature)
{
    return creature_is_wild(creature) ? creature->species->temper : TEMPER_NEUTRAL;
}

/* Creatures take turns, so that no one tick has them all. */
static bool is_time_to_look(const Zone *zone, const Entity *entity)
{
    return (zone->tick + entity->state.id) % LOOK_TICKS == 0;
}

/* AI-8: the nearest player in sight whom it would attack or flee from, or NULL. */
static const Entity *find_player(Zone *zone, Entity *entity)
{
    const Species *species = creature_of(entity)->species;
    float nearest = fminf(species->sight_m, zone->rules->creatures.drop_target_m);
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_PLAYER), entity->state.position, nearest);
    const Entity *found = NULL;
    for (size_t index = 0; index < near.count; index++) {
        const Entity *player = near.items[index];
        bool is_spared =
            species->temper == TEMPER_HOSTILE
                ? conditions_make_immune(player) || zone_is_safe_at(zone, player->state.position)
                : !health_is_alive(player);
        float distance = entity_distance(entity, player);
        if (distance <= nearest && !is_spared && !is_screened(zone, entity, player)) {
            nearest = distance;
            found = player;
        }
    }
    return found;
}

static void run_from(Zone *zone, Entity *entity, const Entity *threat)
{
    Creature *creature = creature_of(entity);
    Vec3 away = vec3_from_angles(vec3_yaw(way_to(threat, entity)), 0);
    Vec3 goal = vec3_advance(entity->state.position, away, zone->rules->creatures.retreat_to_m);
    route_go_to(&creature->route, zone_ground_at(zone, collision_clamp(zone->collision, goal, 0)),
                creature->species->speed);
}

static void tick_flee(Zone *zone, Entity *entity)
{
    if (!is_time_to_look(zone, entity))
        return;
    const Entity *threat = find_player(zone, entity);
    if (threat)
        run_from(zone, entity, threat);
    else if (!route_is_under_way(&creature_of(entity)->route))
        become(zone, entity, AI_PATROL);
}

/* AI-1. Strolls are around home, so that a creature does not drift across the map. */
static void tick_patrol(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    bool looks = is_time_to_look(zone, entity) && temper_of(creature) != TEMPER_NEUTRAL;
    const Entity *player = looks ? find_player(zone, entity) : NULL;
    if (player) {
        wild_ai_provoke(zone, entity, player->handle);
        creature->ai.is_unprovoked = true;
        return;
    }
    if (zone->tick < creature->ai.next_stroll)
        return;
    Vec3 goal =
        zone_random_ground_in_sight(zone, creature->home, zone->rules->creatures.patrol_radius_m);
    route_go_to(&creature->route, goal, creature->species->speed);
    plan_stroll(zone, entity);
}

static Situation size_up(const Zone *zone, Entity *entity, const Entity *target)
{
    const CommonState *own = &entity->state;
    return (Situation){
        .last_pick = ai_of(entity)->last_tag,
        .target_distance_m = entity_distance(entity, target),
        .target_is_behind = damage_is_from_behind(&zone->rules->damage, own->position, own->yaw,
                                                  target->state.position),
    };
}

/* AI-4, AI-5: a weighted draw among the skills that are ready. */
static const SpeciesSkill *pick_skill(Zone *zone, const Creature *creature, Situation situation)
{
    const SpeciesSkill *skills = creature->species->skills.items;
    size_t count = creature->species->skills.count;
    double *weights = ARENA_ARRAY(&zone->scratch, double, count);
    for (size_t index = 0; index < count; index++) {
        if (cooldown_is_over(zone, &creature->actor.cooldowns, skills[index].skill))
            weights[index] =
                tactics_weight(&zone->rules->creatures.tactics, situation, &skills[index]);
    }
    size_t picked = roulette_pick(weights, count, rng_unit(&zone->rng));
    return picked < count ? &skills[picked] : NULL;
}

static void tick_select(Zone *zone, Entity *entity)
{
    const Entity *target = keep_target(zone, entity);
    if (!target || !has_lasted(zone, entity, zone->rules->creatures.select_s))
        return;
    const SpeciesSkill *pick = pick_skill(zone, creature_of(entity), size_up(zone, entity, target));
    if (pick) {
        ai_of(entity)->skill = pick->skill;
        ai_of(entity)->last_tag = pick->tag;
    }
    become(zone, entity, pick ? AI_AIM : AI_SELECT);
}

static SphereAim aim_at(const Actor *actor, const Skill *skill, const Entity *target)
{
    if (!skill->projectile)
        return (SphereAim){.yaw = vec3_yaw(way_to(&actor->entity, target))};
    Vec3 centre = hit_body_centre(entity_hit_body(target));
    return sphere_flight_aim(skill->projectile, actor_chest(actor), centre);
}

/* SKL-1: a creature's cast needs its target in range. */
static void cast_at(Zone *zone, Entity *entity, const Entity *target)
{
    const Skill *skill = ai_of(entity)->skill;
    SphereAim aim = aim_at(actor_of(entity), skill, target);
    CastOrder order = {.skill = skill, .yaw = aim.yaw, .pitch = aim.pitch};
    bool began = entity_distance(entity, target) <= skill->range_m &&
                 cast_begin(zone, actor_of(entity), order) == ACCEPTED;
    become(zone, entity, began ? AI_CAST : AI_SELECT);
}

static void retreat_from(Zone *zone, Entity *entity, const Entity *target)
{
    const CreatureRules *rules = &zone->rules->creatures;
    Vec3 away = vec3_from_angles(vec3_yaw(way_to(target, entity)), 0);
    become(zone, entity, AI_RETREAT);
    route_go_to(&creature_of(entity)->route,
                vec3_advance(target->state.position, away, rules->retreat_to_m),
                rules->retreat_speed);
}

static void run_toward(Entity *entity, const Entity *target)
{
    Creature *creature = creature_of(entity);
    route_go_to(&creature->route, target->state.position, creature->species->speed);
}

static void chase(Zone *zone, Entity *entity, const Entity *target)
{
    become(zone, entity, AI_CHASE);
    run_toward(entity, target);
}

static void tick_aim(Zone *zone, Entity *entity)
{
    const CreatureRules *rules = &zone->rules->creatures;
    const Entity *target = keep_target(zone, entity);
    if (!target)
        return;
    actor_face(actor_of(entity), vec3_yaw(way_to(entity, target)));
    if (!has_lasted(zone, entity, rules->aim_s))
        return;
    float distance = entity_distance(entity, target);
    bool is_in_sight = !is_screened(zone, entity, target);
    if (is_in_sight && distance < rules->retreat_within_m)
        retreat_from(zone, entity, target);
    else if (is_in_sight && distance < ai_of(entity)->skill->range_m)
        cast_at(zone, entity, target);
    else
        chase(zone, entity, target);
}

/* A skill that does not reach as far as the retreat is carried back into range. */
static void tick_retreat(Zone *zone, Entity *entity)
{
    const Entity *target = keep_target(zone, entity);
    if (!target || route_is_under_way(&creature_of(entity)->route))
        return;
    if (entity_distance(entity, target) <= ai_of(entity)->skill->range_m &&
        !is_screened(zone, entity, target))
        cast_at(zone, entity, target);
    else
        chase(zone, entity, target);
}

static bool is_in_hostile_range(Entity *entity, const Entity *target)
{
    const Creature *creature = creature_of(entity);
    return temper_of(creature) == TEMPER_HOSTILE &&
           entity_distance(entity, target) <= creature->species->sight_m;
}

/* AI-3, AI-8: a chase ends in a cast, or is given up well beyond the skill's range. A hostile one
 * keeps on for as far as it sees. */
static void tick_chase(Zone *zone, Entity *entity)
{
    const Entity *target = keep_target(zone, entity);
    if (!target)
        return;
    float beyond_range = entity_distance(entity, target) - ai_of(entity)->skill->range_m;
    if (beyond_range <= 0 && !is_screened(zone, entity, target))
        cast_at(zone, entity, target);
    else if (beyond_range > zone->rules->creatures.chase_margin_m &&
             !is_in_hostile_range(entity, target))
        become(zone, entity, AI_PATROL);
    else if (!route_is_under_way(&creature_of(entity)->route))
        become(zone, entity, AI_SELECT);
    else
        run_toward(entity, target);
}

/* SKL-1 holds for a skill's `next` too, so no chain of them outlasts the fight. */
static bool has_chained_out_of_range(const Zone *zone, Actor *actor, const Entity *target)
{
    const Cast *cast = &actor->cast;
    Entity *entity = &actor->entity;
    if (cast->started_at == ai_of(entity)->machine.entered_at || zone->tick > cast->started_at + 1)
        return false;
    float range = fminf(cast->skill->range_m, zone->rules->creatures.drop_target_m);
    return !target || conditions_make_immune(target) || entity_distance(entity, target) > range;
}

/* A projectile follows its target until it leaves. A charge keeps its line. */
static void tick_cast(Zone *zone, Entity *entity)
{
    Actor *actor = actor_of(entity);
    const Entity *target = entity_get(zone, ai_of(entity)->target);
    if (!actor->cast.skill) {
        become(zone, entity, AI_SELECT);
    } else if (has_chained_out_of_range(zone, actor, target)) {
        action_enter(zone, actor, ACTION_NORMAL);
    } else if (target && actor->cast.skill->projectile) {
        SphereAim aim = aim_at(actor, actor->cast.skill, target);
        actor->cast.yaw = aim.yaw;
        actor->cast.pitch = aim.pitch;
    }
}

/* DIE-2: the body lies for a while. */
static void tick_corpse(Zone *zone, Entity *entity)
{
    if (has_lasted(zone, entity, zone->rules->creatures.corpse_s))
        entity_remove(zone, entity);
}

static const State states[AI_STATE_COUNT] = {
    [AI_PATROL] = {.enter = plan_stroll, .tick = tick_patrol, .exit = halt},
    [AI_SELECT] = {.tick = tick_select},
    [AI_AIM] = {.tick = tick_aim},
    [AI_RETREAT] = {.tick = tick_retreat, .exit = halt},
    [AI_CHASE] = {.tick = tick_chase, .exit = halt},
    [AI_CAST] = {.tick = tick_cast},
    [AI_FLEE] = {.tick = tick_flee, .exit = halt},
    [AI_CORPSE] = {.tick = tick_corpse},
};

void wild_ai_start(Zone *zone, Entity *creature)
{
    machine_start(zone, creature, &ai_of(creature)->machine, states);
}

void wild_ai_suspend(Zone *zone, Entity *creature)
{
    become(zone, creature, AI_SUSPENDED);
}

void wild_ai_provoke(Zone *zone, Entity *creature, Handle target)
{
    if (creature_of(creature)->species->boss)
        return;
    WildAi *ai = ai_of(creature);
    ai->target = target;
    ai->is_unprovoked = false;
    bool is_timid = temper_of(creature_of(creature)) == TEMPER_TIMID;
    if (ai->machine.current == AI_PATROL || ai->machine.current == AI_SUSPENDED)
        become(zone, creature, is_timid ? AI_FLEE : AI_SELECT);
    const Entity *threat = ai->machine.current == AI_FLEE ? entity_get(zone, target) : NULL;
    if (threat)
        run_from(zone, creature, threat);
}

bool wild_ai_is_at_peace(const WildAi *ai)
{
    return ai->machine.current == AI_PATROL;
}

/* It wakes a tick before a stroll, so that a rewind knows how it stood. */
bool wild_ai_is_waiting(const Zone *zone, const Creature *creature)
{
    return zone->tick + 1 < creature->ai.next_stroll && !route_is_under_way(&creature->route) &&
           !creature->species->boss &&
           (temper_of(creature) == TEMPER_NEUTRAL ||
            !is_time_to_look(zone, &creature->actor.entity));
}

static void think(Zone *zone, Entity *entity)
{
    if (actor_of(entity)->shown.action != ACTION_STUN)
        machine_tick(zone, entity, &ai_of(entity)->machine);
}

static void tick(Zone *zone)
{
    creatures_each_awake(zone, think);
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    if (creature_is_wild(creature_of(entity)))
        wild_ai_provoke(zone, entity, event->hit.attacker->handle);
}

/* An effect draws a creature at peace to whoever applied it, but out of no other fight. */
static void on_drained(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Handle applier = event->hit.attacker->handle;
    if (wild_ai_is_at_peace(ai_of(entity)) && !handle_is_null(applier) &&
        !handle_equal(applier, entity->handle))
        on_hurt(zone, entity, event);
}

static void on_died(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    become(zone, entity, AI_CORPSE);
}

const System wild_ai_system = {
    .tick = {[PHASE_AI] = tick},
    .listens_to = KIND_BIT(ENTITY_CREATURE),
    .listener
        .on = {[ENTITY_HURT] = on_hurt, [ENTITY_DRAINED] = on_drained, [ENTITY_DIED] = on_died},
};
