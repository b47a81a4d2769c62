/* The methods of the test bank. Its head office runs in the role of pals, its branch as quests. */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

RECORD(Coins,
       (1, LONG, coins, .min = -2000000, .max = 2000000),
       (2, TEXT, claim),
       (3, TEXT, pin, .secret = true));

RECORD(Purse,
       (1, ID, player_id),
       (2, LONG, version),
       (3, LONG, coins),
       (4, TEXT, pin, .secret = true));

RECORD(Purses,
       (1, LIST(Purse), views, .max = ZONE_PLAYER_LIMIT));

METHOD(pals, bank_add, METHOD_OP, Coins, Purse);
METHOD(pals, bank_refresh, METHOD_QUERY, HeldVersions, Purses);
METHOD(sim, purses_changed, METHOD_NOTICE, Purses, Nothing);

/* Moves coins to the branch. */
METHOD(pals, bank_send, METHOD_OP, Coins, Purse);
METHOD(quests, bank_credit, METHOD_EFFECT, Coins, Nothing);

/* Moves coins back, and is answered once the branch has paid them or refused. */
METHOD(pals, bank_fetch, METHOD_OP, Coins, Purse);
METHOD(quests, bank_debit, METHOD_EFFECT, Coins, Nothing);
METHOD(pals, bank_debited, METHOD_EFFECT, Coins, Nothing);
