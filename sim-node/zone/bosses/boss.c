#include "sim-node/zone/bosses/boss.h"

#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/dormancy.h"

DECLARE_SYSTEM(bosses);

typedef struct {
    Machine machine; /* of BossStage */
    Tick had_target_at;
    Tick next_pattern_at;
    bool owes_interlude; /* a pattern has begun since the last one */
} BossAi;

static BossState *shown_of(Entity *creature)
{
    return &creature_of(creature)->shown.boss;
}

static const BossTraits *traits_of(Entity *entity)
{
    return creature_of(entity)->species->boss;
}

static BossAi *ai_of(Entity *entity)
{
    return COMPONENT(entity, bosses);
}

static BossGauges *gauges_of(Entity *entity)
{
    return &patterns_of(creature_of(entity))->gauges;
}

static BossHealth health_of(const Entity *entity)
{
    return (BossHealth){entity->health.hp, entity->health.max_hp};
}

static void show_gauges(Entity *entity)
{
    const BossGauges *gauges = gauges_of(entity);
    shown_of(entity)->phase = (uint32_t)boss_phase(gauges);
    shown_of(entity)->break_steps = (uint32_t)lround(gauges->break_gauge * BOSS_BREAK_STEPS);
}

static void show_action(const Zone *zone, Entity *entity, BossAction action, Tick ends)
{
    BossState *shown = shown_of(entity);
    if (shown->action == action && shown->action_ends == ends)
        return;
    shown->action = action;
    shown->action_start = zone->tick;
    shown->action_ends = ends;
}

static void become(Zone *zone, Entity *entity, BossStage next)
{
    const BossTraits *traits = traits_of(entity);
    const double lengths_s[BOSS_STAGE_COUNT] = {
        [BOSS_WAKING] = traits->waking_s,
        [BOSS_ROARING] = traits->roaring_s,
        [BOSS_DOWN] = traits->down_s,
        [BOSS_RESTING] = traits->resting_s,
    };
    machine_switch(zone, entity, &ai_of(entity)->machine, (int)next);
    actor_of(entity)->stamina.breaks_without_stun = true;
    *shown_of(entity) = (BossState){
        .stage = next,
        .stage_ends = lengths_s[next] > 0 ? zone_tick_after(zone, lengths_s[next]) : 0,
    };
    show_gauges(entity);
}

/* The player nearest to the boss, among those within `radius` of `centre` who have none of the
 * conditions. NULL if there is none. */
static const Entity *nearest_player(Zone *zone, const Entity *boss, Vec3 centre, float radius,
                                    uint32_t conditions)
{
    const Entity *nearest = NULL;
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_PLAYER), centre, radius);
    for (size_t index = 0; index < near.count; index++) {
        const Entity *player = near.items[index];
        if (!(player->state.conditions & conditions) &&
            vec3_distance(player->state.position, centre) <= radius &&
            (!nearest || entity_distance(boss, player) < entity_distance(boss, nearest)))
            nearest = player;
    }
    return nearest;
}

static const Entity *find_target(Zone *zone, Entity *entity)
{
    return nearest_player(zone, entity, creature_of(entity)->home, traits_of(entity)->arena_m,
                          CONDITION_DEAD | CONDITION_INVINCIBLE | CONDITION_HIDDEN);
}

static void tick_sleeping(Zone *zone, Entity *entity)
{
    float radius = traits_of(entity)->wake_within_m;
    if (nearest_player(zone, entity, entity->state.position, radius, CONDITION_DEAD))
        become(zone, entity, BOSS_WAKING);
}

/* BOSS-7: the timer stands still while a sphere has the boss hidden. */
static void tick_timed(Zone *zone, Entity *entity)
{
    if (entity->state.conditions & CONDITION_HIDDEN)
        shown_of(entity)->stage_ends++;
    else if (zone->tick >= shown_of(entity)->stage_ends)
        become(zone, entity, BOSS_FIGHTING);
}

static void enter_fighting(Zone *zone, Entity *entity)
{
    BossAi *ai = ai_of(entity);
    ai->had_target_at = zone->tick;
    ai->next_pattern_at = zone->tick;
    ai->owes_interlude = false;
}

static void exit_fighting(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    pattern_cancel(zone, entity);
    route_stop(&creature->route);
    creature->actor.knockback.ticks_left = 0;
}

static void reset(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    *patterns_of(creature) = (PatternRunner){0};
    creature->tally = (DamageTally){0};
    status_reset(zone, &creature->actor);
    health_set(zone, entity, entity->health.max_hp);
    actor_place(zone, &creature->actor, creature->home, entity->state.yaw);
    become(zone, entity, BOSS_SLEEPING);
}

static void go_home(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    if (zone_has_waited(zone, ai_of(entity)->had_target_at, traits_of(entity)->reset_s)) {
        reset(zone, entity);
    } else if (shown_of(entity)->action != BOSS_ACTION_GO_HOME) {
        show_action(zone, entity, BOSS_ACTION_GO_HOME, 0);
        route_go_to(&creature->route, creature->home, creature->species->speed);
    }
}

/* It stops short, so that it does not stand on its target. */
static void approach(Entity *entity, const Entity *target)
{
    Creature *creature = creature_of(entity);
    if (entity_distance(entity, target) > entity->body.radius_m + target->body.radius_m)
        route_go_to(&creature->route, target->state.position, creature->species->speed);
    else
        route_stop(&creature->route);
}

