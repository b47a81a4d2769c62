/* The player port's routes for groups, blocks and stored messages. */
#pragma once

#include "messages/route.h"
#include "messages/social.h"

#define SOCIAL_ROUTE ACCESS_PLAYER, .tag = "social"
#define MEMBER_REFUSALS "Refusals: no_such_group, not_in_group"
#define LEADER_REFUSALS MEMBER_REFUSALS ", rank_too_low"

static const Route social_routes[] UNUSED = {
    {"GET", "/v1/me/group", SOCIAL_ROUTE, .method = &social_get_standing_method,
     .name = "getGroupStanding", .sdk_name = "my_group",
     .summary = "The player's group and rank, and their invitations"},
    {"POST", "/v1/groups", SOCIAL_ROUTE, .method = &social_create_group_method,
     .status = STATUS_CREATED, .name = "createGroup", .sdk_name = "create_group",
     .summary = "Make a group, and lead it", .doc = "Refusals: bad_name, already_in_group."},
    {"GET", "/v1/groups/{group}", SOCIAL_ROUTE, .method = &social_get_group_method,
     .name = "getGroup", .sdk_name = "group",
     .summary = "A group's members, with who is online and where", .doc = MEMBER_REFUSALS "."},
    {"POST", "/v1/groups/{group}/invite", SOCIAL_ROUTE, .method = &social_invite_method,
     .name = "inviteToGroup", .sdk_name = "invite_to_group",
     .summary = "Invite a player of this world, for 7 days",
     .doc = "For officers and the leader. " LEADER_REFUSALS
            ", no_such_player, already_in_group, group_full."},
    {"POST", "/v1/groups/{group}/join", SOCIAL_ROUTE, .method = &social_join_group_method,
     .name = "joinGroup", .sdk_name = "join_group", .summary = "Take up an invitation",
     .doc = "Refusals: no_such_group, not_invited, already_in_group, group_full."},
    {"POST", "/v1/groups/{group}/decline", SOCIAL_ROUTE,
     .method = &social_decline_invitation_method, .name = "declineInvitation",
     .sdk_name = "decline_invitation", .summary = "Turn an invitation down",
     .doc = "Refusals: no_such_group, not_invited."},
    {"POST", "/v1/groups/{group}/leave", SOCIAL_ROUTE, .method = &social_leave_group_method,
     .name = "leaveGroup", .sdk_name = "leave_group", .summary = "Leave a group",
     .doc =
         "After a leader, the longest-standing officer or else member leads. " MEMBER_REFUSALS "."},
    {"POST", "/v1/groups/{group}/remove", SOCIAL_ROUTE, .method = &social_remove_member_method,
     .name = "removeFromGroup", .sdk_name = "remove_from_group",
     .summary = "Put out someone of a lower rank", .doc = LEADER_REFUSALS ", no_such_player."},
    {"POST", "/v1/groups/{group}/promote", SOCIAL_ROUTE, .method = &social_promote_method,
     .name = "promoteInGroup", .sdk_name = "promote_in_group",
     .summary = "Make a member an officer", .doc = LEADER_REFUSALS ", no_such_player."},
    {"POST", "/v1/groups/{group}/demote", SOCIAL_ROUTE, .method = &social_demote_method,
     .name = "demoteInGroup", .sdk_name = "demote_in_group", .summary = "Make an officer a member",
     .doc = LEADER_REFUSALS ", no_such_player."},
    {"POST", "/v1/groups/{group}/transfer", SOCIAL_ROUTE, .method = &social_transfer_group_method,
     .name = "transferGroup", .sdk_name = "transfer_group",
     .summary = "Hand the lead over, and become an officer",
     .doc = LEADER_REFUSALS ", no_such_player."},
    {"POST", "/v1/groups/{group}/disband", SOCIAL_ROUTE, .method = &social_disband_group_method,
     .name = "disbandGroup", .sdk_name = "disband_group", .summary = "End a group",
     .doc = LEADER_REFUSALS "."},

    {"GET", "/v1/me/blocks", SOCIAL_ROUTE, .by_account = true, .method = &social_list_blocks_method,
     .name = "listBlocks", .sdk_name = "blocks",
     .summary = "The players whom the account has blocked, in any world"},
    {"POST", "/v1/me/blocks", SOCIAL_ROUTE, .by_account = true, .method = &social_block_method,
     .name = "block", .sdk_name = "block",
     .summary = "Hide the messages and invitations of a player's whole account",
     .doc = "They are not told. Refusals: no_such_player, own_account, too_many_blocks."},
    {"POST", "/v1/me/blocks/remove", SOCIAL_ROUTE, .by_account = true,
     .method = &social_unblock_method, .name = "unblock", .sdk_name = "unblock",
     .summary = "End a block", .doc = "Refusals: no_such_player, for one who is not blocked."},

    {"GET", "/v1/me/messages", SOCIAL_ROUTE, .method = &social_read_messages_method,
     .name = "readMessages", .sdk_name = "messages",
     .summary = "The last 7 days of a channel, the newest first",
     .doc = "direct has those sent and those received, and group those since the player joined.",
     .reply_doc = "One page."},
    {"POST", "/v1/me/reports", SOCIAL_ROUTE, .method = &social_report_method,
     .name = "reportMessage", .sdk_name = "report_message",
     .summary = "Keep a message, and show it to the moderators",
     .doc = "Refusals: no_such_message, own_account, too_many_reports."},
    {0},
};
