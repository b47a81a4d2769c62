#include "gateway/rest/structure_routes.h"

#include "gateway/rest/handlers.h"
#include "messages/structures.h"

typedef struct {
    StructurePage *page;
    size_t named; /* how many of its structures have their owner's name */
} Naming;

static void on_named(RequestContext *context);

/* Accounts gives names a list at a time. */
static void name_owners(RequestContext *context)
{
    const Naming *naming = context->progress;
    StructureSummaryList structures = naming->page->structures;
    NamedPlayer players[PLAYER_LIST_LIMIT];
    size_t count = 0;
    for (; count < COUNT_OF(players) && naming->named + count < structures.count; count++)
        players[count] = (NamedPlayer){structures.items[naming->named + count].owner, ""};
    if (count > 0)
        request_call(context, &accounts_name_players_method, &(PlayerNames){{players, count}},
                     on_named);
    else
        request_respond_record(context, &StructurePage_type, naming->page);
}

static void on_named(RequestContext *context)
{
    Naming *naming = context->progress;
    StructureSummaryList structures = naming->page->structures;
    NamedPlayerList names = ((const PlayerNames *)context->reply)->players;
    for (size_t index = 0; index < names.count && naming->named + index < structures.count; index++)
        structures.items[naming->named + index].owner_name =
            arena_copy_text(http_arena(context->request), names.items[index].name);
    naming->named += PLAYER_LIST_LIMIT;
    name_owners(context);
}

static void on_listed(RequestContext *context)
{
    Arena *arena = http_arena(context->request);
    Naming *naming = ARENA_NEW(arena, Naming);
    naming->page = record_clone(&StructurePage_type, context->reply, arena);
    context->progress = naming;
    name_owners(context);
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
