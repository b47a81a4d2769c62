/* One handler's access to what inventory stores. It opens a transaction, asks for characters and
 * holders, applies lib/rules to them with the transaction's ledger, and closes it. Closing writes
 * the holders and the ledger's entries together, and nothing else writes either. A handler that
 * only reads, or refuses, need not close. */
#pragma once

#include "rules/bag.h"
#include "rules/level.h"
#include "rules/stats.h"
#include "service/work.h"

typedef struct Transaction Transaction;
typedef struct Character Character;

extern const Table *const inventory_tables[];

/* `reason` goes in the ledger, with the Work's op or else the one given. */
Transaction *transaction_open(Work *work, const char *reason);
Transaction *transaction_open_for_op(Work *work, const char *reason, const char *op);

/* Also lets owed items into any room that has appeared. Each character that changed gets a new
 * version and is pushed to the sim-nodes, and quests hears of the counts that it follows. */
void transaction_close(Transaction *transaction);

Ledger *transaction_ledger(Transaction *transaction);

/* Asking again gives the same one. */
Character *transaction_character(Transaction *transaction, uint64_t player_id);
Belongings *transaction_belongings(Transaction *transaction, uint64_t player_id);
Holder *transaction_escrow(Transaction *transaction, uint64_t station, uint64_t bench_owner);
Holder *transaction_output(Transaction *transaction, uint64_t station, uint64_t bench_owner);
Holder *transaction_pile(Transaction *transaction, uint64_t pile);
Holder *transaction_container(Transaction *transaction, uint64_t container, size_t slots);
Holder *transaction_personal_container(Transaction *transaction, uint64_t container, size_t slots,
                                       uint64_t player_id);
Holder *transaction_materials(Transaction *transaction, const char *zone, uint32_t structure);

/* Parses no stack. */
int64_t transaction_character_version(Work *work, uint64_t player_id);

Belongings *character_belongings(Character *character);
int64_t character_version(const Character *character);
Progress character_progress(const Character *character);

/* WORLD-3: what is earned is scaled by the world's xp_rate, and this gives the result. What is
 * gained, from an admin, is not. */
int64_t character_earn_xp(Character *character, int64_t xp);
void character_gain_xp(Character *character, int64_t xp);

/* Levels go with it, and if they had paid for spent stat points, all are free again. False, and
 * nothing changed, if the character has less. */
bool character_lose_xp(Character *character, int64_t xp);

/* From now on, closing the transaction takes away all the character's items, XP and score. A gain
 * that was under way is thus paid, as its sender and the audit expect, and goes in the same commit.
 */
void character_erase(Character *character);
bool character_is_erased(const Character *character);

/* For data.c: the size of the character's custom data, and that it has changed. */
int character_data_bytes(const Character *character);
void character_note_data(Character *character, int bytes);

SpentPointsList character_spent_points(const Character *character);
Refusal character_spend_points(Character *character, SpentPoints order);

/* USE-1: notes that one of the item has been spent on its effects. */
ItemUses character_uses(const Character *character);
void character_note_use(Character *character, const char *item);

int64_t character_score(const Character *character);
void character_gain_score(Character *character, int64_t score);

/* A slot's key. */
const char *character_active_weapon(const Character *character);
void character_switch_weapon(Character *character, int step);
