#include "bus/address.h"

#include "bus/bus_state.h"

#include <stdio.h>
#include <string.h>

bool address_is_tcp(const char *address)
{
    return text_starts_with(address, "tcp://");
}

bool address_has_name(const char *address)
{
    if (!address_is_tcp(address))
        return false;
    const char *host = address + strlen("tcp://");
    return host[0] != '[' && host[strspn(host, "0123456789.:")] != '\0';
}

bool address_is_wildcard(const char *address)
{
    static const char *const prefixes[] = {"tcp://:", "tcp://*:", "tcp://0.0.0.0:", "tcp://[::]:"};
    for (size_t index = 0; index < COUNT_OF(prefixes); index++) {
        if (text_starts_with(address, prefixes[index]))
            return true;
    }
    return false;
}

void address_fill_port(char filled[BUS_ADDRESS_SIZE], const char *address, int port)
{
    const char *colon = strrchr(address, ':');
    if (address_is_tcp(address) && text_equal(colon, ":0"))
        snprintf(filled, BUS_ADDRESS_SIZE, "%.*s:%d", (int)(colon - address), address, port);
    else
        text_copy(filled, BUS_ADDRESS_SIZE, address);
}

bool bus_check_address(const Bus *bus, const char *address, Failure *failure)
{
    if (!address_is_tcp(address) && !text_starts_with(address, "ipc://"))
        return FAIL(failure, "a bus address is ipc://PATH or tcp://HOST:PORT, not \"%s\"", address);
    if (strlen(address) >= BUS_ADDRESS_SIZE)
        return FAIL(failure, "a bus address has at most %d bytes", BUS_ADDRESS_SIZE - 1);
    if (address_is_tcp(address) && !bus->has_key)
        return FAIL(failure, "the bus address %s needs a cluster key", address);
    return true;
}