/* BOSS-4: between patterns it waits, and hops or approaches. */
static void begin_interlude(Zone *zone, Entity *entity, const Entity *target)
{
    const BossInterlude *interlude = &traits_of(entity)->interlude;
    BossAi *ai = ai_of(entity);
    double wait_s = rng_between(&zone->rng, interlude->min_s, interlude->max_s);
    ai->owes_interlude = false;
    ai->next_pattern_at =
        zone_tick_after(zone, wait_s / boss_tempo(traits_of(entity), gauges_of(entity)));
    BossAction action =
        boss_pick_interlude(interlude, entity_distance(entity, target), rng_unit(&zone->rng));
    if (actor_of(entity)->is_rooted || actor_of(entity)->action.is_stun_held)
        action = BOSS_ACTION_APPROACH;
    show_action(zone, entity, action, ai->next_pattern_at);
    if (action == BOSS_ACTION_APPROACH)
        return;

    float facing = vec3_yaw(vec3_subtract(target->state.position, entity->state.position));
    float aside = rng_integer(&zone->rng, 0, 1) ? PI / 2 : -PI / 2;
    Vec3 way = vec3_from_angles(facing + (action == BOSS_ACTION_HOP_BACK ? PI : aside), 0);
    actor_face(actor_of(entity), facing);
    route_stop(&creature_of(entity)->route);
    knockback_slide(actor_of(entity), vec3_scale(way, interlude->hop_m),
                    ticks_from_seconds(interlude->hop_s));
}

static void engage(Zone *zone, Entity *entity, const Entity *target)
{
    BossAi *ai = ai_of(entity);
    if (ai->owes_interlude)
        begin_interlude(zone, entity, target);
    if (zone->tick >= ai->next_pattern_at) {
        ai->owes_interlude = pattern_try(zone, entity, target);
        if (!ai->owes_interlude)
            show_action(zone, entity, BOSS_ACTION_APPROACH, 0);
    } else if (shown_of(entity)->action == BOSS_ACTION_GO_HOME) {
        show_action(zone, entity, BOSS_ACTION_APPROACH, ai->next_pattern_at);
    }
    if (shown_of(entity)->action == BOSS_ACTION_APPROACH)
        approach(entity, target);
}

static void tick_fighting(Zone *zone, Entity *entity)
{
    const Entity *target = find_target(zone, entity);
    if (target)
        ai_of(entity)->had_target_at = zone->tick;
    if (pattern_is_running(entity))
        return;
    BossStage next = boss_review(traits_of(entity), gauges_of(entity), health_of(entity));
    if (next != BOSS_FIGHTING)
        become(zone, entity, next);
    else if (target)
        engage(zone, entity, target);
    else
        go_home(zone, entity);
}

static const State states[BOSS_STAGE_COUNT] = {
    [BOSS_SLEEPING] = {.tick = tick_sleeping},
    [BOSS_WAKING] = {.tick = tick_timed},
    [BOSS_FIGHTING] = {.enter = enter_fighting, .tick = tick_fighting, .exit = exit_fighting},
    [BOSS_ROARING] = {.tick = tick_timed},
    [BOSS_DOWN] = {.tick = tick_timed},
    [BOSS_RESTING] = {.tick = tick_timed},
};

/* Puts a wild creature whose species is a boss to sleep. */
static void boss_ai_start(Zone *zone, Entity *creature)
{
    machine_start(zone, creature, &ai_of(creature)->machine, states);
    become(zone, creature, BOSS_SLEEPING);
}

void boss_ai_stop(Zone *zone, Entity *creature)
{
    if (shown_of(creature)->stage != BOSS_NONE)
        become(zone, creature, BOSS_NONE);
    actor_of(creature)->stamina.breaks_without_stun = false;
    *shown_of(creature) = (BossState){0};
}

bool boss_ai_allows_capture(const Entity *creature)
{
    BossStage stage = ((const Creature *)creature)->shown.boss.stage;
    return stage == BOSS_NONE || stage == BOSS_RESTING;
}

static void think(Zone *zone, Entity *entity)
{
    if (shown_of(entity)->stage != BOSS_NONE)
        machine_tick(zone, entity, &ai_of(entity)->machine);
}

static void tick(Zone *zone)
{
    creatures_each_awake(zone, think);
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    if (shown_of(entity)->stage == BOSS_SLEEPING)
        become(zone, entity, BOSS_WAKING);
    if (shown_of(entity)->stage != BOSS_FIGHTING || !health_is_alive(entity))
        return;
    BossStage next =
        boss_take_hit(traits_of(entity), gauges_of(entity), health_of(entity), event->hit.hp_lost);
    show_gauges(entity);
    if (next != BOSS_FIGHTING)
        become(zone, entity, next);
}

static void on_died(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    if (shown_of(entity)->stage != BOSS_NONE)
        become(zone, entity, BOSS_DEFEATED);
}

static void on_ready(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    if (!traits_of(entity))
        return;
    wild_ai_suspend(zone, entity);
    boss_ai_start(zone, entity);
}

const System bosses_system = {
    .component = {KIND_BIT(ENTITY_CREATURE), sizeof(BossAi)},
    .tick = {[PHASE_AI] = tick},
    .listens_to = KIND_BIT(ENTITY_CREATURE),
    .listener.on = {[ENTITY_READY] = on_ready, [ENTITY_HURT] = on_hurt, [ENTITY_DIED] = on_died},
};
