/* The player port's routes, which the gateway serves and the SDK calls. */
#pragma once

#include "messages/routes/accounts.h"
#include "messages/routes/play.h"
#include "messages/routes/social.h"
#include "messages/routes/worlds.h"

#define PLAYER_ROUTE_TABLES play_routes, account_routes, world_routes, social_routes, NULL

/* By its `sdk_name`. NULL where there is none. */
static inline const Route *player_route_named(const char *verb, const char *name)
{
    static const Route *const tables[] = {PLAYER_ROUTE_TABLES};
    for (RouteCursor at = {.table = tables}; route_next(&at);) {
        const Route *route = at.route;
        if (route->sdk_name && text_equal(route->sdk_name, name) && text_equal(route->verb, verb))
            return route;
    }
    return NULL;
}
