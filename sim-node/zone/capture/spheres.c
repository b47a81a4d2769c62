/* CAP-1 to CAP-7: a sphere, from the throw to the creature's new owner.
 *
 * The sphere holds its creature hidden until the outcome is certain, however late the services
 * answer, so nobody else can take or kill it meanwhile. A catch is stored as soon as its sphere is
 * paid for, so it needs neither its thrower nor this zone to last through the reveal. */
#include "sim-node/zone/capture/spheres.h"

#include "motion/input.h"
#include "rules/capture.h"
#include "rules/party.h"
#include "sim-node/zone/bosses/boss.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

enum { SPHERE_LIMIT = 4096 };

typedef enum {
    SPHERE_FLYING,
    SPHERE_REVEALING,
    SPHERE_FINISHED, /* unseen, and waiting only for its spend to be settled */
    SPHERE_STATE_COUNT,
} SphereState;

typedef enum {
    CATCH_NONE, /* no roll yet, or one that failed */
    CATCH_UNPAID,
    CATCH_STORING,
    CATCH_STORED,
    CATCH_REFUSED,
} CatchStage;

typedef struct {
    Flyer flyer;
    Machine machine;
    uint64_t player_id;
    size_t party_at_throw; /* its size, for a thrower who has left since */
    CommandTicket ticket;
    uint64_t cast_serial;
    int unconfirmed_spends;
    Refusal refusal; /* why the throw came to nothing, apart from luck */
    Handle creature;
    CaptureReveal reveal;
    CatchStage stage;
    uint64_t pal_id;
    Refusal store_refusal;
} Sphere;

const EntityClass sphere_class = {
    .name = "sphere",
    .kind = ENTITY_PROJECTILE,
    .size = sizeof(Sphere),
    .cap = SPHERE_LIMIT,
    .traits = TRAIT_KEEPS_AWAKE,
};

static void become(Zone *zone, Sphere *sphere, SphereState next)
{
    machine_switch(zone, &sphere->flyer.entity, &sphere->machine, (int)next);
}

static Creature *creature_in(const Zone *zone, const Sphere *sphere)
{
    return creature_of(entity_get(zone, sphere->creature));
}

/* CAP-1: a sphere takes only a living, visible, capturable wild creature. */
static bool is_eligible(UNUSED const Zone *zone, UNUSED const Flyer *flyer, const Entity *target)
{
    return health_is_alive(target) && target->health.fighter.faction == FACTION_WILD &&
           !(target->state.conditions & CONDITION_HIDDEN) &&
           ((const Creature *)target)->species->capturable && boss_ai_allows_capture(target);
}

/* NULL while they are not here. */
static Player *thrower_of(const Zone *zone, const Sphere *sphere)
{
    Player *player = player_find(zone, sphere->player_id);
    return player && player_has_arrived(player) ? player : NULL;
}

/* A catch that is on its way to the party has its slot already. */
static bool has_room_for(const Zone *zone, const Sphere *sphere)
{
    const Player *thrower = thrower_of(zone, sphere);
    size_t members = thrower ? views_party(thrower)->pals.count : sphere->party_at_throw;
    uint32_t cursor = 0;
    for (const Sphere *other; (other = entity_next(zone, &sphere_class, &cursor));)
        members += other->player_id == sphere->player_id &&
                   (other->stage == CATCH_UNPAID || other->stage == CATCH_STORING);
    return party_has_room(zone->content, members);
}

static void take_capture_reply(Zone *zone, const CallReply *reply)
{
    Sphere *sphere = (Sphere *)entity_get(zone, reply->context.entity);
    const PalView *pal = reply->body;
    sphere->stage = reply->refusal == ACCEPTED ? CATCH_STORED : CATCH_REFUSED;
    sphere->pal_id = reply->refusal == ACCEPTED ? pal->id : 0;
    sphere->store_refusal = reply->refusal;
}

static void store_if_paid(Zone *zone, Sphere *sphere)
{
    if (sphere->stage != CATCH_UNPAID || sphere->unconfirmed_spends > 0)
        return;
    const Creature *creature = creature_in(zone, sphere);
    CaptureClaim claim = {
        .claim = creature_claim(zone, creature),
        .species = creature->species->key,
        .level = (int32_t)creature->actor.shown.level,
        .individual = individual_to_give(zone->content, &creature->individual, &zone->scratch),
    };
    ZoneCall call = {
        .method = &pals_capture_method,
        .subject = sphere->player_id,
        .body = &claim,
        .priority = CALL_EARNED,
        .on_reply = take_capture_reply,
        .context.entity = sphere->flyer.entity.handle,
    };
    call_send(zone, call);
    sphere->stage = CATCH_STORING;
}

