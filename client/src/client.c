/* The life of contexts and clients. */

#include "client/src/client.h"

#include "client/src/boundary.h"
#include "core/text.h"
#include "motion/solid_set.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

const char *paddock_version(void)
{
    return PADDOCK_VERSION;
}

static bool size_is_set(size_t size, Failure *failure)
{
    return size > sizeof size || FAIL(failure, "set the options' `size` to their sizeof");
}

/* "HOST:PORT" or "[IPV6]:PORT". */
static bool set_udp_address(paddock_context *context, const char *address, Failure *failure)
{
    const char *colon = strrchr(address, ':');
    int64_t port = 0;
    if (!colon || colon == address || !text_to_integer(colon + 1, &port) || port < 1 ||
        port > UINT16_MAX)
        return FAIL(failure, "\"%s\" is not an address like 127.0.0.1:7480", address);
    size_t bracket = address[0] == '[' && colon[-1] == ']';
    size_t length = (size_t)(colon - address) - 2 * bracket;
    context->udp_host = memcpy(NEW_ARRAY(char, length + 1), address + bracket, length);
    context->udp_port = (int)port;
    return true;
}

static bool open_context(paddock_context *context, const paddock_context_options *options,
                         Failure *failure)
{
    if (!context->sockets)
        return FAIL(failure, "the system's sockets cannot start");
    if (sodium_init() < 0)
        return FAIL(failure, "libsodium cannot start");
    if (options->udp_address && !set_udp_address(context, options->udp_address, failure))
        return false;
    context->web = web_create(options, failure);
    return context->web != NULL;
}

paddock_context *paddock_context_create(const paddock_context_options *options,
                                        paddock_error *error)
{
    paddock_context_options ours = {0};
    SIZED_READ(&ours, options);
    paddock_context *context = NEW(paddock_context);
    context->sockets = socket_set_create();
    context->packs = pack_store_create(&ours);
    Failure failure;
    if (size_is_set(options->size, &failure) && open_context(context, &ours, &failure))
        return context;
    error_report(error, &failure);
    paddock_context_destroy(context);
    return NULL;
}

static void free_client(paddock_client *client)
{
    session_end(client, SESSION_CLOSED);
    known_pieces_free(&client->presence.pieces);
    collision_destroy(client->presence.own_world);
    solid_set_destroy(client->presence.solids);
    rest_free(client);
    commands_free(&client->commands);
    account_free(&client->account);
    inbox_free(&client->inbox);
    pack_store_release(client->context->packs, client->pack);
    buffer_free(&client->presence.waiting_joined);
    free(client);
}

void paddock_context_destroy(paddock_context *context)
{
    if (!context)
        return;
    for (size_t i = 0; i < context->clients.count; i++)
        free_client(context->clients.items[i]);
    free(context->clients.items);
    pack_store_destroy(context->packs);
    if (context->web)
        web_destroy(context->web);
    socket_set_destroy(context->sockets);
    arena_free(&context->scratch);
    buffer_free(&context->payload);
    free(context->udp_host);
    free(context);
}

paddock_client *paddock_client_create(paddock_context *context,
                                      const paddock_client_options *options, paddock_error *error)
{
    paddock_client_options ours = {0};
    SIZED_READ(&ours, options);
    paddock_client *client = NEW(paddock_client);
    if (!paddock_set_credentials(client, options, error)) {
        free(client);
        return NULL;
    }
    client->context = context;
    client->player_id = ours.player_id;
    client->session.stage = ours.starts_idle ? SESSION_IDLE : SESSION_WAITING;
    *ARRAY_PUSH(&context->clients) = client;
    return client;
}

bool paddock_set_credentials(paddock_client *client, const paddock_client_options *options,
                             paddock_error *error)
{
    paddock_client_options ours = {0};
    SIZED_READ(&ours, options);
    Failure failure;
    if (size_is_set(options->size, &failure) &&
        account_set_credentials(&client->account, &ours, &failure))
        return true;
    error_report(error, &failure);
    return false;
}

void paddock_client_destroy(paddock_client *client)
{
    if (!client)
        return;
    paddock_context *context = client->context;
    size_t index = 0;
    while (context->clients.items[index] != client)
        index++;
    context->clients.items[index] = context->clients.items[--context->clients.count];
    free_client(client);
}

void paddock_update(paddock_context *context)
{
    context->now = platform_seconds();
    web_update(context->web);
    socket_set_poll(context->sockets);
    for (size_t i = 0; i < context->clients.count; i++) {
        rest_update(context->clients.items[i]);
        session_update(context->clients.items[i]);
        arena_reset(&context->scratch);
    }
    pack_store_update(context->packs, context->web, context->now);
}

paddock_state paddock_client_state(const paddock_client *client)
{
    if (client->session.stage == SESSION_CLOSED)
        return PADDOCK_CLOSED;
    if (client->session.stage == SESSION_IDLE)
        return PADDOCK_IDLE;
    return client->presence.entity ? PADDOCK_PLAYING : PADDOCK_JOINING;
}

const char *paddock_content_json(const paddock_client *client)
{
    return client->pack ? client->pack->json : "";
}

void paddock_get_statistics(const paddock_client *client, paddock_statistics *statistics)
{
    paddock_statistics ours = client->statistics;
    ours.input_delay_s = client->presence.prediction.input_delay_s;
    ours.download_bytes = rest_download_size(client) + pack_store_progress(client->context->packs);
    ours.pieces = client->presence.pieces.building.pieces.count;
    SIZED_WRITE(statistics, &ours);
}
