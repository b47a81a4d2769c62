/* PAL-5: a partner that gathers one resource for a store. What it carries is still loot, and
 * becomes an item only when inventory accepts its claim. */
#pragma once

#include "sim-node/zone/core/machine.h"

/* `resource` is NULL without an order. */
typedef struct {
    const Item *resource;
    Handle store;
    bool hurried;

    Machine machine; /* run for the owner's entity */
    Handle node;
    bool has_set_out;
    Tick strike_ends;
    Handle load[WORKER_LOAD_LIMIT];
    size_t load_count;
} Worker;

/* As a state of the partner's mind. Stopping drops the load, but keeps the order. */
void worker_start(Zone *zone, Entity *owner);
void worker_tick(Zone *zone, Entity *owner);
void worker_stop(Zone *zone, Entity *owner);
