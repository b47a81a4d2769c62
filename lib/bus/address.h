/* Bus addresses: ipc://PATH and tcp://HOST:PORT. */
#pragma once

#include "bus/bus.h"

bool address_is_tcp(const char *address);

/* Whether reaching it takes a lookup. */
bool address_has_name(const char *address);

/* Whether it stands for every interface. */
bool address_is_wildcard(const char *address);

/* Copies the address, with `port` in place of a port 0. */
void address_fill_port(char filled[BUS_ADDRESS_SIZE], const char *address, int port);
