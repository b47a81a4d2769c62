#include "services/accounts/sessions.h"

#include "core/reader.h"
#include "messages/worlds.h"
#include "services/accounts/addresses.h"
#include "services/accounts/bans.h"
#include "services/accounts/memberships.h"
#include "services/accounts/players.h"
#include "services/accounts/token.h"

enum {
    REFRESH_GRACE_MS = 30 * MS_PER_SECOND,
};

void session_scope_op(PreHandler *pre, const char *kind, const char *credential)
{
    const char *hash = digest_hex(DIGEST_OF(NULL, "op", kind, credential), pre->arena);
    pre->envelope.op.caller = arena_format(pre->arena, "%s:%s", kind, hash);
}

/* Most sessions are of the account's first player. Asking for theirs in a rehearsal saves a trip.
 */
static Ban find_ban(Work *work, const SessionRow *session)
{
    const AccountRow *account = accounts_row(work, BY_ID(session->account_id));
    return ban_find(work, account ? account->player_id : session->player_id);
}

/* NULL for one that has been ended. A rehearsal goes on, to ask for more rows. */
static SessionRow *unless_ended(Work *work, SessionRow *session)
{
    if (!session)
        return NULL;
    const AccountRow *account = accounts_row(work, BY_ID(session->account_id));
    bool is_live = account ? account->session_epoch == session->epoch : work_is_rehearsal(work);
    return is_live ? session : NULL;
}

Refusal session_check_live(Work *work, const RequestOrigin *origin)
{
    const SessionRow *session = unless_ended(work, sessions_row(work, BY_ID(origin->session_id)));
    return session && session->account_id == work->subject ? ACCEPTED : REFUSE_BAD_TOKEN;
}

void sessions_end_others(Work *work, uint64_t account_id, uint64_t kept_id)
{
    AccountRow *account = accounts_row(work, BY_ID(account_id));
    SessionRow *kept = sessions_row(work, BY_ID(kept_id));
    if (!account)
        return;
    account->session_epoch++;
    accounts_put(work, account);
    if (kept) {
        kept->epoch = account->session_epoch;
        sessions_put(work, kept);
    }
    work_send(work, &world_end_other_sessions_method, account_id,
              &(KeptSession){kept_id, work->now_ms});
}

/* The session of a player who is banned or out of their world stays as it was, to go on later. */
static Refusal hand_out_tokens(Work *work, SessionRow *session)
{
    const AccountSettings *settings = work->context;
    Ban ban = find_ban(work, session);
    if (ban.reason) {
        *(SessionTokens *)work->reply = (SessionTokens){session->player_id, .ban = ban};
        return ACCEPTED;
    }
    Refusal refusal = membership_check_player(work, session->player_id);
    if (refusal)
        return refusal;
    session->token_expires_at_ms =
        work->now_ms + (int64_t)settings->token_lifetime_s * MS_PER_SECOND;
    session->expires_at_ms = work->now_ms + (int64_t)settings->refresh_lifetime_s * MS_PER_SECOND;
    sessions_put(work, session);
    *(SessionTokens *)work->reply = (SessionTokens){
        .player_id = session->player_id,
        .token = token_make(work, TOKEN_ACCESS, session),
        .refresh_token = token_make(work, TOKEN_REFRESH, session),
        .expires_in_s = settings->token_lifetime_s,
    };
    return ACCEPTED;
}

uint64_t session_id_of_op(const Work *work)
{
    const AccountSettings *settings = work->context;
    Digest hash = DIGEST_OF(&settings->key, "session", work->op.caller, work->op.key);
    Reader reader = reader_of((Bytes){hash.bytes, sizeof hash.bytes});
    return reader_u64(&reader) % INT64_MAX + 1;
}

static Refusal open_as(Work *work, const AccountRow *account, uint64_t player_id)
{
    uint64_t id = session_id_of_op(work);
    SessionRow *earlier = sessions_row(work, BY_ID(id));
    if (earlier && earlier->player_id == player_id && earlier->epoch == account->session_epoch)
        return hand_out_tokens(work, earlier);
    SessionRow session = {
        .id = id,
        .player_id = player_id,
        .opened_at_ms = work->now_ms,
        .generation = 1,
        .account_id = account->id,
        .epoch = account->session_epoch,
    };
    return hand_out_tokens(work, &session);
}

