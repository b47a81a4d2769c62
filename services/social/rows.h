/* The tables of the social schema. */
#pragma once

#include "messages/chat.h"
#include "service/table.h"

RECORD(TopicRow,
       (1, ID, subject),
       (2, LONG, version),
       (3, ID, last_id));

RECORD(SocialPlayerRow,
       (1, ID, player_id),
       (2, ID, group_id),
       (3, LONG, presence),
       (4, LONG, serial),
       (5, LONG, reports_spent_until_ms),
       (6, BOOL, is_erased));

RECORD(GroupRow,
       (1, ID, id),
       (2, TEXT, world),
       (3, TEXT, name),
       (4, TEXT, folded),
       (5, LONG, created_at_ms));

RECORD(GroupMemberRow,
       (1, ID, group_id),
       (2, LONG, number),
       (3, ID, player_id),
       (4, ENUM(GroupRank), rank),
       (5, LONG, joined_at_ms),
       (6, ID, joined_after));

RECORD(InvitationRow,
       (1, ID, player_id),
       (2, ID, group_id),
       (3, ID, sender),
       (4, ID, sender_account),
       (5, LONG, expires_at_ms));

RECORD(BlockRow,
       (1, ID, account_id),
       (2, ID, player_id),
       (3, ID, blocked_account));

RECORD(ErasedAccountRow,
       (1, ID, account_id));

RECORD(MuteRow,
       (1, ID, account_id),
       (2, TEXT, reason),
       (3, LONG, expires_at_ms),
       (4, LONG, changed_at_ms));

RECORD(MessageRow,
       (1, ID, id),
       (2, ID, topic),
       (3, TEXT, world),
       (4, ENUM(ChatChannel), channel),
       (5, ID, sender),
       (6, ID, sender_account),
       (7, TEXT, name),
       (8, ID, recipient),
       (9, TEXT, text),
       (10, LONG, at_ms),
       (11, LONG, expires_at_ms));

RECORD(ReportRow,
       (1, ID, message_id),
       (2, ID, player_id),
       (3, TEXT, reason),
       (4, LONG, at_ms));

RECORD(DeletionRow,
       (1, ID, message_id));

TABLE(topics, TopicRow, .key_columns = 1);
TABLE(players, SocialPlayerRow, .key_columns = 1);
TABLE(groups, GroupRow, .key_columns = 1);
TABLE(members, GroupMemberRow, .key_columns = 2);
TABLE(invitations, InvitationRow, .key_columns = 2);
TABLE(blocks, BlockRow, .key_columns = 2);
TABLE(erased_accounts, ErasedAccountRow, .key_columns = 1);
TABLE(mutes, MuteRow, .key_columns = 1);
TABLE(messages, MessageRow, .key_columns = 1, .is_mostly_new = true, .expires = "expires_at_ms");
TABLE(reports, ReportRow, .key_columns = 2, .is_uncached = true);
TABLE(deletions, DeletionRow, .append_only = true);
