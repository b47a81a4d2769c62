/* Bus addresses: ipc://PATH and tcp://HOST:PORT. */
#pragma once

#include "bus/bus.h"

bool address_is_tcp(const char *address);

/* Whether reaching it takes a lookup. */
bool address_has_name(const char *address);

/* For an address that means every interface, one on loopback with port 0. Otherwise NULL. */
const char *address_loopback_for(const char *address);

/* Copies the address, with `port` in place of a port 0. */
void address_fill_port(char filled[BUS_ADDRESS_SIZE], const char *address, int port);
