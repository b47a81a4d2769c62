/* TRADE-2: what one side of a trade may offer. */
#pragma once

#include "content/content.h"
#include "core/refusal.h"
#include "messages/pals.h"

/* REFUSE_OUT_OF_RANGE past the pack's limits, and REFUSE_BAD_TRADE if it names something twice. */
Refusal trade_check_offer(const TradeRules *rules, ItemCountList items, PalChoiceList pals);
