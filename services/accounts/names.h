/* Who has which name. A name, with all that look like it, belongs to one account. Each player holds
 * their own, and an account's first player also the one that goes with its password. */
#pragma once

#include "service/name.h"
#include "services/accounts/accounts.h"

RECORD(NameRow,
       (1, TEXT, folded),
       (2, ID, player_id),
       (3, INT, skeleton_version),
       (4, BOOL, is_shown));
TABLE(names, NameRow, .key_columns = 2);

RECORD(NameSkeletonRow,
       (1, TEXT, skeleton),
       (2, ID, player_id));
TABLE(name_skeletons, NameSkeletonRow, .key_columns = 2);

/* Whether another account has it, or one that looks like it. `account_id` is 0 for a new one. */
bool name_is_taken(Work *work, const PlayerName *name, uint64_t account_id);

/* Release a player's names before changing either, and reserve them afterwards. */
void names_release(Work *work, uint64_t player_id);
void names_reserve(Work *work, uint64_t player_id);
