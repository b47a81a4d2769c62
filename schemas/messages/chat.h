/* What a zone and its clients tell each other of chat and groups. social.h has the service's side.
 */
#pragma once

#include "messages/ban.h"
#include "messages/common.h"

enum {
    CHAT_TEXT_LIMIT = 300, /* code points */
    GROUP_NAME_LIMIT = PLAYER_NAME_LIMIT,
    INVITATION_LIMIT = 20, /* that one player holds; a further one ends the oldest */
};

/* Numbers are part of the protocol, and names are stored. */
typedef enum { CHAT_NEAR, CHAT_WORLD, CHAT_GROUP, CHAT_DIRECT, CHAT_CHANNEL_COUNT } ChatChannel;

static const char *const ChatChannel_names[] = {"near", "world", "group", "direct", NULL};

typedef enum { RANK_MEMBER, RANK_OFFICER, RANK_LEADER } GroupRank;

static const char *const GroupRank_names[] = {"member", "officer", "leader", NULL};

/* `to` is a player, and goes with `direct` alone. */
RECORD(Say,
       (1, ENUM(ChatChannel), channel),
       (2, TEXT, text, .min = 1, .max = CHAT_TEXT_LIMIT),
       (3, ID, to, .optional = true));

/* Ids rise. A new presence may repeat the last seconds of the one before, so a client drops a
 * message whose id is not above the last that this connection has had on that channel. */
RECORD(ChatMessage,
       (1, ENUM(ChatChannel), channel),
       (2, ID, from),
       (3, TEXT, name, .max = PLAYER_NAME_LIMIT, .doc = "The sender's, at the time."),
       (4, TEXT, text, .max = CHAT_TEXT_LIMIT),
       (5, ID, id, .optional = true, .doc = "Left out for near, which is not stored."),
       (6, ID, to, .optional = true, .doc = "The player of a direct message, or the group."),
       (7, LONG, at_ms, .doc = "Unix time."));

RECORD(Invitation,
       (1, ID, group),
       (2, TEXT, name, .max = GROUP_NAME_LIMIT, .doc = "The group's."),
       (3, ID, from, .doc = "The player who invited."),
       (4, LONG, expires_at_ms, .doc = "Unix time."));

RECORD(GroupStanding,
       (1, ID, id, .optional = true, .doc = "Of the player's group. Left out if they have none."),
       (2, TEXT, name, .optional = true, .max = GROUP_NAME_LIMIT),
       (3, ENUM(GroupRank), rank, .optional = true, .shown_with = "id"),
       (4, LIST(Invitation), invitations, .max = INVITATION_LIMIT));

/* An empty `reason` means that there is no mute. */
RECORD(Mute,
       (1, TEXT, reason, .max = REASON_LIMIT),
       (2, LONG, expires_at_ms, .optional = true, .doc = "Unix time. Left out of one for good."));

static inline bool mute_is_in_force(Mute mute, int64_t now_ms)
{
    return ban_is_in_force(&(Ban){mute.reason, mute.expires_at_ms}, now_ms);
}
