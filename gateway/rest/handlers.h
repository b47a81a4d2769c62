/* The routes that do more than call one method. */
#pragma once

#include "content/content.h"
#include "gateway/rest/request_context.h"

extern const Route operator_routes[];

/* player_handlers.c */
void serve_health(RequestContext *context);
void serve_me(RequestContext *context);
void serve_join(RequestContext *context);

/* entity_handlers.c */
void serve_in_zone(RequestContext *context); /* calls the route's method on the zone in its path */
void serve_entities(RequestContext *context);
void serve_for_entity(RequestContext *context); /* the same, for the entity in its path */
void serve_effect_order(RequestContext *context);
void serve_meter_order(RequestContext *context);

/* admin_handlers.c */
void serve_openapi(RequestContext *context);
void serve_admin_identity(RequestContext *context);
void serve_token_revocation(RequestContext *context);
extern const CompositeType export_composite;
void serve_export(RequestContext *context);
void serve_kick(RequestContext *context);
void serve_transact(RequestContext *context);

/* console.c */
void serve_console(RequestContext *context);

/* inspection.c */
extern const CompositeType inspection_composite;
void serve_inspection(RequestContext *context);

/* pack_handlers.c */
extern const CompositeType terrain_composite;
extern const CompositeType keys_composite;
extern const CompositeType pack_hash_composite;
void serve_content(RequestContext *context);
void serve_manifest(RequestContext *context);
void serve_chunk(RequestContext *context);
void serve_terrain(RequestContext *context);
void serve_keys(RequestContext *context);
void serve_pack_hash(RequestContext *context);

/* That of the zone in the path, loaded or not. It has answered if it returns NULL. */
const GameMap *request_find_map(RequestContext *context);

/* query.c */
/* Reads a parameter such as "player,creature" as a bit for each of `choices`, which ends with NULL.
 * It has answered if it returns false. */
bool query_read_choices(HttpRequest *request, const char *name, const char *const *choices,
                        uint32_t *chosen);

/* cluster_handlers.c */
void serve_drain_zone(RequestContext *context);
void serve_drain_node(RequestContext *context);
void serve_undrain_node(RequestContext *context);

/* pal_handlers.c */

/* leaderboard.c */
void serve_leaderboard(RequestContext *context);

/* teleport.c */
void serve_teleport(RequestContext *context);
