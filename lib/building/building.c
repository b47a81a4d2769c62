#include "building/building.h"

#include "building/support.h"
#include "motion/box_queries.h"
#include "motion/solid_set.h"

#include <stdlib.h>

static uint64_t key_of(PieceSlot slot, PieceCell cell)
{
    return (uint64_t)slot << 48 | (uint64_t)(uint16_t)cell.x << 32 |
           (uint64_t)(uint16_t)cell.level << 16 | (uint16_t)cell.z;
}

Structure *building_structure(const Building *building, uint32_t number)
{
    return map_get_id(&building->structures, number);
}

Piece *building_piece(const Building *building, uint32_t number)
{
    return map_get_id(&building->pieces, number);
}

Piece *building_piece_by_id(const Building *building, uint32_t id)
{
    return id & PIECE_ID_BIT ? building_piece(building, id & ~PIECE_ID_BIT) : NULL;
}

Piece *building_piece_of_solid(const Building *building, uint32_t solid_id)
{
    return building_piece(building, piece_number_of_solid(solid_id));
}

Piece *structure_piece_at(const Structure *structure, PieceSlot slot, PieceCell cell)
{
    return map_get_id(&structure->by_slot, key_of(slot, cell));
}

static bool is_better_slab(const Piece *slab, const Piece *best, float highest)
{
    float top = slab->place.position.y;
    return !best ||
           (best->place.position.y > highest ? top < best->place.position.y
                                             : top > best->place.position.y && top <= highest);
}

Piece *building_slab_at(const Building *building, Vec3 point, float highest)
{
    Bounds column = {{point.x, -INFINITY, point.z}, {point.x, INFINITY, point.z}};
    SolidSearch search;
    solid_search_begin(&search, building->options.solids, NULL, column);
    Piece *best = NULL;
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        Piece *piece = building_piece_of_solid(building, solid->id);
        if (piece && piece->place.slot == PIECE_SLOT_SLAB && box_gap_to_point(solid, point) == 0 &&
            is_better_slab(piece, best, highest))
            best = piece;
    }
    return best;
}

static void *allocate(size_t size, size_t least)
{
    return memory_allocate(1, size > least ? size : least);
}

Structure *building_add_structure(Building *building, uint32_t number, Frame frame)
{
    if (building_structure(building, number))
        return NULL;
    Structure *structure = allocate(building->options.structure_size, sizeof(Structure));
    structure->number = number;
    structure->frame = frame;
    map_put_id(&building->structures, number, structure);
    return structure;
}

static void free_structure(Structure *structure)
{
    free((void *)structure->pieces.items);
    map_free(&structure->by_slot);
    free(structure);
}

void building_remove_structure(Building *building, Structure *structure)
{
    ASSERT(structure->pieces.count == 0);
    free_structure(map_remove_id(&building->structures, structure->number));
}

static void put_solids(Building *building, const Piece *piece)
{
    PieceBoxes boxes = piece_boxes(piece->type, &piece->place);
    for (size_t index = 0; index < boxes.count; index++) {
        boxes.items[index].id = piece_solid_id(piece->number, index);
        solid_set_put(building->options.solids, &boxes.items[index]);
    }
}

static void remove_solids(Building *building, const Piece *piece)
{
    SolidSet *solids = building->options.solids;
    for (size_t index = 0; index < PIECE_BOX_LIMIT; index++) {
        if (!solid_set_find(solids, piece_solid_id(piece->number, index)))
            return;
        solid_set_remove(solids, piece_solid_id(piece->number, index));
    }
}

Piece *building_add(Building *building, Structure *structure, uint32_t number,
                    const PieceType *type, PiecePlace place)
{
    Piece *neighbour = structure_piece_at(structure, place.slot, place.cell);
    if (number == 0 || number > PIECE_NUMBER_LIMIT || building_piece(building, number) ||
        (neighbour && place.slot != PIECE_SLOT_FREE))
        return NULL;
    Piece *piece = allocate(building->options.piece_size, sizeof(Piece));
    *piece = (Piece){
        .number = number,
        .type = type,
        .structure = structure,
        .place = place,
        .index = (uint32_t)structure->pieces.count,
        .next_in_slot = neighbour,
    };
    *ARRAY_PUSH(&structure->pieces) = piece;
    map_put_id(&structure->by_slot, key_of(place.slot, place.cell), piece);
    map_put_id(&building->pieces, number, piece);
    put_solids(building, piece);
    support_add(building, piece);
    return piece;
}

static void vacate_slot(Piece *piece)
{
    Map *by_slot = &piece->structure->by_slot;
    uint64_t key = key_of(piece->place.slot, piece->place.cell);
    Piece *first = map_remove_id(by_slot, key);
    Piece **link = &first;
    while (*link != piece)
        link = &(*link)->next_in_slot;
    *link = piece->next_in_slot;
    if (first)
        map_put_id(by_slot, key, first);
}

void building_remove(Building *building, PieceList pieces)
{
    support_remove(building, pieces);
    for (size_t index = pieces.count; index-- > 0;) {
        Piece *piece = pieces.items[index];
        PieceArray *all = &piece->structure->pieces;
        all->items[piece->index] = all->items[--all->count];
        all->items[piece->index]->index = piece->index;
        vacate_slot(piece);
        remove_solids(building, piece);
        free(map_remove_id(&building->pieces, piece->number));
    }
}

void building_set_open(Building *building, Piece *door, bool is_open)
{
    door->is_open = is_open && door->type->shape == PIECE_DOOR;
    if (door->is_open)
        remove_solids(building, door);
    else if (door->type->shape == PIECE_DOOR)
        put_solids(building, door);
}

static bool bears_alike(const BuildMaterial *left, const BuildMaterial *right)
{
    return left->support == right->support && left->loss_up == right->loss_up &&
           left->loss_across == right->loss_across;
}

void building_rebind(Building *building, const Content *content, const GameMap *map)
{
    building->options.content = content;
    building->options.map = map;
    bool is_alike = true;
    size_t cursor = 0;
    for (Piece *piece; (piece = map_next(&building->pieces, &cursor));) {
        const PieceType *type = content_piece_by_id(content, piece->type->id);
        is_alike &= bears_alike(piece->type->material, type->material);
        piece->type = type;
    }
    if (!is_alike)
        support_recompute(building);
}

void building_free(Building *building)
{
    map_free_with_values(&building->pieces);
    size_t cursor = 0;
    for (Structure *structure; (structure = map_next(&building->structures, &cursor));)
        free_structure(structure);
    map_free(&building->structures);
    free((void *)building->affected.items);
    free((void *)building->raised.items);
    free((void *)building->falling.items);
    *building = (Building){.options = building->options};
}
