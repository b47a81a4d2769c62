#include "sim-node/zone/actors/status.h"

#include "sim-node/zone/core/system.h"

#include <stdlib.h>
#include <string.h>

DECLARE_SYSTEM(statuses);

/* A timer may outlive its character, and then visits the slot's next one for nothing. */
typedef struct {
    ARRAY(Tick) due; /* by slot */
    Tick soonest;
    Tick ran_at;
    Buffer encoded; /* kept so that saving allocates nothing */
} Statuses;

static Statuses *statuses_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, statuses);
}

static void visit_by(Zone *zone, const Actor *actor, Tick tick)
{
    Statuses *statuses = statuses_of(zone);
    uint32_t slot = actor->entity.handle.index;
    while (statuses->due.count <= slot)
        *ARRAY_PUSH(&statuses->due) = TICK_NEVER;
    if (tick < statuses->due.items[slot])
        statuses->due.items[slot] = tick;
    if (tick < statuses->soonest)
        statuses->soonest = tick;
}

/* Most have no visit ahead, which shows without a read of their status. */
bool status_has_effect_due(const Zone *zone, const Actor *actor)
{
    const Statuses *statuses = statuses_of(zone);
    uint32_t slot = actor->entity.handle.index;
    return slot < statuses->due.count && statuses->due.items[slot] != TICK_NEVER &&
           effects_next_due(status_effects(actor)) != TICK_NEVER;
}

void status_review(Zone *zone, const Actor *actor)
{
    visit_by(zone, actor, zone->tick);
}

/* The last tick whose periods have been taken. */
Tick status_clock(const Zone *zone)
{
    return zone->tick - (statuses_of(zone)->ran_at != zone->tick);
}

Buffer *status_empty_buffer(const Zone *zone)
{
    buffer_clear(&statuses_of(zone)->encoded);
    return &statuses_of(zone)->encoded;
}

Status *status_create(const Zone *zone)
{
    const Content *content = zone->content;
    Status *status = NEW(Status);
    status->content = content;
    status->attributes = NEW_ARRAY(Reading, content->attributes.count);
    for (size_t index = 0; index < content->attributes.count; index++)
        status->attributes[index] = (Reading){content->attributes.items[index].max, zone->tick};
    return status;
}

static void status_destroy(Status *status)
{
    if (!status)
        return;
    free(status->attributes);
    free(status->effects_set_aside.items);
    free(status->meters_set_aside.items);
    free(status);
}

/* A character that has attributes has had its status since it appeared. */
static ActiveEffects *effects_to_change(const Zone *zone, Actor *actor)
{
    if (!actor->status)
        actor->status = status_create(zone);
    return &actor->status->effects;
}

const ActiveEffects *status_effects(const Actor *actor)
{
    static const ActiveEffects none = {.count = 0};
    return actor->status ? &actor->status->effects : &none;
}

double status_value(const Zone *zone, const Actor *actor, const Attribute *attribute)
{
    return reading_at(attribute, actor->status->attributes[attribute->index], zone->tick);
}

/* Whether some client should hear of it. */
static bool set_reading(const Zone *zone, Actor *actor, const Attribute *attribute, Reading reading)
{
    if (reading.value == status_value(zone, actor, attribute))
        return false;
    actor->status->attributes[attribute->index] = reading;
    actor->status->public_version += attribute->shown_to == SHOWN_TO_EVERYONE;
    return attribute->shown_to != SHOWN_TO_NOBODY;
}

static void publish(Zone *zone, Actor *actor, EntityEventKind kind)
{
    entity_publish(zone, &actor->entity, (EntityEvent){.kind = kind});
}

static void move_meter(Zone *zone, Actor *actor, const Attribute *meter, double value)
{
    if (set_reading(zone, actor, meter, reading_of_meter(meter, value, zone->tick)))
        publish(zone, actor, ENTITY_ATTRIBUTES_CHANGED);
}