Refusal session_open(Work *work, uint64_t account_id, const RequestOrigin *origin)
{
    sessions_row(work, BY_ID(session_id_of_op(work))); /* to load it in the same trip */
    const AccountRow *account = accounts_row(work, BY_ID(account_id));
    address_remember(work, account_id, origin);
    return account ? open_as(work, account, account->player_id) : REFUSE_BAD_CREDENTIALS;
}

Refusal session_switch_player(Work *work)
{
    const PlayerSwitch *wanted = work->request;
    const AccountRow *account = accounts_row(work, BY_ID(work->subject));
    Refusal refusal = session_check_live(work, &wanted->origin);
    AccountPlayerRowList own = account_players_rows(work, BY_ID(work->subject));
    if (refusal)
        return refusal;
    for (size_t index = 0; account && index < own.count; index++) {
        if (own.items[index].player == wanted->player_id)
            return open_as(work, account, wanted->player_id);
    }
    return REFUSE_NO_SUCH_PLAYER;
}

void session_before_refresh(PreHandler *pre)
{
    const RefreshRequest *request = pre->request;
    session_scope_op(pre, "refresh", request->refresh_token);
    pre_handler_proceed(pre);
}

/* `age` is how many refreshes ago the request's token was the session's newest. */
static Refusal find_refreshable(Work *work, SessionRow **session, int64_t *age)
{
    const RefreshRequest *request = work->request;
    int64_t generation;
    *session = unless_ended(
        work, token_find_session(work, TOKEN_REFRESH, request->refresh_token, &generation));
    if (!*session)
        return REFUSE_BAD_TOKEN;
    *age = (*session)->generation - generation;
    return work->now_ms < (*session)->expires_at_ms ? ACCEPTED : REFUSE_TOKEN_EXPIRED;
}

/* A client that lost the reply, or raced itself, gets the tokens that its first request made. Later
 * than that, two hold the session, and there is no telling which is the thief. */
static Refusal answer_spent_token(Work *work, SessionRow *session, int64_t age)
{
    if (age == 1 && work->now_ms - session->refreshed_at_ms < REFRESH_GRACE_MS)
        return hand_out_tokens(work, session);
    sessions_delete(work, session);
    return work_refuse_and_keep(work, REFUSE_BAD_TOKEN);
}

Refusal session_refresh(Work *work)
{
    SessionRow *session;
    int64_t age;
    Refusal refusal = find_refreshable(work, &session, &age);
    if (refusal)
        return refusal;
    if (age != 0)
        return answer_spent_token(work, session, age);
    session->generation++;
    session->refreshed_at_ms = work->now_ms;
    session->previous_token_expires_at_ms = session->token_expires_at_ms;
    return hand_out_tokens(work, session);
}

Refusal session_repeat_refresh(Work *work)
{
    SessionRow *session;
    int64_t age;
    Refusal refusal = find_refreshable(work, &session, &age);
    if (refusal)
        return refusal;
    if (age == 0) /* the first copy met a ban */
        return session_refresh(work);
    return age == 1 ? hand_out_tokens(work, session) : REFUSE_BAD_TOKEN;
}

/* The token before the current one runs its course, for the requests that race a refresh. */
static int64_t access_expiry(const SessionRow *session, int64_t generation)
{
    if (generation == session->generation)
        return session->token_expires_at_ms;
    return generation == session->generation - 1 ? session->previous_token_expires_at_ms : 0;
}

Refusal session_authenticate(Work *work)
{
    const Bearer *bearer = work->request;
    PlayerIdentity *identity = work->reply;
    int64_t generation;
    const SessionRow *session =
        unless_ended(work, token_find_session(work, TOKEN_ACCESS, bearer->token, &generation));
    if (!session)
        return REFUSE_BAD_TOKEN;
    int64_t expires_at_ms = access_expiry(session, generation);
    if (work->now_ms >= expires_at_ms)
        return REFUSE_TOKEN_EXPIRED;
    Refusal refusal = player_describe(work, session->player_id, identity);
    identity->token_expires_at_ms = expires_at_ms;
    identity->session_id = session->id;
    identity->signed_in_at_ms = session->opened_at_ms;
    identity->ban = find_ban(work, session);
    if (refusal || identity->ban.reason)
        return refusal;
    return membership_check_player(work, session->player_id);
}
