/* The structures of one zone, or the part of them that a client holds. It keeps each piece's
 * support right and its solids in a set, whatever the order in which pieces come and go. It judges
 * nothing, and nothing falls unless its user removes it: see plan.h and building_find_falling. */
#pragma once

#include "building/geometry.h"
#include "content/content.h"
#include "core/map.h"
#include "core/memory.h"

typedef struct Piece Piece;
typedef ARRAY(Piece *) PieceArray;

typedef struct {
    Piece **items;
    size_t count;
} PieceList;

/* Its user sets `owner` and `is_shared`. */
typedef struct {
    uint32_t number;
    Frame frame;
    uint64_t owner;
    bool is_shared; /* with the owner's group */
    PieceArray pieces;
    Map by_slot;
} Structure;

/* Its user sets `hp_lost`, `is_public` and `mode`. */
struct Piece {
    uint32_t number;
    int support;
    const PieceType *type;
    Structure *structure;
    PiecePlace place;
    double hp_lost;
    bool is_open; /* of a door, which then has no solid */
    bool is_public;
    uint8_t mode; /* of a station that a player is near: its CraftMode */

    /* Private. */
    uint8_t mark;
    int old_support;
    uint32_t index;      /* among its structure's */
    Piece *next_in_slot; /* of furniture */
};

/* All but the sizes must outlive it. */
typedef struct {
    const Content *content;
    const GameMap *map;
    const CollisionWorld *world; /* with `solids` */
    SolidSet *solids;
    size_t structure_size; /* of zeroed structs that begin with a Structure or a Piece, or 0 */
    size_t piece_size;
} BuildingOptions;

/* With its options set and the rest zeroed, it is empty and holds no memory. */
typedef struct {
    BuildingOptions options;
    Map structures; /* by number, like the next */
    Map pieces;
    PieceArray affected; /* private, like the rest */
    PieceArray raised;
    PieceArray falling;
} Building;

/* Leaves it empty. It does not take their solids out of the set. */
void building_free(Building *building);

/* Takes up a pack that may follow its own, and that keeps the size of all furniture. */
void building_rebind(Building *building, const Content *content, const GameMap *map);

/* These give NULL for what it lacks. */
Structure *building_structure(const Building *building, uint32_t number);
Piece *building_piece(const Building *building, uint32_t number);
Piece *building_piece_by_id(const Building *building, uint32_t id);
Piece *building_piece_of_solid(const Building *building, uint32_t solid_id);

/* In PIECE_SLOT_FREE, the first of that cell's furniture. */
Piece *structure_piece_at(const Structure *structure, PieceSlot slot, PieceCell cell);

/* BUILD-7: the foundation or other slab that a point is over or under, or NULL. Of several, the
 * highest that is not above `highest`, or else the lowest. */
Piece *building_slab_at(const Building *building, Vec3 point, float highest);

/* NULL if the number is taken. */
Structure *building_add_structure(Building *building, uint32_t number, Frame frame);

/* For one that has no piece. */
void building_remove_structure(Building *building, Structure *structure);

/* NULL if the slot is taken, or the number is taken or out of range. */
Piece *building_add(Building *building, Structure *structure, uint32_t number,
                    const PieceType *type, PiecePlace place);

/* Frees these pieces and no others. None is listed twice. The list may be building_find_falling's,
 * but not a structure's own. */
void building_remove(Building *building, PieceList pieces);

void building_set_open(Building *building, Piece *door, bool is_open);

/* BUILD-5: what a piece there has or would have. It needs at least 1. */
int structure_support_at(const Structure *structure, const PieceType *type,
                         const PiecePlace *place);

/* BUILD-11: these pieces, and then all that their going would leave without support. It changes
 * nothing, and the list lasts until it is next called. */
PieceList building_find_falling(Building *building, PieceList going);

static inline uint32_t piece_id(const Piece *piece)
{
    return PIECE_ID_BIT | piece->number;
}

static inline double piece_max_hp(const Piece *piece)
{
    return piece->type->material->hp;
}

static inline double piece_hp(const Piece *piece)
{
    return fmax(piece_max_hp(piece) - piece->hp_lost, 0);
}

/* Whether the interaction contract has a use for it. */
static inline bool piece_is_usable(const Piece *piece)
{
    const PieceType *type = piece->type;
    return type->shape == PIECE_DOOR || type->container || type->station || type->object;
}
