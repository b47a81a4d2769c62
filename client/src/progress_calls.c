/* A function for each REST call about what a player has: items, quests, creatures and score. */

#include "client/src/boundary.h"
#include "client/src/routes.h"
#include "core/record_field.h"
#include "core/text.h"
#include "messages/player_routes.h"

paddock_request paddock_fetch_leaderboard(paddock_client *client, const char *cursor)
{
    return route_get(client, "leaderboard", &(LeaderboardParameters){.cursor = cursor});
}

paddock_request paddock_bag_swap(paddock_client *client, int32_t from, int32_t to)
{
    return route_post(client, "swap", &(TwoStacks){.from = from, .to = to});
}

paddock_request paddock_bag_move(paddock_client *client, int32_t from, int32_t to)
{
    return route_post(client, "move", &(TwoStacks){.from = from, .to = to});
}

paddock_request paddock_bag_merge(paddock_client *client, int32_t from, int32_t to)
{
    return route_post(client, "merge", &(TwoStacks){.from = from, .to = to});
}

paddock_request paddock_bag_split(paddock_client *client, int32_t index, int32_t count)
{
    return route_post(client, "split", &(PartOfStack){.index = index, .count = count});
}

paddock_request paddock_bag_discard(paddock_client *client, int32_t index, int32_t count)
{
    return route_post(client, "discard", &(PartOfStack){.index = index, .count = count});
}

paddock_request paddock_equip(paddock_client *client, int32_t index, const char *slot)
{
    return route_post(client, "equip", &(Equip){.index = index, .slot = slot});
}

paddock_request paddock_unequip(paddock_client *client, const char *slot)
{
    return route_post(client, "unequip", &(Unequip){.slot = slot});
}

paddock_request paddock_spend_points(paddock_client *client, const char *stat, int32_t points)
{
    return route_post(client, "spend_points", &(SpentPoints){stat, points});
}

paddock_request paddock_accept_quest_anywhere(paddock_client *client, const char *quest)
{
    return route_post(client, "accept_quest_anywhere", &(QuestChoice){quest});
}

paddock_request paddock_abandon_quest(paddock_client *client, const char *quest)
{
    return route_post(client, "abandon_quest", &(QuestChoice){quest});
}

paddock_request paddock_track_quest(paddock_client *client, const char *quest, bool tracked)
{
    return route_post(client, "track_quest", &(QuestTracking){quest, tracked});
}

paddock_request paddock_claim_tier(paddock_client *client, const char *species, int32_t tier)
{
    return route_post(client, "claim_tier", &(TierChoice){species, tier});
}

paddock_request paddock_fetch_pal_box(paddock_client *client, uint64_t cursor)
{
    return route_get(client, "pal_box", &(PalBoxParameters){.cursor = cursor});
}

/* One that the record lacks is out of its range, and so is refused. */
static int box_choice(const char *field, const char *name)
{
    return text_is_empty(name)
               ? 0
               : field_choice_index(field_named(&PalBoxParameters_type, field), name);
}

paddock_request paddock_search_pal_box(paddock_client *client, const paddock_box_query *query)
{
    paddock_box_query ours = {0};
    SIZED_READ(&ours, query);
    PalBoxParameters parameters = {
        .cursor = ours.cursor,
        .limit = ours.limit,
        .sort = box_choice("sort", ours.sort),
        .reverse = ours.reverse,
        .species = ours.species,
        .sex = box_choice("sex", ours.sex),
        .traits = ours.traits,
        .min_level = ours.min_level,
        .max_level = ours.max_level,
        .min_hp = ours.min_hp,
        .min_attack = ours.min_attack,
        .min_defence = ours.min_defence,
    };
    return route_get(client, "pal_box", &parameters);
}

paddock_request paddock_deposit_pal(paddock_client *client, uint64_t pal)
{
    return route_post(client, "deposit_pal", &(PalChoice){pal});
}

paddock_request paddock_withdraw_pal(paddock_client *client, uint64_t pal)
{
    return route_post(client, "withdraw_pal", &(PalChoice){pal});
}

paddock_request paddock_release_pal(paddock_client *client, uint64_t pal)
{
    return route_post(client, "release_pal", &(PalChoice){pal});
}

paddock_request paddock_rename_pal(paddock_client *client, uint64_t pal, const char *name)
{
    return route_post(client, "rename_pal", &(PalNaming){pal, text_or_empty(name)});
}
