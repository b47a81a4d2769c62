#include "bus/bus_state.h"

#include <string.h>

bool address_is_tcp(const char *address)
{
    return text_starts_with(address, "tcp://");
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
