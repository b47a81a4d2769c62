/* What players build with: materials, types of piece, and the rules of building. */
#pragma once

#include "content/items.h"

enum {
    BUILDING_CELL_M = 3, /* BUILD-1: the side of a structure's cubes */
    STAIR_STEPS = 8,     /* in one cube */
};

/* BUILD-5: the support that it starts with, and loses in each direction. */
struct BuildMaterial {
    CONTENT_ROW;
    int support;
    int loss_up;
    int loss_across;
    double hp;
};

typedef enum {
    PIECE_FOUNDATION,
    PIECE_FLOOR,
    PIECE_ROOF,
    PIECE_WALL,
    PIECE_WINDOW,
    PIECE_DOORWAY,
    PIECE_DOOR,
    PIECE_STAIRS,
    PIECE_FURNITURE,
    PIECE_SHAPE_COUNT,
} PieceShape;

static const char *const PieceShape_names[] = {
    "foundation", "floor", "roof", "wall", "window", "doorway", "door", "stairs", "furniture", NULL,
};

struct PieceType {
    CONTENT_ROW;
    PieceShape shape;
    const BuildMaterial *material;
    ItemAmounts cost;
    const PropType *debris;         /* or NULL */
    const ContainerType *container; /* furniture has at most one of these three */
    const StationType *station;
    const ObjectType *object;
    BodySize body; /* of furniture: its own, or else that of one of those */
};

typedef struct {
    float reach_m;           /* from the builder, over the ground */
    float foundation_lift_m; /* of a first foundation above the ground */
    float foundation_gap_m;  /* the most between a foundation and the ground */
    float claim_m;           /* around each piece */
    float door_reach_m;
    double door_hold_s;
    int collapse_shards;   /* a second, in a zone */
    int pieces_per_player; /* standing, in a world */
    int pieces_per_zone;
    int objects_per_player; /* standing pieces that have one, in a zone */
} BuildingRules;