/* CAP-3: the creature vanishes into the sphere, and the catch is rolled. */
static void enter_revealing(Zone *zone, Entity *entity)
{
    Sphere *sphere = (Sphere *)entity;
    Creature *creature = creature_in(zone, sphere);
    Entity *target = &creature->actor.entity;
    creature_deactivate(zone, creature);
    entity_move(zone, entity, target->state.position);

    Player *thrower = thrower_of(zone, sphere);
    bool has_room = has_room_for(zone, sphere);
    const CaptureRules *rules = &zone->rules->capture;
    double hp_fraction = target->health.hp / target->health.max_hp;
    double chance =
        capture_chance(rules, creature->species, hp_fraction) * zone_settings(zone)->capture_rate;
    chance = capture_chance_under(zone->content, chance, &creature->actor.shown.effects);
    Pending pending = {.player_id = sphere->player_id, .value = chance};
    zone_publish(zone, (ZoneEvent){ZONE_CAPTURE_PENDING, target, .pending = &pending});
    chance = pending.refusal ? 0 : fmin(pending.value, 1);
    sphere->reveal = capture_roll(rules, chance, has_room, &zone->rng);
    Reveal reveal = {
        .thrower = thrower ? thrower->actor.entity.state.id : 0,
        .target = target->state.id,
        .chance = chance,
        .caught = sphere->reveal.caught,
        .segments = sphere->reveal.segments,
        .segments_filled = sphere->reveal.segments_filled,
        .duration_s = sphere->reveal.duration_s,
    };
    output_area_event(zone, target->state.position, EVENT_REVEAL, &reveal);
    if (!has_room)
        player_notify(zone, sphere->player_id, REFUSE_PARTY_FULL);
    if (!sphere->reveal.caught)
        return;
    if (thrower)
        views_defer(thrower);
    sphere->stage = CATCH_UNPAID;
    store_if_paid(zone, sphere);
}

static void tick_flying(Zone *zone, Entity *entity)
{
    Sphere *sphere = (Sphere *)entity;
    if (sphere->refusal != ACCEPTED) {
        become(zone, sphere, SPHERE_FINISHED);
        return;
    }
    FlightStep step = flight_advance(zone, &sphere->flyer, KIND_BIT(ENTITY_CREATURE), is_eligible);
    if (step.touched)
        sphere->creature = step.touched->handle;
    if (step.ended)
        become(zone, sphere, step.touched ? SPHERE_REVEALING : SPHERE_FINISHED);
}

/* CAP-7: it breaks free, and turns on the thrower. */
static void let_go(Zone *zone, const Sphere *sphere)
{
    const Player *thrower = thrower_of(zone, sphere);
    creature_reactivate(zone, creature_in(zone, sphere),
                        thrower ? thrower->actor.entity.handle : (Handle){0});
    if (sphere->stage == CATCH_REFUSED)
        player_notify(zone, sphere->player_id, sphere->store_refusal);
}

static void announce_catch(Zone *zone, const Sphere *sphere)
{
    Creature *creature = creature_in(zone, sphere);
    Entity *target = &creature->actor.entity;
    Captured captured = {target->state.id, sphere->pal_id, creature->species->key,
                         (int32_t)actor_of(target)->shown.level};
    player_tell(zone, sphere->player_id, EVENT_CAPTURED, &captured);
    const Individual *individual = &creature->individual;
    PalView pal = {
        .id = sphere->pal_id,
        .species = captured.species,
        .level = captured.level,
        .sex = individual->sex,
        .talents = individual->talents,
        .traits = individual_traits(zone->content, individual, &zone->scratch),
    };
    deed_publish(zone, sphere->player_id,
                 (Deed){DEED_CAPTURE, .key = captured.species, .level = captured.level,
                        target->state.position, pal});
    zone_publish(zone, (ZoneEvent){ZONE_CAPTURE, .entity = target});
    entity_remove(zone, target);
}

static void end_reveal(Zone *zone, Sphere *sphere)
{
    Player *thrower = thrower_of(zone, sphere);
    if (thrower)
        views_resume(zone, thrower);
    if (sphere->stage == CATCH_STORED)
        announce_catch(zone, sphere);
    else
        let_go(zone, sphere);
    become(zone, sphere, SPHERE_FINISHED);
}

