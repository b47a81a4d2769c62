/* A character's status: the effects on it and its attributes (ATTR-1 to ATTR-3, FX-1 to FX-7). A
 * character has none until it needs one, and is then visited only in the ticks when a period or an
 * effect ends, or a meter runs out. Every function takes rows of any pack that the zone has run.
 *
 * It publishes ENTITY_EFFECT_BEGAN and ENTITY_EFFECT_ENDED, whose listeners may call back in. */
#pragma once

#include "rules/effects.h"
#include "sim-node/zone/actors/actor.h"

struct Status {
    const Content *content; /* whose rows it names */
    ActiveEffects effects;
    Reading *attributes;     /* by index */
    uint32_t public_version; /* from 1; rises when an attribute shown to everyone changes */

    /* What was saved under rows that this pack lacks, to be saved again. */
    ARRAY(SavedEffect) effects_set_aside;
    ARRAY(AttributeValue) meters_set_aside;
};

/* What holds effects on a character: listeners to ENTITY_HOLDS_WANTED add to it. */
struct EffectHolds {
    const Effect *items[ACTIVE_EFFECT_LIMIT];
    size_t count;
};

void effect_holds_add(EffectHolds *holds, EffectRefs effects);

/* Whether one of its effects has a period or an end to come. */
bool status_has_effect_due(const Zone *zone, const Actor *actor);

/* Has the holds asked for again, by the next PHASE_ACTIONS. */
void status_review(Zone *zone, const Actor *actor);

/* The same at once, for a caller that needs the stats which follow. */
void status_review_now(Zone *zone, Actor *actor);

/* Refuses with REFUSE_WRONG_STATE for the dead, REFUSE_IMMUNE or REFUSE_TOO_MANY_EFFECTS. */
Refusal status_apply(Zone *zone, Actor *actor, const Effect *effect, EffectSource source);
void status_apply_all(Zone *zone, Actor *actor, EffectRefs effects, EffectSource source);
void status_cure(Zone *zone, Actor *actor, const Effect *effect);

/* FX-5: takes HP with no defence, no grace and no stun. Like a hit, it waits while a kill could not
 * be paid. Without an effect it is a script's own, and no script is asked first. */
void status_drain(Zone *zone, Entity *entity, EffectSource source, const Effect *effect,
                  double amount);

/* Ends what death would, and refills the meters. */
void status_reset(Zone *zone, Actor *actor);

static inline EffectSource effect_source_of(const Entity *entity)
{
    return (EffectSource){entity->state.id, entity->state.player_id};
}

/* Never NULL. */
const ActiveEffects *status_effects(const Actor *actor);

static inline CharacterKind character_kind_of(const Actor *actor)
{
    return actor->entity.state.kind == ENTITY_PLAYER ? CHARACTER_PLAYER : CHARACTER_CREATURE;
}

static inline bool status_has(const Actor *actor, const Attribute *attribute)
{
    return character_kinds_include(attribute->characters, character_kind_of(actor));
}

/* These two are for an attribute of the zone's pack that the character has. */
double status_value(const Zone *zone, const Actor *actor, const Attribute *attribute);
void status_set_meter(Zone *zone, Actor *actor, const Attribute *meter, double value);

/* For whoever works out the character's stats, as at ENTITY_EFFECTS_CHANGED. */
void status_set_stats(Zone *zone, Actor *actor, const Stats *stats);

/* FX-7: a status stands still between these two. The bytes are a SavedStatus that lasts through
 * the step. With none, a character starts afresh. */
Bytes status_save(Zone *zone, const Actor *actor);
void status_restore(Zone *zone, Actor *actor, Bytes encoded);

/* For status.c and status_storage.c. */
Status *status_create(const Zone *zone);
void status_take_up(Zone *zone, Actor *actor, Status *status);
Tick status_clock(const Zone *zone);
Buffer *status_empty_buffer(const Zone *zone);
bool status_rebind(Zone *zone, Entity *entity);

RequestHandler get_status_request, apply_effect_request, cure_effect_request, set_meter_request;
