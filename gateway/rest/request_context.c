#include "gateway/rest/request_context.h"

#include "core/record_field.h"
#include "core/unicode/unicode.h"
#include "messages/identities.h"
#include "messages/worlds.h"

#include <sodium.h>
#include <string.h>

enum {
    RANDOM_KEY_SIZE = 16,
    USUAL_TIMEOUT_S = 5,
    USUAL_ANSWER_SIZE = 4096, /* bytes; enough for a full bag */
};

static bool is_valid_key(const char *key)
{
    for (const char *letter = key; *letter; letter++) {
        if (*letter < ' ' || *letter > '~')
            return false;
    }
    return *key != '\0' && strlen(key) <= IDEMPOTENCY_KEY_LIMIT;
}

/* A request with no key still needs one, because the bus may resend it. */
static const char *draw_key(Arena *arena)
{
    uint8_t bytes[RANDOM_KEY_SIZE];
    randombytes_buf(bytes, sizeof bytes);
    size_t size = 2 * sizeof bytes + 1;
    return sodium_bin2hex(ARENA_ARRAY(arena, char, size), size, bytes, sizeof bytes);
}

static Refusal read_key(RequestContext *context)
{
    const char *key = http_header(context->request, "Idempotency-Key");
    if (key && !is_valid_key(key))
        return REFUSE_BAD_IDEMPOTENCY_KEY;
    context->envelope.op.key = key ? key : draw_key(http_arena(context->request));
    return ACCEPTED;
}

static Refusal check_not_blank(const RecordType *type, const void *body, Failure *failure)
{
    for (size_t index = 0; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        Bytes text = field->not_blank ? field_bytes(field, body) : (Bytes){0};
        if (text.size > 0 && unicode_is_blank(text)) {
            failure_set(failure, "%s must have 1 to %.0f characters, and not only spaces",
                        field->name, field_max(field));
            return REFUSE_OUT_OF_RANGE;
        }
    }
    return ACCEPTED;
}

/* To a client, a field that only servers set does not exist. */
static Refusal check_not_internal(const RecordType *type, const json_t *json, Failure *failure)
{
    for (size_t index = 0; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        if (field->internal && json_object_get(json, field->name)) {
            failure_set(failure, "there is no field \"%s\"", field->name);
            return REFUSE_UNKNOWN_FIELD;
        }
    }
    return ACCEPTED;
}

Refusal request_read_body(RequestContext *context, Failure *failure)
{
    Bytes text = http_body(context->request);
    json_t *json = NULL;
    Refusal refusal = json_parse(text.size > 0 ? text : bytes_of_text("{}"), &json, failure);
    if (refusal)
        return refusal;
    const RecordType *type = route_request_type(context->route);
    Arena *arena = http_arena(context->request);
    void *body = arena_allocate(arena, 1, type->size);
    refusal = check_not_internal(type, json, failure);
    request_add_path_fields(context, json);
    if (!refusal)
        refusal = record_from_json(type, json, UNKNOWN_FIELDS_REFUSED, arena, body, failure);
    json_decref(json);
    context->body = body;
    return refusal ? refusal : check_not_blank(type, body, failure);
}

static Refusal read_mutation(RequestContext *context, Failure *failure)
{
    if (process_is_stopping(context->gateway->process))
        return REFUSE_SHUTTING_DOWN;
    Refusal refusal = read_key(context);
    return refusal ? refusal : request_read_body(context, failure);
}

static bool calls(const RequestContext *context, const Method *method)
{
    return context->route->method && method_equal(context->route->method, method);
}

/* Signing up under a name that exists tries its password too. */
static bool may_try_password(RequestContext *context, RequestOrigin *origin)
{
    Admission *admission = context->gateway->admission;
    if (calls(context, &accounts_sign_in_method) || calls(context, &accounts_register_method))
        return admission_check_password(admission, context->request,
                                        ((const Credentials *)context->body)->name, 0, origin);
    bool tries_own = calls(context, &accounts_change_password_method) ||
                     (calls(context, &accounts_remove_identity_method) &&
                      !text_is_empty(((const IdentityRemoval *)context->body)->password));
    return !tries_own || admission_check_password(admission, context->request, NULL,
                                                  context->player->account_id, origin);
}

