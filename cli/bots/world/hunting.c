/* Fighting and capturing wild creatures, answering their attacks, and keeping a party. */
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/text.h"

#include <inttypes.h>

enum { FULL_ENOUGH_PARTY = 3, RECALL_PERCENT = 25, RELEASE_PERCENT = 50, FLIGHT_M = 40 };

static const double WEAKENED_HP = 0.5;

/* A timid creature runs as fast as the bot, and a chase would never end. */
static bool is_easy_prey(const Mind *mind, const paddock_entity *creature)
{
    const char *temper = row_text(lore_row(mind->lore, "species", creature->type), "temper");
    return creature->max_hp < actor_self(mind->actor).hp && !text_equal(temper, "timid") &&
           paddock_capture_chance(mind->actor->client, creature->id) > 0;
}

static bool find_prey(Mind *mind)
{
    return senses_choose(mind, (Search){"creature", .suits = is_easy_prey});
}

static bool kill_prey(Mind *mind)
{
    return mind_order(mind, "fight", "hunt", "\"target\": \"%u\"", mind->target);
}

static bool gather_loot(Mind *mind)
{
    return mind_command(mind, "gather");
}

const Activity fight_activity = {9, {find_prey, kill_prey, gather_loot}};

static bool is_easy_boss(const Mind *mind, const paddock_entity *creature)
{
    paddock_boss boss = {.size = sizeof boss};
    return creature->max_hp < actor_self(mind->actor).hp &&
           paddock_get_boss(mind->actor->client, creature->id, &boss);
}

static bool fight_boss(Mind *mind)
{
    return senses_choose(mind, (Search){"creature", .suits = is_easy_boss}) &&
           mind_order(mind, "fight_boss", "fight", "\"target\": \"%u\"", mind->target);
}

const Activity boss_activity = {1, {fight_boss, gather_loot}};

static bool run_away(Mind *mind)
{
    Vec3 feet = actor_position(mind->actor);
    float yaw = vec3_yaw(vec3_subtract(feet, vec3_of(senses_target(mind).latest_position)));
    roam_to(mind, vec3_advance(feet, vec3_from_angles(yaw, 0), FLIGHT_M), true);
    mind->deed = "flee";
    return true;
}

static const Activity defend_activity = {0, {kill_prey, gather_loot}};
static const Activity flee_activity = {0, {run_away}};

bool hunting_is_engaged(const Mind *mind)
{
    return mind->activity == &defend_activity || mind->activity == &fight_activity ||
           mind->activity == &boss_activity || mind->activity == &capture_activity ||
           mind->activity == &flee_activity;
}

/* It fights while it has more HP than the attacker, one attacker at a time. */
const Activity *hunting_response(const Mind *mind, uint32_t attacker)
{
    paddock_entity creature = {.size = sizeof creature};
    if (mind->activity == &flee_activity || journey_is_in_dungeon(mind) ||
        !paddock_find_entity(mind->actor->client, attacker, &creature) ||
        !text_equal(creature.kind, "creature") || creature.owner || creature.dead)
        return NULL;
    if (creature.hp > actor_self(mind->actor).hp)
        return &flee_activity;
    return hunting_is_engaged(mind) ? NULL : &defend_activity;
}

static size_t party_size(const Mind *mind)
{
    return paddock_record_count(senses_view(mind, "party"), "pals");
}

static bool can_capture(Mind *mind)
{
    return senses_count_in_bag(mind, "sphere") > 0 && party_size(mind) <= FULL_ENOUGH_PARTY;
}

static bool weaken_prey(Mind *mind)
{
    return mind_order(mind, "weaken", "hunt", "\"target\": \"%u\", \"hp\": %g", mind->target,
                      WEAKENED_HP);
}

static bool throw_spheres(Mind *mind)
{
    return mind_order(mind, "throw_sphere", "capture", "\"target\": \"%u\"", mind->target) &&
           mind_stake_item(mind, "sphere", -1);
}

const Activity capture_activity = {10, {can_capture, find_prey, weaken_prey, throw_spheres}};

static bool select_next(Mind *mind)
{
    bool has_partner = actor_self(mind->actor).partner != 0;
    return party_size(mind) > 0 && (!has_partner || mind_chances(mind, RECALL_PERCENT)) &&
           mind_order(mind, "select_pal", "select_pal", "\"step\": 1");
}

static bool summon(Mind *mind)
{
    return mind_command(mind, "summon");
}

const Activity summon_activity = {12, {select_next, summon}};

/* Keeps room in the party for the next capture. */
static bool put_one_away(Mind *mind)
{
    if (party_size(mind) < FULL_ENOUGH_PARTY)
        return false;
    paddock_record party = senses_view(mind, "party");
    int64_t id = paddock_record_integer(senses_pick(mind, "party", "pals"), "id");
    const char *verb = mind_chances(mind, RELEASE_PERCENT) ? "release_pal" : "deposit_pal";
    return id != paddock_record_integer(party, "out") &&
           mind_order(mind, verb, verb, "\"pal\": \"%" PRId64 "\"", id) &&
           mind_stake(mind, json_pack("{s:o}", "pal_id", json_sprintf("%" PRId64, id)));
}

const Activity herd_activity = {4, {put_one_away}};
