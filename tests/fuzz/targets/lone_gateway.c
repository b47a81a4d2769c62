#include "tests/fuzz/targets/lone_gateway.h"

#include "gateway/rest/handlers.h"
#include "http/http_state.h"
#include "process/process_state.h"
#include "tests/fuzz/harness/records.h"
#include "json/record_json.h"

#include <stdlib.h>
#include <string.h>

#define ADMIN_TOKEN "the-root-admin-token"

enum { FIRST_ERROR_STATUS = 400 };

/* What stands for libmicrohttpd's connection. */
typedef struct {
    Bytes query;
    Bytes headers;
    Arena *arena;
} RequestHead;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker sends these calls here */
const char *__wrap_MHD_lookup_connection_value(const RequestHead *head, enum MHD_ValueKind kind,
                                               const char *name);
BusCallId __wrap_bus_call(Bus *bus, const BusCall *call);
const ZoneEntry *__wrap_process_find_zone(const Process *process, const char *zone);
bool __wrap_readiness_is_down(const Readiness *readiness, Role role);

const char *__wrap_MHD_lookup_connection_value(const RequestHead *head, enum MHD_ValueKind kind,
                                               const char *name)
{
    bool is_header = kind == MHD_HEADER_KIND;
    for (Bytes rest = is_header ? head->headers : head->query; rest.size > 0;) {
        Bytes pair = bytes_cut(&rest, is_header ? '\n' : '&');
        if (bytes_equal(bytes_cut(&pair, is_header ? ':' : '='), bytes_of_text(name)))
            return bytes_to_text(pair, head->arena);
    }
    return NULL;
}

static void assert_can_travel(const RecordType *type, const void *record, Arena *arena)
{
    Buffer encoded = {0};
    record_encode(type, record, &encoded);
    ASSERT(checked_decode(type, buffer_bytes(&encoded), arena));
    buffer_free(&encoded);
}

BusCallId __wrap_bus_call(UNUSED Bus *bus, const BusCall *call)
{
    Arena arena = {0};
    assert_can_travel(&Envelope_type, &call->envelope, &arena);
    if (call->body)
        assert_can_travel(call->method->request, call->body, &arena);
    BusReply reply = {.refusal = REFUSE_NO_SUCH_ZONE, .detail = ""};
    if (!method_equal(call->method, &world_open_zone_method))
        reply = (BusReply){.detail = "", .body = sample_least(call->method->reply, &arena)};
    call->on_reply(call->context, &reply);
    arena_free(&arena);
    return 1;
}

const ZoneEntry *__wrap_process_find_zone(UNUSED const Process *process, const char *zone)
{
    static const ZoneEntry entry = {.zone = "1", .node = "ipc://node", .running = true};
    static const ZoneEntry stopped = {.zone = "another"};
    return text_equal(zone, entry.zone) ? &entry : &stopped;
}

