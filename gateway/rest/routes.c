/* Both ports' routes, with their handlers. */
#define HANDLER(function) function

#include "gateway/rest/account_handlers.h"
#include "gateway/rest/handlers.h"
#include "gateway/rest/social_routes.h"
#include "gateway/rest/structure_routes.h"
#include "gateway/rest/world_handlers.h"

/* After the handlers, which it names. */
#include "messages/player_routes.h"

const Route *const player_routes[] = {PLAYER_ROUTE_TABLES};
const Route *const admin_routes[] = {operator_routes,        account_admin_routes,
                                     world_admin_routes,     social_admin_routes,
                                     structure_admin_routes, NULL};
