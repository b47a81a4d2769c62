#include "wire/transport/client.h"

#include "core/memory.h"
#include "core/text.h"
#include "wire/transport/handshake.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HELLO_INTERVAL_S 0.25

struct TransportClient {
    TransportClientOptions options;
    TransportState state;
    Refusal close_reason;
    char close_detail[CLOSE_BODY_LIMIT];
    Hello hello;
    Cipher cipher;
    double heard_at;
    double next_probe_at; /* of a hello, and later of a keep-alive */
    Buffer outgoing;
    uint8_t plaintext[TRANSPORT_PAYLOAD_LIMIT];
};

TransportClient *transport_client_create(const TransportClientOptions *options, double now)
{
    ASSERT(sodium_init() >= 0);
    TransportClient *client = NEW(TransportClient);
    client->options = *options;
    client->heard_at = now;
    client->next_probe_at = now;

    Offer *offer = &client->hello.offer;
    offer->versions = options->versions.newest ? options->versions : TRANSPORT_VERSIONS;
    memcpy(offer->ticket, options->ticket.id, sizeof offer->ticket);
    randombytes_buf(offer->random, sizeof offer->random);
    return client;
}

void transport_client_destroy(TransportClient *client)
{
    if (!client)
        return;
    buffer_free(&client->outgoing);
    sodium_memzero(client, sizeof *client);
    free(client);
}

static void end(TransportClient *client, Refusal reason)
{
    client->state = TRANSPORT_CLOSED;
    client->close_reason = reason;
}

static void take_close(TransportClient *client, Bytes body)
{
    size_t code_size = 0;
    while (code_size < body.size && code_size < CLOSE_CODE_LIMIT && body.data[code_size] != ' ')
        code_size++;
    end(client, close_code_read((Bytes){body.data, code_size}));
    if (code_size == body.size)
        return;
    snprintf(client->close_detail, sizeof client->close_detail, "%.*s",
             (int)(body.size - code_size - 1), (const char *)body.data + code_size + 1);
    text_make_printable(client->close_detail);
}

static void send_hello(TransportClient *client, double now)
{
    hello_write(&client->hello, client->options.ticket.secret, &client->outgoing);
    client->options.send(client->options.context, buffer_bytes(&client->outgoing));
    client->next_probe_at = now + HELLO_INTERVAL_S;
}

static void send_sealed(TransportClient *client, PacketType type, Bytes body)
{
    if (cipher_seal(&client->cipher, type, body, &client->outgoing))
        client->options.send(client->options.context, buffer_bytes(&client->outgoing));
}

void transport_client_update(TransportClient *client, double now)
{
    if (client->state != TRANSPORT_CLOSED && now - client->heard_at >= TRANSPORT_TIMEOUT_S)
        end(client, REFUSE_TIMED_OUT);
    if (client->state == TRANSPORT_CLOSED || now < client->next_probe_at)
        return;
    if (client->state == TRANSPORT_CONNECTING) {
        send_hello(client, now);
        return;
    }
    send_sealed(client, PACKET_KEEP_ALIVE, keep_alive_body());
    client->next_probe_at = now + TRANSPORT_KEEP_ALIVE_S;
}

static DropReason receive_cookie(TransportClient *client, Bytes datagram, double now)
{
    uint8_t cookie[COOKIE_SIZE];
    DropReason drop = cookie_read(datagram, &client->hello.offer, cookie);
    if (drop)
        return drop;
    if (memcmp(cookie, client->hello.cookie, sizeof cookie) == 0)
        return DROP_REPLAYED;

    /* Later ones wait for the timer, or an address that keeps changing would spin the two ends. */
    bool is_first = sodium_is_zero(client->hello.cookie, sizeof cookie);
    memcpy(client->hello.cookie, cookie, sizeof cookie);
    if (is_first)
        send_hello(client, now);
    return DROP_NONE;
}

static DropReason receive_welcome(TransportClient *client, Bytes datagram, double now)
{
    const uint8_t *secret = client->options.ticket.secret;
    Welcome welcome;
    DropReason drop = welcome_read(datagram, &client->hello.offer, secret, &welcome);
    if (drop)
        return drop;
    client->cipher = handshake_cipher(&client->hello.offer, &welcome, secret, FROM_CLIENT);
    client->state = TRANSPORT_CONNECTED;
    client->heard_at = now;
    client->next_probe_at = now;
    return DROP_NONE;
}

static DropReason receive_refusal(TransportClient *client, Bytes datagram)
{
    Refusal reason;
    DropReason drop = refusal_read(datagram, &client->hello.offer, &reason);
    if (!drop)
        end(client, reason);
    return drop;
}

static DropReason receive_while_connecting(TransportClient *client, Bytes datagram, double now)
{
    switch (packet_type(datagram)) {
    case PACKET_COOKIE:
        return receive_cookie(client, datagram, now);
    case PACKET_WELCOME:
        return receive_welcome(client, datagram, now);
    case PACKET_REFUSAL:
        return receive_refusal(client, datagram);
    default:
        return DROP_UNEXPECTED;
    }
}

static DropReason receive_while_connected(TransportClient *client, Bytes datagram, double now,
                                          Bytes *payload)
{
    if (packet_type(datagram) < PACKET_PAYLOAD)
        return DROP_UNEXPECTED;
    if (sealed_connection(datagram) != client->cipher.connection)
        return DROP_UNKNOWN_CONNECTION;
    OpenedPacket packet;
    DropReason drop = cipher_open(&client->cipher, datagram, client->plaintext, &packet);
    if (drop)
        return drop;

    client->heard_at = now;
    if (packet.type == PACKET_PAYLOAD)
        *payload = packet.body;
    else if (packet.type == PACKET_CHALLENGE)
        send_sealed(client, PACKET_ANSWER, packet.body);
    else if (packet.type == PACKET_CLOSE)
        take_close(client, packet.body);
    return DROP_NONE;
}

DropReason transport_client_receive(TransportClient *client, Bytes datagram, double now,
                                    Bytes *payload)
{
    *payload = (Bytes){0};
    if (client->state == TRANSPORT_CLOSED)
        return DROP_CLOSED;
    DropReason drop = packet_check(datagram, FROM_SERVER);
    if (drop)
        return drop;
    if (client->state == TRANSPORT_CONNECTING)
        return receive_while_connecting(client, datagram, now);
    return receive_while_connected(client, datagram, now, payload);
}

void transport_client_send(TransportClient *client, Bytes payload, double now)
{
    ASSERT(payload.size > 0);
    if (client->state != TRANSPORT_CONNECTED)
        return;
    send_sealed(client, PACKET_PAYLOAD, payload);
    /* A smaller one would not pay for a challenge, should the address have changed. */
    if (payload.size >= CHALLENGE_SIZE)
        client->next_probe_at = now + TRANSPORT_KEEP_ALIVE_S;
}

void transport_client_close(TransportClient *client)
{
    if (client->state == TRANSPORT_CONNECTED)
        for (int copy = 0; copy < CLOSE_COPIES; copy++)
            send_sealed(client, PACKET_CLOSE, bytes_of_text(""));
    if (client->state != TRANSPORT_CLOSED)
        end(client, ACCEPTED);
}

TransportState transport_client_state(const TransportClient *client)
{
    return client->state;
}

double transport_client_silence_s(const TransportClient *client, double now)
{
    return client->state == TRANSPORT_CONNECTED ? now - client->heard_at : 0;
}

Refusal transport_client_close_reason(const TransportClient *client)
{
    return client->close_reason;
}

const char *transport_client_close_detail(const TransportClient *client)
{
    return client->close_detail;
}
