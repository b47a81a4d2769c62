/* The social service: groups, chat, blocks, mutes and reports. The subject is the player who asks,
 * or whom an admin names, unless said otherwise. */
#pragma once

#include "messages/admin_access.h"
#include "messages/chat.h"
#include "messages/player_admin.h"
#include "messages/views.h"

enum {
    GROUP_MEMBER_LIMIT = PLAYER_LIST_LIMIT,
    BLOCK_LIMIT = PLAYER_LIST_LIMIT,
    MESSAGE_PAGE_LIMIT = 100,
    MESSAGE_PAGE_SIZE = 50,
    MESSAGE_KEEP_DAYS = 7,
    REPORT_LIMIT = 20, /* that are kept for one message */
};

/* Groups */

RECORD(GroupDraft,
       (1, TEXT, name, .min = 1));

RECORD(GroupName,
       (1, ID, id),
       (2, TEXT, name, .max = GROUP_NAME_LIMIT));

METHOD(social, create_group, METHOD_OP, GroupDraft, GroupName);

RECORD(GroupChoice,
       (1, ID, group, .in_path = true));

METHOD(social, join_group, METHOD_OP, GroupChoice, GroupName);
METHOD(social, decline_invitation, METHOD_OP, GroupChoice, Nothing);
METHOD(social, leave_group, METHOD_OP, GroupChoice, Nothing);
METHOD(social, disband_group, METHOD_OP, GroupChoice, Nothing);

RECORD(GroupPlayerChoice,
       (1, ID, group, .in_path = true),
       (2, ID, player_id));

METHOD(social, invite, METHOD_OP, GroupPlayerChoice, Nothing);
METHOD(social, remove_member, METHOD_OP, GroupPlayerChoice, Nothing);
METHOD(social, promote, METHOD_OP, GroupPlayerChoice, Nothing);
METHOD(social, demote, METHOD_OP, GroupPlayerChoice, Nothing);
METHOD(social, transfer_group, METHOD_OP, GroupPlayerChoice, Nothing);

METHOD(social, get_standing, METHOD_QUERY, Nothing, GroupStanding);

RECORD(GroupMember,
       (1, ID, player_id),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (3, ENUM(GroupRank), rank),
       (4, LONG, joined_at_ms, .doc = "Unix time."),
       (5, BOOL, online),
       (6, TEXT, zone, .optional = true, .doc = "Left out for one who is not online."));

RECORD(GroupView,
       (1, ID, id),
       (2, TEXT, name, .max = GROUP_NAME_LIMIT),
       (3, TEXT, world, .max = KEY_LIMIT),
       (4, LONG, created_at_ms, .doc = "Unix time."),
       (5, LIST(GroupMember), members, .max = GROUP_MEMBER_LIMIT,
        .doc = "The longest-standing first."));

METHOD(social, get_group, METHOD_QUERY, GroupChoice, GroupView);

/* Blocks. The subject is the account. */

RECORD(BlockChoice,
       (1, ID, player_id));

METHOD(social, block, METHOD_OP, BlockChoice, Nothing);
METHOD(social, unblock, METHOD_OP, BlockChoice, Nothing);
METHOD(social, list_blocks, METHOD_QUERY, Nothing, PlayerNames);

/* Messages */

typedef enum { STORED_WORLD, STORED_GROUP, STORED_DIRECT } StoredChannel;

static const char *const StoredChannel_names[] = {"world", "group", "direct", NULL};

RECORD(MessageQuery,
       (1, ENUM(StoredChannel), channel, .optional = true, .doc = "world unless given."),
       (2, LONG, cursor, PAGE_CURSOR),
       (3, INT, limit, PAGE_SIZE_UP_TO(MESSAGE_PAGE_LIMIT, MESSAGE_PAGE_SIZE)),
       (4, ID, account_id, .optional = true, .internal = true));

RECORD(MessagePage,
       (1, LIST(ChatMessage), messages, .max = MESSAGE_PAGE_LIMIT, .doc = "The newest first."),
       (2, ID, next_cursor, NEXT_CURSOR));

METHOD(social, read_messages, METHOD_QUERY, MessageQuery, MessagePage);

