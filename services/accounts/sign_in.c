#include "services/accounts/sign_in.h"

#include "service/feed.h"
#include "services/accounts/identities.h"
#include "services/accounts/names.h"
#include "services/accounts/players.h"
#include "services/accounts/proof.h"
#include "services/accounts/sessions.h"

enum {
    GUEST_NUMBER_LEAST = 100000000,
    GUEST_NUMBER_MOST = 999999999,
};

static const IdentityRow *find_proven(Work *work)
{
    const Proof *proof = work->prepared;
    return identity_find(work, proof->provider, proof->subject);
}

static Refusal create_and_sign_in(Work *work, const char *name, PasswordHash verifier)
{
    const Proof *proof = work->prepared;
    uint64_t account_id = work_new_id(work);
    uint64_t player_id = work_new_id(work);
    accounts_put(work, &(AccountRow){account_id, player_id, .created_at_ms = work->now_ms});
    identity_link(work, &(IdentityRow){proof->subject, proof->provider, account_id, verifier},
                  proof->name);
    player_add(work, account_id, player_id, DEFAULT_WORLD_NAME, name);
    feed_send(work, FEED_SIGN_UP, (EventDetails){player_id, .name = name});
    return session_open(work, account_id, proof->origin);
}

static Refusal try_password(Work *work)
{
    return proof_try(work, ((const Credentials *)work->request)->password, find_proven(work));
}

static void check_password(PreHandler *pre)
{
    session_scope_op(pre, "name", ((const Proof *)pre->prepared)->subject);
    pre_handler_look_up(pre, try_password, proof_hash);
}

/* A wrong password never reaches the op log, where it could use up the owner's keys. */
static void queue_if_right(PreHandler *pre, Refusal if_wrong)
{
    const PasswordTrial *tried = &((const Proof *)pre->prepared)->tried;
    if (password_matches(&tried->recipe, tried->digest))
        pre_handler_proceed(pre);
    else
        pre_handler_answer(pre, if_wrong);
}

static void queue_sign_up(PreHandler *pre)
{
    if (((const Proof *)pre->prepared)->account_id)
        queue_if_right(pre, REFUSE_NAME_TAKEN);
    else
        pre_handler_proceed(pre);
}

void sign_up_before(PreHandler *pre)
{
    const Credentials *credentials = pre->request;
    proof_begin(pre, PROVIDER_PASSWORD, &credentials->origin, queue_sign_up);
    if (proof_name(pre, credentials->name))
        pre_handler_answer(pre, REFUSE_BAD_NAME);
    else if (!password_is_long_enough(credentials->password))
        pre_handler_answer(pre, REFUSE_PASSWORD_TOO_SHORT);
    else
        check_password(pre);
}

Refusal sign_up(Work *work)
{
    const Proof *proof = work->prepared;
    if (name_is_taken(work, &(PlayerName){proof->name, proof->subject}, 0))
        return REFUSE_NAME_TAKEN;
    return create_and_sign_in(work, proof->name, trial_hash(&proof->tried));
}

Refusal sign_up_repeat(Work *work)
{
    Refusal refusal = sign_in_by_password(work);
    return refusal == REFUSE_BAD_CREDENTIALS ? REFUSE_NAME_TAKEN : refusal;
}

static void queue_sign_in(PreHandler *pre)
{
    queue_if_right(pre, REFUSE_BAD_CREDENTIALS);
}

void sign_in_before_password(PreHandler *pre)
{
    const Credentials *credentials = pre->request;
    proof_begin(pre, PROVIDER_PASSWORD, &credentials->origin, queue_sign_in);
    if (proof_name(pre, credentials->name))
        pre_handler_answer(pre, REFUSE_BAD_CREDENTIALS);
    else
        check_password(pre);
}

Refusal sign_in_by_password(Work *work)
{
    const Proof *proof = work->prepared;
    const IdentityRow *identity = find_proven(work);
    if (!trial_matches(&proof->tried, identity))
        return REFUSE_BAD_CREDENTIALS;
    return session_open(work, identity->account_id, proof->origin);
}

void sign_in_before_device(PreHandler *pre)
{
    const DeviceCredentials *credentials = pre->request;
    session_scope_op(pre, "device", credentials->device_id);
    proof_begin(pre, PROVIDER_DEVICE, &credentials->origin, pre_handler_proceed);
    proof_identify(pre, credentials->device_id);
}

static void queue_for_subject(PreHandler *pre)
{
    const Proof *proof = pre->prepared;
    session_scope_op(pre, Provider_names[proof->provider], proof->subject);
    pre_handler_proceed(pre);
}

void sign_in_before_steam(PreHandler *pre)
{
    const SteamCredentials *credentials = pre->request;
    proof_begin(pre, PROVIDER_STEAM, &credentials->origin, queue_for_subject);
    proof_identify(pre, credentials->ticket);
}

void sign_in_before_oidc(PreHandler *pre)
{
    const OidcCredentials *credentials = pre->request;
    proof_begin(pre, PROVIDER_OIDC, &credentials->origin, queue_for_subject);
    proof_identify(pre, credentials->id_token);
}

static const char *draw_guest_name(Work *work)
{
    PlayerName name;
    do {
        int number = rng_integer(&work->rng, GUEST_NUMBER_LEAST, GUEST_NUMBER_MOST);
        name_parse(arena_format(work->arena, "Guest-%d", number), work->arena, &name);
    } while (name_is_taken(work, &name, 0));
    return name.shown;
}

Refusal sign_in_or_create(Work *work)
{
    const IdentityRow *known = find_proven(work);
    if (known)
        return session_open(work, known->account_id, ((const Proof *)work->prepared)->origin);
    return create_and_sign_in(work, draw_guest_name(work), (PasswordHash){0});
}
