/* An erased player or account keeps one row, which marks its id so that a late request is refused.
 * Effects that the service sends to itself then delete whatever names it. A player is also erased
 * with their world, and that must not end the blocks on their account. */
#include "services/social/social.h"

enum { MENTION_LIMIT = 100 }; /* as find_mentions.sql has it */

RECORD(Mentioner,
       (1, ID, id));

RECORD(Mentions,
       (1, LIST(Mentioner), blockers, .max = MENTION_LIMIT),
       (2, LIST(Mentioner), invited, .max = MENTION_LIMIT));

static void delete_topic(Work *work, TopicKind kind)
{
    topics_delete(work, &(TopicRow){.subject = topic_subject(kind, work->subject)});
}

Refusal social_erase(Work *work)
{
    social_expel(work);
    players_put(work, &(SocialPlayerRow){work->subject, .is_erased = true});
    delete_topic(work, TOPIC_PLAYER);
    work_send(work, &social_forget_messages_method, work->subject, NULL);
    work_send(work, &social_forget_ops_method, work->subject, NULL);
    return ACCEPTED;
}

void before_forget_messages(PreHandler *pre)
{
    pre_handler_run_statement(pre, "forget_messages.sql");
}

void before_forget_mentions(PreHandler *pre)
{
    pre_handler_search(pre, "find_mentions.sql", &Mentions_type);
}

static void withdraw_invitations(Work *work, uint64_t invited)
{
    InvitationRowList held = invitations_rows(work, BY_ID(invited));
    for (size_t index = 0; index < held.count; index++) {
        if (held.items[index].sender_account != work->subject)
            continue;
        invitations_delete(work, &held.items[index]);
        topic_changed(work, TOPIC_PLAYER, invited);
    }
}

static void lift_blocks(Work *work, uint64_t blocker)
{
    BlockRowList blocks = blocks_rows(work, BY_ID(blocker));
    for (size_t index = 0; index < blocks.count; index++) {
        if (blocks.items[index].blocked_account != work->subject)
            continue;
        blocks_delete(work, &blocks.items[index]);
        topic_changed(work, TOPIC_ACCOUNT, blocker);
    }
}

Refusal social_forget_mentions(Work *work)
{
    const Mentions *found = work->prepared;
    for (size_t index = 0; index < found->blockers.count; index++)
        lift_blocks(work, found->blockers.items[index].id);
    for (size_t index = 0; index < found->invited.count; index++)
        withdraw_invitations(work, found->invited.items[index].id);
    if (found->blockers.count == MENTION_LIMIT || found->invited.count == MENTION_LIMIT)
        work_send(work, &social_forget_mentions_method, work->subject, NULL);
    return ACCEPTED;
}

bool account_is_erased(Work *work, uint64_t account_id)
{
    return erased_accounts_row(work, BY_ID(account_id)) != NULL;
}

Refusal social_erase_account(Work *work)
{
    erased_accounts_put(work, &(ErasedAccountRow){work->subject});
    blocks_replace(work, BY_ID(work->subject), (BlockRowList){0});
    mutes_replace(work, BY_ID(work->subject), (MuteRowList){0});
    delete_topic(work, TOPIC_ACCOUNT);
    work_send(work, &social_forget_mentions_method, work->subject, NULL);
    return ACCEPTED;
}

/* All else of the world goes as its players are erased. */
Refusal social_purge_world(Work *work)
{
    delete_topic(work, TOPIC_WORLD);
    return ACCEPTED;
}
