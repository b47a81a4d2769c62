/* BUILD-5, BUILD-6. Support is the best of all paths from a foundation. A new piece can only raise
 * others. A removal zeroes those whose best path may have run through it, and raises them again. */
#include "building/support.h"

typedef enum { CARRIED_UP, CARRIED_ACROSS, HELD } Carriage;
typedef enum { UNMARKED, AFFECTED, GOING } Mark;

/* `offset` leads from the carrier's cell to the load's. */
typedef struct {
    PieceSlot carrier;
    PieceSlot load;
    PieceCell offset;
    Carriage carriage;
} Joint;

static const Joint JOINTS[] = {
    {PIECE_SLOT_SLAB, PIECE_SLOT_NORTH_WALL, {0, 0, 0}, CARRIED_UP},
    {PIECE_SLOT_SLAB, PIECE_SLOT_NORTH_WALL, {0, 0, -1}, CARRIED_UP},
    {PIECE_SLOT_SLAB, PIECE_SLOT_EAST_WALL, {0, 0, 0}, CARRIED_UP},
    {PIECE_SLOT_SLAB, PIECE_SLOT_EAST_WALL, {-1, 0, 0}, CARRIED_UP},
    {PIECE_SLOT_SLAB, PIECE_SLOT_STAIRS, {0, 0, 0}, CARRIED_UP},
    {PIECE_SLOT_SLAB, PIECE_SLOT_SLAB, {1, 0, 0}, CARRIED_ACROSS},
    {PIECE_SLOT_SLAB, PIECE_SLOT_SLAB, {-1, 0, 0}, CARRIED_ACROSS},
    {PIECE_SLOT_SLAB, PIECE_SLOT_SLAB, {0, 0, 1}, CARRIED_ACROSS},
    {PIECE_SLOT_SLAB, PIECE_SLOT_SLAB, {0, 0, -1}, CARRIED_ACROSS},
    {PIECE_SLOT_SLAB, PIECE_SLOT_FREE, {0, 0, 0}, HELD},
    {PIECE_SLOT_NORTH_WALL, PIECE_SLOT_NORTH_WALL, {0, 1, 0}, CARRIED_UP},
    {PIECE_SLOT_NORTH_WALL, PIECE_SLOT_SLAB, {0, 1, 0}, CARRIED_UP},
    {PIECE_SLOT_NORTH_WALL, PIECE_SLOT_SLAB, {0, 1, 1}, CARRIED_UP},
    {PIECE_SLOT_NORTH_WALL, PIECE_SLOT_NORTH_DOOR, {0, 0, 0}, HELD},
    {PIECE_SLOT_EAST_WALL, PIECE_SLOT_EAST_WALL, {0, 1, 0}, CARRIED_UP},
    {PIECE_SLOT_EAST_WALL, PIECE_SLOT_SLAB, {0, 1, 0}, CARRIED_UP},
    {PIECE_SLOT_EAST_WALL, PIECE_SLOT_SLAB, {1, 1, 0}, CARRIED_UP},
    {PIECE_SLOT_EAST_WALL, PIECE_SLOT_EAST_DOOR, {0, 0, 0}, HELD},
};

typedef void LoadVisitor(Building *building, Piece *load, int offered);

static PieceCell moved(PieceCell cell, PieceCell offset, int times)
{
    return (PieceCell){(int16_t)(cell.x + times * offset.x),
                       (int16_t)(cell.level + times * offset.level),
                       (int16_t)(cell.z + times * offset.z)};
}

static bool is_grounded(const PieceType *type, const PiecePlace *place)
{
    return type->shape == PIECE_FOUNDATION ||
           (type->shape == PIECE_FURNITURE && place->cell.level == GROUND_LEVEL);
}

static int offer(const Piece *carrier, const PieceType *load, Carriage carriage)
{
    const BuildMaterial *material = load->material;
    const int losses[] = {
        [CARRIED_UP] = material->loss_up, [CARRIED_ACROSS] = material->loss_across, [HELD] = 0};
    int left = carrier->support - losses[carriage];
    if (left < 0 || (load->shape == PIECE_DOOR && carrier->type->shape != PIECE_DOORWAY))
        return 0;
    return left < material->support ? left : material->support;
}

