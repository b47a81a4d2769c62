/* BUILD-3, BUILD-4: where an order would put a piece, and whether it may go there. The zone and a
 * client's preview both plan, gather the bodies near the planned place, and judge. */
#pragma once

#include "building/access.h"
#include "building/building.h"

/* No piece reaches further than this from its position, over the ground. */
#define PIECE_RADIUS_M 2.2F

typedef struct {
    const PieceType *type;
    Structure *structure; /* NULL if it would start one, at `frame` */
    Frame frame;
    PiecePlace place;
    int support;
} PiecePlan;

typedef struct {
    uint64_t player_id;
    GroupMateList mates;
    Vec3 position;
    CONTENT_LIST(Cylinder) bodies;            /* of nodes, fixtures and other players' characters */
    CONTENT_LIST(const PiecePlan *) reserved; /* are being stored, and have a `structure` */
} Builder;

/* BUILD-3: whether an entity is among a builder's `bodies`. Wild creatures, and the builder's own
 * characters, are moved aside instead. `player_id` is the entity's. */
bool builder_is_blocked_by(uint64_t builder_id, uint32_t kind, uint64_t player_id);

/* The order for one who looks along `yaw` at `point`: in the nearest slot of a structure there,
 * preferring one that is free and would be carried, or else at that point. */
BuildOrder building_aim(const Building *building, const PieceType *type, Vec3 point, float yaw);

/* Refuses only an order that names no place: an unknown piece or structure, a cell that is not
 * whole, or a wall or the like with no structure. */
Refusal building_plan(const Building *building, const BuildOrder *order, PiecePlan *plan);

/* Every rule but the cost and the limits, which are inventory's. */
Refusal building_judge(const Building *building, const Builder *builder, const PiecePlan *plan);

/* BUILD-3: whether one who stands at `position` is near enough to work on a piece there. */
bool building_is_in_reach(const Building *building, Vec3 position, const PiecePlace *place);
