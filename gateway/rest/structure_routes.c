#include "gateway/rest/structure_routes.h"

#include "gateway/rest/handlers.h"
#include "gateway/rest/naming.h"
#include "messages/structures.h"

static void on_listed(RequestContext *context)
{
    StructurePage *page =
        record_clone(&StructurePage_type, context->reply, http_arena(context->request));
    request_respond_with_names(context, &StructurePage_type, page,
                               NAMED_ROWS(page->structures, StructureSummary, owner, owner_name));
}

/* `zone` is NULL for the structures of the player in the path. */
static void list(RequestContext *context, const char *zone)
{
    const StructurePageChoice *page = context->body;
    request_call(context, &inventory_list_structures_method,
                 &(StructureQuery){page->cursor, page->limit, zone}, on_listed);
}

static void serve_zone_structures(RequestContext *context)
{
    if (request_find_map(context))
        list(context, context->parameter);
}

static void serve_player_structures(RequestContext *context)
{
    list(context, NULL);
}

static void serve_removal(RequestContext *context)
{
    uint64_t id = 0;
    if (!text_to_id(context->second_parameter, &id) || id > PIECE_NUMBER_LIMIT) {
        http_refuse(context->request, REFUSE_NO_SUCH_STRUCTURE, NULL);
        return;
    }
    StructureChoice *choice = ARENA_NEW(http_arena(context->request), StructureChoice);
    choice->id = (uint32_t)id;
    context->body = choice;
    serve_in_zone(context);
}

const Route structure_admin_routes[] = {
    {"GET", "/admin/v1/zones/{zone}/structures", ACCESS_ADMIN, ADMIN_ROLE_VIEWER,
     .method = &inventory_list_structures_method, .serve = serve_zone_structures,
     .request = &StructurePageChoice_type, .name = "listStructures",
     .summary = "A zone's structures and their owners, by rising id",
     .doc = "They are read as stored, so the zone need not be loaded. Refusals: no_such_zone.",
     .reply_doc = "One page."},
    {"GET", "/admin/v1/players/{id}/structures", ACCESS_ADMIN_PLAYER, ADMIN_ROLE_VIEWER,
     .method = &inventory_list_structures_method, .serve = serve_player_structures,
     .request = &StructurePageChoice_type, .name = "listPlayerStructures",
     .summary = "The structures that a player owns, by zone and id",
     .doc = "Refusals: no_such_player.", .reply_doc = "One page."},
    {"DELETE", "/admin/v1/zones/{zone}/structures/{structure}", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &sim_remove_structure_method, .serve = serve_removal, .request = &Nothing_type,
     .name = "removeStructure", .summary = "Remove a structure, with a refund",
     .doc = "Each piece is refunded to its builder, by its share of HP. What its chests and "
            "stations held lies there in piles. Refusals: no_such_zone, zone_unavailable, "
            "no_such_structure."},
    {0},
};
