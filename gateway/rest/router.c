#include "core/record_field.h"
#include "gateway/rest/request_context.h"

#include <string.h>

enum { PARAMETER_LIMIT = 2 };

static bool match_path(const char *pattern, const char *path, Bytes *parameters)
{
    for (size_t count = 0;; count++) {
        for (; *pattern && *pattern != '{' && *pattern == *path; pattern++)
            path++;
        if (*pattern != '{')
            return *pattern == *path;
        size_t value_size = strcspn(path, "/");
        if (value_size == 0)
            return false;
        ASSERT(count < PARAMETER_LIMIT);
        parameters[count] = (Bytes){(const uint8_t *)path, value_size};
        pattern = strchr(pattern, '}') + 1;
        path += value_size;
    }
}

/* One that is not UTF-8 becomes a text that names nothing, which each route refuses in its way. */
static const char *copy_parameter(Arena *arena, Bytes parameter)
{
    if (!text_is_valid(parameter))
        return "\uFFFD";
    return parameter.data ? arena_format(arena, "%.*s", (int)parameter.size, parameter.data) : NULL;
}

static void begin_request(RestGateway *gateway, HttpRequest *request, const Route *route,
                          const Bytes *parameters)
{
    Arena *arena = http_arena(request);
    RequestContext *context = ARENA_NEW(arena, RequestContext);
    context->gateway = gateway;
    context->request = request;
    context->route = route;
    context->parameter = copy_parameter(arena, parameters[0]);
    context->second_parameter = copy_parameter(arena, parameters[1]);
    request_authorise(context);
}

void request_add_path_fields(const RequestContext *context, json_t *fields)
{
    const RecordType *type = route_request_type(context->route);
    const char *values[] = {context->parameter, context->second_parameter};
    const char *brace = context->route->path;
    for (size_t index = 0; index < COUNT_OF(values) && values[index]; index++) {
        brace = strchr(brace, '{') + 1;
        const char *name =
            arena_format(http_arena(context->request), "%.*s", (int)strcspn(brace, "}"), brace);
        const RecordField *field = field_named(type, name);
        if (field && field->in_path)
            json_object_set_new(fields, name, json_string(values[index]));
    }
}

/* As in OpenAPI, a path that a route spells out is never taken for another's parameter. */
static bool is_spelt_out(const Route *const *routes, const char *path)
{
    for (RouteCursor at = {.table = routes}; route_next(&at);) {
        if (text_equal(at.route->path, path))
            return !strchr(path, '{');
    }
    return false;
}

void router_dispatch(RestGateway *gateway, const Route *const *routes, HttpRequest *request)
{
    const char *verb = text_equal(http_method(request), "HEAD") ? "GET" : http_method(request);
    const char *allowed = NULL;
    for (RouteCursor at = {.table = routes}; route_next(&at);) {
        const Route *route = at.route;
        Bytes parameters[PARAMETER_LIMIT] = {0};
        if (!match_path(route->path, http_path(request), parameters) ||
            (parameters[0].data && is_spelt_out(routes, http_path(request))))
            continue;
        if (text_equal(route->verb, verb)) {
            begin_request(gateway, request, route, parameters);
            return;
        }
        allowed = allowed ? arena_format(http_arena(request), "%s, %s", allowed, route->verb)
                          : route->verb;
    }
    if (allowed)
        http_add_header(request, "Allow", allowed);
    http_refuse(request, allowed ? REFUSE_METHOD_NOT_ALLOWED : REFUSE_NOT_FOUND, NULL);
}
