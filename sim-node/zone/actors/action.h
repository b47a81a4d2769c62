/* ACT-1: what an actor is doing, and what that leaves it free to do. */
#pragma once

#include "sim-node/zone/core/machine.h"

/* Bits: what a state may permit. */
typedef enum {
    MAY_MOVE = 1 << 0,
    MAY_CAST = 1 << 1,
    MAY_SWITCH_WEAPON = 1 << 2,
    MAY_RESPAWN = 1 << 3,
} Permission;

typedef struct {
    Machine machine;
    Tick stun_ends;
    Tick grounded_at; /* the last tick on the ground */
    Tick airborne_at; /* and off it */
} Action;

void action_start(Zone *zone, Actor *actor);
void action_tick(Zone *zone, Actor *actor);

/* Publishes ENTITY_STATE_LEFT and ENTITY_STATE_ENTERED. */
void action_enter(Zone *zone, Actor *actor, ActionState next);

bool action_permits(const Actor *actor, Permission permission);

/* Never shortens a stun, and does nothing to the dead. */
void action_stun(Zone *zone, Actor *actor, double seconds);
