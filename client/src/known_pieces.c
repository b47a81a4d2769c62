#include "client/src/known_pieces.h"

#include "building/packing.h"

#include <stdlib.h>

enum { KNOWN_PIECE_LIMIT = 100000 };

/* Nearer than this, each of a piece's boxes is within a solid's limits. */
static const float FARTHEST_M = RECORD_COORDINATE_LIMIT / 2.0F;

typedef struct {
    StoredStructure structure;
    PackedPiece piece;
} WaitingPiece;

static void set_aside(Map *waiting, const StoredStructure *structure, const PackedPiece *piece)
{
    WaitingPiece *copy = NEW(WaitingPiece);
    *copy = (WaitingPiece){*structure, *piece};
    map_put_id(waiting, piece->number, copy);
}

static void remove_if_empty(Building *building, Structure *structure)
{
    if (structure && structure->pieces.count == 0)
        building_remove_structure(building, structure);
}

static void set_owner(Structure *structure, const StoredStructure *stored)
{
    structure->owner = stored->owner;
    structure->is_shared = stored->is_shared;
}

static Piece *add(Building *building, const StoredStructure *stored, const PackedPiece *packed,
                  const PieceType *type)
{
    Structure *structure = building_structure(building, stored->number);
    if (!structure) {
        structure = building_add_structure(building, stored->number,
                                           (Frame){stored->position, stored->yaw});
        set_owner(structure, stored);
    }
    PiecePlace place =
        type->shape == PIECE_FURNITURE
            ? (PiecePlace){PIECE_SLOT_FREE, packed->cell, packed->position, packed->yaw}
            : piece_place(structure->frame, type->shape, packed->cell, packed->side);
    Piece *piece = NULL;
    if (vec3_length(place.position) < FARTHEST_M && structure->pieces.count < STRUCTURE_PIECE_LIMIT)
        piece = building_add(building, structure, packed->number, type, place);
    remove_if_empty(building, structure);
    return piece;
}

static void put(KnownPieces *known, const StoredStructure *stored, const PackedPiece *packed)
{
    Building *building = &known->building;
    const Content *content = building->options.content;
    free(map_remove_id(&known->waiting, packed->number));
    Piece *piece = building_piece(building, packed->number);
    if (!piece && building->pieces.count + known->waiting.count < KNOWN_PIECE_LIMIT) {
        const PieceType *type = content ? content_piece_by_id(content, packed->type) : NULL;
        known->added++;
        if (type)
            piece = add(building, stored, packed, type);
        else
            set_aside(&known->waiting, stored, packed);
    }
    if (!piece)
        return;
    piece->hp_lost = packed->hp_lost;
    piece->is_public = packed->is_public;
    piece->mode = packed->mode;
    if (piece->is_open != packed->is_open)
        building_set_open(building, piece, packed->is_open);
}

/* `pieces` lists none twice. */
static void remove_pieces(Building *building, const Map *pieces)
{
    PieceList list = {NEW_ARRAY(Piece *, pieces->count + 1), 0};
    Map structures = {0};
    size_t cursor = 0;
    for (Piece *piece; (piece = map_next(pieces, &cursor));) {
        list.items[list.count++] = piece;
        map_put_id(&structures, piece->structure->number, piece->structure);
    }
    building_remove(building, list);
    cursor = 0;
    for (Structure *structure; (structure = map_next(&structures, &cursor));)
        remove_if_empty(building, structure);
    map_free(&structures);
    free((void *)list.items);
}

void known_pieces_rebind(KnownPieces *known, BuildingOptions options)
{
    Building *building = &known->building;
    Map all = known->waiting;
    size_t cursor = 0;
    for (const Piece *piece; (piece = map_next(&building->pieces, &cursor));) {
        StoredStructure structure = packed_structure_of(piece->structure);
        PackedPiece packed = packed_piece_of(piece);
        set_aside(&all, &structure, &packed);
    }
    if (building->pieces.count > 0)
        remove_pieces(building, &building->pieces);
    building_free(building);
    building->options = options;
    known->waiting = (Map){0};
    cursor = 0;
    for (const WaitingPiece *next; (next = map_next(&all, &cursor));)
        put(known, &next->structure, &next->piece);
    known->added = 0;
    map_free_with_values(&all);
}

static void take_removals(KnownPieces *known, Bytes numbers)
{
    Map going = {0};
    Reader reader = reader_of(numbers);
    for (uint32_t number = 0; packed_number_read(&reader, &number);) {
        Piece *piece = building_piece(&known->building, number);
        if (piece)
            map_put_id(&going, number, piece);
        free(map_remove_id(&known->waiting, number));
    }
    if (going.count > 0)
        remove_pieces(&known->building, &going);
    map_free(&going);
}

void known_pieces_take(KnownPieces *known, const PieceChanges *changes)
{
    take_removals(known, changes->removed);
    for (size_t index = 0; index < changes->structures.count; index++) {
        const StructurePieces *run = &changes->structures.items[index];
        Structure *structure = building_structure(&known->building, run->structure.number);
        if (structure)
            set_owner(structure, &run->structure);
        Reader reader = reader_of(run->pieces);
        for (PackedPiece piece = {0}; packed_piece_read(&reader, &piece);)
            put(known, &run->structure, &piece);
    }
    /* A structure that has shrunk keeps its memory, which a server could otherwise pile up. */
    if (known->added > 4 * (size_t)KNOWN_PIECE_LIMIT)
        known_pieces_rebind(known, known->building.options);
}

void known_pieces_take_mates(KnownPieces *known, const GroupMates *mates)
{
    known->mates.count = 0;
    for (size_t index = 0; index < mates->mates.count; index++)
        *ARRAY_PUSH(&known->mates) = mates->mates.items[index];
}

void known_pieces_free(KnownPieces *known)
{
    building_free(&known->building);
    map_free_with_values(&known->waiting);
    free(known->mates.items);
    *known = (KnownPieces){0};
}
