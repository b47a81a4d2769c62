/* ID-2: changing a password with the old one, or with a reset code from an admin. Both end the
 * account's other sessions, and its reset code. */
#pragma once

#include "services/accounts/accounts.h"

/* It may be used while the account's `reset_id` is its own. It stays afterwards, for a repeat. */
RECORD(ResetCodeRow,
       (1, TEXT, digest),
       (2, ID, id),
       (3, ID, account_id),
       (4, LONG, expires_at_ms));
TABLE(reset_codes, ResetCodeRow, .key_columns = 1, .is_uncached = true, .expires = "expires_at_ms");

void password_before_change(PreHandler *pre);
Refusal password_change(Work *work);

Refusal reset_issue(Work *work);
Refusal reset_repeat_issue(Work *work);

void reset_before_use(PreHandler *pre);
Refusal reset_use(Work *work);
Refusal reset_repeat_use(Work *work);
