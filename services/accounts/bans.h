/* Bans. One covers an account, and is stored under its first player. The world service is told of
 * it for each player, and keeps them out of the zones. */
#pragma once

#include "services/accounts/accounts.h"

RECORD(BanRow,
       (1, ID, player_id),
       (2, TEXT, reason),
       (3, LONG, expires_at_ms),
       (4, LONG, banned_at_ms));
TABLE(bans, BanRow, .key_columns = 1);

/* The one in force, or an empty one. */
Ban ban_find(Work *work, uint64_t first_player_id);

Refusal ban_impose(Work *work);
Refusal ban_lift(Work *work);
