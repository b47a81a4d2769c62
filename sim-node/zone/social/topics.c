/* A topic's push names the message before its own, and its view the latest. So a listener who lacks
 * one knows it, hears no further pushes, and is brought up to date by a query for the whole topic.
 * That is also how a player hears what was said as they travelled or were away. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/social/social.h"

#include <stdlib.h>

DECLARE_SYSTEM(topics);

enum {
    SETTLE_TICKS = 5 * TICKS_PER_SECOND,
    FETCH_PAUSE_TICKS = TICKS_PER_SECOND / 2, /* after a failure, or a page that fills a link */
    FETCH_LIMIT = 16,                         /* under way for one zone */
};

struct Topic {
    uint64_t subject;
    TopicView view; /* its version is 0 until one has come */
    Arena arena;
    ARRAY(Listener *) listeners;
    bool is_listed; /* among those that may have a listener behind */
    uint64_t fetch; /* the number of the one under way, or 0 */
    uint64_t fetch_after;
    Tick fetch_at;
};

typedef struct {
    Map by_subject;
    ARRAY(Topic *) behind;
    uint64_t last_fetch;
    int fetches_under_way;
} Topics;

static Topics *topics_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, topics);
}

const TopicView *topic_view(const Listener *listener)
{
    return listener->topic && listener->topic->view.version > 0 ? &listener->topic->view : NULL;
}

/* One who has quit, and whose character stays in a fight, hears the rest at their next visit. */
static bool can_hear(const Listener *listener)
{
    return listener->player->leaves_at == 0 && standing_is_known(listener->player);
}

static bool is_behind(const Listener *listener)
{
    return listener->topic && listener->heard < listener->topic->view.last_id && can_hear(listener);
}

void listener_catch_up(Zone *zone, const Listener *listener)
{
    if (!is_behind(listener) || listener->topic->is_listed)
        return;
    listener->topic->is_listed = true;
    *ARRAY_PUSH(&topics_of(zone)->behind) = listener->topic;
}

static void set_place(const Zone *zone, Listener *listener, uint64_t id)
{
    listener->heard = id > listener->floor ? id : listener->floor;
    listener->marked = listener->settled = listener->heard;
    listener->marked_at = zone->tick;
}

void listener_seek(Zone *zone, Listener *listener, uint64_t id)
{
    const TopicView *view = topic_view(listener);
    set_place(zone, listener, view && view->last_id < id ? view->last_id : id);
    listener_catch_up(zone, listener);
}

/* Until the topic has come, only the clock says what is new. */
void listener_skip(Zone *zone, Listener *listener)
{
    const TopicView *view = topic_view(listener);
    set_place(zone, listener, view ? view->last_id : message_id_at(zone->unix_ms));
}

uint64_t listener_settled(const Zone *zone, Listener *listener)
{
    if (zone->tick - listener->marked_at >= SETTLE_TICKS) {
        listener->settled = listener->marked;
        listener->marked = listener->heard;
        listener->marked_at = zone->tick;
    }
    return listener->settled;
}

static void output_subscription(Zone *zone, ZoneOutputKind kind, uint64_t subject)
{
    Envelope envelope = {subject, {"", ""}, .fence.zone = ""};
    output_add(zone, (ZoneOutput){kind, .method = &social_refresh_method, .envelope = envelope},
               NULL);
}

void topic_follow(Zone *zone, Listener *listener, uint64_t subject)
{
    Topic *topic = map_get_id(&topics_of(zone)->by_subject, subject);
    if (!topic) {
        topic = NEW(Topic);
        topic->subject = subject;
        map_put_id(&topics_of(zone)->by_subject, subject, topic);
        output_subscription(zone, ZONE_OUTPUT_SUBSCRIBE, subject);
    }
    *ARRAY_PUSH(&topic->listeners) = listener;
    listener->topic = topic;
}

static void topic_free(Topic *topic)
{
    arena_free(&topic->arena);
    free((void *)topic->listeners.items);
    free(topic);
}

void topic_unfollow(Zone *zone, Listener *listener)
{
    Topics *topics = topics_of(zone);
    Topic *topic = listener->topic;
    if (!topic)
        return;
    listener->topic = NULL;
    size_t place = 0;
    while (topic->listeners.items[place] != listener)
        place++;
    topic->listeners.items[place] = topic->listeners.items[--topic->listeners.count];
    if (topic->listeners.count > 0)
        return;
    for (size_t index = topics->behind.count; index-- > 0;) {
        if (topics->behind.items[index] == topic)
            topics->behind.items[index] = topics->behind.items[--topics->behind.count];
    }
    output_subscription(zone, ZONE_OUTPUT_UNSUBSCRIBE, topic->subject);
    topic_free(map_remove_id(&topics->by_subject, topic->subject));
}

