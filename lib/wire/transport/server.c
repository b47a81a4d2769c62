#include "core/memory.h"
#include "core/prefetch.h"
#include "wire/transport/server_state.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PEERS_PER_BLOCK = 256,
    LINGER_S = 3,
};

TransportServerOptions transport_server_defaults(void)
{
    return (TransportServerOptions){
        .versions = TRANSPORT_VERSIONS,
        .ticket_limit = 40000,
        .session_limit = 10000,
        .packets_per_second = 150,
        .packet_burst = 300,
    };
}

TransportServer *transport_server_create(const TransportServerOptions *options)
{
    ASSERT(sodium_init() >= 0);
    TransportServer *server = NEW(TransportServer);
    server->options = *options;
    randombytes_buf(server->proof_key, sizeof server->proof_key);
    server->tickets = tickets_create(options->ticket_limit, options->grant_size);
    uint32_t open_and_lingering = 2 * options->session_limit;
    server->peers = pool_create((PoolOptions){sizeof(Peer), PEERS_PER_BLOCK, open_and_lingering});
    return server;
}

void transport_server_destroy(TransportServer *server)
{
    if (!server)
        return;
    tickets_free(&server->tickets);
    pool_destroy(server->peers);
    map_free(&server->peers_by_connection);
    buffer_free(&server->outgoing);
    free(server);
}

Refusal transport_server_issue(TransportServer *server, uint64_t owner, const void *grant,
                               double now, Ticket *ticket)
{
    IssuedTicket *issued = tickets_issue(&server->tickets, owner, now);
    if (!issued)
        return REFUSE_SERVER_FULL;
    memcpy(issued->grant, grant, server->options.grant_size);
    *ticket = issued->ticket;
    return ACCEPTED;
}

static void send_along(TransportServer *server, Peer *peer, const NetworkPath *path,
                       PacketType type, Bytes body)
{
    if (cipher_seal(&peer->cipher, type, body, &server->outgoing))
        server_send_outgoing(server, path);
}

static void send_sealed(TransportServer *server, Peer *peer, PacketType type, Bytes body,
                        double now)
{
    send_along(server, peer, &peer->path, type, body);
    peer->sent_at = now;
}

static void send_close(TransportServer *server, Peer *peer, const char *detail, double now)
{
    char body[CLOSE_BODY_LIMIT + 1];
    snprintf(body, sizeof body, "%s%s%s", refusal_code(peer->close_reason), *detail ? " " : "",
             detail);
    send_sealed(server, peer, PACKET_CLOSE, bytes_of_text(body), now);
}

static void close_peer(TransportServer *server, Peer *peer, Refusal reason, const char *detail,
                       double now)
{
    peer->is_closed = true;
    peer->close_reason = reason;
    peer->closed_at = now;
    server->open_count--;
    if (reason == ACCEPTED)
        return;
    for (int copy = 0; copy < CLOSE_COPIES; copy++)
        send_close(server, peer, detail, now);
}

static void lose_peer(TransportServer *server, Peer *peer, Refusal reason, double now)
{
    close_peer(server, peer, reason, "", now);
    server->options.events.closed(peer->session, reason);
}

static void forget_peer(TransportServer *server, Peer *peer)
{
    map_remove_id(&server->peers_by_connection, peer->cipher.connection);
    sodium_memzero(&peer->cipher, sizeof peer->cipher);
    pool_return(server->peers, peer->handle);
}

static Peer *find_open_peer(const TransportServer *server, uint64_t connection)
{
    Peer *peer = map_get_id(&server->peers_by_connection, connection);
    if (peer)
        prefetch(peer, sizeof *peer);
    return peer && !peer->is_closed ? peer : NULL;
}

void *transport_server_session(const TransportServer *server, uint64_t connection)
{
    const Peer *peer = find_open_peer(server, connection);
    return peer ? peer->session : NULL;
}

/* A token bucket. Only authentic packets draw on it, so nobody else can empty it. */
static bool spend_allowance(const TransportServerOptions *options, Peer *peer, double now)
{
    double earned = (now - peer->heard_at) * options->packets_per_second;
    peer->allowance = fmin(peer->allowance + earned, options->packet_burst);
    peer->heard_at = now;
    if (peer->allowance < 1)
        return false;
    peer->allowance--;
    return true;
}

