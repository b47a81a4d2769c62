/* The state of one request while it is routed, authorised, parsed and served by its route's
 * handler. A RequestContext lives in its request's arena, and is freed when the request is
 * answered. */
#pragma once

#include "gateway/rest/admission.h"
#include "gateway/rest/rest_gateway.h"
#include "gateway/rest/token_cache.h"
#include "http/http.h"
#include "messages/admin_access.h"
#include "messages/route.h"
#include "json/record_json.h"

enum { IDEMPOTENCY_KEY_LIMIT = 128, PACK_FAULT_LIMIT = 200 };

extern const Route *const player_routes[];
extern const Route *const admin_routes[];

struct RestGateway {
    Process *process;
    UdpGateway *udp;
    const Readiness *readiness;
    Admission *admission;
    HttpServer *player_server;
    HttpServer *admin_server;
    HostAndPort advertised; /* the host is empty, and the port -1, unless given */
    const char *bind;
    Buffer openapi; /* empty until it is first asked for */
    TokenCache *tokens;
    TokenDigest admin_token;
    struct Pauses *pauses;
    struct Reload *reload; /* the one under way, or NULL */
};

struct RequestContext {
    RestGateway *gateway;
    HttpRequest *request;
    const Route *route;
    const char *parameter;
    const char *second_parameter;
    TokenDigest token;
    const PlayerIdentity *player; /* NULL unless the route has a subject */
    const AdminIdentity *admin;   /* NULL unless the route is an admin's */
    Envelope envelope;
    const void *body;            /* the route's request record */
    const RequestOrigin *origin; /* in the body; NULL unless it has one */
    const char *address;         /* of the process to call; NULL for any in the method's role */

    const void *reply; /* to the latest call; lasts until the step that gets it returns */
    RequestStep *on_reply;
    const char *outcome; /* for the admin log, of a success that changed nothing; or NULL */
    void *progress;      /* the handler's own, from one step to the next */
};

/* Takes a request from its port's server. */
void router_dispatch(RestGateway *gateway, const Route *const *routes, HttpRequest *request);

/* Goes on to request_serve, or refuses. */
void request_authorise(RequestContext *context);

/* Reads the query string, or the body and the Idempotency-Key, and hands over to the route. */
void request_serve(RequestContext *context);

/* Each sets `body`. `failure` may be NULL. */
Refusal request_read_query(RequestContext *context, Failure *failure);
Refusal request_read_body(RequestContext *context, Failure *failure);

/* Puts the path's parameters among a request's fields. */
void request_add_path_fields(const RequestContext *context, json_t *fields);

/* Refuses the request if there is a ban, with its reason and expiry. */
bool request_refuse_if_banned(RequestContext *context, const Ban *ban);

/* Calls a method in the request's envelope. A refusal answers the request. */
void request_call(RequestContext *context, const Method *method, const void *body,
                  RequestStep *next);

/* The same for a caller that wants to see refusals. The callback is given `context`. */
void request_call_raw(RequestContext *context, const Method *method, const void *body,
                      BusCallback *on_reply);

/* Calls the route's own method, and answers with its reply. */
void request_forward(RequestContext *context);

/* Each answers with the route's status. The first two release what they are given. */
void request_respond_text(RequestContext *context, Buffer *text);
void request_respond_json(RequestContext *context, json_t *json);
void request_respond_record(RequestContext *context, const RecordType *type, const void *record);
