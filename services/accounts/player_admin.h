/* Finding players for an admin, and erasing one. */
#pragma once

#include "services/accounts/accounts.h"

/* What an admin typed, as names are stored. What cannot start a name is left, and matches none. */
const char *name_fold_sought(const char *typed, Arena *arena);

void players_search(PreHandler *pre);

/* In every service, but leaves their account. Never for its first player. */
void player_erase(Work *work, const PlayerRow *player);

Refusal account_erase(Work *work);
Refusal account_finish_erasure(Work *work);
void account_before_forget(PreHandler *pre);
