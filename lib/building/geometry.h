/* BUILD-1, BUILD-2: where a piece stands, and the upright boxes that it is made of. The server and
 * the client make the same boxes from the same numbers. */
#pragma once

#include "content/building.h"
#include "messages/building.h"
#include "motion/solid.h"

enum {
    PIECE_BOX_LIMIT = STAIR_STEPS,
    GROUND_LEVEL = -1, /* of furniture on open ground */
};

/* A structure's: the middle of its first foundation's top, and its turn. */
typedef struct {
    Vec3 position;
    float yaw;
} Frame;

typedef struct {
    int16_t x;
    int16_t level;
    int16_t z;
} PieceCell;

/* `position` is the middle of a slab's top, or of any other piece's foot. A wall runs across its
 * `yaw`, and stairs climb along theirs. Furniture has the cell of its slab. */
typedef struct {
    PieceSlot slot;
    PieceCell cell;
    Vec3 position;
    float yaw;
} PiecePlace;

typedef struct {
    SolidBox items[PIECE_BOX_LIMIT];
    size_t count;
} PieceBoxes;

Vec3 frame_to_world(Frame frame, Vec3 local);
Vec3 frame_to_local(Frame frame, Vec3 point);

/* The cell that a point is over or under, at the level whose slab is nearest. */
PieceCell frame_cell_at(Frame frame, Vec3 point);

/* The side that a yaw is nearest to facing. For a place's yaw, it gives that place again. */
Side frame_side_of(Frame frame, float yaw);

/* A south or west side gives the neighbouring cell's north or east. Furniture gets the middle. */
PiecePlace piece_place(Frame frame, PieceShape shape, PieceCell cell, Side side);

/* Those of a door are of a shut one. Their ids are left at 0. */
PieceBoxes piece_boxes(const PieceType *type, const PiecePlace *place);

/* One box around them all. */
SolidBox piece_outline(const PieceType *type, const PiecePlace *place);

/* A piece's solids have ids that follow from its number, and that no other solid has. */
static inline uint32_t piece_solid_id(uint32_t number, size_t box)
{
    return PIECE_ID_BIT | (number * PIECE_BOX_LIMIT + (uint32_t)box);
}

/* 0 for a solid that is no piece's. */
static inline uint32_t piece_number_of_solid(uint32_t solid_id)
{
    return solid_id & PIECE_ID_BIT ? (solid_id & ~PIECE_ID_BIT) / PIECE_BOX_LIMIT : 0;
}