int structure_support_at(const Structure *structure, const PieceType *type, const PiecePlace *place)
{
    if (is_grounded(type, place))
        return type->material->support;
    int best = 0;
    for (const Joint *joint = JOINTS; structure && joint < JOINTS + COUNT_OF(JOINTS); joint++) {
        if (joint->load != place->slot)
            continue;
        const Piece *carrier =
            structure_piece_at(structure, joint->carrier, moved(place->cell, joint->offset, -1));
        int offered = carrier ? offer(carrier, type, joint->carriage) : 0;
        best = offered > best ? offered : best;
    }
    return best;
}

static void visit_loads(Building *building, const Piece *carrier, LoadVisitor *visit)
{
    for (const Joint *joint = JOINTS; joint < JOINTS + COUNT_OF(JOINTS); joint++) {
        if (joint->carrier != carrier->place.slot)
            continue;
        Piece *load = structure_piece_at(carrier->structure, joint->load,
                                         moved(carrier->place.cell, joint->offset, 1));
        for (; load; load = load->next_in_slot)
            visit(building, load, offer(carrier, load->type, joint->carriage));
    }
}

static void raise_to(Building *building, Piece *piece, int support)
{
    if (support <= piece->support || piece->mark == GOING)
        return;
    piece->support = support;
    *ARRAY_PUSH(&building->raised) = piece;
}

static void raise_by_carriers(Building *building, Piece *piece)
{
    raise_to(building, piece, structure_support_at(piece->structure, piece->type, &piece->place));
}

static void spread(Building *building)
{
    for (size_t next = 0; next < building->raised.count; next++)
        visit_loads(building, building->raised.items[next], raise_to);
    building->raised.count = 0;
}

void support_add(Building *building, Piece *piece)
{
    raise_by_carriers(building, piece);
    spread(building);
}

static void affect(Building *building, Piece *piece, Mark mark)
{
    piece->mark = (uint8_t)mark;
    piece->old_support = piece->support;
    *ARRAY_PUSH(&building->affected) = piece;
}

static void affect_if_dependent(Building *building, Piece *load, int offered)
{
    if (load->mark == UNMARKED && load->support <= offered &&
        !is_grounded(load->type, &load->place))
        affect(building, load, AFFECTED);
}

/* Leaves those that it has looked at marked, and listed as `affected`. */
static void withdraw(Building *building, PieceList going)
{
    PieceArray *affected = &building->affected;
    affected->count = 0;
    for (size_t index = 0; index < going.count; index++)
        affect(building, going.items[index], GOING);
    for (size_t next = 0; next < affected->count; next++) {
        visit_loads(building, affected->items[next], affect_if_dependent);
        affected->items[next]->support = 0;
    }
    for (size_t index = going.count; index < affected->count; index++)
        raise_by_carriers(building, affected->items[index]);
    spread(building);
}

void support_remove(Building *building, PieceList going)
{
    withdraw(building, going);
    for (size_t index = 0; index < building->affected.count; index++)
        building->affected.items[index]->mark = UNMARKED;
}

PieceList building_find_falling(Building *building, PieceList going)
{
    withdraw(building, going);
    building->falling.count = 0;
    for (size_t index = 0; index < building->affected.count; index++) {
        Piece *piece = building->affected.items[index];
        if (piece->support < 1)
            *ARRAY_PUSH(&building->falling) = piece;
        piece->support = piece->old_support;
        piece->mark = UNMARKED;
    }
    return (PieceList){building->falling.items, building->falling.count};
}

void support_recompute(Building *building)
{
    size_t cursor = 0;
    for (Piece *piece; (piece = map_next(&building->pieces, &cursor));) {
        piece->support = 0;
        raise_to(building, piece, structure_support_at(NULL, piece->type, &piece->place));
    }
    spread(building);
}
