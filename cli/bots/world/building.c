/* A hut of its own, put up a piece or two at a time and now and then pulled about. Each client
 * holds every piece near it, so only some bots build, and one hut each. It has no door to shut
 * anyone in.
 */
#include "messages/building.h"
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/text.h"

#include <stdio.h>

enum {
    BUILDER_PERCENT = 25,
    SECOND_THOUGHTS_PERCENT = 30,
    SITES_TRIED = 4,
    HOME_RANGE_M = 50,
    WORKING_M = 8, /* from the hut's middle */
    FALLING_WANTED = 2,
    PAYS = -1,
};

static const char FOUNDATION[] = "wood_foundation";

static const struct {
    const char *piece;
    int32_t level;
    paddock_side side;
} parts[] = {
    {"wood_wall", 0, PADDOCK_NORTH}, {"wood_wall", 0, PADDOCK_EAST},
    {"wood_wall", 0, PADDOCK_WEST},  {"wood_doorway", 0, PADDOCK_SOUTH},
    {"wood_roof", 1, PADDOCK_NORTH},
};

static bool is_inclined(Mind *mind, int percent)
{
    return mind->is_thorough || mind_chances(mind, percent);
}

static const json_t *cost_of(const Mind *mind, const char *piece)
{
    return json_object_get(lore_row(mind->lore, "pieces", piece), "cost");
}

static bool stake_cost(Mind *mind, const char *piece)
{
    return mind_stake(mind, json_pack("{s:s, s:s, s:o}", "zone", mind->zone, "piece", piece,
                                      "change", row_change(cost_of(mind, piece), PAYS)));
}

/* BUILD-9: a piece refunds its cost, times its share of HP left. */
static void stake_removal(Mind *mind, const paddock_piece *piece)
{
    char id[sizeof "4294967295"];
    snprintf(id, sizeof id, "%u", piece->id);
    json_object_set_new(json_object_get(mind->stakes, "pieces"), id, json_string(piece->type));
    json_t *change = json_object_get(mind->stakes, "change");
    const json_t *cost = cost_of(mind, piece->type);
    for (size_t i = 0; i < json_array_size(cost); i++) {
        const char *item = row_text(json_array_get(cost, i), "item");
        double refund = row_number(json_array_get(cost, i), "count") * piece->hp / piece->max_hp;
        json_object_set_new(change, item,
                            json_integer((json_int_t)(row_number(change, item) + refund)));
    }
}

/* A hut has one foundation, so all of it falls with that. */
static bool demolish(Mind *mind, const paddock_piece *target)
{
    bool takes_all = text_equal(target->type, FOUNDATION);
    mind_order(mind, takes_all ? "collapse" : "demolish", "demolish",
               "\"target\": \"%u\", \"force\": %s", target->id, takes_all ? "true" : "false");
    mind_stake(mind, json_pack("{s:s, s:{}, s:{}}", "zone", mind->zone, "pieces", "change"));
    paddock_piece piece = {.size = sizeof piece};
    for (size_t cursor = 0; paddock_next_piece(mind->actor->client, &cursor, &piece);) {
        if (takes_all ? piece.structure == target->structure : piece.id == target->id)
            stake_removal(mind, &piece);
    }
    return true;
}

static bool is_allowed(const Mind *mind, const paddock_placement *placement)
{
    paddock_piece ghost = {.size = sizeof ghost};
    return text_is_empty(paddock_preview(mind->actor->client, placement, &ghost));
}

