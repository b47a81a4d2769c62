#include "services/world/admission.h"

#include "services/world/context.h"
#include "services/world/presence.h"
#include "services/world/sessions.h"
#include "services/world/shutdown.h"
#include "services/world/worlds.h"

#include <stdlib.h>

enum {
    CLOCK_SKEW_MS = 2000, /* allowed between two gateways */
    /* An older session is held to be overtaken for only so long, so a wrong clock bars nobody. */
    OVERTAKING_MS = 60 * 1000,
};

bool session_is_overtaken(const Work *work, int64_t opened_at_ms, int64_t other_opened_at_ms,
                          bool is_same_gateway)
{
    return opened_at_ms < other_opened_at_ms - (is_same_gateway ? 0 : CLOCK_SKEW_MS) &&
           llabs(work->now_ms - other_opened_at_ms) < OVERTAKING_MS;
}

static AccountPlayRow load_play(Work *work, uint64_t account_id)
{
    const AccountPlayRow *stored = account_id ? account_play_row(work, BY_ID(account_id)) : NULL;
    return stored ? *stored : (AccountPlayRow){account_id, .world = ""};
}

static Refusal check_account(Work *work, const EnterRequest *request, const AccountPlayRow *play)
{
    if (request->sign_in != play->kept_sign_in && request->signed_in_at_ms < play->revoked_at_ms)
        return REFUSE_BAD_TOKEN;
    if (play->player_id == 0 || play->player_id == work->subject)
        return ACCEPTED;
    const PlayerRow *other = players_row(work, BY_ID(play->player_id));
    bool is_same_gateway = other && text_equal(other->gateway, request->gateway);
    return session_is_overtaken(work, request->opened_at_ms, play->opened_at_ms, is_same_gateway)
               ? REFUSE_STALE_PRESENCE
               : ACCEPTED;
}

/* One who replaces their own session, or their other player's, takes no further place. */
static bool is_full_for(Work *work, const WorldRow *world, const AccountPlayRow *play)
{
    int most = world_settings(work, world).max_players;
    bool has_place =
        session_is_open(work, work->subject) ||
        (text_equal(play->world, world->world) && session_is_open(work, play->player_id));
    return most > 0 && world->online >= most && !has_place;
}

Refusal admission_check(Work *work, const EnterRequest *request)
{
    const WorldRow *world = worlds_row(work, BY_TEXT(request->world));
    bool is_main = text_equal(request->world, DEFAULT_WORLD_NAME);
    bool is_member = is_main || member_find(work, request->account_id, request->world);
    AccountPlayRow play = load_play(work, request->account_id);
    bool is_joining = request->previous_presence == 0;
    if (is_joining ? shutdown_refuses_joins(work) : shutdown_has_come(work))
        return REFUSE_CLOSED_FOR_SHUTDOWN;
    if (!world || world_is_deleted(world))
        return REFUSE_WORLD_CLOSED;
    if (!world_is_open(world) && world_limits(work)->private_worlds == PRIVATE_WORLDS_OFF)
        return REFUSE_PRIVATE_WORLDS_OFF;
    if (!is_member)
        return REFUSE_NOT_A_MEMBER;
    if (is_full_for(work, world, &play) && is_joining)
        return REFUSE_WORLD_FULL;
    return check_account(work, request, &play);
}

void admission_note(Work *work, const EnterRequest *request)
{
    if (request->account_id == 0)
        return;
    AccountPlayRow play = load_play(work, request->account_id);
    if (play.player_id != 0 && play.player_id != work->subject)
        presence_end(work, play.player_id, REFUSE_REPLACED, NULL);
    play.player_id = work->subject;
    play.world = request->world;
    play.opened_at_ms = request->opened_at_ms;
    play.sign_in = request->sign_in;
    play.signed_in_at_ms = request->signed_in_at_ms;
    account_play_put(work, &play);
}

void account_end_play_in(Work *work, uint64_t account_id, const char *world, Refusal reason)
{
    AccountPlayRow play = load_play(work, account_id);
    if (text_equal(play.world, world))
        presence_end(work, play.player_id, reason, NULL);
}

Refusal world_end_other_sessions(Work *work)
{
    const KeptSession *kept = work->request;
    AccountPlayRow play = load_play(work, work->subject);
    play.kept_sign_in = kept->session_id;
    play.revoked_at_ms = kept->at_ms;
    account_play_put(work, &play);
    if (play.player_id != 0 && play.sign_in != kept->session_id &&
        play.signed_in_at_ms < kept->at_ms)
        presence_end(work, play.player_id, REFUSE_KICKED, "The account has been signed out here.");
    return ACCEPTED;
}
