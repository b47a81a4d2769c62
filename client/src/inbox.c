#include "client/src/inbox.h"

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "core/refusal.h"
#include "core/text.h"

#include <stdlib.h>

enum { EVENT_LIMIT = 4096 };

static const EventKind view_kinds[VIEW_COUNT] = {
    EVENT_INVENTORY, EVENT_PROGRESS,  EVENT_PARTY, EVENT_QUESTS, EVENT_DEX,  EVENT_MENU,
    EVENT_BENCH,     EVENT_CONTAINER, EVENT_RUN,   EVENT_GROUP,  EVENT_MUTE, EVENT_TRADE,
};

void inbox_free(Inbox *inbox)
{
    free(inbox->events.items);
    arena_free(&inbox->arena);
    for (size_t i = 0; i < VIEW_COUNT; i++)
        arena_free(&inbox->views[i].arena);
}

bool inbox_is_full(const Inbox *inbox)
{
    return inbox->events.count >= EVENT_LIMIT;
}

static void add(Inbox *inbox, paddock_event event, Outcome outcome)
{
    event.code = outcome.code ? arena_copy_text(&inbox->arena, outcome.code) : "";
    event.detail = outcome.detail ? arena_copy_text(&inbox->arena, outcome.detail) : "";
    if (event.data.type)
        event.data.fields = record_clone(event.data.type, event.data.fields, &inbox->arena);
    *ARRAY_PUSH(&inbox->events) = event;
}

void inbox_add_event(Inbox *inbox, EventKind kind, const void *record)
{
    paddock_event event = {
        .kind = kind == EVENT_JOINED ? PADDOCK_EVENT_JOINED : PADDOCK_EVENT_WORLD,
        .name = event_type(kind)->name,
        .data = {event_type(kind)->record, record},
    };
    Outcome outcome = {0};
    if (kind == EVENT_NOTICE)
        outcome = outcome_of_code(((const Notice *)record)->code);
    if (kind == EVENT_TRADE)
        outcome = outcome_of_code(((const TradeView *)record)->code);
    add(inbox, event, outcome);
}

void inbox_add_done(Inbox *inbox, paddock_request request, Outcome outcome, paddock_record data)
{
    paddock_event event = {
        .kind = PADDOCK_EVENT_DONE, .name = "done", .request = request, .data = data};
    add(inbox, event, outcome);
}

void inbox_add_disconnected(Inbox *inbox, Outcome outcome)
{
    add(inbox, (paddock_event){.kind = PADDOCK_EVENT_DISCONNECTED, .name = "disconnected"},
        outcome);
}

static size_t view_index(EventKind kind)
{
    size_t index = 0;
    while (index < VIEW_COUNT && view_kinds[index] != kind)
        index++;
    return index;
}

/* The inventory comes both as an event and in REST replies, and either may overtake the other. */
static bool is_outdated(const Inbox *inbox, const InventoryView *inventory)
{
    const InventoryView *held = inbox_view(inbox, EVENT_INVENTORY);
    return held && held->version > inventory->version;
}

void inbox_set_view(Inbox *inbox, EventKind kind, const void *record)
{
    size_t index = view_index(kind);
    if (index == VIEW_COUNT || (kind == EVENT_INVENTORY && is_outdated(inbox, record)))
        return;
    View *view = &inbox->views[index];
    const RecordType *type = event_type(kind)->record;
    arena_reset(&view->arena);
    view->record = (paddock_record){type, record_clone(type, record, &view->arena)};
}

const void *inbox_view(const Inbox *inbox, EventKind kind)
{
    size_t index = view_index(kind);
    return index < VIEW_COUNT ? inbox->views[index].record.fields : NULL;
}

void inbox_forget_views(Inbox *inbox)
{
    for (size_t i = 0; i < VIEW_COUNT; i++)
        inbox->views[i].record = (paddock_record){0};
}

paddock_record paddock_view(const paddock_client *client, const char *name)
{
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        if (text_equal(event_type(view_kinds[i])->name, name))
            return client->inbox.views[i].record;
    }
    return (paddock_record){0};
}

bool paddock_next_event(paddock_client *client, paddock_event *event)
{
    Inbox *inbox = &client->inbox;
    if (inbox->read < inbox->events.count) {
        SIZED_WRITE(event, &inbox->events.items[inbox->read++]);
        return true;
    }
    if (inbox->read > 0)
        arena_reset(&inbox->arena);
    inbox->events.count = 0;
    inbox->read = 0;
    return false;
}

static const char *json_in(Arena *arena, paddock_record record)
{
    if (!record.type)
        return "{}";
    char *text = record_json_text(record.type, record.fields);
    const char *kept = arena_copy_text(arena, text);
    free(text);
    return kept;
}

const char *paddock_event_json(paddock_client *client, const paddock_event *event)
{
    return json_in(&client->inbox.arena, event->data);
}

const char *paddock_record_json(const paddock_client *client, paddock_record record)
{
    return json_in(&client->context->scratch, record);
}
