/* Which worlds an account may play in: a copy of what the world service keeps, made from its
 * effects. Everyone belongs to the default world, which has no rows here. */
#pragma once

#include "services/accounts/accounts.h"

RECORD(MembershipRow,
       (1, ID, account_id),
       (2, TEXT, world));
TABLE(memberships, MembershipRow, .key_columns = 2);

/* A purged world keeps its row, since an admission may arrive after the purge. */
RECORD(ClosedWorldRow,
       (1, TEXT, world),
       (2, BOOL, is_purged));
TABLE(closed_worlds, ClosedWorldRow, .key_columns = 1);

/* REFUSE_NOT_A_MEMBER, or for a member REFUSE_WORLD_CLOSED. */
Refusal membership_check(Work *work, uint64_t account_id, const char *world);

/* The same for a player's account and world. */
Refusal membership_check_player(Work *work, uint64_t player_id);

Refusal membership_admit(Work *work);
Refusal membership_expel(Work *work);
Refusal memberships_close_world(Work *work);
Refusal memberships_open_world(Work *work);
void memberships_before_purge(PreHandler *pre);
Refusal memberships_purge_world(Work *work);
