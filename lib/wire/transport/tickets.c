#include "wire/transport/tickets.h"

#include "wire/transport/server.h"

#include <sodium.h>
#include <string.h>

enum { TICKETS_PER_BLOCK = 256 };

static uint64_t map_key(const uint8_t *id)
{
    uint64_t key;
    memcpy(&key, id, sizeof key);
    return key;
}

Tickets tickets_create(uint32_t limit, size_t grant_size)
{
    size_t alignment = _Alignof(IssuedTicket);
    size_t grant_room = (grant_size + alignment - 1) / alignment * alignment;
    PoolOptions options = {sizeof(IssuedTicket) + grant_room, TICKETS_PER_BLOCK, limit};
    return (Tickets){.pool = pool_create(options)};
}

void tickets_free(Tickets *tickets)
{
    pool_destroy(tickets->pool);
    map_free(&tickets->by_id);
    map_free(&tickets->newest_by_owner);
}

static void unlink_from_owner(Tickets *tickets, const IssuedTicket *issued)
{
    IssuedTicket *newest = map_remove_id(&tickets->newest_by_owner, issued->owner);
    IssuedTicket **link = &newest;
    while (*link != issued)
        link = &(*link)->older;
    *link = issued->older;
    if (newest)
        map_put_id(&tickets->newest_by_owner, issued->owner, newest);
}

static void discard(Tickets *tickets, IssuedTicket *issued)
{
    unlink_from_owner(tickets, issued);
    map_remove_id(&tickets->by_id, map_key(issued->ticket.id));
    sodium_memzero(&issued->ticket, sizeof issued->ticket);
    pool_return(tickets->pool, issued->handle);
}

static void make_room_for_owner(Tickets *tickets, uint64_t owner)
{
    IssuedTicket *issued = map_get_id(&tickets->newest_by_owner, owner);
    for (int count = 1; issued && count < TICKETS_PER_OWNER; count++)
        issued = issued->older;
    if (issued)
        discard(tickets, issued);
}

IssuedTicket *tickets_issue(Tickets *tickets, uint64_t owner, double now)
{
    make_room_for_owner(tickets, owner);
    Handle handle;
    IssuedTicket *issued = pool_take(tickets->pool, &handle);
    if (!issued)
        return NULL;
    issued->handle = handle;
    issued->owner = owner;
    issued->older = map_get_id(&tickets->newest_by_owner, owner);
    issued->expires_at = now + TICKET_LIFETIME_S;
    do
        randombytes_buf(&issued->ticket, sizeof issued->ticket);
    while (map_get_id(&tickets->by_id, map_key(issued->ticket.id)));
    map_put_id(&tickets->by_id, map_key(issued->ticket.id), issued);
    map_put_id(&tickets->newest_by_owner, owner, issued);
    return issued;
}

IssuedTicket *tickets_find(const Tickets *tickets, const uint8_t *id, double now)
{
    IssuedTicket *issued = map_get_id(&tickets->by_id, map_key(id));
    if (!issued || now >= issued->expires_at)
        return NULL;
    return sodium_memcmp(issued->ticket.id, id, TRANSPORT_TICKET_SIZE) == 0 ? issued : NULL;
}

void tickets_expire(Tickets *tickets, double now)
{
    for (uint32_t index = 0; index < pool_extent(tickets->pool); index++) {
        IssuedTicket *issued = pool_at(tickets->pool, index);
        if (issued && now >= issued->expires_at)
            discard(tickets, issued);
    }
}
