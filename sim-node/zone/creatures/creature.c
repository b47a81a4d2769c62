#include "sim-node/zone/creatures/creature.h"

#include "rules/level.h"
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/hash.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

#include <inttypes.h>
#include <string.h>

enum { CREATURE_LIMIT = 8192 };

static const double TOLERANCE = 1e-6;
static const double STEPS_PER_HP = 1e6;

static void take_species(Creature *creature, const Species *species)
{
    Actor *actor = &creature->actor;
    creature->species = species;
    actor->entity.health.fighter.elements = species->elements;
    actor->entity.health.has_weak_point = species->weak_point;
    actor->knockback.factor = species->knock_factor;
    actor->immune = species->immune;
    stamina_set_max(actor, species->stamina);
}

/* ATTR-2, FX-2: a creature's stats start from its species', with no attack or defence. */
static Stats stats_of(const Zone *zone, const Creature *creature)
{
    const double base[STAT_COUNT] = {[STAT_HP] = creature->base_hp,
                                     [STAT_STAMINA] = creature->species->stamina,
                                     [STAT_RUN_SPEED] = creature->species->speed};
    StatSums sums = {0};
    effects_add_modifiers(status_effects(&creature->actor), 0, &sums);
    return stats_final(zone->content, base, &sums);
}

/* LVL-3, FX-2: with no attack of its own to multiply, such a modifier scales its damage. */
static void scale_damage(const Zone *zone, Creature *creature)
{
    Actor *actor = &creature->actor;
    StatSums sums = {0};
    effects_add_modifiers(status_effects(actor), 0, &sums);
    actor->damage_factor = level_creature_scale(&zone->content->levels, (int)actor->shown.level) *
                           talent_dealt_factor(zone->content, creature->individual.talents) *
                           fmax(1 + sums.of[STAT_ATTACK].multiplied, 0);
}

/* Works out all that its level and talents multiply, but leaves its HP to the caller. The maximum
 * is rounded, so that 15% more than 100 is 115. */
static void scale(const Zone *zone, Creature *creature)
{
    const Content *content = zone->content;
    Talents talents = creature->individual.talents;
    double hp = creature->species->hp * talent_hp_factor(content, talents) *
                level_creature_scale(&content->levels, (int)creature->actor.shown.level);
    creature->base_hp = round(hp * STEPS_PER_HP) / STEPS_PER_HP;
    creature->actor.entity.health.resistance = 1 - talent_taken_factor(content, talents);
    scale_damage(zone, creature);
}

static double max_hp_of(const Zone *zone, const Creature *creature)
{
    return creature->actor.status ? stats_of(zone, creature).values[STAT_HP] : creature->base_hp;
}

static void apply_stats(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Creature *creature = creature_of(entity);
    Actor *actor = &creature->actor;
    Stats stats = stats_of(zone, creature);
    float speed = creature->species->speed;
    health_set_max(zone, entity, stats.values[STAT_HP]);
    stamina_set_max(actor, stats.values[STAT_STAMINA]);
    scale_damage(zone, creature);
    entity->health.fighter.attack = stats.values[STAT_ATTACK];
    entity->health.fighter.defence = stats.values[STAT_DEFENCE];
    actor->speed_factor = speed > 0 ? (float)stats.values[STAT_RUN_SPEED] / speed : 1;
    status_set_stats(zone, actor, &stats);
}

static bool rebind(Zone *zone, Entity *entity)
{
    const Content *content = zone->content;
    Creature *creature = creature_of(entity);
    if (creature->ai.skill)
        creature->ai.skill = content_skill_by_id(content, creature->ai.skill->id);
    take_species(creature, content_species_by_id(content, entity->state.type));
    scale(zone, creature);
    health_rescale(entity, max_hp_of(zone, creature));
    if (creature->actor.status)
        apply_stats(zone, entity, NULL);
    return actor_rebind(zone, &creature->actor);
}

static Refusal spawn_creature(Zone *zone, const SpawnOrder *order)
{
    const Content *content = zone->content;
    const SpawnRequest *request = order->request;
    const Species *species = content_species(content, request->type);
    if (!species)
        return REFUSE_UNKNOWN_TYPE;
    if (request->level > content->levels.max_level) {
        failure_set(order->why, "level must be at most %d", content->levels.max_level);
        return REFUSE_OUT_OF_RANGE;
    }
    Refusal refusal = traits_check(content, request->traits);
    if (refusal != ACCEPTED)
        return refusal;
    Creature *creature =
        creature_spawn(zone, species, request->level > 0 ? request->level : 1, order->ground, 0);
    if (!creature)
        return REFUSE_ZONE_FULL;
    Entity *entity = &creature->actor.entity;
    GivenIndividual given = {request->sex, request->talents, request->traits};
    creature_set_individual(zone, creature, individual_as_given(content, entity->state.id, given));
    double share_before_effects = creature->base_hp / entity->health.max_hp;
    health_init_as_asked(entity, request->hp);
    creature->base_hp = entity->health.max_hp * share_before_effects;
    *order->made = entity;
    return ACCEPTED;
}