static bool lay_foundation(Mind *mind)
{
    paddock_map map = {.size = sizeof map};
    paddock_get_map(mind->actor->client, &map);
    for (int tried = 0; tried < SITES_TRIED; tried++) {
        Vec3 way = vec3_from_angles((float)rng_between(mind->rng, -PI, PI), 0);
        Vec3 site = vec3_advance(actor_position(mind->actor), way, WORKING_M);
        paddock_placement placement = {sizeof placement, FOUNDATION,
                                       .position = {site.x, 0, site.z}};
        if (vec3_horizontal_distance(site, vec3_of(map.spawn)) > SPAWN_RESERVE_RADIUS &&
            is_allowed(mind, &placement))
            return mind_order(mind, "build", "build",
                              "\"piece\": \"%s\", \"position\": [%.3f, 0, %.3f]", FOUNDATION,
                              site.x, site.z) &&
                   stake_cost(mind, FOUNDATION);
    }
    return false;
}

typedef bool PieceTest(paddock_client *client, const paddock_piece *piece);

static bool is_foundation(UNUSED paddock_client *client, const paddock_piece *piece)
{
    return text_equal(piece->type, FOUNDATION);
}

static bool is_spare(paddock_client *client, const paddock_piece *piece)
{
    return piece->hp == piece->max_hp && !is_foundation(client, piece) &&
           paddock_count_falling(client, piece->id) == 0;
}

static bool carries_hut(paddock_client *client, const paddock_piece *piece)
{
    return is_foundation(client, piece) &&
           paddock_count_falling(client, piece->id) >= FALLING_WANTED;
}

/* Among those in view. */
static bool find_own_piece(Mind *mind, PieceTest *suits, paddock_piece *piece)
{
    paddock_client *client = mind->actor->client;
    uint64_t player_id = actor_self(mind->actor).player_id;
    *piece = (paddock_piece){.size = sizeof *piece};
    for (size_t cursor = 0; paddock_next_piece(client, &cursor, piece);) {
        if (piece->owner == player_id && suits(client, piece))
            return true;
    }
    return false;
}

static bool walk_home(Mind *mind, const paddock_piece *home)
{
    return vec3_distance(actor_position(mind->actor), vec3_of(home->position)) < HOME_RANGE_M &&
           mind_order(mind, "walk", "walk", "\"target\": \"%u\", \"within\": %d", home->id,
                      WORKING_M);
}

static bool go_to_site(Mind *mind)
{
    if (mind->building == BUILDING_UNDECIDED)
        mind->building = is_inclined(mind, BUILDER_PERCENT) ? BUILDING_KEEN : BUILDING_NEVER;
    paddock_piece home;
    if (mind->building == BUILDING_NEVER)
        return false;
    if (!find_own_piece(mind, is_foundation, &home))
        return (mind->is_thorough || mind->actor->last_structure == 0) && lay_foundation(mind);
    mind->actor->last_structure = home.structure;
    return walk_home(mind, &home);
}

static bool add_piece(Mind *mind)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        paddock_placement placement = {sizeof placement, parts[i].piece,
                                       .structure = mind->actor->last_structure,
                                       .cell.level = parts[i].level, .side = parts[i].side};
        if (is_allowed(mind, &placement))
            return mind_order(mind, "build", "build",
                              "\"piece\": \"%s\", \"structure\": \"last\", \"cell\": [0, %d, 0], "
                              "\"side\": \"%s\"",
                              parts[i].piece, parts[i].level, Side_names[parts[i].side]) &&
                   stake_cost(mind, parts[i].piece);
    }
    return true;
}

static bool take_piece_down(Mind *mind)
{
    paddock_piece piece;
    return is_inclined(mind, SECOND_THOUGHTS_PERCENT) && find_own_piece(mind, is_spare, &piece) &&
           demolish(mind, &piece);
}

const Activity build_activity = {16, {go_to_site, add_piece, add_piece, take_piece_down}};

static bool go_to_hut(Mind *mind)
{
    paddock_piece home;
    return find_own_piece(mind, carries_hut, &home) && walk_home(mind, &home);
}

static bool pull_hut_down(Mind *mind)
{
    paddock_piece home;
    if (!find_own_piece(mind, carries_hut, &home))
        return false;
    mind->actor->last_structure = 0;
    return demolish(mind, &home);
}

const Activity collapse_activity = {1, {go_to_hut, pull_hut_down}};
