#include "services/accounts/identities.h"

#include "services/accounts/addresses.h"
#include "services/accounts/names.h"
#include "services/accounts/players.h"
#include "services/accounts/proof.h"
#include "services/accounts/sessions.h"

IdentityRow *identity_find(Work *work, Provider provider, const char *subject)
{
    IdentityRowList identities = identities_rows(work, BY_TEXT(subject));
    for (size_t index = 0; index < identities.count; index++) {
        if (identities.items[index].provider == provider)
            return &identities.items[index];
    }
    return NULL;
}

const AccountIdentityRow *identity_of_password(Work *work, uint64_t account_id)
{
    AccountIdentityRowList own = account_identities_rows(work, BY_ID(account_id));
    for (size_t index = 0; index < own.count; index++) {
        if (own.items[index].provider == PROVIDER_PASSWORD)
            return &own.items[index];
    }
    return NULL;
}

IdentityRow *identity_find_password(Work *work, uint64_t account_id)
{
    const AccountIdentityRow *own = identity_of_password(work, account_id);
    return own ? identity_find(work, PROVIDER_PASSWORD, own->subject) : NULL;
}

void identity_link(Work *work, const IdentityRow *identity, const char *name)
{
    identities_put(work, identity);
    account_identities_put(work, &(AccountIdentityRow){identity->account_id, work_new_id(work),
                                                       identity->provider, identity->subject, name,
                                                       work->now_ms});
}

static Refusal link_within_limit(Work *work, const IdentityRow *identity, const char *name)
{
    if (account_identities_rows(work, BY_ID(identity->account_id)).count >= IDENTITY_LIMIT)
        return REFUSE_TOO_MANY_IDENTITIES;
    identity_link(work, identity, name);
    return ACCEPTED;
}

Refusal identity_link_password(Work *work, const AccountRow *account, const char *name,
                               PasswordHash verifier)
{
    IdentityRow identity = {name_fold(name, work->arena), PROVIDER_PASSWORD, account->id, verifier};
    Refusal refusal = link_within_limit(work, &identity, name);
    if (!refusal)
        players_rename_alike(work, account->player_id, name);
    return refusal;
}

Refusal identities_list(Work *work)
{
    AccountIdentityRowList own = account_identities_rows(work, BY_ID(work->subject));
    IdentityViewList views = {ARENA_ARRAY(work->arena, IdentityView, own.count), own.count};
    for (size_t index = 0; index < own.count; index++) {
        const AccountIdentityRow *row = &own.items[index];
        views.items[index] = (IdentityView){row->id, row->provider, row->name, row->added_at_ms};
    }
    ((IdentityListing *)work->reply)->identities = views;
    return ACCEPTED;
}

typedef struct {
    const char *field;
    const char *text;
} Credential;

static Credential credential_of(const NewIdentity *added)
{
    const Credential by_provider[] = {
        [PROVIDER_PASSWORD] = {"password", added->password},
        [PROVIDER_DEVICE] = {"device_id", added->device_id},
        [PROVIDER_STEAM] = {"ticket", added->ticket},
        [PROVIDER_OIDC] = {"id_token", added->id_token},
    };
    return by_provider[added->provider];
}

static Refusal check_new_identity(Work *work)
{
    const NewIdentity *added = work->request;
    Credential credential = credential_of(added);
    if (text_is_empty(credential.text))
        return work_refuse(work, REFUSE_MISSING_FIELD, "%s is missing", credential.field);
    if (added->provider != PROVIDER_PASSWORD)
        return ACCEPTED;
    if (text_is_empty(added->name))
        return work_refuse(work, REFUSE_MISSING_FIELD, "name is missing");
    return proof_choose(work, added->password);
}

static void prove_new_identity(PreHandler *pre)
{
    const NewIdentity *added = pre->request;
    if (added->provider != PROVIDER_PASSWORD)
        proof_identify(pre, credential_of(added).text);
    else if (proof_name(pre, added->name))
        pre_handler_answer(pre, REFUSE_BAD_NAME);
    else
        proof_hash(pre);
}

