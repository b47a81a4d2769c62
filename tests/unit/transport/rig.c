#include "rig.h"

#include <stdlib.h>
#include <string.h>

static Datagram datagram_of(const NetworkPath *path, Bytes bytes)
{
    assert_in_range(bytes.size, 1, TRANSPORT_DATAGRAM_LIMIT);
    Datagram datagram = {.path = *path, .size = bytes.size};
    memcpy(datagram.data, bytes.data, bytes.size);
    return datagram;
}

static void on_server_send(void *context, const NetworkPath *path, Bytes datagram)
{
    Rig *rig = context;
    *ARRAY_PUSH(&rig->to_client) = datagram_of(path, datagram);
}

static void on_client_send(void *context, Bytes datagram)
{
    Rig *rig = context;
    *ARRAY_PUSH(&rig->to_server) = datagram_of(&rig->client_path, datagram);
}

static void *on_opened(void *context, uint64_t connection, const void *grant)
{
    Rig *rig = context;
    assert_int_equal(*(const uint64_t *)grant, RIG_OWNER);
    rig->opened++;
    rig->connection = connection;
    return rig;
}

static void on_received(void *session, Bytes payload)
{
    Rig *rig = session;
    rig->server_payloads++;
    rig->last_payload = datagram_of(&rig->client_path, payload);
}

static void on_closed(void *session, Refusal reason)
{
    Rig *rig = session;
    rig->closed++;
    rig->close_reason = reason;
}

Rig *rig_create(TransportServerOptions options)
{
    Rig *rig = NEW(Rig);
    rig->now = 1000;
    rig->client_path.remote_port = 1;
    options.grant_size = sizeof(uint64_t);
    options.context = rig;
    options.events = (TransportServerEvents){on_server_send, on_opened, on_received, on_closed};
    rig->server = transport_server_create(&options);
    assert_int_equal(rig_issue(rig, RIG_OWNER), ACCEPTED);
    rig_new_client(rig, TRANSPORT_VERSIONS);
    return rig;
}

void rig_destroy(Rig *rig)
{
    transport_client_destroy(rig->client);
    transport_server_destroy(rig->server);
    free(rig->to_server.items);
    free(rig->to_client.items);
    free(rig);
}

int rig_set_up(void **state)
{
    *state = rig_create(transport_server_defaults());
    return 0;
}

int rig_tear_down(void **state)
{
    rig_destroy(*state);
    return 0;
}

Refusal rig_issue(Rig *rig, uint64_t owner)
{
    return transport_server_issue(rig->server, owner, &owner, rig->now, &rig->ticket);
}

void rig_new_client(Rig *rig, VersionRange versions)
{
    transport_client_destroy(rig->client);
    TransportClientOptions options = {rig->ticket, versions, on_client_send, rig};
    rig->client = transport_client_create(&options, rig->now);
    rig->to_server.count = 0;
    rig->to_client.count = 0;
}

Datagram datagrams_take(Datagrams *queue)
{
    ASSERT(queue->count > 0);
    Datagram oldest = queue->items[0];
    memmove(queue->items, queue->items + 1, --queue->count * sizeof(Datagram));
    return oldest;
}

/* On the heap and of its exact size, so that the sanitizer sees any read past its end. */
static uint8_t *exact_copy(const Datagram *datagram)
{
    return memcpy(NEW_ARRAY(uint8_t, datagram->size), datagram->data, datagram->size);
}

DropReason rig_give_server(Rig *rig, Datagram datagram)
{
    uint8_t *data = exact_copy(&datagram);
    Bytes bytes = {data, datagram.size};
    DropReason drop = transport_server_receive(rig->server, &datagram.path, bytes, rig->now);
    free(data);
    return drop;
}

DropReason rig_give_client(Rig *rig, Datagram datagram)
{
    uint8_t *data = exact_copy(&datagram);
    Bytes payload;
    DropReason drop =
        transport_client_receive(rig->client, (Bytes){data, datagram.size}, rig->now, &payload);
    if (payload.size > 0) {
        rig->client_payloads++;
        rig->last_payload = datagram_of(&rig->client_path, payload);
    }
    free(data);
    return drop;
}

void rig_settle(Rig *rig)
{
    transport_client_update(rig->client, rig->now);
    transport_server_update(rig->server, rig->now);
    while (rig->to_server.count + rig->to_client.count > 0) {
        while (rig->to_server.count > 0)
            rig_give_server(rig, datagrams_take(&rig->to_server));
        while (rig->to_client.count > 0) {
            Datagram datagram = datagrams_take(&rig->to_client);
            if (datagram.path.remote_port == rig->client_path.remote_port)
                rig_give_client(rig, datagram);
        }
        transport_client_update(rig->client, rig->now);
    }
}

void rig_run(Rig *rig, double seconds)
{
    for (int step = 0; step < seconds * 10; step++) {
        rig->now += 0.1;
        rig_settle(rig);
    }
}

Datagram rig_proven_hello(Rig *rig)
{
    transport_client_update(rig->client, rig->now);
    rig_give_server(rig, datagrams_take(&rig->to_server));
    rig_give_client(rig, datagrams_take(&rig->to_client));
    return datagrams_take(&rig->to_server);
}

Datagram rig_client_payload(Rig *rig, const char *text)
{
    transport_client_send(rig->client, bytes_of_text(text), rig->now);
    return datagrams_take(&rig->to_server);
}

uint16_t rig_session_port(Rig *rig)
{
    rig->to_client.count = 0;
    transport_server_send(rig->server, rig->connection, bytes_of_text("where"), rig->now);
    return datagrams_take(&rig->to_client).path.remote_port;
}

void assert_client_closed(const Rig *rig, Refusal reason)
{
    assert_int_equal(transport_client_state(rig->client), TRANSPORT_CLOSED);
    assert_string_equal(refusal_code(transport_client_close_reason(rig->client)),
                        refusal_code(reason));
}
