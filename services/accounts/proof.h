/* The slow part of checking a credential, which is done before a command queues: hashing passwords,
 * or asking an outside provider. Handlers find the outcome in `work->prepared`. */
#pragma once

#include "services/accounts/accounts.h"

typedef struct {
    const char *password; /* NULL for none */
    PasswordHash recipe;
    uint8_t digest[PASSWORD_DIGEST_SIZE];
} PasswordTrial;

typedef struct {
    Provider provider;
    const char *subject; /* as IdentityRow has it */
    const char *name;    /* as AccountIdentityRow has it */
    const RequestOrigin *origin;
    uint64_t account_id;  /* that a look-up found, or 0 */
    PasswordTrial tried;  /* to compare with the stored hash */
    PasswordTrial chosen; /* to store */
    bool is_hashed;
    PreHandlerStep *next;
} Proof;

/* `next` runs once the proof is made. A credential that fails answers the request instead. */
Proof *proof_begin(PreHandler *pre, Provider provider, const RequestOrigin *origin,
                   PreHandlerStep *next);

/* For a device id, a Steam ticket or an ID token. Sets the subject and the name. */
void proof_identify(PreHandler *pre, const char *credential);

/* How a provider's check ends, unless it answers the request. Copies the texts. */
void proof_accept(PreHandler *pre, const char *subject, const char *name);

/* Sets the subject and the name for a password. REFUSE_BAD_NAME. */
Refusal proof_name(PreHandler *pre, const char *typed);

/* These three are for a look-up, after which comes proof_hash. */

/* Against a stored password. With NULL, the work is the same and nothing matches. It is refused if
 * too many have guessed: see addresses.h. */
Refusal proof_try(Work *work, const char *password, const IdentityRow *stored);

/* Against the password of the account that is the subject. REFUSE_NO_PASSWORD. */
Refusal proof_try_own(Work *work, const char *password);

/* REFUSE_PASSWORD_TOO_SHORT. */
Refusal proof_choose(Work *work, const char *password);

void proof_hash(PreHandler *pre);

/* What to store. It points into the trial. */
PasswordHash trial_hash(const PasswordTrial *trial);

/* `stored` may be NULL. */
bool trial_matches(const PasswordTrial *trial, const IdentityRow *stored);
