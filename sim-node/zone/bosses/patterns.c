#include "sim-node/zone/bosses/patterns.h"

#include "sim-node/zone/bosses/marks.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/wakefulness.h"

/* The tick at which the running pattern's timeline reads `seconds`. */
static Tick tick_at(const Creature *creature, double seconds)
{
    const Repertoire *repertoire = &creature->repertoire;
    double tempo = boss_tempo(creature->species->boss, &repertoire->gauges);
    return repertoire->started_at + ticks_from_seconds(seconds / tempo);
}

static const Pattern *pick(Zone *zone, const Creature *creature, const Entity *target)
{
    const Repertoire *repertoire = &creature->repertoire;
    PatternSituation situation = {
        .phase = boss_phase(&repertoire->gauges),
        .distance_m = entity_distance(&creature->actor.entity, target),
        .last = repertoire->last,
    };
    for (size_t index = 0; index < BOSS_PATTERN_LIMIT; index++)
        situation.cooling[index] = zone->tick < repertoire->ready_at[index];
    return boss_pick_pattern(creature->species->boss, &situation, rng_unit(&zone->rng));
}

bool pattern_try(Zone *zone, Entity *entity, const Entity *target)
{
    Creature *creature = creature_of(entity);
    Repertoire *repertoire = &creature->repertoire;
    if (repertoire->current || !action_permits(&creature->actor, MAY_CAST))
        return false;
    const Pattern *pattern = pick(zone, creature, target);
    if (!pattern)
        return false;
    route_stop(&creature->route);
    action_enter(zone, &creature->actor, ACTION_ACTION);
    repertoire->current = pattern;
    repertoire->last = pattern;
    repertoire->target = target->handle;
    repertoire->started_at = zone->tick;

    BossState *shown = &entity->state.boss;
    shown->action = BOSS_ACTION_PATTERN;
    shown->pattern = pattern->id;
    shown->action_start = zone->tick;
    shown->action_ends = tick_at(creature, pattern->length_s);
    return true;
}

bool pattern_is_running(Entity *creature)
{
    return creature_of(creature)->repertoire.current != NULL;
}

/* Leaves the action state to the caller. */
static void close_pattern(Zone *zone, Creature *creature)
{
    Repertoire *repertoire = &creature->repertoire;
    const BossTraits *traits = creature->species->boss;
    for (size_t index = 0; index < traits->patterns.count; index++) {
        if (traits->patterns.items[index] == repertoire->current)
            repertoire->ready_at[index] = zone_tick_after(zone, repertoire->current->cooldown_s);
    }
    repertoire->current = NULL;
    creature->actor.knockback.ticks_left = 0;
    marks_clear(zone, &creature->actor);

    BossState *shown = &creature->actor.entity.state.boss;
    shown->action = BOSS_ACTION_NONE;
    shown->pattern = 0;
    shown->action_start = 0;
    shown->action_ends = 0;
}

void pattern_cancel(Zone *zone, Entity *creature)
{
    if (pattern_is_running(creature))
        action_enter(zone, actor_of(creature), ACTION_NORMAL);
}

static bool is_tracking(const Zone *zone, const Creature *creature)
{
    const Pattern *pattern = creature->repertoire.current;
    for (size_t index = 1; index < pattern->strikes.count; index++) {
        const Strike *strike = &pattern->strikes.items[index];
        if (strike->re_aims && zone->tick > tick_at(creature, strike[-1].hit_s) &&
            zone->tick <= tick_at(creature, strike->mark_s))
            return true;
    }
    return zone->tick < tick_at(creature, pattern->track_s);
}

static void turn_toward(Actor *actor, const Entity *target, float turn_rate)
{
    const EntityState *own = &actor->entity.state;
    float wanted = vec3_yaw(vec3_subtract(target->state.position, own->position));
    float limit = turn_rate * (float)TICK_SECONDS;
    float turn = fminf(fmaxf(angle_between(own->yaw, wanted), -limit), limit);
    actor_face(actor, angle_between(0, own->yaw + turn));
}

static void lay_marks(Zone *zone, Creature *creature, size_t index, const Entity *target)
{
    const Repertoire *repertoire = &creature->repertoire;
    const Strike *strike = &repertoire->current->strikes.items[index];
    MarkOrder order = {
        .pattern = repertoire->current,
        .strike = index,
        .spots = boss_spot_count(creature->species->boss, &repertoire->gauges, strike),
        .strikes_at = tick_at(creature, strike->hit_s),
        .target = target,
    };
    Vec3 place = marks_lay(zone, &creature->actor, &order);
    if (strike->leaps) {
        Vec3 way = vec3_subtract(place, creature->actor.entity.state.position);
        knockback_slide(&creature->actor, way, order.strikes_at - zone->tick);
    }
}

static void advance(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    const Pattern *pattern = creature->repertoire.current;
    if (!pattern)
        return;
    const Entity *target = entity_get(zone, creature->repertoire.target);
    if (target && is_tracking(zone, creature))
        turn_toward(&creature->actor, target, pattern->turn_rate);
    for (size_t index = 0; index < pattern->strikes.count && creature->repertoire.current;
         index++) {
        const Strike *strike = &pattern->strikes.items[index];
        if (zone->tick == tick_at(creature, strike->mark_s))
            lay_marks(zone, creature, index, target);
        if (zone->tick == tick_at(creature, strike->hit_s))
            marks_strike(zone, &creature->actor, strike, target);
    }
    if (zone->tick >= tick_at(creature, pattern->length_s))
        pattern_cancel(zone, entity);
}

static void tick(Zone *zone)
{
    wakefulness_each(zone, advance);
}

static void on_state_left(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    if (pattern_is_running(entity))
        close_pattern(zone, creature_of(entity));
}

const System patterns_system = {
    .tick = tick,
    .listens_to = KIND_BIT(ENTITY_CREATURE),
    .listener.on = {[ENTITY_STATE_LEFT] = on_state_left},
};
