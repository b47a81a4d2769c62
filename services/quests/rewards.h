/* Paying for a quest or a dex tier. */
#pragma once

#include "service/work.h"

/* Has inventory pay the subject once this transaction commits. `reason` goes in its ledgers. */
void reward_send(Work *work, const char *reason, const QuestReward *reward);
