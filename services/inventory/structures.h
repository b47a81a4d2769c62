/* BUILD-4, BUILD-9, BUILD-12, BUILD-13: stored structures and pieces, and what they were built for.
 * schemas/migrations/inventory/016_structures.sql says what the columns mean. */
#pragma once

#include "messages/structures.h"
#include "service/pre_handler.h"
#include "services/inventory/transaction.h"

RECORD(BuiltZoneRow,
       (1, TEXT, zone),
       (2, UINT, last_number),
       (3, INT, pieces),
       (4, LONG, spilt_piles));

RECORD(StructureRow,
       (1, TEXT, block),
       (2, UINT, number),
       (3, TEXT, zone),
       (4, VEC3, position),
       (5, FLOAT, yaw),
       (6, ID, owner),
       (7, BOOL, is_shared),
       (8, INT, pieces));

RECORD(PieceRow,
       (1, TEXT, block),
       (2, UINT, number),
       (3, TEXT, zone),
       (4, UINT, structure),
       (5, TEXT, type),
       (6, ENUM(PieceSlot), slot),
       (7, INT, x),
       (8, INT, level),
       (9, INT, z),
       (10, VEC3, position),
       (11, FLOAT, yaw),
       (12, ID, builder),
       (13, REAL, hp_lost),
       (14, BOOL, is_open),
       (15, BOOL, is_public),
       (16, ID, durable_id),
       (17, TEXT, paid));

RECORD(PieceCountRow,
       (1, ID, player_id),
       (2, TEXT, type),
       (3, INT, count));

RECORD(FurnitureRow,
       (1, ID, id),
       (2, BOOL, has_had_job));

RECORD(SpiltPileRow,
       (1, ID, number),
       (2, TEXT, zone),
       (3, VEC3, position),
       (4, ID, owner),
       (5, BOOL, is_shared),
       (6, BOOL, is_public));

TABLE(built_zones, BuiltZoneRow, .key_columns = 1);
TABLE(structures, StructureRow, .key_columns = 2);
TABLE(pieces, PieceRow, .key_columns = 2);
TABLE(piece_counts, PieceCountRow, .key_columns = 2);
TABLE(furniture, FurnitureRow, .key_columns = 1);
TABLE(spilt_piles, SpiltPileRow, .key_columns = 1);

/* As it is stored, or else empty. */
static inline BuiltZoneRow built_zone(Work *work, const char *zone)
{
    const BuiltZoneRow *row = built_zones_row(work, BY_TEXT(zone));
    return row ? *row : (BuiltZoneRow){.zone = zone};
}

/* structures.c */

Handler inventory_place_piece;
Handler inventory_repair_piece;
Handler inventory_remove_pieces;
Handler inventory_save_pieces;

void inventory_find_blocks(PreHandler *pre);
Handler inventory_load_pieces;
void inventory_list_structures(PreHandler *pre);

/* What is not refunded goes to `sink`. A structure or piece that is not there is refused before
 * anything has changed. */
Refusal pieces_remove(Work *work, const char *zone, const PieceRemoval *removal, const char *reason,
                      Sink sink);

/* furniture.c: built containers and stations, and the piles that they spill. */

/* False for a fixture's id. */
bool furniture_is_gone(Work *work, uint64_t durable_id);

uint64_t furniture_add(Work *work);

/* Whether the bench can take a job. Of a built station, this notes that it has had one. */
bool furniture_admit_job(Work *work, uint64_t station, uint64_t bench_owner);

/* Ends any job at it, and spills what it holds. True if that made a pile, which the caller adds to
 * the zone's count. */
bool furniture_remove(Work *work, const StructureRow *structure, const PieceRow *piece);

/* False if the zone has no such pile. */
bool spilt_pile_destroy(Work *work, const char *zone, uint64_t number, const char *reason,
                        Sink sink);

void inventory_find_spilt_piles(PreHandler *pre);
Handler inventory_list_spilt_piles;
Handler inventory_take_spilt_pile;
