/* What the parts of the social service share, and their handlers. */
#pragma once

#include "messages/social.h"
#include "service/pre_handler.h"
#include "services/social/rows.h"

/* people.c: who is meant, which only accounts knows. */

/* What its pre-handlers leave in `prepared`. */
typedef struct {
    uint64_t account_id;   /* the subject's */
    PlayerIdentity other;  /* zeroed unless there is such a player in the call's world */
    int64_t arrived_at_ms; /* of a post */
    PreHandlerStep *next;  /* for the steps themselves */
} People;

/* Each adds to the People, and goes on to `next`. */
void people_find_account(PreHandler *pre, PreHandlerStep *next);
void people_find_other(PreHandler *pre, uint64_t player_id, PreHandlerStep *next);

/* A `before` step that is only the first of those. */
PreHandlerStep people_before;

/* An empty one for a player who has none. */
SocialPlayerRow player_row(Work *work, uint64_t player_id);

/* topics.c: what zones follow. */

TopicRow topic_row(Work *work, uint64_t subject);
int64_t topic_version(Work *work, uint64_t subject);
void topic_build_view(Work *work, uint64_t subject, void *view);

/* Each raises the topic's version, and pushes its view as it now is. */
void topic_changed(Work *work, TopicKind kind, uint64_t id);
void topic_post(Work *work, const MessageRow *message);

/* groups.c */

/* Zeroed for a player in no group. */
Membership membership_of(Work *work, uint64_t player_id);

/* Those that still hold, from blocked accounts too. */
AccountInvitationList invitations_of(Work *work, uint64_t player_id);

PreHandlerStep before_invite, before_get_group, before_inspect_group, before_search_groups;
Handler social_create_group, social_invite, social_join_group, social_decline_invitation,
    social_leave_group, social_remove_member, social_promote, social_demote, social_transfer_group,
    social_disband_group, social_delete_group, social_get_standing, social_expel;

/* messages.c */

PreHandlerStep before_post, before_read_messages, before_read_backlog, before_read_sent_messages,
    before_list_reports;
Handler social_post, social_report, social_dismiss_reports, social_delete_message;

/* restrictions.c: blocks and mutes. */

bool account_has_blocked(Work *work, uint64_t account_id, uint64_t other_account);

/* Zeroed unless one is in force. */
Mute mute_of(Work *work, uint64_t account_id);

PreHandlerStep before_block, before_list_blocks;
Handler social_block, social_unblock, social_mute, social_unmute, social_get_mute;

/* erasure.c */

bool account_is_erased(Work *work, uint64_t account_id);

PreHandlerStep before_forget_messages, before_forget_mentions;
Handler social_erase, social_forget_mentions, social_erase_account, social_purge_world;
