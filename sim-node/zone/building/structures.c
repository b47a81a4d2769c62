/* The structures that stand in the zone. */
#include "core/log.h"
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/core/hash.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/solids/solids.h"

#include <stdlib.h>

DECLARE_SYSTEM(structures);

Structures *structures_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, structures);
}

const Building *zone_building(const Zone *zone)
{
    return &structures_of(zone)->building;
}

bool structures_left_any_out(const Zone *zone)
{
    return structures_of(zone)->left_out > 0;
}

void entity_follow_access(Entity *entity, const Piece *piece)
{
    entity->owner = piece->is_public ? 0 : piece->structure->owner;
    entity->is_shared = piece->structure->is_shared;
}

ZoneStructure *structures_add(Zone *zone, const StoredStructure *stored)
{
    Structure *structure = building_add_structure(&structures_of(zone)->building, stored->number,
                                                  (Frame){stored->position, stored->yaw});
    if (structure) {
        structure->owner = stored->owner;
        structure->is_shared = stored->is_shared;
    }
    return zone_structure(structure);
}

static void release(ZoneStructure *structure)
{
    free(structure->queue.items);
    free(structure->going.items);
    free(structure->broken.items);
    free(structure->fallen.items);
    free(structure->unsaved.items);
}

void structures_remove(Zone *zone, ZoneStructure *structure)
{
    release(structure);
    building_remove_structure(&structures_of(zone)->building, &structure->base);
}

static void note_history(Zone *zone, const Piece *piece)
{
    uint64_t *history = &structures_of(zone)->history;
    fold(history, piece->number);
    fold(history, (uint64_t)piece->support << 2 | (uint64_t)piece->is_open << 1 | piece->is_public);
    FOLD_VALUE(history, piece->hp_lost);
    FOLD_VALUE(history, piece->place.position);
}

void piece_note_solids(Zone *zone, const Piece *piece)
{
    SolidBox outline = piece_outline(piece->type, &piece->place);
    outline.id = piece_solid_id(piece->number, 0);
    solids_note_change(zone, &outline);
}

/* A grid's places are worked out afresh, as a client does. */
static PiecePlace place_of(const StoredPiece *stored, const PieceType *type, Frame frame)
{
    PieceCell cell = {(int16_t)stored->x, (int16_t)stored->level, (int16_t)stored->z};
    if (type->shape == PIECE_FURNITURE)
        return (PiecePlace){PIECE_SLOT_FREE, cell, stored->position, stored->yaw};
    bool faces_east = stored->slot == PIECE_SLOT_EAST_WALL || stored->slot == PIECE_SLOT_EAST_DOOR;
    Side side = stored->slot == PIECE_SLOT_STAIRS ? frame_side_of(frame, stored->yaw)
                : faces_east                      ? SIDE_EAST
                                                  : SIDE_NORTH;
    return piece_place(frame, type->shape, cell, side);
}

static Piece *place(Zone *zone, const StoredPiece *stored)
{
    Building *building = &structures_of(zone)->building;
    Structure *structure = building_structure(building, stored->structure);
    const PieceType *type = content_piece(zone->content, stored->type);
    if (!structure || !type)
        return NULL;
    PiecePlace where = place_of(stored, type, structure->frame);
    bool holds_items = type->container || type->station;
    if (where.slot != stored->slot || (holds_items && stored->durable_id == 0))
        return NULL;
    return building_add(building, structure, stored->number, type, where);
}

Piece *pieces_add(Zone *zone, const StoredPiece *stored)
{
    Piece *piece = place(zone, stored);
    if (!piece) {
        if (structures_of(zone)->left_out++ == 0)
            LOG(LOG_WARNING, "pieces left out: the pack lacks a type, or has changed one",
                LOG_TEXT("zone", zone->name), LOG_TEXT("type", stored->type));
        return NULL;
    }
    piece->hp_lost = stored->hp_lost;
    piece->is_public = stored->is_public;
    if (stored->is_open)
        building_set_open(&structures_of(zone)->building, piece, true);
    zone_piece(piece)->builder = stored->builder;
    zone_piece(piece)->durable_id = stored->durable_id;
    zone_structure(piece->structure)->newest_piece = piece->number;
    if (piece->type->object)
        map_put_id(&structures_of(zone)->with_object, piece->number, piece);
    note_history(zone, piece);
    if (!zone->is_loading)
        piece_note_solids(zone, piece);
    zone_publish(zone, (ZoneEvent){ZONE_PIECE_ADDED, .piece = piece});
    return piece;
}

void pieces_remove(Zone *zone, PieceList pieces, bool shatter)
{
    zone_publish(zone, (ZoneEvent){ZONE_PIECES_GOING, .going = {pieces, shatter}});
    for (size_t index = 0; index < pieces.count; index++) {
        map_remove_id(&structures_of(zone)->with_object, pieces.items[index]->number);
        note_history(zone, pieces.items[index]);
        piece_note_solids(zone, pieces.items[index]);
    }
    building_remove(&structures_of(zone)->building, pieces);
}

void piece_publish_change(Zone *zone, const Piece *piece)
{
    note_history(zone, piece);
    zone_publish(zone, (ZoneEvent){ZONE_PIECE_CHANGED, .piece = piece});
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    structures_of(zone)->building.options =
        (BuildingOptions){zone->content,         zone->map,        zone->collision, zone->solids,
                          sizeof(ZoneStructure), sizeof(ZonePiece)};
    return true;
}

/* A fresh load brings in what was left out, and gives furniture its new size or object. */
static bool can_reload(const Zone *zone, const Content *next)
{
    bool has_pieces = zone_building(zone)->pieces.count > 0;
    for (size_t index = 0; has_pieces && index < zone->content->pieces.count; index++) {
        const PieceType *type = &zone->content->pieces.items[index];
        const PieceType *next_type = content_piece_by_id(next, type->id);
        if (!body_size_equal(type->body, next_type->body) || (next_type->object && !type->object))
            return false;
    }
    return !structures_left_any_out(zone);
}

static void reload(Zone *zone, UNUSED const Content *previous)
{
    Structures *structures = structures_of(zone);
    building_rebind(&structures->building, zone->content, zone->map);
    for (size_t index = 0; index < structures->reserved.count; index++) {
        PiecePlan *plan = &zone_structure(structures->reserved.items[index]->structure)->plan;
        plan->type = content_piece_by_id(zone->content, plan->type->id);
    }
}

static void hash(const Zone *zone, uint64_t *sum)
{
    fold(sum, structures_of(zone)->history);
    fold(sum, structures_of(zone)->last_number);
}

static void stop(Zone *zone)
{
    Structures *structures = structures_of(zone);
    size_t cursor = 0;
    for (ZoneStructure *next; (next = map_next(&structures->building.structures, &cursor));)
        release(next);
    building_free(&structures->building);
    map_free(&structures->with_object);
    free((void *)structures->unsettled.items);
    free((void *)structures->reserved.items);
}

const System structures_system = {
    .state_size = sizeof(Structures),
    .start = start,
    .can_reload = can_reload,
    .reload = reload,
    .hash = hash,
    .stop = stop,
};