void status_set_stats(Zone *zone, Actor *actor, const Stats *stats)
{
    bool is_news = false;
    for (size_t index = 0; actor->status && index < zone->content->attributes.count; index++) {
        const Attribute *attribute = &zone->content->attributes.items[index];
        Reading reading = {stats->values[STAT_COUNT + index], zone->tick};
        if (attribute->kind == ATTRIBUTE_STAT && status_has(actor, attribute))
            is_news |= set_reading(zone, actor, attribute, reading);
    }
    if (is_news)
        publish(zone, actor, ENTITY_ATTRIBUTES_CHANGED);
}

void effect_holds_add(EffectHolds *holds, EffectRefs effects)
{
    for (size_t index = 0; index < effects.count; index++) {
        size_t place = 0;
        while (place < holds->count && holds->items[place] != effects.items[index])
            place++;
        if (place == holds->count && place < COUNT_OF(holds->items))
            holds->items[holds->count++] = effects.items[index];
    }
}

static bool is_immune(const Actor *actor, const Effect *effect)
{
    for (size_t index = 0; index < actor->immune.count; index++) {
        if (actor->immune.items[index]->id == effect->id)
            return true;
    }
    return false;
}

/* ATTR-3: an empty meter holds its effect. */
static void watch_meters(Zone *zone, const Actor *actor, EffectHolds *holds)
{
    for (size_t index = 0; actor->status && index < zone->content->attributes.count; index++) {
        const Attribute *meter = &zone->content->attributes.items[index];
        if (!meter->when_empty || !status_has(actor, meter))
            continue;
        if (status_value(zone, actor, meter) == 0)
            effect_holds_add(holds, (EffectRefs){&meter->when_empty, 1});
        visit_by(zone, actor,
                 reading_next_crossing(meter, actor->status->attributes[index], zone->tick));
    }
}

static void renew_holds(Zone *zone, Actor *actor)
{
    EffectHolds holds = {.count = 0};
    watch_meters(zone, actor, &holds);
    entity_publish(zone, &actor->entity, (EntityEvent){ENTITY_HOLDS_WANTED, .holds = &holds});
    size_t count = 0;
    for (size_t index = 0; index < holds.count; index++) {
        if (!is_immune(actor, holds.items[index]))
            holds.items[count++] = holds.items[index];
    }
    if (count > 0 || actor->status)
        effects_hold(effects_to_change(zone, actor), (EffectRefs){holds.items, count}, zone->tick);
}

static ShownEffects effects_to_show(const ActiveEffects *effects)
{
    ShownEffects shown = {0};
    for (size_t index = 0; index < effects->count; index++) {
        const ActiveEffect *active = &effects->items[index];
        Tick last = effect_last_tick(active);
        shown.items[index] = (ShownEffect){(uint16_t)active->effect->id, (uint16_t)active->stacks,
                                           last == TICK_NEVER ? 0 : last};
    }
    return shown;
}

static void obey_flags(Zone *zone, Actor *actor)
{
    EffectFlags flags = effects_flags(status_effects(actor), 0);
    actor->is_rooted = flags.root;
    conditions_impose(&actor->entity, flags.invincible ? CONDITION_INVINCIBLE : 0);
    action_hold_stun(zone, actor, flags.stun);
}

static bool shows(const ShownEffects *shown, uint16_t effect)
{
    for (size_t index = 0; index < ACTIVE_EFFECT_LIMIT; index++) {
        if (shown->items[index].effect == effect)
            return true;
    }
    return false;
}

/* One event for each that `these` have and `those` lack. */
static void publish_difference(Zone *zone, Actor *actor, EntityEventKind kind,
                               const ShownEffects *these, const ShownEffects *those)
{
    for (size_t index = 0; index < ACTIVE_EFFECT_LIMIT && these->items[index].effect; index++) {
        uint16_t id = these->items[index].effect;
        if (!shows(those, id))
            entity_publish(zone, &actor->entity,
                           (EntityEvent){kind, .effect = content_effect_by_id(zone->content, id)});
    }
}

/* Draws the consequences of any change to its effects or meters. Nothing is held on the dead. */
static void commit(Zone *zone, Actor *actor)
{
    if (health_is_alive(&actor->entity))
        renew_holds(zone, actor);
    if (!actor->status)
        return;
    visit_by(zone, actor, effects_next_due(&actor->status->effects));
    obey_flags(zone, actor);
    ShownEffects before = actor->shown.effects;
    ShownEffects after = effects_to_show(&actor->status->effects);
    if (memcmp(&before, &after, sizeof after) == 0)
        return;
    actor->shown.effects = after;
    publish(zone, actor, ENTITY_EFFECTS_CHANGED);
    publish_difference(zone, actor, ENTITY_EFFECT_ENDED, &before, &after);
    publish_difference(zone, actor, ENTITY_EFFECT_BEGAN, &after, &before);
}

