/* The zone tests' rig, on a pack that is loaded only once. It checks every record that the zone
 * puts out against its limits. */
#pragma once

#include "tests/unit/zone/rig.h"

#define SANDBOX_START_MS 1700000000000

enum { SANDBOX_HUT_SIZE = 7 };

/* For a player at the origin. Its foundation gets the number 1, and the rest follow. */
extern const BuildOrder sandbox_hut[SANDBOX_HUT_SIZE];

/* With no zone yet. */
Rig *sandbox_create(void);
void sandbox_destroy(Rig *rig);

/* Asks for one of each thing that can be used, hit or carried, all close to the origin. */
void sandbox_furnish(Rig *rig);
