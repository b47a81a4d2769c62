#include "core/memory.h"
#include "gateway/rest/handlers.h"
#include "gateway/rest/pause.h"
#include "gateway/rest/reload.h"

#include <stdlib.h>

enum {
    ADMIN_TOKEN_MIN_SIZE = 16,
    ADMIN_CONNECTION_LIMIT = 512,
};

bool rest_check_exposure(const RestOptions *options, Failure *failure)
{
    const Protection *protection = &options->protection;
    bool has_proxy = !text_is_empty(protection->trusted_proxies) &&
                     !text_equal(protection->trusted_proxies, "none");
    if (options->allow_plain_http || has_proxy || !text_is_empty(protection->tls_certificate))
        return true;
    const char *hosts[] = {options->bind, options->admin_bind};
    for (size_t index = 0; index < COUNT_OF(hosts); index++) {
        if (http_host_is_exposed(hosts[index]))
            return FAIL(failure,
                        "%s is beyond loopback, where plain HTTP would show passwords and tokens: "
                        "give --tls-cert and --tls-key, --trusted-proxies, or --allow-plain-http",
                        hosts[index]);
    }
    return true;
}

static bool take_admin_token(RestGateway *gateway, Buffer *token, Failure *failure)
{
    if (token->size < ADMIN_TOKEN_MIN_SIZE || !text_is_valid(buffer_bytes(token)) ||
        !token_is_well_formed(buffer_text(token)))
        return FAIL(failure, "the admin token must be %d to %d visible ASCII characters",
                    ADMIN_TOKEN_MIN_SIZE, TOKEN_LIMIT);
    gateway->admin_token = token_digest(buffer_text(token));
    return true;
}

static bool read_admin_token(RestGateway *gateway, SecretSource source, Failure *failure)
{
    Buffer token = {0};
    bool is_read = secret_read("admin-token", source, &token, failure) &&
                   take_admin_token(gateway, &token, failure);
    secret_free(&token);
    return is_read;
}

static bool read_advertised(RestGateway *gateway, const char *text, Failure *failure)
{
    gateway->advertised.port = -1;
    if (text_is_empty(text) || host_and_port_parse(text, &gateway->advertised))
        return true;
    return FAIL(failure, "--advertise takes HOST or HOST:PORT, not \"%s\"", text);
}

static void on_player_request(void *context, HttpRequest *request)
{
    RestGateway *gateway = context;
    if (admission_check_player_port(gateway->admission, request))
        router_dispatch(gateway, player_routes, request);
}

static void on_admin_request(void *context, HttpRequest *request)
{
    RestGateway *gateway = context;
    if (admission_check_admin_port(gateway->admission, request))
        router_dispatch(gateway, admin_routes, request);
}

static bool open_servers(RestGateway *gateway, const RestOptions *options, Failure *failure)
{
    gateway->admission =
        admission_create(&options->protection, process_metrics(gateway->process), failure);
    if (!gateway->admission)
        return false;
    HttpOptions http = admission_http_options(gateway->admission);
    http.loop = process_loop(gateway->process);
    http.context = gateway;
    http.host = options->bind;
    http.port = options->port;
    http.handler = on_player_request;
    gateway->player_server = http_server_create(http, failure);
    if (!gateway->player_server)
        return false;

    http.host = options->admin_bind;
    http.port = options->admin_port ? options->admin_port : options->port + 1;
    http.handler = on_admin_request;
    http.connection_limit = ADMIN_CONNECTION_LIMIT;
    if (http.port > UINT16_MAX)
        return FAIL(failure, "there is no port after %d: give --admin-port", options->port);
    gateway->admin_server = http_server_create(http, failure);
    if (!gateway->admin_server)
        return false;
    Arena arena = {0};
    process_set_health_address(gateway->process,
                               host_and_port_format(&arena, http.host, http.port));
    arena_free(&arena);
    return true;
}

static bool is_idle(void *context)
{
    const RestGateway *gateway = context;
    return http_server_open_requests(gateway->player_server) == 0 &&
           http_server_open_requests(gateway->admin_server) == 0;
}

RestGateway *rest_gateway_create(Process *process, UdpGateway *udp, const Readiness *readiness,
                                 const RestOptions *options, Failure *failure)
{
    RestGateway *gateway = NEW(RestGateway);
    gateway->process = process;
    gateway->udp = udp;
    gateway->readiness = readiness;
    gateway->bind = options->bind;
    gateway->tokens = token_cache_create();
    gateway->pauses = pauses_create(process_loop(process));
    if (!read_admin_token(gateway, options->admin_token, failure) ||
        !read_advertised(gateway, options->advertise, failure) ||
        !open_servers(gateway, options, failure)) {
        rest_gateway_destroy(gateway);
        return NULL;
    }
    process_on_stop(process, (StopHook){.is_finished = is_idle, .context = gateway});
    return gateway;
}

void rest_gateway_destroy(RestGateway *gateway)
{
    reload_abandon(gateway->reload);
    http_server_destroy(gateway->player_server);
    http_server_destroy(gateway->admin_server);
    admission_destroy(gateway->admission);
    pauses_destroy(gateway->pauses);
    token_cache_destroy(gateway->tokens);
    buffer_free(&gateway->openapi);
    free(gateway);
}
