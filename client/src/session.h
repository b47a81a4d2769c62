/* Getting into the world and staying there: the content, a ticket and the UDP handshake, and all of
 * that again, after a pause, whenever it fails for a reason that may pass. */
#pragma once

#include "client/src/gateway_probe.h"
#include "client/src/platform.h"
#include "messages/chat.h"
#include "paddock.h"
#include "wire/link/client_link.h"
#include "wire/transport/client.h"

typedef enum {
    SESSION_WAITING, /* for `due` */
    SESSION_ASKING,  /* over REST */
    SESSION_LOADING, /* the pack's tables */
    SESSION_OPEN,
    SESSION_CLOSED,
    SESSION_IDLE,
} SessionStage;

/* A zeroed one begins at its first update. The pointers are set while it is open. */
typedef struct {
    SessionStage stage;
    int failures;      /* since the player was last in the world */
    double due;        /* of the next attempt; when open, the time by which the player must be in */
    size_t downloaded; /* of the map that it waits for, at the last update */
    double next_tick;
    size_t gateway_turn; /* of the one that gave the ticket */
    bool sent_early;     /* since the last tick */
    uint64_t last_chat_ids[CHAT_CHANNEL_COUNT];
    GatewayProbe probe;
    UdpSocket *udp;
    TransportClient *transport;
    ClientLink *link;
} Session;

void session_update(paddock_client *client);

/* Sends what is waiting ahead of the next tick, but only once between two. */
void session_send_early(paddock_client *client);

/* Leaves the world, or stops joining it. With SESSION_WAITING it then joins afresh. */
void session_end(paddock_client *client, SessionStage next);
