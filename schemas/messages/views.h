/* How sim-nodes follow services' views: see docs/internals/services.md. Each kind of view has a
 * `refresh` query and a notice, and both carry one list of views that begin as HeldVersion does. */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

#include <string.h>

enum {
    VIEW_MESSAGE_LIMIT = 1024, /* subjects in one message */
    VIEW_SIZE_LIMIT = 8 << 20, /* bytes */
    SUBSCRIPTION_RENEWAL_MS = 1000,
    SUBSCRIPTION_LIFETIME_MS = 5000,
};

static inline HeldVersion view_head(const void *view)
{
    HeldVersion head;
    memcpy(&head, view, sizeof head);
    return head;
}

RECORD(SubscriptionChange,
       (1, ID, subject),
       (2, BOOL, cancel, .optional = true));

RECORD(SubscriptionChanges,
       (1, LIST(SubscriptionChange), changes, .max = VIEW_MESSAGE_LIMIT));

/* Adds, renews or cancels the caller's subscriptions at one replica, in order. */
METHOD(service, subscribe, METHOD_WRITE, SubscriptionChanges, Nothing);

/* `delta` is a record delta, from the view at `base_version` to that at `version`. */
RECORD(ViewDelta,
       (1, ID, subject),
       (2, LONG, base_version),
       (3, LONG, version),
       (4, BYTES, delta, .max = VIEW_SIZE_LIMIT));

RECORD(ViewDeltas,
       (1, ENUM(Role), service),
       (2, LIST(ViewDelta), deltas, .max = VIEW_MESSAGE_LIMIT));

/* In place of the service's own notice, for a subscriber that should hold the base. */
METHOD(sim, view_deltas, METHOD_NOTICE, ViewDeltas, Nothing);
