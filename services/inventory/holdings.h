/* Tells quests how many a player has of the items that possess objectives name (QST-3). */
#pragma once

#include "rules/bag.h"
#include "service/work.h"

typedef struct {
    Stacks bag;
    Stacks equipment;
} Possessions;

void holdings_report_all(Work *work, uint64_t player_id, const Belongings *now);

/* Sends nothing if no such count differs from `before`. */
void holdings_report_changed(Work *work, uint64_t player_id, const Belongings *now,
                             Possessions before);
