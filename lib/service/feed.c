#include "service/feed.h"

#include "json/record_json.h"

static FeedEvent new_event(const Work *work, const char *name)
{
    return (FeedEvent){.name = name, .world = work->world, .at_ms = work->now_ms};
}

void feed_send(Work *work, BuiltInEvent kind, EventDetails details)
{
    Buffer text = {0};
    record_append_json(&EventDetails_type, &details, &text);
    FeedEvent event = new_event(work, BuiltInEvent_names[kind]);
    event.data = buffer_text(&text);
    work_send(work, &world_publish_method, details.player_id, &event);
    buffer_free(&text);
}

Refusal feed_check_custom(Work *work, const CustomEvent *custom, FeedEvent *event)
{
    if (!custom_event_name_is_valid(custom->name))
        return REFUSE_BAD_EVENT_NAME;
    *event = new_event(work, custom->name);
    return work_canonical_json(work, custom->data, &event->data);
}

Refusal feed_send_custom(Work *work, const CustomEvent *custom)
{
    FeedEvent event;
    Refusal refusal = feed_check_custom(work, custom, &event);
    if (!refusal)
        work_send(work, &world_publish_method, work->subject, &event);
    return refusal;
}
