/* A boss's patterns, and the marks that their strikes lay. */
#include "sim-node/zone/bosses/boss.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/dormancy.h"

DECLARE_SYSTEM(patterns);

enum { MARK_LIMIT = 2048 };

typedef struct {
    Entity entity;
    MarkState shown;
    uint32_t strike_index; /* in its pattern */
    Tick appeared_at;
    Handle caster;
    const Strike *strike;
    float turn; /* from the caster's facing, while it follows */
} Mark;

typedef struct {
    Mark *items[STRIKE_SPOT_LIMIT];
    size_t count;
} Spots;

static bool rebind_mark(Zone *zone, Entity *entity)
{
    /* While its caster is there, the pattern holds on to the strike. */
    return entity_get(zone, ((Mark *)entity)->caster) != NULL;
}

const EntityClass mark_class = {
    .name = "mark",
    .kind = ENTITY_MARK,
    .size = sizeof(Mark),
    .cap = MARK_LIMIT,
    .traits = TRAIT_KEEPS_AWAKE,
    .shown = SHOWN_FIELDS(SHOWN(MARK, Mark, shown), SHOWN(MODE, Mark, strike_index),
                          SHOWN(ACTION_START, Mark, appeared_at)),
    .rebind = rebind_mark,
};

static void follow(Zone *zone, Mark *mark, const Entity *caster)
{
    if (mark->strike->anchor != ANCHOR_BOSS)
        return;
    mark->entity.state.yaw = angle_between(0, caster->state.yaw + mark->turn);
    entity_move(zone, &mark->entity, caster->state.position);
}

Vec3 marks_lay(Zone *zone, const Actor *caster, const MarkOrder *order)
{
    const Strike *strike = &order->pattern->strikes.items[order->strike];
    const CommonState *own = &caster->entity.state;
    Vec3 centre =
        order->target ? zone_ground_at(zone, order->target->state.position) : own->position;
    for (int spot = 0; spot < order->spots; spot++) {
        EntityOptions options = {
            .type = &order->pattern->row,
            .position =
                spot == 0 ? centre : zone_random_ground_in_sight(zone, centre, strike->scatter_m),
            .yaw = vec3_yaw(vec3_subtract(centre, own->position)),
        };
        Mark *mark = entity_spawn(zone, &mark_class, options);
        if (!mark)
            break;
        mark->caster = caster->entity.handle;
        mark->strike = strike;
        mark->turn = strike->fan_angle * ((float)spot - (float)(order->spots - 1) / 2);
        mark->strike_index = (uint32_t)order->strike;
        mark->appeared_at = zone->tick;
        mark->shown = (MarkState){own->id, order->strikes_at};
        follow(zone, mark, &caster->entity);
    }
    return centre;
}

static Mark *next_mark_of(const Zone *zone, const Actor *caster, uint32_t *cursor)
{
    Mark *mark = entity_next(zone, &mark_class, cursor);
    while (mark && mark->shown.caster != caster->entity.state.id)
        mark = entity_next(zone, &mark_class, cursor);
    return mark;
}

/* The first of the spots that covers the entity, or NULL. */
static const Mark *spot_under(const Spots *spots, const Entity *entity)
{
    for (size_t index = 0; index < spots->count; index++) {
        const Mark *mark = spots->items[index];
        const CommonState *place = &mark->entity.state;
        if (strike_covers(mark->strike, place->position, place->yaw, entity->state.position))
            return mark;
    }
    return NULL;
}

/* Where spots overlap, a victim is the first one's. */
static void hit_under(Zone *zone, const Actor *caster, const Spots *spots, const Mark *mark)
{
    const Attacker from_caster = attacker_of(caster); /* PVP-1 goes by where it stands */
    Attacker attacker = from_caster;
    attacker.position = mark->entity.state.position;
    EntityList near = grid_near(zone, ACTOR_KINDS, attacker.position, strike_reach(mark->strike));
    for (size_t index = 0; index < near.count; index++) {
        Entity *victim = near.items[index];
        if (spot_under(spots, victim) != mark || !hit_may_land(zone, &from_caster, victim) ||
            zone_is_screened(zone, attacker.position, victim->state.position))
            continue;
        Hit hit = {
            .attacker = &attacker,
            .attack = &mark->strike->attack,
            .point = hit_body_nearest(entity_hit_body(victim), attacker.position),
        };
        hit_land(zone, &hit, victim);
    }
}

static void fire_along(Zone *zone, const Actor *caster, const Mark *mark, const Entity *target)
{
    const Skill *skill = mark->strike->fires;
    float pitch = 0;
    if (target) {
        Vec3 centre = hit_body_centre(entity_hit_body(target));
        pitch = sphere_flight_aim(skill->projectile, actor_chest(caster), centre).pitch;
    }
    projectile_launch(zone, caster, (Shot){skill, mark->entity.state.yaw, pitch});
}

/* Hits each foe in any of the strike's marks once, or fires along each, and takes them away.
 * `target`, which may be NULL, sets the pitch of projectiles. */
static void marks_strike(Zone *zone, const Actor *caster, const Strike *strike,
                         const Entity *target)
{
    Spots spots = {0};
    uint32_t cursor = 0;
    for (Mark *mark; (mark = next_mark_of(zone, caster, &cursor));) {
        if (mark->strike != strike)
            continue;
        ASSERT(spots.count < STRIKE_SPOT_LIMIT);
        follow(zone, mark, &caster->entity);
        spots.items[spots.count++] = mark;
        entity_remove(zone, &mark->entity);
    }
    for (size_t index = 0; index < spots.count; index++) {
        if (strike->fires)
            fire_along(zone, caster, spots.items[index], target);
        else
            hit_under(zone, caster, &spots, spots.items[index]);
    }
}

