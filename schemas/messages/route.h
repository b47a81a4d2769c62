/* One route of the HTTP APIs. From its row come the gateway's routing, access check and parsing,
 * the OpenAPI document, the console's types and the SDK's calls by name. */
#pragma once

#include "messages/admin_role.h"
#include "messages/method.h"

typedef struct RequestContext RequestContext;
typedef void RequestStep(RequestContext *context);

typedef enum {
    ACCESS_PUBLIC,
    ACCESS_PLAYER, /* a player's token; the subject is that player */
    ACCESS_ADMIN,
    ACCESS_ADMIN_PLAYER,    /* an admin token; the subject is the player whom the path names */
    ACCESS_ADMIN_PLAYER_ID, /* the same, whether or not there still is such a player */
} Access;

/* Describes a JSON object that a handler puts together. Each part but the name may be NULL. */
typedef struct {
    const char *name;
    const RecordType *records[2]; /* it has the fields of both */
    const char *schema;           /* JSON Schema for the rest */
} CompositeType;

typedef struct {
    const char *verb;
    const char *path; /* up to two segments may be a {parameter}: see `in_path` in record.h */
    Access access;
    AdminRole role; /* the least that an admin route takes */

    /* The method's request is the body, or a GET's query string, and its reply is the answer. */
    const Method *method;
    RequestStep *serve;             /* NULL to call the method and answer with its reply */
    const RecordType *request;      /* in place of the method's, for a handler */
    const RecordType *reply;        /* likewise */
    const CompositeType *composite; /* in place of a reply */
    const char *media_types;        /* of an answer that is neither, with spaces between */
    int status;                     /* of a success; 0 for 200 */
    int timeout_s;                  /* 0 for the usual */
    bool by_account;   /* its subject is the player's account, as are a player's op ids */
    bool takes_world;  /* an admin route that is for `main`, or else for the world in ?world= */
    bool for_backends; /* an admin route that also takes the role backend */
    bool logs_reads;   /* a GET that goes in the admin log, as every other verb does */
    bool ignores_key;  /* a repeat under the same Idempotency-Key is served anew */
    bool has_etag;

    const char *name;     /* OpenAPI's operationId */
    const char *sdk_name; /* for paddock_fetch or paddock_send_json; NULL for neither */
    const char *tag;      /* NULL for "admin" or "player", by its access */
    const char *summary;
    const char *doc;       /* may be NULL, like the next */
    const char *reply_doc; /* of a success */
} Route;

/* Only the gateway has the handlers, and it defines this first. */
#ifndef HANDLER
#define HANDLER(function) NULL
#endif

enum { STATUS_CREATED = 201 };

/* A port's routes are a list of tables. The list ends with NULL, and each table with a zeroed row.
 */
typedef struct {
    const Route *const *table;
    const Route *route;
} RouteCursor;

/* `for (RouteCursor at = {.table = tables}; route_next(&at);)` visits each as `at.route`. */
static inline bool route_next(RouteCursor *at)
{
    at->route = at->route ? at->route + 1 : *at->table;
    while (at->route && !at->route->verb)
        at->route = *++at->table;
    return at->route != NULL;
}

static inline bool route_is_get(const Route *route)
{
    return text_equal(route->verb, "GET");
}

static inline bool route_admits(const Route *route, AdminRole role)
{
    return role == ADMIN_ROLE_BACKEND ? route->for_backends : role <= route->role;
}

static inline const RecordType *route_request_type(const Route *route)
{
    if (route->request)
        return route->request;
    return route->method ? route->method->request : &Nothing_type;
}

static inline const RecordType *route_reply_type(const Route *route)
{
    if (route->reply)
        return route->reply;
    return route->method ? route->method->reply : &Nothing_type;
}