bool __wrap_readiness_is_down(UNUSED const Readiness *readiness, UNUSED Role role)
{
    return false;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void serve_nothing(RequestContext *context)
{
    request_respond_record(context, &Nothing_type, NULL);
}

/* The other handlers need a cluster, and read no more of a request than its body. */
static bool can_serve_alone(RequestStep *serve)
{
    static RequestStep *const able[] = {
        NULL,
        serve_console,
        serve_entities,
        serve_in_zone,
        serve_leaderboard,
        serve_for_entity,
        serve_effect_order,
        serve_meter_order,
        serve_token_revocation,
        serve_transact,
    };
    for (size_t index = 0; index < COUNT_OF(able); index++) {
        if (able[index] == serve)
            return true;
    }
    return false;
}

typedef struct {
    Route *items; /* and then a zeroed one */
    size_t count;
} Routes;

/* Of both ports. */
static const Routes *all_routes(void)
{
    static ARRAY(Route) rows;
    static Routes routes;
    if (routes.items)
        return &routes;
    for (RouteCursor at = {.table = player_routes}; route_next(&at);)
        *ARRAY_PUSH(&rows) = *at.route;
    for (RouteCursor at = {.table = admin_routes}; route_next(&at);)
        *ARRAY_PUSH(&rows) = *at.route;
    for (size_t index = 0; index < rows.count; index++) {
        if (!can_serve_alone(rows.items[index].serve))
            rows.items[index].serve = serve_nothing;
    }
    *ARRAY_PUSH(&rows) = (Route){0};
    routes = (Routes){rows.items, rows.count - 1};
    return &routes;
}

static RestGateway *lone_gateway(void)
{
    static Process process;
    static RestGateway gateway = {.process = &process};
    if (!gateway.admission) {
        gateway.admission = admission_create(&(Protection){0}, metrics_create(), NULL);
        gateway.tokens = token_cache_create();
        gateway.admin_token = token_digest(ADMIN_TOKEN);
    }
    return &gateway;
}

bool lone_gateway_take(Bytes text)
{
    HttpServer server = {0};
    RequestHead head = {.query = bytes_cut(&text, '\n'), .headers = text};
    Connection connection = {.handle = (struct MHD_Connection *)&head};
    HttpRequest *request = NEW(HttpRequest);
    *request = (HttpRequest){.server = &server, .connection = &connection};
    head.arena = &request->arena;
    request->method = bytes_to_text(bytes_cut(&head.query, ' '), head.arena);
    request->path = bytes_to_text(bytes_cut(&head.query, '?'), head.arena);
    while (bytes_cut(&text, '\n').size > 0)
        continue;
    head.headers.size -= text.size;
    buffer_append(&request->body, text);

    router_dispatch(lone_gateway(), (const Route *[]){all_routes()->items, NULL}, request);
    ASSERT(request->response && !request->is_held);

    bool is_served = request->status < FIRST_ERROR_STATUS;
    void *state = request;
    request_on_completed(&server, NULL, &state, MHD_REQUEST_TERMINATED_COMPLETED_OK);
    requests_free_spare(&server);
    return is_served;
}

static void append_path(Buffer *draft, const Route *route)
{
    for (Bytes rest = bytes_of_text(route->path); rest.size > 0;) {
        buffer_append(draft, bytes_cut(&rest, '{'));
        if (bytes_cut(&rest, '}').size > 0)
            buffer_append_text(draft, route->serve == serve_console ? "main.js" : "1");
    }
}

/* With every field that a client may set. */
static void append_sample(Seeds *seeds, const RecordType *type)
{
    json_t *json = record_to_json(type, sample_full(type, &seeds->arena));
    for (size_t index = 0; index < type->field_count; index++) {
        if (type->fields[index].internal)
            json_object_del(json, type->fields[index].name);
    }
    json_append(json, &seeds->draft);
    json_decref(json);
}

void lone_gateway_sow(Seeds *seeds)
{
    const Routes *routes = all_routes();
    for (const Route *route = routes->items; route < routes->items + routes->count; route++) {
        buffer_format(&seeds->draft, "%s ", route->verb);
        append_path(&seeds->draft, route);
        buffer_format(&seeds->draft,
                      "?cursor=%s&limit=5&kinds=player,node\n"
                      "Authorization:Bearer " ADMIN_TOKEN "\nIdempotency-Key:a key\n\n",
                      route->serve == serve_leaderboard ? "70-3" : "3");
        const RecordType *body =
            route->request || !route->method ? route->request : route->method->request;
        if (route->serve == serve_transact) /* so that its maps have entries */
            buffer_append_text(&seeds->draft, "{\"take\":{\"gold\":5},\"set\":{\"a\":[1.5,{}]},"
                                              "\"emit\":[{\"name\":\"b\"}],\"once\":\"c\"}");
        else if (route->method && !text_equal(route->verb, "GET"))
            append_sample(seeds, body);
        seed_finish(seeds);
    }
}