/* Its spawn point or dungeon must hear that it has gone, unless its death has told them. */
static Refusal remove_creature(Zone *zone, Entity *entity, uint64_t request_id)
{
    if (!creature_is_wild(creature_of(entity)))
        return REFUSE_NOT_REMOVABLE;
    if (health_is_alive(entity))
        zone_publish(zone, (ZoneEvent){ZONE_KILL, .entity = entity});
    entity_remove(zone, entity);
    return removal_answer(zone, entity, request_id);
}

static void summarise(Zone *zone, const Entity *entity, EntitySummary *summary)
{
    const Creature *creature = (const Creature *)entity;
    summary->level = (int32_t)creature->actor.shown.level;
    summary->sex = creature->individual.sex;
    summary->talents = creature->individual.talents;
    summary->traits = individual_traits(zone->content, &creature->individual, &zone->scratch);
}

static bool can_reload(const Zone *zone, const Entity *entity, const Content *next)
{
    const Species *was = content_species_by_id(zone->content, entity->state.type);
    const Species *is = content_species_by_id(next, entity->state.type);
    return !was->boss == !is->boss && body_size_equal(was->body, is->body);
}

static void hash_creature(const Zone *zone, Entity *entity, uint64_t *hash)
{
    actor_hash(zone, entity, hash);
    FOLD_VALUE(hash, creature_of(entity)->individual.talents);
}

const EntityClass creature_class = {
    .name = "creature",
    .kind = ENTITY_CREATURE,
    .size = sizeof(Creature),
    .cap = CREATURE_LIMIT,
    .shown = SHOWN_FIELDS(
        ACTOR_SHOWN, SHOWN(BOSS, Creature, shown.boss), SHOWN(OWNER, Creature, shown.owner),
        SHOWN(ATTACHED_TO, Creature, shown.attached_to), SHOWN(XP, Creature, shown.xp),
        SHOWN(COUNT, Creature, shown.load), SHOWN(NAME, Creature, shown.name),
        SHOWN(INDIVIDUAL, Creature, shown.individual)),
    .rebind = rebind,
    .traits = TRAIT_HITTABLE | TRAIT_SPAWNS_WITH_HP,
    .can_reload = can_reload,
    .spawn = spawn_creature,
    .remove = remove_creature,
    .summarise = summarise,
    .hash = hash_creature,
};

void creature_set_level(const Zone *zone, Creature *creature, int level)
{
    creature->actor.shown.level = (uint32_t)level;
    scale(zone, creature);
    double max_hp = max_hp_of(zone, creature);
    health_init(&creature->actor.entity, max_hp, max_hp);
}

static void show_individual(Creature *creature)
{
    ShownIndividual *shown = &creature->shown.individual;
    shown->sex = (uint16_t)(creature->individual.sex + 1);
    memcpy(shown->traits, creature->individual.traits, sizeof shown->traits);
}

static bool differ_only_in_sex(const Individual *one, const Individual *other)
{
    return memcmp(&one->talents, &other->talents, sizeof one->talents) == 0 &&
           memcmp(one->traits, other->traits, sizeof one->traits) == 0;
}

void creature_set_individual(Zone *zone, Creature *creature, Individual individual)
{
    Entity *entity = &creature->actor.entity;
    bool keeps_stats = differ_only_in_sex(&creature->individual, &individual);
    creature->individual = individual;
    show_individual(creature);
    if (keeps_stats)
        return;
    double share = entity->health.hp / entity->health.max_hp;
    scale(zone, creature);
    status_review_now(zone, &creature->actor);
    double max_hp = max_hp_of(zone, creature);
    health_init(entity, share * max_hp, max_hp);
    entity_publish(zone, entity, (EntityEvent){.kind = ENTITY_HEALTH_CHANGED});
}

Creature *creature_spawn(Zone *zone, const Species *species, int level, Vec3 position, float yaw)
{
    EntityOptions options = {&species->row, zone_ground_at(zone, position), yaw, species->body};
    Creature *creature = entity_spawn(zone, &creature_class, options);
    if (!creature)
        return NULL;
    Actor *actor = &creature->actor;
    Entity *entity = &actor->entity;
    actor_init(zone, actor, FACTION_WILD);
    take_species(creature, species);
    creature->home = entity->state.position;
    creature->individual = individual_plain(entity->state.id);
    show_individual(creature);

    creature_set_level(zone, creature, level);
    stamina_fill(actor);
    wild_ai_start(zone, entity);
    entity_publish(zone, entity, (EntityEvent){.kind = ENTITY_READY});
    return creature;
}

