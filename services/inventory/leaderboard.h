/* Each world's leaderboard. It ranges over many players, so it has a connection of its own, and a
 * flood of readers never holds up a transaction. */
#pragma once

#include "core/memory.h"
#include "service/service.h"
#include "store/store.h"

/* Zeroed, it is the service's context. */
typedef struct {
    Store *store;
    ARRAY(PreHandler *) askers; /* the first is being served */
} LeaderboardReader;

bool leaderboard_start(void *context, const ServiceSetting *setting, Failure *failure);
void leaderboard_stop(void *context);

/* Answers the request itself, in time. */
void leaderboard_ask(PreHandler *pre);
