/* The names that the zone's parts use of each other. */
#pragma once

#include "core/pool.h"
#include "sim-node/zone/core/io.h"

typedef struct System System;
typedef struct Entity Entity;
typedef struct EntityClass EntityClass;
typedef struct Actor Actor;
typedef struct Player Player;
typedef struct Interactable Interactable;
typedef struct FixtureClass FixtureClass;
typedef struct AttackChoice AttackChoice;
typedef struct CarryoverWork CarryoverWork;
typedef struct Status Status;
typedef struct EffectHolds EffectHolds;
typedef struct Hit Hit;

/* A set of EntityKind. */
typedef uint32_t KindSet;

#define KIND_BIT(kind) (1U << (kind))
#define ACTOR_KINDS (KIND_BIT(ENTITY_PLAYER) | KIND_BIT(ENTITY_CREATURE))

/* A client's command that has yet to be settled. A zeroed one stands for no command. */
typedef struct {
    uint64_t player_id;
    int64_t presence;
    uint64_t op;
} CommandTicket;
