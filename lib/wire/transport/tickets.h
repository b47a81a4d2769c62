/* The tickets that a server has issued: bounded in all, and for each owner. */
#pragma once

#include "core/map.h"
#include "core/pool.h"
#include "wire/transport/handshake.h"

typedef struct IssuedTicket IssuedTicket;

struct IssuedTicket {
    Ticket ticket;
    double expires_at;

    /* Once redeemed, it is kept a while to repeat a welcome that was lost. */
    bool is_redeemed;
    Offer offer;
    Welcome welcome;

    Handle handle;
    uint64_t owner;
    IssuedTicket *older; /* of the same owner */
    _Alignas(max_align_t) uint8_t grant[];
};

typedef struct {
    Pool *pool;
    Map by_id;
    Map newest_by_owner;
} Tickets;

Tickets tickets_create(uint32_t limit, size_t grant_size);
void tickets_free(Tickets *tickets);

/* A fresh ticket, whose grant the caller fills in. NULL at the limit. */
IssuedTicket *tickets_issue(Tickets *tickets, uint64_t owner, double now);

/* NULL for one that is unknown or has expired. */
IssuedTicket *tickets_find(const Tickets *tickets, const uint8_t *id, double now);

void tickets_expire(Tickets *tickets, double now);