void status_review_now(Zone *zone, Actor *actor)
{
    commit(zone, actor);
}

/* In place of any that it had. Its effects go on, so none is said to begin. */
void status_take_up(Zone *zone, Actor *actor, Status *status)
{
    status->public_version = 1 + (actor->status ? actor->status->public_version : 0);
    status_destroy(actor->status);
    actor->status = status;
    actor->shown.effects = effects_to_show(&status->effects);
    obey_flags(zone, actor);
    publish(zone, actor, ENTITY_EFFECTS_CHANGED);
    publish(zone, actor, ENTITY_ATTRIBUTES_CHANGED);
    status_review(zone, actor);
}

void status_drain(Zone *zone, Entity *entity, EffectSource source, const Effect *effect,
                  double amount)
{
    if (amount == 0 || !health_is_alive(entity) || conditions_make_immune(entity) ||
        (source.player_id != 0 && calls_are_backed_up(&zone->calls)))
        return;
    const Entity *applier = entity_find(zone, source.entity_id);
    Pending pending = {applier, .effect = effect, .value = amount};
    if (effect)
        zone_publish(zone, (ZoneEvent){ZONE_DAMAGE_PENDING, entity, .pending = &pending});
    if (pending.refusal)
        return;
    Attacker attacker = {
        .handle = applier ? applier->handle : (Handle){0},
        .entity_id = source.entity_id,
        .player_id = source.player_id,
        .position = entity->state.position,
    };
    AttackData attack = {.element = effect ? effect->element : NULL};
    health_lose(zone, entity,
                (EntityEvent){ENTITY_DRAINED, .hit = {&attacker, &attack, .damage = pending.value,
                                                      .point = entity->state.position}});
}

static void drain(Zone *zone, Entity *entity, const ActiveEffect *cause, double amount)
{
    double factor = damage_element_factor(&zone->rules->damage, cause->effect->element,
                                          entity->health.fighter.elements) *
                    health_damage_factor(zone, cause->source.player_id, entity);
    status_drain(zone, entity, cause->source, cause->effect, amount * factor);
}

static void apply_change(Zone *zone, Actor *actor, const ActiveEffect *cause,
                         const MeterChange *change, double times)
{
    Entity *entity = &actor->entity;
    if (change->meter == METER_HP) {
        double amount = change_amount(change, entity->health.max_hp) * times;
        if (amount < 0)
            drain(zone, entity, cause, -amount);
        else
            health_set(zone, entity, entity->health.hp + amount);
    } else if (change->meter == METER_STAMINA) {
        stamina_change(zone, actor, change_amount(change, actor->stamina.max) * times);
    } else {
        const Attribute *meter = &zone->content->attributes.items[change->meter - METER_COUNT];
        if (status_has(actor, meter))
            move_meter(zone, actor, meter,
                       status_value(zone, actor, meter) +
                           change_amount(change, meter->max) * times);
    }
}

static void apply_changes(Zone *zone, Actor *actor, const ActiveEffect *cause, double times)
{
    const Effect *effect = cause->effect;
    for (size_t index = 0; index < effect->changes.count && health_is_alive(&actor->entity);
         index++)
        apply_change(zone, actor, cause, &effect->changes.items[index], times);
}

Refusal status_apply(Zone *zone, Actor *actor, const Effect *effect, EffectSource source)
{
    effect = content_effect_by_id(zone->content, effect->id);
    if (!health_is_alive(&actor->entity))
        return REFUSE_WRONG_STATE;
    if (is_immune(actor, effect))
        return REFUSE_IMMUNE;
    if (!effects_apply(effects_to_change(zone, actor), effect, source, zone->tick))
        return REFUSE_TOO_MANY_EFFECTS;
    commit(zone, actor);
    if (effect->period_s == 0 && effect->changes.count > 0) {
        apply_changes(zone, actor, &(ActiveEffect){effect, .source = source}, 1);
        commit(zone, actor);
    }
    return ACCEPTED;
}

