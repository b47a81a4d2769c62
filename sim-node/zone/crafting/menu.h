/* CRAFT-2: the recipe menu, from which alone a job is started. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    Handle station; /* null while none is open */
    Tick opened_at;
} OpenMenu;

/* Closes any other that the player has open. */
void menu_open(Zone *zone, Player *player, Entity *station);
