#include "services/social/social.h"

TopicRow topic_row(Work *work, uint64_t subject)
{
    const TopicRow *row = topics_row(work, BY_ID(subject));
    return row ? *row : (TopicRow){subject, .version = 1};
}

int64_t topic_version(Work *work, uint64_t subject)
{
    return topic_row(work, subject).version;
}

static BlockedAccountList blocked_by(Work *work, uint64_t account_id)
{
    BlockRowList rows = blocks_rows(work, BY_ID(account_id));
    BlockedAccountList list = {ARENA_ARRAY(work->arena, BlockedAccount, rows.count), rows.count};
    for (size_t index = 0; index < rows.count; index++)
        list.items[index].account_id = rows.items[index].blocked_account;
    return list;
}

static TopicView view_of(Work *work, uint64_t subject)
{
    TopicRow topic = topic_row(work, subject);
    TopicView view = {subject, topic.version, .last_id = topic.last_id};
    uint64_t id = topic_id(subject);
    if (subject == topic_subject(TOPIC_PLAYER, id)) {
        view.membership = membership_of(work, id);
        view.invitations = invitations_of(work, id);
    } else if (subject == topic_subject(TOPIC_ACCOUNT, id)) {
        view.mute = mute_of(work, id);
        view.blocks = blocked_by(work, id);
    }
    return view;
}

void topic_build_view(Work *work, uint64_t subject, void *view)
{
    *(TopicView *)view = view_of(work, subject);
}

void topic_changed(Work *work, TopicKind kind, uint64_t id)
{
    TopicRow topic = topic_row(work, topic_subject(kind, id));
    topic.version++;
    topics_put(work, &topic);
    TopicView view = view_of(work, topic.subject);
    work_push(work, &view);
}

void topic_post(Work *work, const MessageRow *message)
{
    TopicRow topic = topic_row(work, message->topic);
    topics_put(work, &(TopicRow){topic.subject, topic.version + 1, message->id});
    TopicView view = view_of(work, topic.subject);
    view.previous_id = topic.last_id;
    view.posted = (AccountMessage){{message->channel, message->sender, message->name, message->text,
                                    message->id, message->recipient, message->at_ms},
                                   message->sender_account};
    work_push(work, &view);
}
