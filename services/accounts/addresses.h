/* ID-5: where an account that has a password has signed in. There, guesses from elsewhere do not
 * lock it out. The gateway counts the guesses: see gateway/rest/admission.h. */
#pragma once

#include "services/accounts/accounts.h"

RECORD(KnownAddressRow,
       (1, ID, account_id),
       (2, TEXT, digest),
       (3, LONG, expires_at_ms));
TABLE(known_addresses, KnownAddressRow, .key_columns = 2, .is_uncached = true,
      .expires = "expires_at_ms");

/* Does nothing for an account with no password. */
void address_remember(Work *work, uint64_t account_id, const RequestOrigin *origin);

/* REFUSE_RATE_LIMITED if the origin needs a known address, and is not at one. `account_id` is 0 for
 * a name that is nobody's. */
Refusal address_check(Work *work, uint64_t account_id, const RequestOrigin *origin);
