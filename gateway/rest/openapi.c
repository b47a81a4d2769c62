#include "gateway/rest/openapi.h"

#include "gateway/rest/json_schema.h"
#include "gateway/rest/request_context.h"
#include "http/problem.h"
#include "messages/ban.h"

#include <ctype.h>
#include <string.h>

/* The members that some problems add. */
RECORD(PackFault,
       (1, TEXT, file),
       (2, INT, line, .doc = "From 1, or 0 where there is none."),
       (3, TEXT, place),
       (4, TEXT, cause),
       (5, TEXT, process, .optional = true, .doc = "Who found it, if not the gateway."));

RECORD(ProblemExtensions,
       (1, TEXT, reason, .optional = true, .max = REASON_LIMIT, .doc = "Of a ban."),
       (2, LONG, expires_at_ms, .optional = true, .doc = "Of a ban that ends."),
       (3, LIST(PackFault), problems, .optional = true, .max = PACK_FAULT_LIMIT,
        .doc = "Only with bad_pack."),
       (4, LIST(PackFault), warnings, .optional = true, .max = PACK_FAULT_LIMIT,
        .doc = "Only with bad_pack: likely mistakes, which alone would not refuse it."));

static const CompositeType problem_composite = {
    "Problem", .records = {&Problem_type, &ProblemExtensions_type}};

static json_t *server(int port, const char *description)
{
    return json_pack("[{s:o, s:s}]", "url", json_sprintf("http://127.0.0.1:%d", port),
                     "description", description);
}

/* Takes `schema`. The description moves from there to the parameter. */
static void add_parameter(json_t *parameters, const char *place, const char *name, json_t *schema,
                          bool is_required)
{
    json_array_append_new(parameters,
                          json_pack("{s:s, s:s, s:b, s:O*, s:o}", "name", name, "in", place,
                                    "required", is_required, "description",
                                    json_object_get(schema, "description"), "schema", schema));
    json_object_del(schema, "description");
}

static json_t *any_string(void)
{
    return json_pack("{s:s}", "type", "string");
}

static void add_path_parameters(json_t *schemas, json_t *parameters, const char *path, Arena *arena)
{
    for (const char *brace = strchr(path, '{'); brace; brace = strchr(brace + 1, '{')) {
        const char *name = arena_format(arena, "%.*s", (int)strcspn(brace + 1, "}"), brace + 1);
        bool is_id = text_equal(name, "id") || text_equal(name, "token") ||
                     text_equal(name, "entity") || text_equal(name, "character");
        add_parameter(parameters, "path", name, is_id ? schema_of_id(schemas) : any_string(), true);
    }
}

static json_t *describe_parameters(json_t *schemas, const Route *route, Arena *arena)
{
    json_t *parameters = json_array();
    add_path_parameters(schemas, parameters, route->path, arena);
    const RecordType *query = route_is_get(route) ? route_request_type(route) : &Nothing_type;
    for (size_t index = 0; index < query->field_count; index++) {
        const RecordField *field = &query->fields[index];
        if (!field->in_path && !field->internal)
            add_parameter(parameters, "query", field->name,
                          schema_of_field(schemas, field, SCHEMA_OF_REQUEST), !field->optional);
    }
    if (route->takes_world)
        add_parameter(parameters, "query", "world", any_string(), false);
    if (route->has_etag)
        add_parameter(parameters, "header", "If-None-Match", any_string(), false);
    if (!route_is_get(route) && !route->ignores_key) {
        json_t *key = json_pack("{s:s, s:o, s:s}", "type", "string", "pattern",
                                json_sprintf("^[ -~]{1,%d}$", IDEMPOTENCY_KEY_LIMIT), "description",
                                "Makes the request safe to repeat: it is applied once, and each "
                                "repeat gets its result.");
        add_parameter(parameters, "header", "Idempotency-Key", key, false);
    }
    return parameters;
}

static json_t *content(const char *media_type, json_t *schema)
{
    return json_pack("{s:{s:o}}", media_type, "schema", schema);
}

/* NULL for a route that takes none. */
static json_t *describe_body(json_t *schemas, const Route *route)
{
    const RecordType *type = route_request_type(route);
    if (route_is_get(route) || type->field_count == 0)
        return NULL;
    json_t *schema = schema_of_record(schemas, type, SCHEMA_OF_REQUEST);
    bool is_required = json_array_size(json_object_get(schema, "required")) > 0;
    return json_pack("{s:b, s:o}", "required", is_required, "content",
                     content("application/json", schema));
}

static json_t *describe_answer(json_t *schemas, const Route *route, Arena *arena)
{
    if (route->composite)
        return content("application/json", schema_of_composite(schemas, route->composite));
    if (!route->media_types)
        return content("application/json",
                       schema_of_record(schemas, route_reply_type(route), SCHEMA_OF_ANSWER));
    json_t *contents = json_object();
    for (const char *rest = route->media_types; *rest; rest += strspn(rest, " ")) {
        const char *media_type = arena_format(arena, "%.*s", (int)strcspn(rest, " "), rest);
        const char *type = text_equal(media_type, "application/json") ? "object" : "string";
        json_object_update_new(contents, content(media_type, json_pack("{s:s}", "type", type)));
        rest += strlen(media_type);
    }
    return contents;
}

