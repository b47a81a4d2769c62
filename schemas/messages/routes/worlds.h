/* The player port's routes for worlds and their members. */
#pragma once

#include "messages/route.h"
#include "messages/worlds.h"

#define WORLD_ROUTE ACCESS_PLAYER, .by_account = true, .tag = "worlds"
#define OWNER_REFUSALS "Refusals: no_such_world, not_world_owner"

static const Route world_routes[] UNUSED = {
    {"GET", "/v1/worlds", WORLD_ROUTE, .method = &world_list_worlds_method, .name = "listWorlds",
     .sdk_name = "worlds", .summary = "The worlds that the account belongs to, and the open ones"},
    {"POST", "/v1/worlds", WORLD_ROUTE, .method = &world_create_world_method,
     .status = STATUS_CREATED, .name = "createWorld", .sdk_name = "create_world",
     .summary = "Make a private world, with a first player in it",
     .doc = "Refusals: private_worlds_off, too_many_worlds, too_many_players, bad_name, and "
            "out_of_range or unknown_field for a setting."},
    {"POST", "/v1/worlds/join", WORLD_ROUTE, .method = &world_join_world_method,
     .name = "joinWorld", .sdk_name = "join_world",
     .summary = "Become a member, with a first player or those that were kept",
     .doc = "A member may ask again. Refusals: bad_invite, no_such_world, banned_from_world, "
            "too_many_worlds, too_many_players, too_many_members, private_worlds_off."},
    {"GET", "/v1/worlds/{world}", WORLD_ROUTE, .method = &world_get_world_method,
     .name = "getWorld", .sdk_name = "world", .summary = "One world",
     .doc = "Refusals: no_such_world, also for a private one that the account is not in."},
    {"GET", "/v1/worlds/{world}/members", WORLD_ROUTE, .method = &world_list_members_method,
     .serve = HANDLER(serve_members), .name = "listMembers", .sdk_name = "world_members",
     .summary = "A world's members, by their first player's id", .doc = "Refusals: no_such_world.",
     .reply_doc = "One page. It is empty for main."},
    {"POST", "/v1/worlds/{world}/leave", WORLD_ROUTE, .method = &world_leave_world_method,
     .name = "leaveWorld", .sdk_name = "leave_world",
     .summary = "Stop being a member. The account's players there are kept",
     .doc = "Refusals: no_such_world, is_world_owner, world_is_main."},
    {"POST", "/v1/worlds/{world}/rename", WORLD_ROUTE, .method = &world_rename_world_method,
     .name = "renameWorld", .sdk_name = "rename_world", .summary = "Rename a world",
     .doc = OWNER_REFUSALS ", bad_name."},
    {"POST", "/v1/worlds/{world}/settings", WORLD_ROUTE, .method = &world_change_settings_method,
     .name = "changeSettings", .sdk_name = "change_world_settings",
     .summary = "Change some of a world's settings, at once",
     .doc = OWNER_REFUSALS ", out_of_range, unknown_field."},
    {"POST", "/v1/worlds/{world}/invite", WORLD_ROUTE, .method = &world_replace_invite_method,
     .name = "replaceInvite", .sdk_name = "replace_invite",
     .summary = "Draw a new invite, and end the old one", .doc = OWNER_REFUSALS "."},
    {"POST", "/v1/worlds/{world}/remove", WORLD_ROUTE, .method = &world_remove_member_method,
     .serve = HANDLER(serve_for_member), .name = "removeMember", .sdk_name = "remove_member",
     .summary = "Put a member out. They can come back with the invite",
     .doc = OWNER_REFUSALS ", no_such_player, is_world_owner."},
    {"POST", "/v1/worlds/{world}/ban", WORLD_ROUTE, .method = &world_ban_member_method,
     .serve = HANDLER(serve_for_member), .name = "banMember", .sdk_name = "ban_member",
     .summary = "Put a member out, and keep their account out",
     .doc = OWNER_REFUSALS ", no_such_player, is_world_owner, too_many_members."},
    {"POST", "/v1/worlds/{world}/unban", WORLD_ROUTE, .method = &world_unban_member_method,
     .serve = HANDLER(serve_for_member), .name = "unbanMember", .sdk_name = "unban_member",
     .summary = "Let an account use the invite again", .doc = OWNER_REFUSALS ", no_such_player."},
    {"POST", "/v1/worlds/{world}/transfer", WORLD_ROUTE, .method = &world_transfer_world_method,
     .serve = HANDLER(serve_for_member), .name = "transferWorld", .sdk_name = "transfer_world",
     .summary = "Hand a world over to a member",
     .doc = OWNER_REFUSALS ", no_such_player, too_many_worlds."},
    {"POST", "/v1/worlds/{world}/delete", WORLD_ROUTE, .method = &world_delete_world_method,
     .name = "deleteWorld", .sdk_name = "delete_world",
     .summary = "Close a world now, and destroy it in 7 days", .doc = OWNER_REFUSALS "."},
    {"POST", "/v1/worlds/{world}/restore", WORLD_ROUTE, .method = &world_restore_world_method,
     .name = "restoreWorld", .sdk_name = "restore_world", .summary = "Bring a deleted world back",
     .doc = OWNER_REFUSALS ", too_many_worlds."},
    {0},
};
