/* The leaderboard. It ranges over all players, so it has a connection of its own, and a flood of
 * readers never holds up a transaction. */
#pragma once

#include "core/memory.h"
#include "service/service.h"
#include "store/store.h"

/* Zeroed, it is the service's context. */
typedef struct {
    Store *store;
    ARRAY(Intake *) askers; /* the first is being served */
} Standings;

bool standings_start(void *context, const ServiceSetting *setting, Failure *failure);
void standings_stop(void *context);

/* Answers the request itself, in time. */
void standings_ask(Intake *intake);
