/* The one flow of a trade, an evolution and a breeding. An op checks all that pals can, and begins
 * an exchange, which reserves its creatures and the room that it needs. Inventory then moves all
 * the items or none. Its answer frees what was reserved, and completes the exchange or drops it. */
#pragma once

#include "services/pals/roster.h"

/* `terms.goods` has the items that the player gives up, and the creatures to reserve. */
typedef struct {
    Roster roster;
    ExchangeRow terms;
} ExchangeSide;

/* Only a trade has two sides. */
typedef struct {
    ExchangeKind kind;
    ExchangeSide sides[2];
} Exchange;

/* Returns what the op's handler should. One with no items is completed at once. */
Refusal exchange_begin(Work *work, Exchange *exchange);

/* The terms of an exchange whose one player pays `cost`, and whose creatures end up as `species`.
 */
ExchangeRow exchange_terms(Work *work, ItemAmounts cost, PalChoiceList pals,
                           const Species *species);

/* One for each kind. It cannot fail: the items have moved, and the creatures have been reserved
 * since the op. It fills in the op's reply, and leaves the rosters open. */
typedef void Completion(Work *work, Exchange *exchange, void *reply);

Completion trade_complete;
Completion evolution_complete;
Completion breeding_complete;

/* One of `terms.goods.pals`. NULL only in a rehearsal, or if the rows are damaged. */
CreatureRow *exchange_creature(const ExchangeSide *side, size_t index);
