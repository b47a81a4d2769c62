/* The game port: holds each player's UDP session, enters the player into the world, and relays
 * payloads between the client and the sim-node that runs its zone. It serves the bus methods
 * gateway.traffic, gateway.close and gateway.reenter, and counts in the process's metrics. */
#pragma once

#include "messages/accounts.h"
#include "messages/session.h"

typedef struct Process Process;
typedef struct UdpGateway UdpGateway;

enum { UDP_DEFAULT_SESSION_LIMIT = 10000 };

typedef struct {
    const char *bind_host; /* an address or a name; "::" takes IPv4 as well */
    int port;
    int session_limit; /* 0 for UDP_DEFAULT_SESSION_LIMIT */
} UdpGatewayOptions;

/* Binds the port and starts serving on the process's loop. NULL on failure. */
UdpGateway *udp_gateway_create(Process *process, const UdpGatewayOptions *options,
                               Failure *failure);

/* Fills in all of `ticket`, in `arena`, but its `host` and `port`: the caller knows what to
 * advertise. REFUSE_SERVER_FULL, or REFUSE_SHUTTING_DOWN after a stop. */
Refusal udp_gateway_issue_ticket(UdpGateway *gateway, const PlayerIdentity *player, Arena *arena,
                                 JoinTicket *ticket);

/* Whether the player has a session here that no zone has admitted yet. */
bool udp_gateway_is_entering(const UdpGateway *gateway, uint64_t player_id);

/* Closes every session with "shutting_down", tells their zones, and closes the port. */
void udp_gateway_stop(UdpGateway *gateway);

/* After a stop, once the loop has ended. */
void udp_gateway_destroy(UdpGateway *gateway);