/* Messages are all that the topic has after `after`, up to `through`. One copy serves all. */
static void tell(Zone *zone, const Topic *topic, AccountMessageList messages, uint64_t after,
                 uint64_t through)
{
    const Backlog *kept =
        record_clone(&Backlog_type, &(Backlog){.messages = messages}, &zone->scratch);
    for (size_t turn = 0; turn < topic->listeners.count; turn++) {
        Listener *listener = topic->listeners.items[turn];
        if (listener->heard < after || listener->heard >= through || !can_hear(listener))
            continue;
        listener_settled(zone, listener);
        ZoneOutput output = {ZONE_OUTPUT_EVENT, listener->player->id, .event = EVENT_CHAT};
        for (size_t index = 0; index < messages.count; index++) {
            const AccountMessage *next = &kept->messages.items[index];
            output.body = &next->message;
            if (next->message.id > listener->heard &&
                !standing_has_blocked(listener->player, next->account_id))
                output_add(zone, output, NULL);
        }
        listener->heard = through;
    }
}

/* Most views have nothing that points, and then cost no arena. */
static void keep_view(Topic *topic, TopicView view)
{
    view.posted = (AccountMessage){0};
    arena_reset(&topic->arena);
    bool is_plain = !view.membership.group && view.invitations.count == 0 &&
                    view.blocks.count == 0 && text_is_empty(view.mute.reason);
    topic->view = is_plain ? (TopicView){view.subject, view.version, .last_id = view.last_id}
                           : *(TopicView *)record_clone(&TopicView_type, &view, &topic->arena);
}

void topic_take_view(Zone *zone, const TopicView *view, PlayerVisitor *visit)
{
    Topic *topic = map_get_id(&topics_of(zone)->by_subject, view->subject);
    if (!topic || view->version <= topic->view.version)
        return;
    bool is_first = topic->view.version == 0;
    keep_view(topic, *view);
    AccountMessage posted = view->posted;
    if (posted.message.id)
        tell(zone, topic, (AccountMessageList){&posted, 1}, view->previous_id, posted.message.id);
    for (size_t index = 0; index < topic->listeners.count; index++) {
        Listener *listener = topic->listeners.items[index];
        /* A place by this node's clock may lie ahead of the service's. */
        if (is_first && listener->heard > view->last_id)
            set_place(zone, listener, view->last_id);
        listener_catch_up(zone, listener);
        if (visit)
            visit(zone, listener->player);
    }
}

static void on_backlog(Zone *zone, const CallReply *reply)
{
    Topics *topics = topics_of(zone);
    topics->fetches_under_way--;
    for (size_t index = 0; index < topics->behind.count; index++) {
        Topic *topic = topics->behind.items[index];
        if (topic->fetch != reply->context.number)
            continue;
        const Backlog *backlog = reply->body;
        topic->fetch = 0;
        if (backlog)
            tell(zone, topic, backlog->messages, topic->fetch_after, backlog->through_id);
        if (!backlog || backlog->has_more || backlog->through_id <= topic->fetch_after)
            topic->fetch_at = zone->tick + FETCH_PAUSE_TICKS;
    }
}

/* False once nobody is behind. */
static bool fetch(Zone *zone, Topic *topic)
{
    Topics *topics = topics_of(zone);
    if (topic->fetch || zone->tick < topic->fetch_at || topics->fetches_under_way >= FETCH_LIMIT)
        return true;
    uint64_t after = UINT64_MAX;
    for (size_t index = 0; index < topic->listeners.count; index++) {
        const Listener *listener = topic->listeners.items[index];
        if (is_behind(listener) && listener->heard < after)
            after = listener->heard;
    }
    if (after == UINT64_MAX)
        return false;
    ZoneCall call = {&social_read_backlog_method, topic->subject, &(BacklogQuery){after},
                     .on_reply = on_backlog, .context.number = ++topics->last_fetch};
    if (call_send(zone, call) == ACCEPTED) {
        topic->fetch = call.context.number;
        topic->fetch_after = after;
        topics->fetches_under_way++;
    }
    return true;
}

static void tick(Zone *zone)
{
    Topics *topics = topics_of(zone);
    size_t kept = 0;
    for (size_t index = 0; index < topics->behind.count; index++) {
        Topic *topic = topics->behind.items[index];
        topic->is_listed = fetch(zone, topic);
        if (topic->is_listed)
            topics->behind.items[kept++] = topic;
    }
    topics->behind.count = kept;
}

static void stop(Zone *zone)
{
    Topics *topics = topics_of(zone);
    size_t cursor = 0;
    for (Topic *topic; (topic = map_next(&topics->by_subject, &cursor));)
        topic_free(topic);
    map_free(&topics->by_subject);
    free((void *)topics->behind.items);
}

const System topics_system = {
    .state_size = sizeof(Topics),
    .tick = {[PHASE_UPKEEP] = tick},
    .stop = stop,
};