static void tick_revealing(Zone *zone, Entity *entity)
{
    Sphere *sphere = (Sphere *)entity;
    if (sphere->refusal != ACCEPTED) {
        sphere->stage = CATCH_NONE;
        end_reveal(zone, sphere);
        return;
    }
    store_if_paid(zone, sphere);
    if (sphere->stage != CATCH_UNPAID && sphere->stage != CATCH_STORING &&
        zone_has_waited(zone, sphere->machine.entered_at, sphere->reveal.duration_s))
        end_reveal(zone, sphere);
}

static void enter_finished(Zone *zone, Entity *entity)
{
    entity_set_present(zone, entity, false);
}

static void tick_finished(Zone *zone, Entity *entity)
{
    const Sphere *sphere = (Sphere *)entity;
    if (sphere->unconfirmed_spends > 0)
        return;
    Done done = {.code = refusal_code(sphere->refusal), .caught = sphere->stage == CATCH_STORED};
    ticket_settle_with(zone, sphere->ticket, done);
    entity_remove(zone, entity);
}

static const State states[SPHERE_STATE_COUNT] = {
    [SPHERE_FLYING] = {.tick = tick_flying},
    [SPHERE_REVEALING] = {.enter = enter_revealing, .tick = tick_revealing},
    [SPHERE_FINISHED] = {.enter = enter_finished, .tick = tick_finished},
};

static void on_skill_fired(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Player *thrower = player_of(entity);
    Cast *cast = &thrower->actor.cast;
    if (!cast->skill->projectile || !cast->skill->projectile->captures)
        return;
    Sphere *sphere = flight_launch(zone, &sphere_class, &thrower->actor);
    if (!sphere)
        return;
    sphere->player_id = thrower->id;
    sphere->party_at_throw = views_party(thrower)->pals.count;
    sphere->cast_serial = cast->serial;
    sphere->unconfirmed_spends = cast->unconfirmed_spends;
    sphere->ticket = cast->ticket;
    cast->ticket = (CommandTicket){0};
    machine_start(zone, &sphere->flyer.entity, &sphere->machine, states);
}

static void on_spend_settled(Zone *zone, const ZoneEvent *event)
{
    uint32_t cursor = 0;
    for (Sphere *sphere; (sphere = entity_next(zone, &sphere_class, &cursor));) {
        if (sphere->cast_serial != event->spend.cast_serial || sphere->unconfirmed_spends == 0)
            continue;
        sphere->unconfirmed_spends--;
        if (event->spend.refusal != ACCEPTED)
            sphere->refusal = event->spend.refusal;
    }
}

bool spheres_are_in_flight(const Zone *zone)
{
    uint32_t cursor = 0;
    for (const Sphere *sphere; (sphere = entity_next(zone, &sphere_class, &cursor));) {
        if (sphere->machine.current == SPHERE_FLYING)
            return true;
    }
    return false;
}

static bool spheres_hold(const Zone *zone, const Entity *creature)
{
    uint32_t cursor = 0;
    for (const Sphere *sphere; (sphere = entity_next(zone, &sphere_class, &cursor));) {
        if (sphere->machine.current == SPHERE_REVEALING &&
            handle_equal(sphere->creature, creature->handle))
            return true;
    }
    return false;
}

static void tick_sphere(Zone *zone, Entity *entity)
{
    machine_tick(zone, entity, &((Sphere *)entity)->machine);
}

static void tick(Zone *zone)
{
    entity_each(zone, &sphere_class, tick_sphere);
}

/* CAP-1: for as long as the aim button is held, a throw follows the aim until the sphere leaves. */

static void on_input(Zone *zone, const ZoneEvent *event)
{
    Cast *cast = &actor_of(event->entity)->cast;
    if (cast->skill != zone->rules->player.throw_skill ||
        !(event->input->buttons & BUTTON_AIM_THROW))
        return;
    cast->yaw = input_aim_yaw(event->input);
    cast->pitch = input_aim_pitch(event->input);
}

static void on_removal_asked(Zone *zone, const ZoneEvent *event)
{
    *event->is_in_use |= spheres_hold(zone, event->entity);
}

const System spheres_system = {
    .tick = {[PHASE_STRIKES] = tick},
    .on = {[ZONE_PLAYER_INPUT] = on_input,
           [ZONE_SPEND_SETTLED] = on_spend_settled,
           [ZONE_REMOVAL_ASKED] = on_removal_asked},
    .listens_to = KIND_BIT(ENTITY_PLAYER),
    .listener.on = {[ENTITY_SKILL_FIRED] = on_skill_fired},
};
