#include "services/accounts/proof.h"

#include "service/name.h"
#include "services/accounts/addresses.h"
#include "services/accounts/identities.h"
#include "services/accounts/oidc.h"
#include "services/accounts/steam.h"

Proof *proof_begin(PreHandler *pre, Provider provider, const RequestOrigin *origin,
                   PreHandlerStep *next)
{
    Proof *proof = ARENA_NEW(pre->arena, Proof);
    *proof = (Proof){provider, .origin = origin, .next = next};
    pre->prepared = proof;
    return proof;
}

void proof_accept(PreHandler *pre, const char *subject, const char *name)
{
    Proof *proof = pre->prepared;
    proof->subject = arena_copy_text(pre->arena, subject);
    proof->name = arena_copy_text(pre->arena, name);
    proof->next(pre);
}

void proof_identify(PreHandler *pre, const char *credential)
{
    const AccountSettings *settings = pre->context;
    Provider provider = ((const Proof *)pre->prepared)->provider;
    if (provider == PROVIDER_DEVICE) /* not keyed: a guest's account must outlive the cluster key */
        proof_accept(pre, digest_hex(DIGEST_OF(NULL, "device", credential), pre->arena), "");
    else if (provider == PROVIDER_STEAM && settings->steam)
        steam_check(settings->steam, pre, credential);
    else if (provider == PROVIDER_OIDC && settings->oidc)
        oidc_check(settings->oidc, pre, credential);
    else
        pre_handler_answer(pre, REFUSE_PROVIDER_OFF);
}

Refusal proof_name(PreHandler *pre, const char *typed)
{
    Proof *proof = pre->prepared;
    PlayerName name;
    Refusal refusal = name_parse(typed, pre->arena, &name);
    proof->subject = name.folded;
    proof->name = name.shown;
    return refusal;
}

/* Copies of one op share a salt, so they agree on the hash. */
static PasswordHash fresh_recipe(Work *work)
{
    const AccountSettings *settings = work->context;
    Digest salt = DIGEST_OF(&settings->key, "salt", work->op.caller, work->op.key);
    return password_recipe(arena_copy_bytes(work->arena, (Bytes){salt.bytes, PASSWORD_SALT_SIZE}));
}

Refusal proof_try(Work *work, const char *password, const IdentityRow *stored)
{
    Proof *proof = work->prepared;
    proof->account_id = stored ? stored->account_id : 0;
    proof->tried = (PasswordTrial){password, .recipe = fresh_recipe(work)};
    if (stored)
        proof->tried.recipe =
            *(PasswordHash *)record_clone(&PasswordHash_type, &stored->verifier, work->arena);
    return address_check(work, proof->account_id, proof->origin);
}

Refusal proof_try_own(Work *work, const char *password)
{
    const IdentityRow *stored = identity_find_password(work, work->subject);
    return stored ? proof_try(work, password, stored) : REFUSE_NO_PASSWORD;
}

Refusal proof_choose(Work *work, const char *password)
{
    Proof *proof = work->prepared;
    proof->chosen = (PasswordTrial){password, .recipe = fresh_recipe(work)};
    return password_is_long_enough(password) ? ACCEPTED : REFUSE_PASSWORD_TOO_SHORT;
}

static bool run_trial(PasswordTrial *trial)
{
    return !trial->password || password_digest(trial->password, &trial->recipe, trial->digest);
}

static void run_trials(PreHandler *pre)
{
    Proof *proof = pre->prepared;
    proof->is_hashed = run_trial(&proof->tried) && run_trial(&proof->chosen);
}

static void on_hashed(PreHandler *pre)
{
    const Proof *proof = pre->prepared;
    if (proof->is_hashed)
        proof->next(pre);
    else
        pre_handler_answer(pre, REFUSE_OVERLOADED);
}

void proof_hash(PreHandler *pre)
{
    pre_handler_offload(pre, run_trials, on_hashed);
}

PasswordHash trial_hash(const PasswordTrial *trial)
{
    PasswordHash hash = trial->recipe;
    hash.digest = (Bytes){trial->digest, sizeof trial->digest};
    return hash;
}

bool trial_matches(const PasswordTrial *trial, const IdentityRow *stored)
{
    return trial->password && stored && password_matches(&stored->verifier, trial->digest);
}
