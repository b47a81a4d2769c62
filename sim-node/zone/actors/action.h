/* ACT-1: what an actor is doing, and what that leaves it free to do. */
#pragma once

#include "motion/permission.h"
#include "sim-node/zone/core/machine.h"

typedef struct {
    Machine machine;
    Tick stun_ends;
} Action;

void action_start(Zone *zone, Actor *actor);
void action_tick(Zone *zone, Actor *actor);

/* Publishes ENTITY_STATE_LEFT and ENTITY_STATE_ENTERED. */
void action_enter(Zone *zone, Actor *actor, ActionState next);

bool action_permits(const Actor *actor, Permission permission);

/* Never shortens a stun, and does nothing to the dead. */
void action_stun(Zone *zone, Actor *actor, double seconds);
