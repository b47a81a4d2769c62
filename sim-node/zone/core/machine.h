/* A state machine is a table of states, indexed by its owner's enum. */
#pragma once

#include "sim-node/zone/core/entity.h"

/* Any may be NULL. Only `tick` may switch the machine. */
typedef struct {
    EntityVisitor *enter;
    EntityVisitor *tick;
    EntityVisitor *exit;
} State;

typedef struct {
    const State *states;
    int current;
    Tick entered_at;
} Machine;

/* Enters the first state of the table. */
void machine_start(Zone *zone, Entity *owner, Machine *machine, const State *states);

/* Leaves the current state and enters `next`, even if that is the same one. */
void machine_switch(Zone *zone, Entity *owner, Machine *machine, int next);
void machine_tick(Zone *zone, Entity *owner, const Machine *machine);
