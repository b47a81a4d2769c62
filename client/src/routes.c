/* The player's REST routes, and requests by name. */

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "core/record_field.h"
#include "core/text.h"
#include "json/record_json.h"

#include <stdlib.h>

enum { PATIENCE_S = 30 };

RECORD(Profile,
       (1, ID, player_id),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (3, INT, level),
       (4, LONG, xp),
       (5, LONG, score),
       (6, NESTED(StatsView), stats));

typedef struct {
    const char *name;
    const char *path;
    const RecordType *record; /* of a fetch's reply, or of a change's request */
} Route;

static const Route fetches[] = {
    {"me", "/v1/me", &Profile_type},
    {"inventory", "/v1/me/inventory", &InventoryView_type},
    {"pals", "/v1/me/pals", &PartyView_type},
    {"dex", "/v1/me/dex", &DexBook_type},
    {"map", "/v1/me/map", &AtlasView_type},
    {"quests", "/v1/me/quests", &QuestLog_type},
    {0},
};

static const Route changes[] = {
    {"swap", "/v1/me/inventory/swap", &TwoStacks_type},
    {"move", "/v1/me/inventory/move", &TwoStacks_type},
    {"merge", "/v1/me/inventory/merge", &TwoStacks_type},
    {"split", "/v1/me/inventory/split", &PartOfStack_type},
    {"discard", "/v1/me/inventory/discard", &PartOfStack_type},
    {"equip", "/v1/me/inventory/equip", &Equip_type},
    {"unequip", "/v1/me/inventory/unequip", &Unequip_type},
    {0},
};

static const Route *find_route(const Route *routes, const char *name)
{
    while (routes->name && !text_equal(routes->name, name))
        routes++;
    return routes->name ? routes : NULL;
}

/* Each file has its own copy of a RecordType, which is why this test is here and not in rest.c. */
static void on_reply(paddock_client *client, const RestReply *reply)
{
    if (reply->type == &InventoryView_type)
        inbox_set_view(&client->inbox, EVENT_INVENTORY, reply->record);
    paddock_record data = {reply->type, reply->record};
    inbox_add_done(&client->inbox, reply->request, reply->outcome, data);
}

static paddock_request call(paddock_client *client, const char *path, const char *body,
                            const RecordType *reply_type)
{
    RestRequest request = {
        .path = path,
        .body = body,
        .reply_type = reply_type,
        .patience_s = PATIENCE_S,
        .request = request_draw(),
        .on_reply = on_reply,
    };
    rest_start(client, &request);
    return request.request;
}

paddock_request paddock_fetch(paddock_client *client, const char *name)
{
    const Route *route = find_route(fetches, name);
    if (!route)
        return request_refuse(client, outcome_of_refusal(REFUSE_NOT_FOUND));
    return call(client, route->path, NULL, route->record);
}

/* Fills in the version, unless the record names one. */
static paddock_request change_inventory(paddock_client *client, const char *name, void *record)
{
    const Route *route = find_route(changes, name);
    Failure failure;
    Refusal refusal = record_check(route->record, record, &failure);
    if (refusal)
        return request_refuse_fields(client, refusal, &failure);
    const InventoryView *inventory = inbox_view(&client->inbox, EVENT_INVENTORY);
    if (!inventory)
        return request_refuse(client, OUTCOME_NOT_JOINED);
    const RecordField *version = field_named(route->record, "version");
    if (field_is_zero(version, record))
        field_set_integer(version, record, inventory->version);

    char *body = record_json_text(route->record, record);
    paddock_request request = call(client, route->path, body, &InventoryView_type);
    free(body);
    return request;
}

paddock_request paddock_bag_swap(paddock_client *client, int32_t from, int32_t to)
{
    return change_inventory(client, "swap", &(TwoStacks){.from = from, .to = to});
}

paddock_request paddock_bag_move(paddock_client *client, int32_t from, int32_t to)
{
    return change_inventory(client, "move", &(TwoStacks){.from = from, .to = to});
}

paddock_request paddock_bag_merge(paddock_client *client, int32_t from, int32_t to)
{
    return change_inventory(client, "merge", &(TwoStacks){.from = from, .to = to});
}

paddock_request paddock_bag_split(paddock_client *client, int32_t index, int32_t count)
{
    return change_inventory(client, "split", &(PartOfStack){.index = index, .count = count});
}

paddock_request paddock_bag_discard(paddock_client *client, int32_t index, int32_t count)
{
    return change_inventory(client, "discard", &(PartOfStack){.index = index, .count = count});
}

paddock_request paddock_equip(paddock_client *client, int32_t index, const char *slot)
{
    return change_inventory(client, "equip", &(Equip){.index = index, .slot = slot});
}

paddock_request paddock_unequip(paddock_client *client, const char *slot)
{
    return change_inventory(client, "unequip", &(Unequip){.slot = slot});
}

/* 0 for a name that no command has. */
static CommandKind command_named(const char *name)
{
    static const CommandKind kinds[] = {
#define COMMAND(number, NAME, text, Record, durable) COMMAND_##NAME,
        COMMANDS(COMMAND)
#undef COMMAND
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_equal(command_type(kinds[i])->name, name))
            return kinds[i];
    }
    return 0;
}

paddock_request paddock_send_json(paddock_client *client, const char *name, const char *json)
{
    const Route *change = find_route(changes, name);
    CommandKind kind = command_named(name);
    if (!change && !kind)
        return request_refuse(client, outcome_of_refusal(REFUSE_UNKNOWN_COMMAND));

    const RecordType *type = change ? change->record : command_type(kind)->record;
    Arena *scratch = &client->context->scratch;
    void *record = arena_allocate(scratch, 1, type->size);
    json_t *fields = NULL;
    Failure failure;
    Refusal refusal = json_parse(bytes_of_text(text_or_empty(json)), &fields, &failure);
    if (!refusal)
        refusal = record_from_json(type, fields, UNKNOWN_FIELDS_REFUSED, scratch, record, &failure);
    json_decref(fields);
    if (refusal)
        return request_refuse_fields(client, refusal, &failure);
    return change ? change_inventory(client, name, record) : command_send(client, kind, record);
}
