/* A run of the default pack's dungeon, which Ann owns. */
#pragma once

#include "rules/run.h"
#include "wounding.h"

static const Vec3 PORCH = {0, 0, -28};
static const Vec3 WINCH = {4, 0, -16}; /* in the guard room */
static const Vec3 HALL = {0, 0, 10};

/* The first leaves the zone empty, and the second has Ann arrive on the porch. */
void rig_open_run(Rig *rig);
void rig_begin_run(Rig *rig);

/* What the player was last told. */
const RunView *rig_run_view(const Rig *rig, uint64_t player);

/* Kills creatures until none is left, or the next wave comes. */
void rig_kill_wave(Rig *rig);

/* DUN-7: the result is stored, `witness` is told, monsters are gone and barriers open. */
void assert_run_failed(Rig *rig, uint64_t witness, RunFailure failure);
