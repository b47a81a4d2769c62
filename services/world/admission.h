/* WORLD-2 to WORLD-4: who may play in a world now. An account plays as one player at a time. */
#pragma once

#include "messages/world.h"
#include "service/work.h"

RECORD(AccountPlayRow,
       (1, ID, account_id),
       (2, ID, player_id),
       (3, TEXT, world),
       (4, LONG, opened_at_ms),
       (5, ID, sign_in),
       (6, LONG, signed_in_at_ms),
       (7, ID, kept_sign_in),
       (8, LONG, revoked_at_ms));
TABLE(account_play, AccountPlayRow, .key_columns = 1);

/* For the subject's entry. It changes nothing. */
Refusal admission_check(Work *work, const EnterRequest *request);

/* Once they have entered: ends the play of the account's other player. */
void admission_note(Work *work, const EnterRequest *request);

/* Whether a session that opened at the first time is older than one that opened at the second, and
 * was merely held up. */
bool session_is_overtaken(const Work *work, int64_t opened_at_ms, int64_t other_opened_at_ms,
                          bool is_same_gateway);

/* Ends the account's play, if that is in this world. */
void account_end_play_in(Work *work, uint64_t account_id, const char *world, Refusal reason);

Handler world_end_other_sessions;
