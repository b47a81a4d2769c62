/* Evolving the creatures of the party, and breeding them. */
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/clock.h"
#include "core/text.h"

#include <inttypes.h>

enum { NEST_RANGE_M = 50, PAYS = -1 };

static bool order_evolution(Mind *mind, int64_t pal, const paddock_evolution *evolution)
{
    json_t *change = json_object();
    for (size_t i = 0; i < evolution->cost_count; i++)
        json_object_set_new(change, evolution->cost[i].item,
                            json_integer(-evolution->cost[i].count));
    mind_order(mind, "evolve", "evolve", "\"pal\": \"%" PRId64 "\", \"into\": \"%s\"", pal,
               evolution->into);
    return mind_stake(mind, json_pack("{s:o, s:s, s:o}", "pal_id", json_sprintf("%" PRId64, pal),
                                      "into", evolution->into, "change", change));
}

static bool evolve(Mind *mind)
{
    paddock_record pal = senses_pick(mind, "party", "pals");
    const char *species = paddock_record_text(pal, "species");
    paddock_evolution evolution = {.size = sizeof evolution};
    for (size_t cursor = 0;
         paddock_next_evolution(mind->actor->client, species, &cursor, &evolution);) {
        if (evolution.affordable && paddock_record_integer(pal, "level") >= evolution.level)
            return order_evolution(mind, paddock_record_integer(pal, "id"), &evolution);
    }
    return false;
}

const Activity evolve_activity = {2, {evolve}};

static const json_t *breeding_cost(const Mind *mind)
{
    return json_object_get(json_object_get(lore_table(mind->lore, "rules"), "breeding"), "cost");
}

/* The first of the party that could be a parent, or an empty record. */
static paddock_record find_parent(const Mind *mind, const char *sex)
{
    paddock_record party = senses_view(mind, "party");
    for (size_t i = 0; i < paddock_record_count(party, "pals"); i++) {
        paddock_record pal = paddock_record_item(party, "pals", i);
        if (text_equal(paddock_record_text(pal, "sex"), sex) &&
            paddock_record_integer(pal, "rests_until_ms") <= clock_unix_ms() &&
            paddock_record_integer(pal, "id") != paddock_record_integer(party, "out"))
            return pal;
    }
    return (paddock_record){0};
}

static bool can_breed(Mind *mind)
{
    const char *child = paddock_child_species(
        mind->actor->client, paddock_record_text(find_parent(mind, "female"), "species"),
        paddock_record_text(find_parent(mind, "male"), "species"));
    return !text_is_empty(child) && senses_can_afford(mind, breeding_cost(mind));
}

static bool breeds(const Mind *mind, const paddock_entity *station)
{
    return json_is_true(json_object_get(lore_row(mind->lore, "stations", station->type), "breeds"));
}

static bool approach_nest(Mind *mind)
{
    return senses_choose(mind, (Search){"station", breeds, NEST_RANGE_M, .near_spawn_too = true}) &&
           mind_approach(mind);
}

static bool breed(Mind *mind)
{
    int64_t mother = paddock_record_integer(find_parent(mind, "female"), "id");
    int64_t father = paddock_record_integer(find_parent(mind, "male"), "id");
    mind_order(mind, "breed", "breed",
               "\"station\": \"%u\", \"mother\": \"%" PRId64 "\", \"father\": \"%" PRId64 "\"",
               mind->target, mother, father);
    return mind_stake(mind, json_pack("{s:o, s:o, s:o}", "mother", json_sprintf("%" PRId64, mother),
                                      "father", json_sprintf("%" PRId64, father), "change",
                                      row_change(breeding_cost(mind), PAYS)));
}

const Activity breed_activity = {4, {can_breed, approach_nest, can_breed, breed}};
