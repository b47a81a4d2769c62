#include "services/accounts/password_changes.h"

#include "service/spoken_code.h"
#include "services/accounts/identities.h"
#include "services/accounts/players.h"
#include "services/accounts/proof.h"
#include "services/accounts/sessions.h"

#include <inttypes.h>

enum {
    CODE_LENGTH = 15, /* 75 bits */
    CODE_LIFETIME_MS = HOURS_PER_DAY * 60 * 60 * 1000,
};

/* An account that has none gets it under its first player's name. */
static Refusal set_password(Work *work, AccountRow *account, uint64_t kept_session)
{
    PasswordHash verifier = trial_hash(&((const Proof *)work->prepared)->chosen);
    const PlayerRow *first = players_row(work, BY_ID(account->player_id));
    IdentityRow *identity = identity_find_password(work, account->id);
    account->reset_id = 0;
    accounts_put(work, account);
    sessions_end_others(work, account->id, kept_session);
    if (!identity)
        return first ? identity_link_password(work, account, first->name, verifier)
                     : REFUSE_BAD_CREDENTIALS;
    identity->verifier = verifier;
    identities_put(work, identity);
    return ACCEPTED;
}

static Refusal look_up_change(Work *work)
{
    const PasswordChange *change = work->request;
    Refusal refusal = proof_choose(work, change->password);
    return refusal ? refusal : proof_try_own(work, change->old_password);
}

/* Even a wrong old password goes on to the op log, since a repeat's is wrong by then. */
void password_before_change(PreHandler *pre)
{
    const PasswordChange *change = pre->request;
    proof_begin(pre, PROVIDER_PASSWORD, &change->origin, pre_handler_proceed);
    pre_handler_look_up(pre, look_up_change, proof_hash);
}

Refusal password_change(Work *work)
{
    const Proof *proof = work->prepared;
    AccountRow *account = accounts_row(work, BY_ID(work->subject));
    const IdentityRow *identity = identity_find_password(work, work->subject);
    if (session_check_live(work, proof->origin) || !account)
        return REFUSE_BAD_TOKEN;
    if (!trial_matches(&proof->tried, identity))
        return REFUSE_BAD_CREDENTIALS;
    return set_password(work, account, proof->origin->session_id);
}

/* From the op, so that a repeat can be given the same code though none is stored. */
static const char *code_of_op(Work *work, uint64_t id)
{
    const AccountSettings *settings = work->context;
    const char *birth = arena_format(work->arena, "%" PRIu64, id);
    Digest secret = DIGEST_OF(&settings->key, "reset code", work->op_name, birth);
    return spoken_code_show(spoken_code_of((Bytes){secret.bytes, CODE_LENGTH}, work->arena),
                            work->arena);
}

static const char *digest_of_code(const AccountSettings *settings, const char *typed, Arena *arena)
{
    return digest_hex(DIGEST_OF(&settings->key, "reset", spoken_code_read(typed, arena)), arena);
}

Refusal reset_issue(Work *work)
{
    AccountRow *account = account_of_player(work, work->subject);
    if (!account)
        return REFUSE_NO_SUCH_PLAYER;
    ResetCode *issued = work->reply;
    account->reset_id = work_new_id(work);
    *issued = (ResetCode){account->reset_id, code_of_op(work, account->reset_id),
                          work->now_ms + CODE_LIFETIME_MS};
    accounts_put(work, account);
    reset_codes_put(work, &(ResetCodeRow){digest_of_code(work->context, issued->code, work->arena),
                                          account->reset_id, account->id, issued->expires_at_ms});
    return ACCEPTED;
}

Refusal reset_repeat_issue(Work *work)
{
    ResetCode *issued = work->reply;
    issued->code = code_of_op(work, issued->id);
    return ACCEPTED;
}

/* NULL if it is unknown or has expired. */
static const ResetCodeRow *find_code(Work *work)
{
    const ResetCodeRow *code =
        reset_codes_row(work, BY_TEXT(((const Proof *)work->prepared)->subject));
    return code && work->now_ms < code->expires_at_ms ? code : NULL;
}

/* A wrong code costs no hash, and never reaches the op log. */
static Refusal look_up_reset(Work *work)
{
    const PasswordReset *reset = work->request;
    Refusal refusal = proof_choose(work, reset->password);
    return refusal || find_code(work) ? refusal : REFUSE_BAD_CREDENTIALS;
}

void reset_before_use(PreHandler *pre)
{
    const PasswordReset *reset = pre->request;
    Proof *proof = proof_begin(pre, PROVIDER_PASSWORD, &reset->origin, pre_handler_proceed);
    proof->subject = digest_of_code(pre->context, reset->code, pre->arena);
    session_scope_op(pre, "reset", proof->subject);
    pre_handler_look_up(pre, look_up_reset, proof_hash);
}

Refusal reset_use(Work *work)
{
    const ResetCodeRow *code = find_code(work);
    AccountRow *account = code ? accounts_row(work, BY_ID(code->account_id)) : NULL;
    if (!account || account->reset_id != code->id)
        return REFUSE_BAD_CREDENTIALS;
    Refusal refusal = set_password(work, account, session_id_of_op(work));
    return refusal ? refusal : reset_repeat_use(work);
}

/* It gets tokens only while the password is the one that it set. */
Refusal reset_repeat_use(Work *work)
{
    const Proof *proof = work->prepared;
    const ResetCodeRow *code = find_code(work);
    if (!code || !trial_matches(&proof->chosen, identity_find_password(work, code->account_id)))
        return REFUSE_BAD_CREDENTIALS;
    return session_open(work, code->account_id, proof->origin);
}
