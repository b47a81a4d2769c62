/* CAP-1 to CAP-7: a sphere, from the throw to the creature's new owner.
 *
 * The sphere holds its creature hidden until the outcome is certain, however late the services
 * answer, so nobody else can take or kill it meanwhile. */
#include "rules/capture.h"
#include "sim-node/zone/combat/flight.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/players/player.h"

enum { SPHERE_LIMIT = 4096 };

typedef enum {
    SPHERE_FLYING,
    SPHERE_REVEALING,
    SPHERE_STORING,
    SPHERE_FINISHED, /* unseen, and waiting only for its spend to be settled */
    SPHERE_STATE_COUNT,
} SphereState;

typedef struct {
    Flyer flyer;
    Machine machine;
    Handle thrower;
    uint64_t player_id;
    Ticket ticket;
    uint64_t cast_serial;
    int unconfirmed_spends;
    Refusal refusal; /* why the throw came to nothing, apart from luck */
    Handle creature;
    CaptureReveal reveal;
    bool stored;
} Sphere;

const EntityClass sphere_class = {
    .name = "sphere",
    .kind = ENTITY_PROJECTILE,
    .size = sizeof(Sphere),
    .cap = SPHERE_LIMIT,
};

static void become(Zone *zone, Sphere *sphere, SphereState next)
{
    machine_switch(zone, &sphere->flyer.entity, &sphere->machine, (int)next);
}

static Creature *creature_in(const Zone *zone, const Sphere *sphere)
{
    return creature_of(entity_get(zone, sphere->creature));
}

/* CAP-1 */
static bool is_eligible(UNUSED const Zone *zone, UNUSED const Flyer *flyer, const Entity *target)
{
    return health_is_alive(target) && target->health.fighter.faction == FACTION_WILD &&
           !(target->state.conditions & CONDITION_HIDDEN) &&
           ((const Creature *)target)->species->capturable && boss_mind_allows_capture(target);
}

static bool party_has_room(const Zone *zone, const Player *player)
{
    return views_party(player)->pals.count < (size_t)zone->rules->capture.party_size;
}

/* CAP-3 */
static void enter_revealing(Zone *zone, Entity *entity)
{
    Sphere *sphere = (Sphere *)entity;
    Creature *creature = creature_in(zone, sphere);
    const Entity *target = &creature->actor.entity;
    creature_deactivate(zone, creature);
    entity_move(zone, entity, target->state.position);

    const Player *thrower = player_of(entity_get(zone, sphere->thrower));
    bool has_room = thrower && party_has_room(zone, thrower);
    const CaptureRules *rules = &zone->rules->capture;
    double hp_fraction = target->health.hp / target->health.max_hp;
    double chance = capture_chance(rules, creature->species, hp_fraction);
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
    if (thrower && !has_room)
        player_notify(zone, sphere->player_id, REFUSE_PARTY_FULL);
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

/* CAP-7 */
static void let_go(Zone *zone, Sphere *sphere, Refusal notice)
{
    creature_reactivate(zone, creature_in(zone, sphere), sphere->thrower);
    if (notice != ACCEPTED)
        player_notify(zone, sphere->player_id, notice);
    become(zone, sphere, SPHERE_FINISHED);
}

static void take_capture_reply(Zone *zone, const CallReply *reply)
{
    Sphere *sphere = (Sphere *)entity_get(zone, reply->context.entity);
    if (reply->refusal != ACCEPTED) {
        let_go(zone, sphere, reply->refusal);
        return;
    }
    const PalView *pal = reply->body;
    Entity *target = &creature_in(zone, sphere)->actor.entity;
    Captured captured = {target->state.id, pal->id, pal->species, pal->level};
    player_tell(zone, sphere->player_id, EVENT_CAPTURED, &captured);
    zone_publish(zone, (ZoneEvent){ZONE_CAPTURE, .entity = target});
    entity_remove(zone, target);
    sphere->stored = true;
    become(zone, sphere, SPHERE_FINISHED);
}

/* CAP-6 */
static Refusal store(Zone *zone, const Sphere *sphere)
{
    const Player *thrower = player_of(entity_get(zone, sphere->thrower));
    if (!thrower)
        return REFUSE_INTERRUPTED;
    if (!party_has_room(zone, thrower))
        return REFUSE_PARTY_FULL;
    const Creature *creature = creature_in(zone, sphere);
    CaptureClaim claim = {
        .claim = creature_claim(zone, creature),
        .species = creature->species->key,
        .level = (int32_t)creature->actor.entity.state.level,
    };
    ZoneCall call = {
        .method = &pals_capture_method,
        .subject = thrower->id,
        .body = &claim,
        .priority = CALL_EARNED,
        .on_reply = take_capture_reply,
        .context.entity = sphere->flyer.entity.handle,
    };
    return call_send(zone, call);
}

static void tick_revealing(Zone *zone, Entity *entity)
{
    Sphere *sphere = (Sphere *)entity;
    bool over = zone_has_waited(zone, sphere->machine.entered_at, sphere->reveal.duration_s);
    if (sphere->refusal != ACCEPTED || (over && !sphere->reveal.caught)) {
        let_go(zone, sphere, ACCEPTED);
        return;
    }
    if (!over || sphere->unconfirmed_spends > 0)
        return;
    Refusal refusal = store(zone, sphere);
    if (refusal == ACCEPTED)
        become(zone, sphere, SPHERE_STORING);
    else
        let_go(zone, sphere, refusal);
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
    Done done = {.code = refusal_code(sphere->refusal), .caught = sphere->stored};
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
    sphere->thrower = entity->handle;
    sphere->player_id = thrower->id;
    sphere->cast_serial = cast->serial;
    sphere->unconfirmed_spends = cast->unconfirmed_spends;
    sphere->ticket = cast->ticket;
    cast->ticket = (Ticket){0};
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

static void tick_sphere(Zone *zone, Entity *entity)
{
    machine_tick(zone, entity, &((Sphere *)entity)->machine);
}

static void tick(Zone *zone)
{
    entity_each(zone, &sphere_class, tick_sphere);
}

const System spheres_system = {
    .tick = tick,
    .on = {[ZONE_SPEND_SETTLED] = on_spend_settled},
    .listens_to = KIND_BIT(ENTITY_PLAYER),
    .listener.on = {[ENTITY_SKILL_FIRED] = on_skill_fired},
};
