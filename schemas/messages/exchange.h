/* Between pals, which reserves the creatures of a trade, an evolution or a breeding, and inventory,
 * which moves its items. The subject is the first player.
 *
 *     pals.trade, evolve or breed -> inventory.exchange -> pals.exchanged
 */
#pragma once

#include "messages/pals.h"

typedef enum { EXCHANGE_TRADE, EXCHANGE_EVOLUTION, EXCHANGE_BREEDING } ExchangeKind;

static const char *const ExchangeKind_names[] = {"trade", "evolve", "breed", NULL};

RECORD(ItemsGiven,
       (1, ID, player_id),
       (2, LIST(ItemCount), items, .max = TRADE_ITEM_LIMIT));

/* A trade has two sides, and each gets the other's items. Otherwise the one side pays a cost. */
RECORD(ExchangeOrder,
       (1, ID, id),
       (2, ENUM(ExchangeKind), kind),
       (3, LIST(ItemsGiven), sides, .min = 1, .max = 2));

/* `refusal` is a code, and then nothing has moved. */
RECORD(ExchangeOutcome,
       (1, ID, id),
       (2, TEXT, refusal, .optional = true, .max = CODE_LIMIT));

METHOD(inventory, exchange, METHOD_EFFECT, ExchangeOrder, Nothing);
METHOD(pals, exchanged, METHOD_EFFECT, ExchangeOutcome, Nothing);

/* Pals sends these to itself, for what a player's creatures are owed after they have been traded
 * away: XP from a kill that was paid late, and the erasure of the names that the player gave. */
METHOD(pals, forward_xp, METHOD_EFFECT, PalXp, Nothing);
METHOD(pals, forget_names, METHOD_EFFECT, Nothing, Nothing);

/* BREED-2. Pals calls it itself, when one of the subject's eggs is due. */
METHOD(pals, hatch, METHOD_WRITE, Nothing, Nothing);
