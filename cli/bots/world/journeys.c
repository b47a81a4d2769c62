/* Travel stones and dungeons. */
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"

enum { JOURNEY_RANGE_M = 25 };

/* For the next wave to appear, or for the news of a clear. */
static const double LULL_S = 1;

static bool approach_stone(Mind *mind)
{
    Search search = {"travel_stone", .range_m = JOURNEY_RANGE_M, .near_spawn_too = true};
    return senses_choose(mind, search) && mind_approach(mind);
}

static bool activate_stone(Mind *mind)
{
    return mind_interact(mind, "activate_stone");
}

/* The server refuses a stone that the bot has not been to. */
static bool travel_to_any_stone(Mind *mind)
{
    const json_t *stones = lore_table(mind->lore, "stones");
    if (json_array_size(stones) == 0)
        return false;
    const json_t *stone = json_array_get(stones, mind_pick(mind, json_array_size(stones)));
    const char *key = row_text(stone, "key");
    return mind_order(mind, "fast_travel", "fast_travel", "\"stone\": \"%s\"", key) &&
           mind_stake(mind, json_pack("{s:s}", "stone", key));
}

const Activity stone_activity = {4, {approach_stone, activate_stone, travel_to_any_stone}};

static bool enter_dungeon(Mind *mind)
{
    Search search = {"entrance", .range_m = JOURNEY_RANGE_M, .near_spawn_too = true};
    return senses_choose(mind, search) &&
           mind_order(mind, "enter_dungeon", "travel", "\"target\": \"%u\"", mind->target) &&
           mind_stake(mind, json_pack("{s:s}", "dungeon", senses_target(mind).type));
}

const Activity dungeon_activity = {8, {enter_dungeon}};

bool journey_is_in_dungeon(const Mind *mind)
{
    paddock_map map = {.size = sizeof map};
    return paddock_get_map(mind->actor->client, &map) &&
           row_where(lore_table(mind->lore, "dungeons"), "map", map.key);
}

static bool await_lull(Mind *mind)
{
    return mind_order(mind, "wait", "wait", "\"seconds\": %g", LULL_S);
}

/* Bots solve no puzzles: with nothing left to fight they go, whether the run is over or not. */
static bool fight_or_leave(Mind *mind)
{
    if (senses_choose(mind, (Search){"creature", .near_spawn_too = true}))
        return mind_order(mind, "fight", "hunt", "\"target\": \"%u\"", mind->target);
    return mind_order(mind, "leave_dungeon", "travel", "\"target\": \"portal\"");
}

const Activity delve_activity = {0, {await_lull, fight_or_leave}};
