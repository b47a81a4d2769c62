/* A function for each REST call about worlds and their members. */

#include "client/src/routes.h"
#include "messages/worlds.h"

paddock_request paddock_create_world(paddock_client *client, const char *name,
                                     const char *settings_json)
{
    return route_post(client, "create_world", &(WorldDraft){name, settings_json});
}

paddock_request paddock_join_world(paddock_client *client, const char *invite)
{
    return route_post(client, "join_world", &(WorldEntrance){.invite = invite});
}

paddock_request paddock_join_open_world(paddock_client *client, const char *world)
{
    return route_post(client, "join_world", &(WorldEntrance){.world = world});
}

paddock_request paddock_fetch_world(paddock_client *client, const char *world)
{
    return route_get(client, "world", &(WorldChoice){world});
}

paddock_request paddock_fetch_world_members(paddock_client *client, const char *world,
                                            uint64_t cursor)
{
    return route_get(client, "world_members", &(MemberQuery){world, .cursor = (int64_t)cursor});
}

paddock_request paddock_leave_world(paddock_client *client, const char *world)
{
    return route_post(client, "leave_world", &(WorldChoice){world});
}

paddock_request paddock_rename_world(paddock_client *client, const char *world, const char *name)
{
    return route_post(client, "rename_world", &(WorldNaming){world, name});
}

paddock_request paddock_change_world_settings(paddock_client *client, const char *world,
                                              const char *settings_json)
{
    return route_post(client, "change_world_settings", &(SettingsChange){world, settings_json});
}

paddock_request paddock_replace_invite(paddock_client *client, const char *world)
{
    return route_post(client, "replace_invite", &(WorldChoice){world});
}

static paddock_request post_member(paddock_client *client, const char *name, const char *world,
                                   uint64_t player_id)
{
    return route_post(client, name, &(MemberChoice){world, .player_id = player_id});
}

paddock_request paddock_remove_member(paddock_client *client, const char *world, uint64_t player_id)
{
    return post_member(client, "remove_member", world, player_id);
}

paddock_request paddock_ban_member(paddock_client *client, const char *world, uint64_t player_id)
{
    return post_member(client, "ban_member", world, player_id);
}

paddock_request paddock_unban_member(paddock_client *client, const char *world, uint64_t player_id)
{
    return post_member(client, "unban_member", world, player_id);
}

paddock_request paddock_transfer_world(paddock_client *client, const char *world,
                                       uint64_t player_id)
{
    return post_member(client, "transfer_world", world, player_id);
}

paddock_request paddock_delete_world(paddock_client *client, const char *world)
{
    return route_post(client, "delete_world", &(WorldChoice){world});
}

paddock_request paddock_restore_world(paddock_client *client, const char *world)
{
    return route_post(client, "restore_world", &(WorldChoice){world});
}
