/* The trade window, between a client and its zone. Nothing of it is stored: see pals.trade. */
#pragma once

#include "messages/pals.h"

/* To a player whom another has invited. Inviting that `entity` in turn opens the window. */
RECORD(TradeInvitation,
       (1, ENTITY, entity),
       (2, ID, player_id),
       (3, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (4, REAL, expires_in_s));

RECORD(TradeTarget,
       (1, ENTITY, target));

/* Items from the bag, and creatures from the party or the box. */
RECORD(TradeOffer,
       (1, LIST(ItemCount), items, .optional = true, .max = TRADE_ITEM_LIMIT),
       (2, LIST(PalChoice), pals, .optional = true, .max = TRADE_PAL_LIMIT));

RECORD(TradeAcceptance,
       (1, LONG, revision));

RECORD(TradeOfferView,
       (1, ID, player_id),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (3, LIST(ItemCount), items, .max = TRADE_ITEM_LIMIT),
       (4, LIST(PalView), pals, .max = TRADE_PAL_LIMIT),
       (5, BOOL, accepted));

typedef enum { TRADE_OPEN, TRADE_COMPLETED, TRADE_CANCELLED } TradeState;

static const char *const TradeState_names[] = {"open", "completed", "cancelled", NULL};

/* To both sides, at each change. One that is still open when both have accepted is being stored. */
RECORD(TradeView,
       (1, ENUM(TradeState), state),
       (2, LONG, revision, .doc = "From 1. It rises with each offer."),
       (3, NESTED(TradeOfferView), mine),
       (4, NESTED(TradeOfferView), theirs),
       (5, TEXT, code, .optional = true, .max = CODE_LIMIT, .doc = "Why it was cancelled."));
