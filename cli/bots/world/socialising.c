/* Small talk, and groups with whoever is in view. */
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/text.h"

#include <inttypes.h>

enum {
    WORLD_PERCENT = 2, /* since every player hears those */
    DIRECT_PERCENT = 20,
    GROUP_PERCENT = 50,
    FOUNDING_PERCENT = 30,
    LEAVING_PERCENT = 15,
};

static const char *const remarks[] = {
    "Hello there.",
    "Anyone got spare wood?",
    "Watch out behind you!",
    "That one nearly got away.",
    "Off to find some stone.",
};

static const char *const group_names[] = {"Early Risers", "The Strays", "Moss and Stone",
                                          "Sphere Throwers"};

void group_note_event(Mind *mind, paddock_record standing)
{
    size_t count = paddock_record_count(standing, "invitations");
    uint64_t id = (uint64_t)paddock_record_integer(standing, "id");
    mind->group = (BotGroup){
        .id = id,
        .may_invite = !text_equal(paddock_record_text(standing, "rank"), "member"),
        .is_new = id != mind->group.id,
    };
    if (count > 0)
        mind->group.invited_to = (uint64_t)paddock_record_integer(
            paddock_record_item(standing, "invitations", count - 1), "group");
}

/* 0 if nobody is in view. */
static uint64_t choose_player(Mind *mind)
{
    bool is_found =
        senses_choose(mind, (Search){"player", senses_is_someone_else, .near_spawn_too = true});
    return is_found ? senses_target(mind).player_id : 0;
}

static bool chat(Mind *mind)
{
    const char *channel = "near";
    uint64_t to = mind_chances(mind, DIRECT_PERCENT) ? choose_player(mind) : 0;
    if (to)
        channel = "direct";
    else if (mind_chances(mind, WORLD_PERCENT))
        channel = "world";
    else if (mind->group.id && mind_chances(mind, GROUP_PERCENT))
        channel = "group";
    return mind_order(mind, "say", "say",
                      "\"channel\": \"%s\", \"to\": \"%" PRIu64 "\", \"text\": \"%s\"", channel, to,
                      remarks[mind_pick(mind, COUNT_OF(remarks))]);
}

const Activity chat_activity = {2, {chat}};

static bool order_for_group(Mind *mind, const char *verb, uint64_t group)
{
    return mind_order(mind, verb, verb, "\"group\": \"%" PRIu64 "\"", group);
}

static bool invite(Mind *mind)
{
    uint64_t guest = mind->group.id && mind->group.may_invite ? choose_player(mind) : 0;
    return guest && mind_order(mind, "invite_to_group", "invite_to_group",
                               "\"group\": \"%" PRIu64 "\", \"player_id\": \"%" PRIu64 "\"",
                               mind->group.id, guest);
}

bool acts_on_group_news(Mind *mind)
{
    BotGroup news = mind->group;
    mind->group.invited_to = 0;
    mind->group.is_new = false;
    if (news.id)
        return news.is_new && invite(mind);
    return news.invited_to && order_for_group(mind, "join_group", news.invited_to);
}

static bool change_group(Mind *mind)
{
    if (!mind->group.id)
        return mind_chances(mind, FOUNDING_PERCENT) &&
               mind_order(mind, "create_group", "create_group", "\"name\": \"%s\"",
                          group_names[mind_pick(mind, COUNT_OF(group_names))]);
    if (mind_chances(mind, LEAVING_PERCENT))
        return order_for_group(mind, "leave_group", mind->group.id);
    return invite(mind);
}

const Activity group_activity = {2, {change_group}};
