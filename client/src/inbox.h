/* What waits for the game to read it: the queue of events, and the latest of each view. */
#pragma once

#include "client/src/outcome.h"
#include "core/memory.h"
#include "messages/events.h"
#include "paddock.h"

enum { VIEW_COUNT = 12 };

typedef struct {
    Arena arena;
    paddock_record record;
} View;

/* A zeroed one is empty and ready. */
typedef struct {
    ARRAY(paddock_event) events;
    size_t read;
    Arena arena; /* of the events; reset once all are read */
    View views[VIEW_COUNT];
} Inbox;

void inbox_free(Inbox *inbox);

/* While it is, the server's events are left with the server. */
bool inbox_is_full(const Inbox *inbox);

/* Each copies what it is given. `data` may be zero. */
void inbox_add_event(Inbox *inbox, EventKind kind, const void *record);
void inbox_add_done(Inbox *inbox, paddock_request request, Outcome outcome, paddock_record data);
void inbox_add_disconnected(Inbox *inbox, Outcome outcome);

/* Ignores a kind that is not a view, and an inventory older than the one held. */
void inbox_set_view(Inbox *inbox, EventKind kind, const void *record);

/* NULL until the server has sent one in this presence. */
const void *inbox_view(const Inbox *inbox, EventKind kind);
void inbox_forget_views(Inbox *inbox);
