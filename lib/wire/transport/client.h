/* The client's end of one UDP session: handshake, sealing, keep-alives and time-outs. The caller
 * owns the socket, and may replace it at any time: the session follows to the new address.
 * A closed client stays closed. To reconnect, create another from a new ticket. */
#pragma once

#include "core/refusal.h"
#include "wire/transport/transport.h"

typedef struct TransportClient TransportClient;

typedef struct {
    Ticket ticket;         /* `ticket` and `secret` from POST /v1/join */
    VersionRange versions; /* zero for TRANSPORT_VERSIONS */

    /* Sends one datagram to the gateway, or loses it. Must not call back into the client. */
    void (*send)(void *context, Bytes datagram);
    void *context;
} TransportClientOptions;

typedef enum {
    TRANSPORT_CONNECTING,
    TRANSPORT_CONNECTED,
    TRANSPORT_CLOSED,
} TransportState;

/* Sends nothing until the first update. */
TransportClient *transport_client_create(const TransportClientOptions *options, double now);
void transport_client_destroy(TransportClient *client);

/* Repeats the handshake, sends keep-alives and notices silence. Call it every frame. */
void transport_client_update(TransportClient *client, double now);

/* Takes one datagram from the socket. `payload` is left empty unless the datagram carried one,
 * which then holds until the next call. */
DropReason transport_client_receive(TransportClient *client, Bytes datagram, double now,
                                    Bytes *payload);

/* Sends 1 to TRANSPORT_PAYLOAD_LIMIT bytes in one datagram. Does nothing unless connected. */
void transport_client_send(TransportClient *client, Bytes payload, double now);

/* Tells the gateway that the player is leaving. The client may be destroyed straight after. */
void transport_client_close(TransportClient *client);

TransportState transport_client_state(const TransportClient *client);

/* How long the gateway has sent nothing for; 0 unless connected. */
double transport_client_silence_s(const TransportClient *client, double now);

/* Why it closed: REFUSE_TIMED_OUT, REFUSE_REPLACED, REFUSE_UPDATE_REQUIRED and so on, or ACCEPTED
 * if by transport_client_close. */
Refusal transport_client_close_reason(const TransportClient *client);

/* What the gateway said with it, such as why the player was kicked. Often empty. */
const char *transport_client_close_detail(const TransportClient *client);
