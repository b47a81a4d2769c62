/* Admin routes about the API itself, its tokens, and an account as a whole. */
#include "gateway/rest/handlers.h"
#include "gateway/rest/locate.h"
#include "gateway/rest/openapi.h"
#include "messages/transact.h"

void serve_openapi(RequestContext *context)
{
    Buffer *document = &context->gateway->openapi;
    if (document->size == 0)
        openapi_append(document);
    http_respond_lasting(context->request, HTTP_OK, "application/yaml", buffer_bytes(document));
}

void serve_admin_identity(RequestContext *context)
{
    request_respond_record(context, &AdminIdentity_type, context->admin);
}

void serve_token_revocation(RequestContext *context)
{
    if (text_to_id(context->parameter, &context->envelope.subject))
        request_forward(context);
    else
        http_refuse(context->request, REFUSE_NO_SUCH_TOKEN, NULL);
}

const CompositeType export_composite = {
    .name = "PlayerExport",
    .schema = "{\"required\": [\"player_id\", \"tables\", \"cut\"], \"properties\": "
              "{\"player_id\": {\"$ref\": \"#/components/schemas/Id\"}, \"tables\": {\"type\": "
              "\"object\", \"additionalProperties\": {\"type\": \"array\", \"items\": {\"type\": "
              "\"object\"}}}, \"cut\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}, "
              "\"description\": \"Tables with over 10,000 rows.\"}}}",
};

static void on_exported(RequestContext *context)
{
    const JsonDocument *document = context->reply;
    http_add_header(context->request, "Cache-Control", "no-store");
    http_respond(context->request, HTTP_OK, "application/json", bytes_of_text(document->json));
}

void serve_export(RequestContext *context)
{
    request_call(context, &world_export_player_method, NULL, on_exported);
}

static void on_kicked(RequestContext *context)
{
    const KickResult *result = context->reply;
    context->outcome = result->was_online ? NULL : "not_online";
    request_respond_record(context, &KickResult_type, result);
}

/* The order goes out either way, since the player may be joining just now. */
static void send_kick(RequestContext *context, UNUSED const Location *location, bool is_online)
{
    KickOrder order = {((const Kick *)context->body)->reason, is_online};
    request_call(context, &world_kick_method, &order, on_kicked);
}

void serve_kick(RequestContext *context)
{
    request_locate(context, send_kick);
}

/* The ledger names the token's role. */
void serve_transact(RequestContext *context)
{
    Transact *order = ARENA_NEW(http_arena(context->request), Transact);
    *order = *(const Transact *)context->body;
    order->role = AdminRole_names[context->admin->role];
    context->body = order;
    request_forward(context);
}