void status_apply_all(Zone *zone, Actor *actor, EffectRefs effects, EffectSource source)
{
    for (size_t index = 0; index < effects.count; index++)
        status_apply(zone, actor, effects.items[index], source);
}

void status_cure(Zone *zone, Actor *actor, const Effect *effect)
{
    if (!actor->status)
        return;
    effects_cure(&actor->status->effects, content_effect_by_id(zone->content, effect->id));
    commit(zone, actor);
}

void status_set_meter(Zone *zone, Actor *actor, const Attribute *meter, double value)
{
    move_meter(zone, actor, meter, value);
    commit(zone, actor);
}

void status_reset(Zone *zone, Actor *actor)
{
    if (actor->status)
        effects_end_at_death(&actor->status->effects);
    for (size_t index = 0; actor->status && index < zone->content->attributes.count; index++) {
        const Attribute *meter = &zone->content->attributes.items[index];
        if (meter->kind == ATTRIBUTE_METER && status_has(actor, meter))
            move_meter(zone, actor, meter, meter->max);
    }
    commit(zone, actor);
}

/* The changes may kill, and so alter the list: it is read to the end before any is applied. */
static void take_periods(Zone *zone, Actor *actor)
{
    ActiveEffects *effects = &actor->status->effects;
    ActiveEffect causes[ACTIVE_EFFECT_LIMIT];
    double times[ACTIVE_EFFECT_LIMIT];
    size_t count = 0;
    for (ActiveEffect *active = effects->items; active < effects->items + effects->count;
         active++) {
        times[count] = (double)effect_take_periods(active, zone->tick) * active->stacks;
        if (times[count] > 0)
            causes[count++] = *active;
    }
    for (size_t index = 0; index < count; index++)
        apply_changes(zone, actor, &causes[index], times[index]);
    effects_expire(effects, zone->tick);
}

static void visit(Zone *zone, uint32_t slot)
{
    Entity **entity = pool_at(zone->entities.slots, slot);
    if (!entity || !(*entity)->present || !(ACTOR_KINDS & KIND_BIT((*entity)->state.kind)))
        return;
    if (actor_of(*entity)->status)
        take_periods(zone, actor_of(*entity));
    commit(zone, actor_of(*entity));
}

static void tick(Zone *zone)
{
    Statuses *statuses = statuses_of(zone);
    statuses->ran_at = zone->tick;
    if (statuses->soonest > zone->tick)
        return;
    statuses->soonest = TICK_NEVER;
    for (uint32_t slot = 0; slot < statuses->due.count; slot++) {
        Tick due = statuses->due.items[slot];
        if (due <= zone->tick) {
            statuses->due.items[slot] = TICK_NEVER;
            visit(zone, slot);
        } else if (due < statuses->soonest) {
            statuses->soonest = due;
        }
    }
}

static void on_ready(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    status_restore(zone, actor_of(entity), (Bytes){0});
}

/* FX-7: death ends effects. */
static void on_died(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    if (!actor->status)
        return;
    effects_end_at_death(&actor->status->effects);
    commit(zone, actor);
}

/* A sphere or a respawn takes a character out of a stun that its effect still holds. */
static void on_state_entered(Zone *zone, Entity *entity, const EntityEvent *event)
{
    if (actor_of(entity)->action.is_stun_held && event->action != ACTION_STUN)
        status_review(zone, actor_of(entity));
}

static void release(Entity *entity)
{
    status_destroy(actor_of(entity)->status);
}

static void stop(Zone *zone)
{
    free(statuses_of(zone)->due.items);
    buffer_free(&statuses_of(zone)->encoded);
}

const System statuses_system = {
    .state_size = sizeof(Statuses),
    .component = {ACTOR_KINDS, .rebind = status_rebind, .release = release},
    .tick = {[PHASE_ACTIONS] = tick},
    .stop = stop,
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_READY] = on_ready,
                    [ENTITY_DIED] = on_died,
                    [ENTITY_STATE_ENTERED] = on_state_entered},
};
