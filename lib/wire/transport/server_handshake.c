#include "wire/transport/server_state.h"

#include <sodium.h>
#include <string.h>

_Static_assert((int)COOKIE_SIZE == ADDRESS_PROOF_SIZE, "a cookie is a whole proof");

/* A hello being answered. */
typedef struct {
    TransportServer *server;
    const NetworkPath *path;
    Hello hello;
    double now;
} Greeting;

static AddressClaim cookie_claim(const Greeting *greeting)
{
    Bytes random = {greeting->hello.offer.random, HANDSHAKE_RANDOM_SIZE};
    return (AddressClaim){greeting->server->proof_key, greeting->path, random};
}

static bool has_valid_cookie(const Greeting *greeting)
{
    Bytes cookie = {greeting->hello.cookie, COOKIE_SIZE};
    return address_proof_holds(cookie_claim(greeting), greeting->now, cookie);
}

static void send_cookie(const Greeting *greeting)
{
    uint8_t cookie[COOKIE_SIZE];
    address_proof_make(cookie_claim(greeting), greeting->now, cookie);
    cookie_write(&greeting->hello.offer, cookie, &greeting->server->outgoing);
    server_send_outgoing(greeting->server, greeting->path);
}

static void send_welcome(const Greeting *greeting, const IssuedTicket *issued)
{
    welcome_write(&issued->welcome, &issued->offer, issued->ticket.secret,
                  &greeting->server->outgoing);
    server_send_outgoing(greeting->server, greeting->path);
}

static DropReason refuse(const Greeting *greeting, Refusal reason, DropReason drop)
{
    TransportServer *server = greeting->server;
    refusal_write(&greeting->hello.offer, server->options.versions, reason, &server->outgoing);
    server_send_outgoing(server, greeting->path);
    return drop;
}

static uint64_t draw_connection(const TransportServer *server)
{
    uint64_t connection = 0;
    while (connection == 0 || map_get_id(&server->peers_by_connection, connection))
        randombytes_buf(&connection, sizeof connection);
    return connection;
}

static Peer *take_peer(const Greeting *greeting)
{
    TransportServer *server = greeting->server;
    if (server->open_count >= server->options.session_limit)
        return NULL;
    Handle handle;
    Peer *peer = pool_take(server->peers, &handle);
    if (!peer)
        return NULL;
    *peer = (Peer){
        .handle = handle,
        .path = *greeting->path,
        .heard_at = greeting->now,
        .sent_at = greeting->now,
        .allowance = server->options.packet_burst,
    };
    server->open_count++;
    return peer;
}

static DropReason redeem(const Greeting *greeting, IssuedTicket *issued, uint16_t version)
{
    TransportServer *server = greeting->server;
    Peer *peer = take_peer(greeting);
    if (!peer)
        return refuse(greeting, REFUSE_SERVER_FULL, DROP_SERVER_FULL);

    uint64_t connection = draw_connection(server);
    issued->is_redeemed = true;
    issued->expires_at = greeting->now + TRANSPORT_TIMEOUT_S;
    issued->offer = greeting->hello.offer;
    issued->welcome = (Welcome){.version = version, .connection = connection};
    randombytes_buf(issued->welcome.random, sizeof issued->welcome.random);

    peer->cipher =
        handshake_cipher(&issued->offer, &issued->welcome, issued->ticket.secret, FROM_SERVER);
    map_put_id(&server->peers_by_connection, connection, peer);
    send_welcome(greeting, issued);
    peer->session =
        server->options.events.opened(server->options.context, connection, issued->grant);
    return DROP_NONE;
}

/* The same attempt gets the same welcome, until a sealed packet shows that it arrived. */
static DropReason repeat_welcome(const Greeting *greeting, const IssuedTicket *issued)
{
    const Map *peers = &greeting->server->peers_by_connection;
    const Peer *peer = map_get_id(peers, issued->welcome.connection);
    if (!peer || memcmp(&issued->offer, &greeting->hello.offer, sizeof(Offer)) != 0)
        return refuse(greeting, REFUSE_BAD_TICKET, DROP_BAD_TICKET);
    if (peer->cipher.window.end > 0)
        return DROP_REPLAYED;
    send_welcome(greeting, issued);
    return DROP_NONE;
}

DropReason server_receive_hello(TransportServer *server, const NetworkPath *path, Bytes datagram,
                                double now)
{
    Greeting greeting = {.server = server, .path = path, .now = now};
    DropReason drop = hello_read(datagram, &greeting.hello);
    if (drop)
        return drop;
    if (!has_valid_cookie(&greeting)) {
        send_cookie(&greeting);
        return DROP_NONE;
    }

    const Offer *offer = &greeting.hello.offer;
    uint16_t version = handshake_agree_version(server->options.versions, offer->versions);
    if (!version)
        return refuse(&greeting, REFUSE_UPDATE_REQUIRED, DROP_UPDATE_REQUIRED);
    IssuedTicket *issued = tickets_find(&server->tickets, offer->ticket, now);
    if (!issued)
        return refuse(&greeting, REFUSE_BAD_TICKET, DROP_BAD_TICKET);
    if (!hello_is_authentic(datagram, issued->ticket.secret))
        return DROP_FORGED;
    if (issued->is_redeemed)
        return repeat_welcome(&greeting, issued);
    return redeem(&greeting, issued, version);
}
