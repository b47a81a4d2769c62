/* A transport server and a client, joined by two queues of datagrams that a test controls. */
#pragma once

#include "core/memory.h"
#include "wire/transport/client.h"
#include "wire/transport/packet.h"
#include "wire/transport/server.h"

#include <setjmp.h>
#include <stdarg.h>

/* After the two that it needs. */
#include <cmocka.h>

enum { RIG_OWNER = 7 };

typedef struct {
    NetworkPath path; /* the client's end */
    size_t size;
    uint8_t data[TRANSPORT_DATAGRAM_LIMIT + 1];
} Datagram;

typedef ARRAY(Datagram) Datagrams;

typedef struct {
    double now;
    TransportServer *server;
    TransportClient *client;
    Ticket ticket;
    NetworkPath client_path;
    Datagrams to_server;
    Datagrams to_client;

    /* What the two ends have reported. */
    int opened;
    int closed;
    Refusal close_reason;
    uint64_t connection;
    int server_payloads;
    int client_payloads;
    Datagram last_payload;
} Rig;

/* Has a ticket and a client that has sent nothing yet. */
Rig *rig_create(TransportServerOptions options);
void rig_destroy(Rig *rig);

/* The same with the defaults, as the state of a cmocka test. */
int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)

Refusal rig_issue(Rig *rig, uint64_t owner);

/* Replaces the client with one that has the rig's ticket, and empties the queues. */
void rig_new_client(Rig *rig, VersionRange versions);

/* Removes the oldest, which must exist. */
Datagram datagrams_take(Datagrams *queue);

DropReason rig_give_server(Rig *rig, Datagram datagram);
DropReason rig_give_client(Rig *rig, Datagram datagram);

/* Updates both ends and delivers everything, until both are quiet. What is sent to an address that
 * the client has left is lost. */
void rig_settle(Rig *rig);

/* Settles ten times a second. */
void rig_run(Rig *rig, double seconds);

/* The client's next datagram, not delivered: a hello with a good cookie, or a payload. */
Datagram rig_proven_hello(Rig *rig);
Datagram rig_client_payload(Rig *rig, const char *text);

/* The port that the server sends the session's payloads to. */
uint16_t rig_session_port(Rig *rig);

void assert_client_closed(const Rig *rig, Refusal reason);