static json_t *describe_responses(json_t *schemas, const Route *route, Arena *arena)
{
    json_t *success =
        json_pack("{s:s, s:o}", "description", route->reply_doc ? route->reply_doc : "Success.",
                  "content", describe_answer(schemas, route, arena));
    json_t *responses = json_pack(
        "{s:o, s:{s:s}}", arena_format(arena, "%d", route->status ? route->status : HTTP_OK),
        success, "default", "$ref", "#/components/responses/Problem");
    if (route->has_etag) {
        json_object_set_new(success, "headers",
                            json_pack("{s:{s:o}}", "ETag", "schema", any_string()));
        json_object_set_new(
            responses, "304",
            json_pack("{s:s}", "description", "The ETag in If-None-Match is still current."));
    }
    return responses;
}

static json_t *describe_security(const Route *route)
{
    if (route->access == ACCESS_PUBLIC)
        return json_array();
    if (route->access == ACCESS_PLAYER)
        return json_pack("[{s:[]}]", "playerToken");
    json_t *choices = json_pack("[{s:[s]}]", "adminToken", AdminRole_names[route->role]);
    if (route->for_backends)
        json_array_append_new(
            choices, json_pack("{s:[s]}", "adminToken", AdminRole_names[ADMIN_ROLE_BACKEND]));
    return choices;
}

static void add_operation(json_t *schemas, json_t *path_item, const Route *route)
{
    Arena arena = {0};
    const char *usual_tag = route->access == ACCESS_PLAYER ? "player" : "admin";
    json_t *operation = json_pack("{s:s, s:[s], s:s, s:s*}", "operationId", route->name, "tags",
                                  route->tag ? route->tag : usual_tag, "summary", route->summary,
                                  "description", route->doc);
    ASSERT(operation); /* a row must have a name and a summary */
    json_object_update_new(operation,
                           json_pack("{s:o, s:o, s:o*, s:o}", "security", describe_security(route),
                                     "parameters", describe_parameters(schemas, route, &arena),
                                     "requestBody", describe_body(schemas, route), "responses",
                                     describe_responses(schemas, route, &arena)));
    char *verb = arena_copy_text(&arena, route->verb);
    for (char *letter = verb; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    json_object_set_new(path_item, verb, operation);
    arena_free(&arena);
}

/* A path that both ports have is described once, for the first. `servers` may be NULL. */
static void add_paths(json_t *schemas, json_t *paths, const Route *const *routes, json_t *servers)
{
    json_t *added = json_object();
    for (RouteCursor at = {.table = routes}; route_next(&at);) {
        const Route *route = at.route;
        if (json_object_get(paths, route->path))
            continue;
        if (!json_object_get(added, route->path))
            json_object_set_new(added, route->path, json_pack("{s:O*}", "servers", servers));
        add_operation(schemas, json_object_get(added, route->path), route);
    }
    json_object_update_new(paths, added);
    json_decref(servers);
}

static json_t *bearer(const char *description)
{
    return json_pack("{s:s, s:s, s:s}", "type", "http", "scheme", "bearer", "description",
                     description);
}

/* Takes `schemas`. */
static json_t *describe_components(json_t *schemas)
{
    json_t *tokens = json_pack(
        "{s:o, s:o}", "playerToken", bearer("A session's token."), "adminToken",
        bearer("The data directory's admin-token file, or a named token. Each route states the "
               "least role that it takes: viewer, then moderator, then admin. A backend has only "
               "the routes that name it."));
    json_t *problem = json_pack(
        "{s:s, s:o}", "description", "An RFC 9457 problem. Act on its code, which never changes.",
        "content", content(PROBLEM_MEDIA_TYPE, schema_of_composite(schemas, &problem_composite)));
    return json_pack("{s:o, s:{s:o}, s:o}", "securitySchemes", tokens, "responses", "Problem",
                     problem, "schemas", schemas);
}

void openapi_append(Buffer *text)
{
    json_t *schemas = json_object();
    json_t *paths = json_object();
    add_paths(schemas, paths, player_routes, NULL);
    add_paths(schemas, paths, admin_routes, server(REST_DEFAULT_PORT + 1, "The admin port."));
    json_t *info = json_pack(
        "{s:s, s:s, s:s}", "title", "Paddock", "version", PADDOCK_VERSION, "description",
        "The player and admin HTTP APIs. A response may gain fields in any release; a request with "
        "a field that is not described here is refused. docs/reference/http.md has the "
        "conventions and "
        "limits.");
    json_t *document = json_pack("{s:s, s:o, s:o, s:o, s:o}", "openapi", "3.1.0", "info", info,
                                 "servers", server(REST_DEFAULT_PORT, "The player port."), "paths",
                                 paths, "components", describe_components(schemas));
    json_append_indented(document, text);
    json_decref(document);
}
