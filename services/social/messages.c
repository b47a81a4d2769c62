/* CHAT-2, CHAT-4: stored messages, and reports of them. Zones check a message's text and rate. */
#include "core/clock.h"
#include "core/retention.h"
#include "services/social/social.h"

enum {
    MESSAGE_LIFETIME_MS = MESSAGE_KEEP_DAYS * DAY_MS,
    REPORT_BURST = 10,
    REPORT_INTERVAL_MS = 60 * 1000,
};

/* Not by the Work's time, which differs between runs: each must ask for the same keys. */
static uint64_t next_message_id(Work *work)
{
    TopicRow all = topic_row(work, 0);
    uint64_t least = message_id_at(((const People *)work->prepared)->arrived_at_ms);
    all.last_id = all.last_id < least ? least : all.last_id + 1;
    all.version++;
    topics_put(work, &all);
    return all.last_id;
}

/* Sets the message's topic and recipient. */
static Refusal address(Work *work, const SocialPlayerRow *sender, MessageRow *message)
{
    if (message->channel == CHAT_WORLD) {
        message->topic = topic_of_world(work->world);
        return ACCEPTED;
    }
    if (message->channel == CHAT_GROUP) {
        message->recipient = sender->group_id;
        message->topic = topic_subject(TOPIC_GROUP, sender->group_id);
        return sender->group_id ? ACCEPTED : REFUSE_NOT_IN_GROUP;
    }
    if (message->channel != CHAT_DIRECT)
        return REFUSE_OUT_OF_RANGE;
    message->recipient = ((const People *)work->prepared)->other.player_id;
    message->topic = topic_subject(TOPIC_PLAYER, message->recipient);
    bool exists = message->recipient && !player_row(work, message->recipient).is_erased;
    return exists ? ACCEPTED : REFUSE_NO_SUCH_PLAYER;
}

void before_post(PreHandler *pre)
{
    pre->prepared = ARENA_NEW(pre->arena, People);
    ((People *)pre->prepared)->arrived_at_ms = clock_unix_ms();
    people_find_other(pre, ((const Post *)pre->request)->say.to, pre_handler_proceed);
}

/* CHAT-3: blocks apply where a message is heard or read, so its sender learns of none. */
Refusal social_post(Work *work)
{
    const Post *post = work->request;
    SocialPlayerRow sender = player_row(work, work->subject);
    bool is_muted = mute_is_in_force(mute_of(work, post->account_id), work->now_ms);
    MessageRow message = {
        .world = work->world,
        .channel = post->say.channel,
        .sender = work->subject,
        .sender_account = post->account_id,
        .name = post->name,
        .text = post->say.text,
        .at_ms = work->now_ms,
        .expires_at_ms = work->now_ms + MESSAGE_LIFETIME_MS,
    };
    Refusal refusal = address(work, &sender, &message);
    if (post->presence == sender.presence && post->serial == sender.serial)
        return ACCEPTED;
    if (post->presence == sender.presence ? post->serial < sender.serial
                                          : post->presence < sender.presence)
        return REFUSE_INTERRUPTED;
    if (sender.is_erased)
        return REFUSE_NO_SUCH_PLAYER;
    if (is_muted || refusal)
        return is_muted ? REFUSE_MUTED : refusal;

    sender.presence = post->presence;
    sender.serial = post->serial;
    players_put(work, &sender);
    message.id = next_message_id(work);
    messages_put(work, &message);
    topic_post(work, &message);
    return ACCEPTED;
}

static void read_for_account(PreHandler *pre)
{
    MessageQuery *query = record_clone(&MessageQuery_type, pre->request, pre->arena);
    query->account_id = ((const People *)pre->prepared)->account_id;
    pre->request = query;
    pre_handler_run_statement(pre, "read_messages.sql");
}

void before_read_messages(PreHandler *pre)
{
    people_find_account(pre, read_for_account);
}

void before_read_backlog(PreHandler *pre)
{
    pre_handler_run_statement(pre, "read_backlog.sql");
}

void before_read_sent_messages(PreHandler *pre)
{
    pre_handler_run_statement(pre, "read_sent_messages.sql");
}

void before_list_reports(PreHandler *pre)
{
    pre_handler_run_statement(pre, "list_reports.sql");
}

/* NULL also for one that an erasure is about to delete, which putting it would bring back. */
static MessageRow *find_message(Work *work, uint64_t id)
{
    table_expect(work, &messages_table, BY_ID(id));
    MessageRow *message = messages_row(work, BY_ID(id));
    if (!message || player_row(work, message->sender).is_erased)
        return NULL;
    bool is_direct = message->channel == CHAT_DIRECT;
    return is_direct && player_row(work, message->recipient).is_erased ? NULL : message;
}

static bool may_read(Work *work, const MessageRow *message)
{
    Membership membership = membership_of(work, work->subject);
    if (!message || !text_equal(message->world, work->world))
        return false;
    if (message->channel == CHAT_GROUP)
        return message->recipient == membership.group && message->id > membership.joined_after;
    return message->channel == CHAT_WORLD || message->recipient == work->subject ||
           message->sender == work->subject;
}

static bool has_reported(ReportRowList reports, uint64_t player_id)
{
    for (size_t index = 0; index < reports.count; index++) {
        if (reports.items[index].player_id == player_id)
            return true;
    }
    return false;
}

Refusal social_report(Work *work)
{
    const ReportDraft *draft = work->request;
    SocialPlayerRow reporter = player_row(work, work->subject);
    ReportRowList reports = reports_rows(work, BY_ID(draft->message_id));
    MessageRow *message = find_message(work, draft->message_id);
    if (!may_read(work, message) || reporter.is_erased)
        return REFUSE_NO_SUCH_MESSAGE;
    if (message->sender_account == ((const People *)work->prepared)->account_id)
        return REFUSE_OWN_ACCOUNT;
    if (has_reported(reports, work->subject) || reports.count >= REPORT_LIMIT)
        return ACCEPTED;
    int64_t spent_ms = reporter.reports_spent_until_ms - work->now_ms;
    if (spent_ms > (int64_t)(REPORT_BURST - 1) * REPORT_INTERVAL_MS)
        return REFUSE_TOO_MANY_REPORTS;

    reporter.reports_spent_until_ms =
        work->now_ms + (spent_ms > 0 ? spent_ms : 0) + REPORT_INTERVAL_MS;
    players_put(work, &reporter);
    message->expires_at_ms = INT64_MAX;
    messages_put(work, message);
    reports_put(work, &(ReportRow){message->id, work->subject, draft->reason, work->now_ms});
    return ACCEPTED;
}

/* The message that an admin names, without its reports; or NULL. */
static MessageRow *take_reports_off(Work *work)
{
    uint64_t id = ((const MessageChoice *)work->request)->message;
    reports_replace(work, BY_ID(id), (ReportRowList){0});
    return find_message(work, id);
}

Refusal social_dismiss_reports(Work *work)
{
    MessageRow *message = take_reports_off(work);
    if (!message)
        return REFUSE_NO_SUCH_MESSAGE;
    message->expires_at_ms = message->at_ms + MESSAGE_LIFETIME_MS;
    messages_put(work, message);
    return ACCEPTED;
}

Refusal social_delete_message(Work *work)
{
    const MessageRow *message = take_reports_off(work);
    if (!message)
        return REFUSE_NO_SUCH_MESSAGE;
    messages_delete(work, message);
    deletions_put(work, &(DeletionRow){message->id});
    return ACCEPTED;
}
