/* A hut of its own, put up a piece or two at a time and now and then pulled about. Each client
 * holds every piece near it, so only some bots build, and one hut each. It has no door to shut
 * anyone in.
 */
#include "messages/building.h"
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/text.h"

enum {
    BUILDER_PERCENT = 25,
    SECOND_THOUGHTS_PERCENT = 30,
    SITES_TRIED = 4,
    HOME_RANGE_M = 50,
    WORKING_M = 8, /* from the hut's middle */
    PAYS = -1,
    GETS_BACK = 1,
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

static bool stake_cost(Mind *mind, const char *piece, int sign)
{
    const json_t *cost = json_object_get(lore_row(mind->lore, "pieces", piece), "cost");
    return mind_stake(mind,
                      json_pack("{s:s, s:o}", "piece", piece, "change", row_change(cost, sign)));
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
                   stake_cost(mind, FOUNDATION, PAYS);
    }
    return false;
}

/* A piece of its own in view. `is_spare` asks for one that is whole, carries nothing, and
 * is not the foundation. */
static bool find_own_piece(Mind *mind, bool is_spare, paddock_piece *piece)
{
    paddock_client *client = mind->actor->client;
    uint64_t player_id = actor_self(mind->actor).player_id;
    *piece = (paddock_piece){.size = sizeof *piece};
    for (size_t cursor = 0; paddock_next_piece(client, &cursor, piece);) {
        if (piece->owner == player_id &&
            (!is_spare || (piece->hp == piece->max_hp && !text_equal(piece->type, FOUNDATION) &&
                           paddock_count_falling(client, piece->id) == 0)))
            return true;
    }
    return false;
}

static bool go_to_site(Mind *mind)
{
    if (mind->building == BUILDING_UNDECIDED)
        mind->building = is_inclined(mind, BUILDER_PERCENT) ? BUILDING_KEEN : BUILDING_NEVER;
    paddock_piece home;
    if (mind->building == BUILDING_NEVER)
        return false;
    if (!find_own_piece(mind, false, &home))
        return mind->actor->last_structure == 0 && lay_foundation(mind);
    mind->actor->last_structure = home.structure;
    return vec3_distance(actor_position(mind->actor), vec3_of(home.position)) < HOME_RANGE_M &&
           mind_order(mind, "walk", "walk", "\"target\": \"%u\", \"within\": %d", home.id,
                      WORKING_M);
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
                   stake_cost(mind, parts[i].piece, PAYS);
    }
    return true;
}

static bool take_piece_down(Mind *mind)
{
    paddock_piece piece;
    return is_inclined(mind, SECOND_THOUGHTS_PERCENT) && find_own_piece(mind, true, &piece) &&
           mind_order(mind, "demolish", "demolish", "\"target\": \"%u\"", piece.id) &&
           stake_cost(mind, piece.type, GETS_BACK);
}

const Activity build_activity = {16, {go_to_site, add_piece, add_piece, take_piece_down}};
