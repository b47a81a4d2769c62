#include "client/src/routes.h"

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "client/src/items.h"
#include "core/record_field.h"
#include "core/text.h"
#include "messages/player_routes.h"
#include "json/record_json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Each file has its own copy of a RecordType, which is why this test is here and not in rest.c. */
void route_finish(paddock_client *client, const RestReply *reply)
{
    if (reply->type == &InventoryView_type && reply->player_id == client->player_id)
        inbox_set_view(&client->inbox, EVENT_INVENTORY, reply->record);
    paddock_record data = {reply->type, reply->record};
    inbox_add_done(&client->inbox, reply->request, reply->outcome, data);
}

static void on_password_changed(paddock_client *client, const RestReply *reply)
{
    json_t *change = json_loads(reply->request_body, 0, NULL);
    if (!reply->outcome.code)
        account_note_password(&client->account,
                              json_string_value(json_object_get(change, "password")));
    json_decref(change);
    route_finish(client, reply);
}

/* A string or a number, percent-encoded. */
static void append_parameter(Buffer *url, const json_t *value)
{
    if (!json_is_string(value)) {
        json_append(value, url);
        return;
    }
    for (const char *at = json_string_value(value); *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool is_plain = byte <= 'z' && (isalnum(byte) || byte == '-' || byte == '_');
        buffer_format(url, is_plain ? "%c" : "%%%02X", byte);
    }
}

/* Takes the fields that it uses out of `fields`. */
static void append_path(Buffer *url, const char *pattern, json_t *fields, Arena *arena)
{
    for (const char *brace; (brace = strchr(pattern, '{')); pattern = strchr(brace, '}') + 1) {
        const char *name = arena_format(arena, "%.*s", (int)strcspn(brace + 1, "}"), brace + 1);
        buffer_format(url, "%.*s", (int)(brace - pattern), pattern);
        append_parameter(url, json_object_get(fields, name));
        json_object_del(fields, name);
    }
    buffer_append_text(url, pattern);
}

static void append_query(Buffer *url, json_t *fields)
{
    char separator = '?';
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        buffer_format(url, "%c%s=", separator, json_object_iter_key(at));
        append_parameter(url, json_object_iter_value(at));
        separator = '&';
    }
}

/* Fills in the inventory's version, unless the record names one. False before there is any. */
static bool stamp_version(paddock_client *client, const RecordType *type, void *record)
{
    const InventoryView *inventory = inbox_view(&client->inbox, EVENT_INVENTORY);
    const RecordField *version = field_named(type, "version");
    if (inventory && field_is_zero(version, record))
        field_set_integer(version, record, inventory->version);
    return inventory != NULL;
}

/* One that is not JSON would be sent as null, which often means "delete" or "the default". */
static Refusal check_json_fields(const RecordType *type, const void *record, Failure *failure)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const RecordField *field = &type->fields[i];
        if (!field->is_json || field_is_zero(field, record))
            continue;
        json_t *json = NULL;
        Refusal refusal = json_parse(field_bytes(field, record), &json, failure);
        json_decref(json);
        if (refusal)
            return refusal;
    }
    return ACCEPTED;
}

static paddock_request call(paddock_client *client, const Route *route, void *record)
{
    const RecordType *type = route_request_type(route);
    Failure failure;
    Refusal refusal = record_check(type, record, &failure);
    if (!refusal)
        refusal = check_json_fields(type, record, &failure);
    if (refusal)
        return request_refuse_fields(client, refusal, &failure);
    bool is_get = route_is_get(route);
    if (!is_get && route_reply_type(route) == &InventoryView_type &&
        !stamp_version(client, type, record))
        return request_refuse(client, OUTCOME_NOT_JOINED);

    json_t *fields = record_to_json(type, record);
    Buffer url = {0};
    Buffer body = {0};
    append_path(&url, route->path, fields, &client->context->scratch);
    if (is_get)
        append_query(&url, fields);
    else
        json_append(fields, &body);
    RestRequest request = {
        .path = buffer_text(&url),
        .body = is_get ? NULL : buffer_text(&body),
        .reply_type = route_reply_type(route),
        .patience_s = REST_PATIENCE_S,
        .by_account = route->by_account,
        .request = request_draw(),
        .on_reply = type == &PasswordChange_type ? on_password_changed : route_finish,
    };
    rest_start(client, &request);
    json_decref(fields);
    buffer_free(&url);
    buffer_free(&body);
    return request.request;
}

paddock_request route_get(paddock_client *client, const char *name, void *record)
{
    return call(client, player_route_named("GET", name), record);
}

paddock_request route_post(paddock_client *client, const char *name, void *record)
{
    return call(client, player_route_named("POST", name), record);
}

/* With no route, it is the command of that name. */
static paddock_request send_fields(paddock_client *client, const Route *route, const char *name,
                                   const json_t *fields)
{
    CommandKind kind = command_named(name);
    const RecordType *type = route ? route_request_type(route) : command_type(kind)->record;
    Arena *scratch = &client->context->scratch;
    void *record = arena_allocate(scratch, 1, type->size);
    Failure failure;
    Refusal refusal =
        record_from_json(type, fields, UNKNOWN_FIELDS_REFUSED, scratch, record, &failure);
    if (refusal)
        return request_refuse_fields(client, refusal, &failure);
    return route ? call(client, route, record) : items_send_command(client, kind, record);
}

paddock_request request_send_fields(paddock_client *client, const char *name, const json_t *fields)
{
    return send_fields(client, player_route_named("POST", name), name, fields);
}

static paddock_request send_text(paddock_client *client, const Route *route, const char *name,
                                 const char *json)
{
    json_t *fields = NULL;
    Failure failure;
    Refusal refusal = json_parse(bytes_of_text(text_or_empty(json)), &fields, &failure);
    paddock_request request = refusal ? request_refuse_fields(client, refusal, &failure)
                                      : send_fields(client, route, name, fields);
    json_decref(fields);
    return request;
}

paddock_request paddock_send_json(paddock_client *client, const char *name, const char *json)
{
    const Route *route = player_route_named("POST", name);
    if (!route && !command_named(name))
        return request_refuse(client, outcome_of_refusal(REFUSE_UNKNOWN_COMMAND));
    return send_text(client, route, name, json);
}

paddock_request paddock_fetch_json(paddock_client *client, const char *name, const char *json)
{
    const Route *route = player_route_named("GET", name);
    if (!route)
        return request_refuse(client, outcome_of_refusal(REFUSE_NOT_FOUND));
    return send_text(client, route, name, json);
}

paddock_request paddock_fetch(paddock_client *client, const char *name)
{
    return paddock_fetch_json(client, name, "{}");
}
