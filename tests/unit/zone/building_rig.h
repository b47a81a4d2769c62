/* What the tests of building share. */
#pragma once

#include "rig.h"

#include "sim-node/zone/building/structures.h"

enum { STARTING_WOOD = 1000 };

/* Two cells in a row, from the origin eastward, and shut all round. Its floor is at 0.2 m. */
typedef struct {
    uint32_t structure;
    uint32_t foundation; /* the western, like the rest but for the workbench */
    uint32_t doorway;    /* to the south */
    uint32_t door;
    uint32_t wall; /* to the north */
    uint32_t roof;
    uint32_t chest; /* against that wall */
    uint32_t workbench;
} Hut;

/* With STARTING_WOOD, and able to be in a group. */
void rig_join_builder(Rig *rig, uint64_t player, Vec3 position);

/* Tells the zone that the player's group has this member, or with 0 that they have none. */
void rig_set_mate(Rig *rig, uint64_t player, uint64_t mate);

const Done *rig_order(Rig *rig, uint64_t player, BuildOrder order);

/* These must be accepted, and give the piece's id. */
uint32_t rig_place(Rig *rig, uint64_t player, const char *piece, Vec3 position);
uint32_t rig_build(Rig *rig, uint32_t structure, const char *piece, Vec3 cell, Side side); /* Ann */

/* Ann joins 3 m south of the origin, and builds it. */
Hut rig_build_hut(Rig *rig);

/* NULL once it has gone. */
const Piece *rig_piece(const Rig *rig, uint32_t id);

const char *rig_use(Rig *rig, uint64_t player, uint32_t target);
const char *rig_demolish(Rig *rig, uint64_t player, uint32_t target, bool force);
const char *rig_set_access(Rig *rig, uint64_t player, uint32_t target, OpenTo access);

/* One hit by the player, which comes to this much. It takes no step. */
void rig_hurt_piece(Rig *rig, uint64_t player, uint32_t id, double damage);

/* Steps until the zone has loaded. */
void rig_restart(Rig *rig);

/* Steers the player that way for this long. */
void rig_push(Rig *rig, uint64_t player, Vec3 direction, uint16_t buttons, double seconds);

/* Whether a point is within the hut's walls, and under its roof. */
bool is_in_hut(Vec3 point);