/* Moves the peer to where its newest packet came from, once that address has answered. */
static DropReason follow_address(TransportServer *server, Peer *peer, const NetworkPath *path,
                                 const OpenedPacket *packet, double now)
{
    if (!packet->is_newest)
        return DROP_NONE;
    if (path_has_same_remote(path, &peer->path)) {
        peer->path = *path;
        return DROP_NONE;
    }
    Bytes subject = {(const uint8_t *)&peer->cipher.connection, sizeof peer->cipher.connection};
    AddressClaim claim = {server->proof_key, path, subject};
    if (packet->type == PACKET_ANSWER) {
        if (!address_proof_holds(claim, now, packet->body))
            return DROP_BAD_ANSWER;
        peer->path = *path;
    } else if (packet->body.size >= CHALLENGE_SIZE) {
        uint8_t proof[ADDRESS_PROOF_SIZE];
        address_proof_make(claim, now, proof);
        send_along(server, peer, path, PACKET_CHALLENGE, (Bytes){proof, CHALLENGE_SIZE});
    }
    return DROP_NONE;
}

static DropReason receive_sealed(TransportServer *server, const NetworkPath *path, Bytes datagram,
                                 double now)
{
    Peer *peer = map_get_id(&server->peers_by_connection, sealed_connection(datagram));
    if (!peer)
        return DROP_UNKNOWN_CONNECTION;
    OpenedPacket packet;
    DropReason drop = cipher_open(&peer->cipher, datagram, server->plaintext, &packet);
    if (drop)
        return drop;

    if (packet.type == PACKET_CLOSE) {
        if (!peer->is_closed)
            lose_peer(server, peer, ACCEPTED, now);
        return DROP_NONE;
    }
    if (!spend_allowance(&server->options, peer, now))
        return DROP_RATE_LIMITED;
    drop = follow_address(server, peer, path, &packet, now);
    if (peer->is_closed) {
        if (peer->close_reason != ACCEPTED)
            send_close(server, peer, "", now);
        return DROP_CLOSED;
    }
    if (packet.type == PACKET_PAYLOAD)
        server->options.events.received(peer->session, packet.body);
    return drop;
}

DropReason transport_server_receive(TransportServer *server, const NetworkPath *path,
                                    Bytes datagram, double now)
{
    DropReason drop = packet_check(datagram, FROM_CLIENT);
    if (drop)
        return drop;
    if (packet_type(datagram) == PACKET_HELLO)
        return server_receive_hello(server, path, datagram, now);
    return receive_sealed(server, path, datagram, now);
}

void transport_server_send(TransportServer *server, uint64_t connection, Bytes payload, double now)
{
    ASSERT(payload.size > 0);
    Peer *peer = find_open_peer(server, connection);
    if (peer)
        send_sealed(server, peer, PACKET_PAYLOAD, payload, now);
}

void transport_server_close(TransportServer *server, uint64_t connection, Refusal reason,
                            const char *detail, double now)
{
    ASSERT(reason != ACCEPTED);
    Peer *peer = find_open_peer(server, connection);
    if (peer)
        close_peer(server, peer, reason, detail, now);
}

static void update_peer(TransportServer *server, Peer *peer, double now)
{
    if (peer->is_closed) {
        if (now - peer->closed_at >= LINGER_S)
            forget_peer(server, peer);
    } else if (now - peer->heard_at >= TRANSPORT_TIMEOUT_S) {
        lose_peer(server, peer, REFUSE_TIMED_OUT, now);
    } else if (now - peer->sent_at >= TRANSPORT_SERVER_KEEP_ALIVE_S) {
        send_sealed(server, peer, PACKET_KEEP_ALIVE, keep_alive_body(), now);
    }
}

void transport_server_update(TransportServer *server, double now)
{
    tickets_expire(&server->tickets, now);
    for (uint32_t index = 0; index < pool_extent(server->peers); index++) {
        Peer *peer = pool_at(server->peers, index);
        if (peer)
            update_peer(server, peer, now);
    }
}