Creature *creature_spawn_wild(Zone *zone, const Species *species, int level, Vec3 position,
                              float yaw)
{
    Creature *creature = creature_spawn(zone, species, level, position, yaw);
    if (creature)
        creature_set_individual(
            zone, creature,
            individual_roll(zone->content, creature->actor.entity.state.id, &zone->rng));
    return creature;
}

void creature_deactivate(Zone *zone, Creature *creature)
{
    Actor *actor = &creature->actor;
    condition_add(zone, &actor->entity, CONDITION_HIDDEN, 0);
    action_enter(zone, actor, ACTION_NORMAL);
    actor->knockback.ticks_left = 0;
    wild_ai_suspend(zone, &actor->entity);
}

void creature_reactivate(Zone *zone, Creature *creature, Handle target)
{
    condition_remove(&creature->actor.entity, CONDITION_HIDDEN);
    wild_ai_provoke(zone, &creature->actor.entity, target);
}

const char *creature_claim(Zone *zone, const Creature *creature)
{
    return arena_format(&zone->scratch, "wild/%s/%" PRId64 "/%" PRIu32, zone->name, zone->epoch,
                        creature->actor.entity.state.id);
}

bool creature_is_at_peace(const Creature *creature)
{
    return creature->shown.boss.stage == BOSS_SLEEPING || wild_ai_is_at_peace(&creature->ai);
}

static DamageShare *share_of(DamageTally *tally, uint64_t player_id)
{
    DamageShare *smallest = &tally->shares[0];
    for (size_t index = 0; index < tally->count; index++) {
        DamageShare *share = &tally->shares[index];
        if (share->player_id == player_id)
            return share;
        if (share->damage < smallest->damage)
            smallest = share;
    }
    DamageShare *share =
        tally->count < KILL_SHARE_LIMIT ? &tally->shares[tally->count++] : smallest;
    *share = (DamageShare){.player_id = player_id};
    return share;
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    DamageTally *tally = &creature_of(entity)->tally;
    tally->total += event->hit.hp_lost;
    uint64_t player_id = event->hit.attacker->player_id;
    if (player_id == 0)
        return;
    DamageShare *share = share_of(tally, player_id);
    share->damage += event->hit.hp_lost;
    const Player *player = player_find(zone, player_id);
    if (player && player->pal_out)
        share->pal_id = player->pal_out;
}

/* The list lasts through the step. */
static KillShareList find_earners(Zone *zone, const DamageTally *tally)
{
    KillShareList earners = {ARENA_ARRAY(&zone->scratch, KillShare, tally->count), 0};
    for (const DamageShare *share = tally->shares; share < tally->shares + tally->count; share++) {
        if (share->damage + TOLERANCE >= tally->total * zone->rules->damage.kill_share)
            earners.items[earners.count++] = (KillShare){share->player_id, share->pal_id};
    }
    return earners;
}

static void claim_kill(Zone *zone, const Creature *creature, KillShareList earners)
{
    KillClaim claim = {
        .claim = creature_claim(zone, creature),
        .species = creature->species->key,
        .xp = level_kill_xp(&zone->content->levels, (int)creature->actor.shown.level),
        .shares = earners,
    };
    Deed deed = {DEED_KILL, earners, claim.species, .level = (int32_t)creature->actor.shown.level,
                 creature->actor.entity.state.position};
    call_send(zone, (ZoneCall){&inventory_claim_kill_method, .body = &claim, .deed = &deed,
                               .priority = CALL_EARNED});
}

static void on_died(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    if (!creature_is_wild(creature_of(entity)))
        return;
    KillShareList earners = find_earners(zone, &creature_of(entity)->tally);
    if (earners.count > 0)
        claim_kill(zone, creature_of(entity), earners);
    zone_publish(zone, (ZoneEvent){ZONE_KILL, entity, .earners = earners});
}

/* IND-2: each trait holds its effects. */
static void on_holds_wanted(Zone *zone, Entity *entity, const EntityEvent *event)
{
    const Individual *individual = &creature_of(entity)->individual;
    for (size_t index = 0; index < individual->trait_count; index++)
        effect_holds_add(event->holds,
                         content_trait_by_id(zone->content, individual->traits[index])->effects);
}

const System creatures_system = {
    .listens_to = KIND_BIT(ENTITY_CREATURE),
    .listener.on = {[ENTITY_HURT] = on_hurt,
                    [ENTITY_DRAINED] = on_hurt,
                    [ENTITY_DIED] = on_died,
                    [ENTITY_HOLDS_WANTED] = on_holds_wanted,
                    [ENTITY_EFFECTS_CHANGED] = apply_stats},
};
