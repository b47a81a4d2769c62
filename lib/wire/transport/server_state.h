/* What the server's two halves share: server_handshake.c admits peers, and server.c keeps them. */
#pragma once

#include "wire/transport/address_proof.h"
#include "wire/transport/tickets.h"

/* A client that has completed the handshake. */
typedef struct {
    Handle handle;
    Cipher cipher;
    NetworkPath path; /* always a proven one */
    void *session;    /* the caller's */
    double heard_at;
    double sent_at;
    double allowance; /* packets, as of `heard_at` */

    /* A peer that the server has closed stays a moment, to say why again if that was lost. */
    bool is_closed;
    Refusal close_reason;
    double closed_at;
} Peer;

struct TransportServer {
    TransportServerOptions options;
    uint8_t proof_key[ADDRESS_PROOF_KEY_SIZE];
    Tickets tickets;
    Pool *peers;
    Map peers_by_connection;
    uint32_t open_count;
    Buffer outgoing;
    uint8_t plaintext[TRANSPORT_PAYLOAD_LIMIT];
};

DropReason server_receive_hello(TransportServer *server, const NetworkPath *path, Bytes datagram,
                                double now);

static inline void server_send_outgoing(TransportServer *server, const NetworkPath *path)
{
    server->options.events.send(server->options.context, path, buffer_bytes(&server->outgoing));
}
