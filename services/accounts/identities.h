/* ID-1: an account's identities, and adding and removing them. */
#pragma once

#include "services/accounts/accounts.h"

/* Each gives NULL if there is none. */
IdentityRow *identity_find(Work *work, Provider provider, const char *subject);
IdentityRow *identity_find_password(Work *work, uint64_t account_id);
const AccountIdentityRow *identity_of_password(Work *work, uint64_t account_id);

/* For one that is nobody's yet. A password's name is left to the caller to reserve. */
void identity_link(Work *work, const IdentityRow *identity, const char *name);

/* Gives an account its first password, under a name that the caller has checked.
 * REFUSE_TOO_MANY_IDENTITIES. */
Refusal identity_link_password(Work *work, const AccountRow *account, const char *name,
                               PasswordHash verifier);

Refusal identities_list(Work *work);
void identity_before_add(PreHandler *pre);
Refusal identity_add(Work *work);
void identity_before_remove(PreHandler *pre);
Refusal identity_remove(Work *work);