void identity_before_add(PreHandler *pre)
{
    const NewIdentity *added = pre->request;
    proof_begin(pre, added->provider, &added->origin, pre_handler_proceed);
    pre_handler_look_up(pre, check_new_identity, prove_new_identity);
}

static Refusal add_password(Work *work, const AccountRow *account)
{
    const Proof *proof = work->prepared;
    bool is_taken = name_is_taken(work, &(PlayerName){proof->name, proof->subject}, account->id);
    if (identity_of_password(work, account->id))
        return REFUSE_HAS_PASSWORD;
    if (is_taken)
        return REFUSE_NAME_TAKEN;
    Refusal refusal =
        identity_link_password(work, account, proof->name, trial_hash(&proof->chosen));
    address_remember(work, account->id, proof->origin);
    return refusal;
}

/* One that the account has already is no error. */
static Refusal add_other(Work *work, const AccountRow *account)
{
    const Proof *proof = work->prepared;
    const IdentityRow *known = identity_find(work, proof->provider, proof->subject);
    if (known)
        return known->account_id == account->id ? ACCEPTED : REFUSE_IDENTITY_TAKEN;
    IdentityRow identity = {proof->subject, proof->provider, .account_id = account->id};
    return link_within_limit(work, &identity, proof->name);
}

Refusal identity_add(Work *work)
{
    const Proof *proof = work->prepared;
    const AccountRow *account = accounts_row(work, BY_ID(work->subject));
    if (session_check_live(work, proof->origin) || !account)
        return REFUSE_BAD_TOKEN;
    Refusal refusal =
        (proof->provider == PROVIDER_PASSWORD ? add_password : add_other)(work, account);
    return refusal ? refusal : identities_list(work);
}

/* The account may have none: a repeat comes after it was removed. */
static Refusal try_password(Work *work)
{
    const IdentityRemoval *removal = work->request;
    return proof_try(work, removal->password, identity_find_password(work, work->subject));
}

void identity_before_remove(PreHandler *pre)
{
    const IdentityRemoval *removal = pre->request;
    proof_begin(pre, PROVIDER_PASSWORD, &removal->origin, pre_handler_proceed);
    if (text_is_empty(removal->password))
        pre_handler_proceed(pre);
    else
        pre_handler_look_up(pre, try_password, proof_hash);
}

/* A password must be given to remove it, or removing and adding would change it without the old. */
static Refusal unlink_identity(Work *work, const AccountRow *account, const AccountIdentityRow *own)
{
    const Proof *proof = work->prepared;
    const IdentityRow *identity = identity_find(work, own->provider, own->subject);
    bool is_password = own->provider == PROVIDER_PASSWORD;
    if (!identity || (is_password && !trial_matches(&proof->tried, identity)))
        return REFUSE_BAD_CREDENTIALS;
    names_release(work, account->player_id);
    account_identities_delete(work, own);
    identities_delete(work, identity);
    names_reserve(work, account->player_id);
    if (is_password)
        known_addresses_replace(work, BY_ID(account->id), (KnownAddressRowList){0});
    sessions_end_others(work, account->id, proof->origin->session_id);
    return identities_list(work);
}

Refusal identity_remove(Work *work)
{
    const IdentityRemoval *removal = work->request;
    const AccountRow *account = accounts_row(work, BY_ID(work->subject));
    AccountIdentityRowList own = account_identities_rows(work, BY_ID(work->subject));
    if (session_check_live(work, &removal->origin) || !account)
        return REFUSE_BAD_TOKEN;
    for (size_t index = 0; index < own.count; index++) {
        if (own.items[index].id == removal->id)
            return own.count == 1 ? REFUSE_LAST_IDENTITY
                                  : unlink_identity(work, account, &own.items[index]);
    }
    return REFUSE_NO_SUCH_IDENTITY;
}
