/* An account's players: making, finding and renaming them. */
#pragma once

#include "services/accounts/accounts.h"

/* NULL if there is no such player. */
AccountRow *account_of_player(Work *work, uint64_t player_id);

/* The caller has checked the name and the limit. */
AccountPlayerRow player_add(Work *work, uint64_t account_id, uint64_t player_id, const char *world,
                            const char *name);

/* An effect about the player, in their world. */
void player_send(Work *work, const AccountPlayerRow *own, const Method *effect,
                 const void *request);

/* Gives the name, which the caller has checked, to the player and to the account's others that have
 * the same one. */
void players_rename_alike(Work *work, uint64_t player_id, const char *name);

Refusal player_describe(Work *work, uint64_t player_id, PlayerIdentity *identity);

Refusal player_find(Work *work);
Refusal players_name(Work *work);
Refusal players_list(Work *work);
Refusal player_create(Work *work);
Refusal player_rename(Work *work);
Refusal player_rename_namesakes(Work *work);
