/* Calls of the player's REST routes, by their `sdk_name`. A record is the route's own request, and
 * gives the parameters of its path, and its query or its body. */
#pragma once

#include "client/src/rest.h"

enum { REST_PATIENCE_S = 30 };

paddock_request route_get(paddock_client *client, const char *name, void *record);
paddock_request route_post(paddock_client *client, const char *name, void *record);

/* Gives the reply to the game, as the request's PADDOCK_EVENT_DONE. */
void route_finish(paddock_client *client, const RestReply *reply);