static void marks_clear(Zone *zone, const Actor *caster)
{
    uint32_t cursor = 0;
    for (Mark *mark; (mark = next_mark_of(zone, caster, &cursor));)
        entity_remove(zone, &mark->entity);
}

static void tick_mark(Zone *zone, Entity *entity)
{
    Mark *mark = (Mark *)entity;
    const Entity *caster = entity_get(zone, mark->caster);
    if (caster && caster->present)
        follow(zone, mark, caster);
    else
        entity_remove(zone, entity);
}

PatternRunner *patterns_of(const Creature *creature)
{
    return COMPONENT(&creature->actor.entity, patterns);
}

/* The tick at which the running pattern's timeline reads `seconds`. */
static Tick tick_at(const Creature *creature, double seconds)
{
    const PatternRunner *runner = patterns_of(creature);
    double tempo = boss_tempo(creature->species->boss, &runner->gauges);
    return runner->started_at + ticks_from_seconds(seconds / tempo);
}

static const Pattern *pick(Zone *zone, const Creature *creature, const Entity *target)
{
    const PatternRunner *runner = patterns_of(creature);
    PatternSituation situation = {
        .phase = boss_phase(&runner->gauges),
        .distance_m = entity_distance(&creature->actor.entity, target),
        .last = runner->last,
    };
    for (size_t index = 0; index < BOSS_PATTERN_LIMIT; index++)
        situation.cooling[index] = zone->tick < runner->ready_at[index];
    return boss_pick_pattern(creature->species->boss, &situation, rng_unit(&zone->rng));
}

bool pattern_try(Zone *zone, Entity *entity, const Entity *target)
{
    Creature *creature = creature_of(entity);
    PatternRunner *runner = patterns_of(creature);
    if (runner->current || !action_permits(&creature->actor, MAY_CAST))
        return false;
    const Pattern *pattern = pick(zone, creature, target);
    if (!pattern)
        return false;
    route_stop(&creature->route);
    action_enter(zone, &creature->actor, ACTION_ACTION);
    runner->current = pattern;
    runner->last = pattern;
    runner->target = target->handle;
    runner->started_at = zone->tick;

    BossState *shown = &creature_of(entity)->shown.boss;
    shown->action = BOSS_ACTION_PATTERN;
    shown->pattern = pattern->id;
    shown->action_start = zone->tick;
    shown->action_ends = tick_at(creature, pattern->length_s);
    return true;
}

bool pattern_is_running(Entity *creature)
{
    return patterns_of(creature_of(creature))->current != NULL;
}

/* Leaves the action state to the caller. */
static void close_pattern(Zone *zone, Creature *creature)
{
    PatternRunner *runner = patterns_of(creature);
    const BossTraits *traits = creature->species->boss;
    for (size_t index = 0; index < traits->patterns.count; index++) {
        if (traits->patterns.items[index] == runner->current)
            runner->ready_at[index] = zone_tick_after(zone, runner->current->cooldown_s);
    }
    runner->current = NULL;
    creature->actor.knockback.ticks_left = 0;
    marks_clear(zone, &creature->actor);

    BossState *shown = &creature->shown.boss;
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
    const Pattern *pattern = patterns_of(creature)->current;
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
    const CommonState *own = &actor->entity.state;
    float wanted = vec3_yaw(vec3_subtract(target->state.position, own->position));
    float limit = turn_rate * (float)TICK_SECONDS;
    float turn = fminf(fmaxf(angle_between(own->yaw, wanted), -limit), limit);
    actor_face(actor, angle_between(0, own->yaw + turn));
}

static void lay_marks(Zone *zone, Creature *creature, size_t index, const Entity *target)
{
    const PatternRunner *runner = patterns_of(creature);
    const Strike *strike = &runner->current->strikes.items[index];
    MarkOrder order = {
        .pattern = runner->current,
        .strike = index,
        .spots = boss_spot_count(creature->species->boss, &runner->gauges, strike),
        .strikes_at = tick_at(creature, strike->hit_s),
        .target = target,
    };
    Vec3 place = marks_lay(zone, &creature->actor, &order);
    if (strike->leaps && !creature->actor.is_rooted) {
        Vec3 way = vec3_subtract(place, creature->actor.entity.state.position);
        knockback_slide(&creature->actor, way, order.strikes_at - zone->tick);
    }
}

static void advance(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    const Pattern *pattern = patterns_of(creature)->current;
    if (!pattern)
        return;
    const Entity *target = entity_get(zone, patterns_of(creature)->target);
    if (target && is_tracking(zone, creature))
        turn_toward(&creature->actor, target, pattern->turn_rate);
    for (size_t index = 0; index < pattern->strikes.count && patterns_of(creature)->current;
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
    creatures_each_awake(zone, advance);
    entity_each(zone, &mark_class, tick_mark);
}

static void on_state_left(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    if (pattern_is_running(entity))
        close_pattern(zone, creature_of(entity));
}

/* A pattern finishes under the pack that it began with. */
static bool rebind_runner(Zone *zone, Entity *entity)
{
    PatternRunner *runner = patterns_of(creature_of(entity));
    if (runner->current)
        return false;
    if (runner->last)
        runner->last = content_pattern_by_id(zone->content, runner->last->id);
    return true;
}

const System patterns_system = {
    .component = {KIND_BIT(ENTITY_CREATURE), sizeof(PatternRunner), rebind_runner},
    .tick = {[PHASE_STRIKES] = tick},
    .listens_to = KIND_BIT(ENTITY_CREATURE),
    .listener.on = {[ENTITY_STATE_LEFT] = on_state_left},
};