/* For a request that has an `origin`. It has answered if it returns false. */
static bool admit_origin(RequestContext *context)
{
    const RecordType *type = route_request_type(context->route);
    const RecordField *field = field_named(type, "origin");
    if (!field || !field->internal)
        return true;
    RequestOrigin *origin = field_target(field, (void *)context->body);
    *origin = admission_origin(context->request);
    origin->session_id = context->player ? context->player->session_id : 0;
    context->origin = origin;
    return may_try_password(context, origin);
}

/* The limits that go by account. It has answered if it returns false. */
static bool admit_account(RequestContext *context)
{
    if (context->route->access != ACCESS_PLAYER)
        return true;
    Admission *admission = context->gateway->admission;
    uint64_t account_id = context->player->account_id;
    bool tries_invite = calls(context, &world_join_world_method) &&
                        !text_is_empty(((const WorldEntrance *)context->body)->invite);
    return admission_check_account(admission, context->request, account_id) &&
           (!tries_invite || admission_check_invite(admission, context->request, account_id));
}

void request_serve(RequestContext *context)
{
    const Route *route = context->route;
    Failure failure = {""};
    Refusal refusal = route_is_get(route) ? request_read_query(context, &failure)
                                          : read_mutation(context, &failure);
    if (refusal)
        http_refuse(context->request, refusal, failure.text);
    else if (!admit_account(context) || !admit_origin(context))
        return;
    else if (route->serve)
        route->serve(context);
    else
        request_forward(context);
}

void request_call_raw(RequestContext *context, const Method *method, const void *body,
                      BusCallback *on_reply)
{
    BusCall call = {
        .method = method,
        .address = context->address,
        .envelope = context->envelope,
        .body = body,
        .timeout_s = context->route->timeout_s ? context->route->timeout_s : USUAL_TIMEOUT_S,
        .on_reply = on_reply,
        .context = context,
    };
    if (method->kind != METHOD_OP)
        call.envelope.op = (OpId){0};
    bus_call(process_bus(context->gateway->process), &call);
}

static void on_called(void *data, const BusReply *reply)
{
    RequestContext *context = data;
    context->reply = reply->body;
    if (reply->refusal == REFUSE_RATE_LIMITED && context->origin &&
        context->origin->needs_known_address)
        admission_refuse_password(context->gateway->admission, context->request);
    else if (reply->refusal)
        http_refuse(context->request, reply->refusal, reply->detail);
    else
        context->on_reply(context);
}

void request_call(RequestContext *context, const Method *method, const void *body,
                  RequestStep *next)
{
    if (!context->address && readiness_is_down(context->gateway->readiness, method->receiver)) {
        http_refuse(context->request, REFUSE_UNAVAILABLE,
                    arena_format(http_arena(context->request),
                                 "the %s service has been away for a while",
                                 Role_names[method->receiver]));
        return;
    }
    context->on_reply = next;
    request_call_raw(context, method, body, on_called);
}

static void respond_with_reply(RequestContext *context)
{
    request_respond_record(context, context->route->method->reply, context->reply);
}

void request_forward(RequestContext *context)
{
    request_call(context, context->route->method, context->body, respond_with_reply);
}

void request_respond_text(RequestContext *context, Buffer *text)
{
    int status = context->route->status ? context->route->status : HTTP_OK;
    http_add_header(context->request, "Cache-Control", "no-store");
    http_respond(context->request, status, "application/json", buffer_bytes(text));
    buffer_free(text);
}

void request_respond_json(RequestContext *context, json_t *json)
{
    Buffer text = {0};
    json_append(json, &text);
    json_decref(json);
    request_respond_text(context, &text);
}

void request_respond_record(RequestContext *context, const RecordType *type, const void *record)
{
    Buffer text = {0};
    buffer_extend(&text, USUAL_ANSWER_SIZE);
    buffer_clear(&text);
    record_append_json(type, record, &text);
    request_respond_text(context, &text);
}
