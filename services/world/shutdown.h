/* OPS-1: a shutdown that an admin has scheduled. When it comes, every session ends, and none can
 * begin until it is cancelled or the world service starts again. */
#pragma once

#include "messages/worlds.h"
#include "service/pre_handler.h"

bool shutdown_refuses_joins(Work *work);
bool shutdown_has_come(Work *work);

/* Whether the players have also had a moment to be told. */
bool shutdown_is_over(Work *work);

/* What the players are told as their sessions end. */
const char *shutdown_message(Work *work);

/* Warns the players, or ends their sessions, if that is due. */
void shutdown_tend(Work *work);

/* For a world service that has just started. */
void shutdown_forget_if_past(Work *work);

/* After an announcement: has `paddock up` stop, once the shutdown has come. */
PreHandlerStep shutdown_tell_supervisor;

Handler world_get_shutdown;
Handler world_schedule_shutdown;
Handler world_cancel_shutdown;
