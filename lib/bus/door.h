/* A listener that stays open. nng 1.5.2 silently stops taking connections once a peer hangs up
 * during the greeting, as one that is being killed may (github.com/nanomsg/nng/issues/1518). So the
 * process knocks at its own door every so often, on a new connection, and listens afresh if the
 * knock does not arrive. */
#pragma once

#include "bus/bus.h"

#include <nng/nng.h>

typedef enum {
    DOOR_OPEN,
    DOOR_KNOCKING,
    DOOR_SHUT,
} DoorState;

typedef struct {
    nng_socket socket;
    nng_listener listener;
    char address[BUS_ADDRESS_SIZE];
    int port; /* 0 for ipc:// */

    DoorState state;
    int checks_in_state; /* not seconds, so that a process that was paused blames nobody */
    nng_socket knocker;
} Door;

bool door_open(Door *door, nng_socket socket, const char *address, Failure *failure);

/* Call about 40 times a second. */
void door_check(Door *door);

/* Whether a message from the socket is a knock, and so nothing else. */
bool door_take_knock(Door *door, nng_msg *message);

/* Call before closing the socket. */
void door_close(Door *door);
