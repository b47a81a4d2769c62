/* The tables of characters, holders and ledgers, which only transaction.c reads and writes. */
#pragma once

#include "messages/inventory.h"
#include "rules/ledger.h"
#include "service/work.h"

/* schemas/migrations/inventory/013_points_and_uses.sql has the form of the two lists. */
RECORD(CharacterRow,
       (1, ID, player_id),
       (2, LONG, version),
       (3, INT, level),
       (4, LONG, xp),
       (5, LONG, total_xp),
       (6, TEXT, active_weapon),
       (7, LONG, score),
       (8, BOOL, is_erased),
       (9, TEXT, spent_points),
       (10, INT, points_per_level),
       (11, LONG, use_count),
       (12, TEXT, latest_uses),
       (13, INT, data_bytes),
       (14, TEXT, world));

typedef struct {
    const char *owner; /* "player:12": all its holders are loaded together */
    const char *place; /* "bag" */
} HolderKey;

const char *storage_player_owner(Work *work, uint64_t player_id);

/* A character's version is stored with whatever changed last: its row, or one of its holders. So a
 * change to the bag alone writes one row. This gives the highest. */
CharacterRow storage_read_character(Work *work, uint64_t player_id);
void storage_write_character(Work *work, const CharacterRow *row);

/* Each list has room for one more. */
SpentPointsList storage_read_points(Work *work, const CharacterRow *row);
UsedItemList storage_read_uses(Work *work, const CharacterRow *row);
void storage_write_points(Work *work, CharacterRow *row, SpentPointsList spent);
void storage_write_uses(Work *work, CharacterRow *row, UsedItemList latest);

/* Any list of counts by key is stored as a holder's stacks are. It may be empty. */
Stacks storage_parse_list(Work *work, const char *stored);
const char *storage_format_list(Work *work, Stacks list);

Stacks storage_read_stacks(Work *work, HolderKey key);

/* Writes the holder if `now` differs from `stored`, and returns whether it did. An empty one has no
 * row, and so keeps no `version`, which is its character's or else 0. */
bool storage_write_stacks(Work *work, HolderKey key, Stacks stored, Stacks now, int64_t version);

void storage_append_move(Work *work, const LedgerEntry *entry, const char *op);

typedef struct {
    int64_t amount;
    int64_t bonus; /* the part of that which the world's xp_rate added, or took away */
} XpPayment;

/* `after` is the character once paid. */
void storage_append_xp(Work *work, const CharacterRow *after, XpPayment payment, const char *reason,
                       const char *op);

void storage_append_score(Work *work, uint64_t player_id, int64_t amount, const char *reason,
                          const char *op);
