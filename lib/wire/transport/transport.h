/* What both ends of a UDP session share. The transport carries opaque payloads, sealed: each
 * arrives whole and at most once, or not at all, in any order. See docs/reference/protocol.md.
 *
 * It has no socket and no clock. Every `now` is in seconds, from a clock that never steps back. */
#pragma once

#include "core/basics.h"

enum {
    TRANSPORT_DATAGRAM_LIMIT = 1200,
    TRANSPORT_OVERHEAD = 29,
    TRANSPORT_PAYLOAD_LIMIT = TRANSPORT_DATAGRAM_LIMIT - TRANSPORT_OVERHEAD,

    TRANSPORT_TICKET_SIZE = 16,
    TRANSPORT_SECRET_SIZE = 32,

    TRANSPORT_KEEP_ALIVE_S = 1, /* the client's */
    TRANSPORT_TIMEOUT_S = 10,
};

/* Often enough that loss alone never looks like a gateway that has gone. */
#define TRANSPORT_SERVER_KEEP_ALIVE_S 0.25

/* A version covers the payloads too. Both ends are included. */
typedef struct {
    uint16_t oldest;
    uint16_t newest;
} VersionRange;

#define TRANSPORT_VERSIONS ((VersionRange){.oldest = 1, .newest = 1})

/* Good for one session. The id travels in the clear; the secret never travels over UDP. */
typedef struct {
    uint8_t id[TRANSPORT_TICKET_SIZE];
    uint8_t secret[TRANSPORT_SECRET_SIZE];
} Ticket;

/* Why a datagram was dropped. */
typedef enum {
    DROP_NONE,
    DROP_TRUNCATED,          /* shorter than its type allows */
    DROP_OVERSIZED,          /* longer than its type allows */
    DROP_MALFORMED,          /* not a packet of this protocol */
    DROP_UNEXPECTED,         /* not for this end, or not at this stage */
    DROP_FORGED,             /* fails authentication */
    DROP_REPLAYED,           /* seen before */
    DROP_TOO_OLD,            /* behind the replay window */
    DROP_UNKNOWN_CONNECTION, /* names no session */
    DROP_CLOSED,             /* its session has ended */
    DROP_RATE_LIMITED,
    DROP_BAD_ANSWER, /* to a challenge that its address was not sent */
    DROP_BAD_TICKET,
    DROP_UPDATE_REQUIRED,
    DROP_SERVER_FULL,
    DROP_REASON_COUNT,
} DropReason;

/* "forged", "too_old". */
const char *drop_reason_name(DropReason reason);