RECORD(ReportDraft,
       (1, ID, message_id),
       (2, TEXT, reason, .optional = true, .max = REASON_LIMIT));

METHOD(social, report, METHOD_OP, ReportDraft, Nothing);

/* For admins. Those that name no player have no subject. */

RECORD(MuteOrder,
       (1, TEXT, reason, .min = 1, .max = REASON_LIMIT, .not_blank = true),
       (2, INT, duration_s, .optional = true, .min = 1, .max = PENALTY_LIMIT_S),
       (3, LONG, expires_at_ms, .optional = true, .min = 1,
        .doc = "Unix time. With neither, the mute is for good."));

RECORD(PlayerMute,
       (1, ID, player_id),
       (2, NESTED(Mute), mute, .optional = true, .doc = "Left out unless one is in force."));

METHOD(social, mute, METHOD_OP, MuteOrder, PlayerMute);
METHOD(social, unmute, METHOD_OP, Nothing, PlayerMute);
METHOD(social, get_mute, METHOD_QUERY, Nothing, PlayerMute);

RECORD(ModerationQuery,
       (1, LONG, cursor, PAGE_CURSOR),
       (2, INT, limit, PAGE_SIZE_UP_TO(MESSAGE_PAGE_LIMIT, MESSAGE_PAGE_SIZE)));

METHOD(social, read_sent_messages, METHOD_QUERY, ModerationQuery, MessagePage);

RECORD(MessageChoice,
       (1, ID, message, .in_path = true));

METHOD(social, delete_message, METHOD_OP, MessageChoice, Nothing);
METHOD(social, dismiss_reports, METHOD_OP, MessageChoice, Nothing);

RECORD(MessageReport,
       (1, ID, player_id, .doc = "Who reported it."),
       (2, TEXT, reason, .max = REASON_LIMIT),
       (3, LONG, at_ms, .doc = "Unix time."));

RECORD(ReportedMessage,
       (1, NESTED(ChatMessage), message),
       (2, TEXT, world, .max = KEY_LIMIT),
       (3, LIST(MessageReport), reports, .max = REPORT_LIMIT));

RECORD(ReportPage,
       (1, LIST(ReportedMessage), reported, .max = MESSAGE_PAGE_LIMIT, .doc = "The newest first."),
       (2, ID, next_cursor, NEXT_CURSOR));

METHOD(social, list_reports, METHOD_QUERY, ModerationQuery, ReportPage);

RECORD(GroupSearch,
       (1, TEXT, q, .optional = true, .doc = "An id, or the start of a name."),
       (2, TEXT, world, .optional = true, .max = KEY_LIMIT, .doc = "Only in this world."),
       (3, LONG, player_id, .optional = true, .doc = "Only this player's group."),
       (4, LONG, cursor, PAGE_CURSOR),
       (5, INT, limit, PAGE_SIZE_UP_TO(ADMIN_PAGE_LIMIT, ADMIN_PAGE_SIZE)));

RECORD(GroupSummary,
       (1, ID, id),
       (2, TEXT, name, .max = GROUP_NAME_LIMIT),
       (3, TEXT, world, .max = KEY_LIMIT),
       (4, LONG, created_at_ms, .doc = "Unix time."),
       (5, INT, members),
       (6, ID, leader));

RECORD(GroupPage,
       (1, LIST(GroupSummary), groups, .max = ADMIN_PAGE_LIMIT, .doc = "The newest first."),
       (2, ID, next_cursor, NEXT_CURSOR));

METHOD(social, search_groups, METHOD_QUERY, GroupSearch, GroupPage);
METHOD(social, inspect_group, METHOD_QUERY, GroupChoice, GroupView);
METHOD(social, delete_group, METHOD_OP, GroupChoice, Nothing);

/* From accounts: the player is out of their world, and so leaves their group. */
METHOD(social, expel, METHOD_EFFECT, Nothing, Nothing);

/* From the world service. */
METHOD(social, erase, METHOD_EFFECT, Nothing, Nothing);
METHOD(social, erase_account, METHOD_EFFECT, Nothing, Nothing); /* subject: the account */
METHOD(social, purge_world, METHOD_EFFECT, Nothing, Nothing);   /* subject: the world's number */

