#include "services/accounts/memberships.h"

#include "messages/social.h"
#include "messages/worlds.h"
#include "services/accounts/player_admin.h"
#include "services/accounts/players.h"

enum { PURGE_BATCH = 64 }; /* as in world_players.sql */

RECORD(PlayerIds,
       (1, LIST(PlayerReceipt), players, .max = PURGE_BATCH));

Refusal membership_check(Work *work, uint64_t account_id, const char *world)
{
    if (text_equal(world, DEFAULT_WORLD_NAME))
        return ACCEPTED;
    bool is_closed = closed_worlds_row(work, BY_TEXT(world)) != NULL;
    MembershipRowList memberships = memberships_rows(work, BY_ID(account_id));
    for (size_t index = 0; index < memberships.count; index++) {
        if (text_equal(memberships.items[index].world, world))
            return is_closed ? REFUSE_WORLD_CLOSED : ACCEPTED;
    }
    return REFUSE_NOT_A_MEMBER;
}

Refusal membership_check_player(Work *work, uint64_t player_id)
{
    const PlayerRow *player = players_row(work, BY_ID(player_id));
    return player ? membership_check(work, player->account_id, player->world)
                  : REFUSE_NO_SUCH_PLAYER;
}

static bool is_purged(Work *work)
{
    const ClosedWorldRow *closed = closed_worlds_row(work, BY_TEXT(work->world));
    return closed && closed->is_purged;
}

/* Its first player there, who is made if need be; or nothing if the account has gone. */
static Admitted provide_player(Work *work)
{
    AccountPlayerRowList own = account_players_rows(work, BY_ID(work->subject));
    const AccountRow *account = accounts_row(work, BY_ID(work->subject));
    const PlayerRow *first = account ? players_row(work, BY_ID(account->player_id)) : NULL;
    if (!first)
        return (Admitted){0};
    for (size_t index = 0; index < own.count; index++) {
        if (text_equal(own.items[index].world, work->world))
            return (Admitted){.player_id = own.items[index].player};
    }
    if (own.count >= OWN_PLAYER_LIMIT)
        return (Admitted){.has_too_many_players = true};
    AccountPlayerRow added =
        player_add(work, account->id, work_new_id(work), work->world, first->name);
    return (Admitted){.player_id = added.player};
}

/* One who has too many players is a member too, until the world service expels them. */
Refusal membership_admit(Work *work)
{
    Admitted admitted = is_purged(work) ? (Admitted){0} : provide_player(work);
    if (admitted.player_id || admitted.has_too_many_players)
        memberships_put(work, &(MembershipRow){work->subject, work->world});
    work_send(work, &world_admitted_method, work->subject, &admitted);
    return ACCEPTED;
}

Refusal membership_expel(Work *work)
{
    memberships_delete(work, &(MembershipRow){work->subject, work->world});
    AccountPlayerRowList own = account_players_rows(work, BY_ID(work->subject));
    for (size_t index = 0; index < own.count; index++) {
        if (text_equal(own.items[index].world, work->world))
            player_send(work, &own.items[index], &social_expel_method, NULL);
    }
    return ACCEPTED;
}

Refusal memberships_close_world(Work *work)
{
    closed_worlds_put(work, &(ClosedWorldRow){work->world, is_purged(work)});
    return ACCEPTED;
}

Refusal memberships_open_world(Work *work)
{
    if (!is_purged(work))
        closed_worlds_delete(work, &(ClosedWorldRow){.world = work->world});
    return ACCEPTED;
}

void memberships_before_purge(PreHandler *pre)
{
    pre_handler_search(pre, "world_players.sql", &PlayerIds_type);
}

/* It sends itself again until a search that began after the world was marked finds nobody. */
Refusal memberships_purge_world(Work *work)
{
    PlayerReceiptList found = ((const PlayerIds *)work->prepared)->players;
    if (found.count > 0 || !is_purged(work))
        work_send(work, &accounts_purge_world_method, work->subject, NULL);
    closed_worlds_put(work, &(ClosedWorldRow){work->world, .is_purged = true});
    for (size_t index = 0; index < found.count; index++) {
        const PlayerRow *player = players_row(work, BY_ID(found.items[index].player_id));
        if (!player)
            continue;
        memberships_delete(work, &(MembershipRow){player->account_id, work->world});
        player_erase(work, player);
    }
    return ACCEPTED;
}
