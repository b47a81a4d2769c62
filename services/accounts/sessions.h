/* Sessions. Each has a short-lived access token, and a refresh token that is good for one use. */
#pragma once

#include "services/accounts/accounts.h"

/* Makes the op the business of whoever knows `credential`, since nobody is signed in yet. */
void session_scope_op(PreHandler *pre, const char *kind, const char *credential);

/* Of the session that this op opens, so that a repeat finds it. Positive as a bigint. */
uint64_t session_id_of_op(const Work *work);

/* Replies with the tokens of this op's session, which it opens unless an earlier copy did. It is
 * for the account's first player. */
Refusal session_open(Work *work, uint64_t account_id, const RequestOrigin *origin);

/* accounts.switch_player, and its repeat */
Refusal session_switch_player(Work *work);

/* A gateway takes an ended session's token for a moment longer. Whatever could outlast that moment
 * checks again here, for the account that is the subject. REFUSE_BAD_TOKEN. */
Refusal session_check_live(Work *work, const RequestOrigin *origin);

/* Their rows stay until they expire, under an older epoch than the account's. */
void sessions_end_others(Work *work, uint64_t account_id, uint64_t kept_id);

/* accounts.refresh */
void session_before_refresh(PreHandler *pre);
Refusal session_refresh(Work *work);
Refusal session_repeat_refresh(Work *work);

/* accounts.authenticate */
Refusal session_authenticate(Work *work);