/* To itself, once the subject is marked as erased. */
METHOD(social, forget_messages, METHOD_EFFECT, Nothing, Nothing);
METHOD(social, forget_ops, METHOD_EFFECT, Nothing, Nothing);
METHOD(social, forget_mentions, METHOD_EFFECT, Nothing, Nothing); /* subject: the account */

/* For zones. A zone subscribes to topics: each player's, their account's, their group's and the
 * world's. All but an account's have the messages of one channel. Subjects are stored. */

typedef enum { TOPIC_PLAYER, TOPIC_ACCOUNT, TOPIC_GROUP, TOPIC_WORLD, TOPIC_KIND_COUNT } TopicKind;

enum { TOPIC_KIND_SHIFT = 60 };

static inline uint64_t topic_subject(TopicKind kind, uint64_t id)
{
    return (uint64_t)kind << TOPIC_KIND_SHIFT | id;
}

static inline uint64_t topic_id(uint64_t subject)
{
    return subject & ((UINT64_C(1) << TOPIC_KIND_SHIFT) - 1);
}

static inline uint64_t topic_of_world(const char *world)
{
    uint64_t number = 0;
    return topic_subject(TOPIC_WORLD, text_to_id(world, &number) ? number : 0);
}

/* A message's id is at least this for the time at which the service got it, and above every earlier
 * one. So an id is also a place in time, and a restore never brings one round again. */
static inline uint64_t message_id_at(int64_t unix_ms)
{
    return unix_ms > 0 ? (uint64_t)unix_ms * 1000 : 0;
}

/* With what a zone needs to apply blocks, and never passes on. */
RECORD(AccountMessage,
       (1, NESTED(ChatMessage), message),
       (2, ID, account_id));

RECORD(AccountInvitation,
       (1, NESTED(Invitation), invitation),
       (2, ID, account_id));

RECORD(BlockedAccount,
       (1, ID, account_id));

/* `joined_after` is the id of the group's last message from before they joined. `mates` are
 * all its members. */
RECORD(Membership,
       (1, ID, group),
       (2, TEXT, name, .max = GROUP_NAME_LIMIT),
       (3, ENUM(GroupRank), rank),
       (4, ID, joined_after),
       (5, LIST(GroupMate), mates, .max = GROUP_MEMBER_LIMIT));

/* `last_id` is that of its latest message. The push for that message also has it as `posted`, with
 * the id of the one before. A player's topic has fields 6 and 7, and an account's 8 and 9. */
RECORD(TopicView,
       (1, ID, subject),
       (2, LONG, version),
       (3, ID, last_id),
       (4, NESTED(AccountMessage), posted, .optional = true),
       (5, ID, previous_id),
       (6, NESTED(Membership), membership, .optional = true),
       (7, LIST(AccountInvitation), invitations, .max = INVITATION_LIMIT),
       (8, NESTED(Mute), mute, .optional = true),
       (9, LIST(BlockedAccount), blocks, .max = BLOCK_LIMIT));

RECORD(TopicViews,
       (1, LIST(TopicView), views, .max = VIEW_MESSAGE_LIMIT));

METHOD(social, refresh, METHOD_QUERY, HeldVersions, TopicViews);
METHOD(sim, topics_changed, METHOD_NOTICE, TopicViews, Nothing);

/* A player has one under way at a time, and `presence`, then `serial`, rises from each to the next.
 * So a copy is known without an op id, and a zone need not wait for a service that is away. */
RECORD(Post,
       (1, NESTED(Say), say),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (3, ID, account_id),
       (4, LONG, presence),
       (5, LONG, serial));

METHOD(social, post, METHOD_WRITE, Post, Nothing);

RECORD(BacklogQuery,
       (1, ID, after_id));

/* All that is stored after that id, up to `through_id`. */
RECORD(Backlog,
       (1, LIST(AccountMessage), messages, .max = MESSAGE_PAGE_LIMIT),
       (2, ID, through_id),
       (3, BOOL, has_more));

/* Subject: a topic. */
METHOD(social, read_backlog, METHOD_QUERY, BacklogQuery, Backlog);
