#include "services/accounts/players.h"

#include "messages/player_admin.h"
#include "services/accounts/bans.h"
#include "services/accounts/memberships.h"
#include "services/accounts/names.h"

AccountRow *account_of_player(Work *work, uint64_t player_id)
{
    const PlayerRow *player = players_row(work, BY_ID(player_id));
    return player ? accounts_row(work, BY_ID(player->account_id)) : NULL;
}

void player_send(Work *work, const AccountPlayerRow *own, const Method *effect, const void *request)
{
    work_send_in(work, own->world, effect, own->player, request);
}

AccountPlayerRow player_add(Work *work, uint64_t account_id, uint64_t player_id, const char *world,
                            const char *name)
{
    AccountPlayerRowList own = account_players_rows(work, BY_ID(account_id));
    int last_number = own.count > 0 ? own.items[own.count - 1].number : 0;
    AccountPlayerRow added = {account_id, last_number + 1, player_id, world};
    players_put(work, &(PlayerRow){player_id, account_id, world, name});
    account_players_put(work, &added);
    names_reserve(work, player_id);
    Ban ban = own.count > 0 ? ban_find(work, own.items[0].player) : (Ban){0};
    if (ban.reason)
        player_send(work, &added, &world_bar_method, &ban);
    return added;
}

Refusal player_describe(Work *work, uint64_t player_id, PlayerIdentity *identity)
{
    const PlayerRow *player = players_row(work, BY_ID(player_id));
    if (!player)
        return REFUSE_NO_SUCH_PLAYER;
    *identity = (PlayerIdentity){
        .player_id = player->id,
        .account_id = player->account_id,
        .name = player->name,
        .world = player->world,
    };
    return ACCEPTED;
}

Refusal player_find(Work *work)
{
    return player_describe(work, work->subject, work->reply);
}

Refusal players_name(Work *work)
{
    PlayerNames *names = record_clone(&PlayerNames_type, work->request, work->arena);
    for (size_t index = 0; index < names->players.count; index++) {
        NamedPlayer *named = &names->players.items[index];
        const PlayerRow *player = players_row(work, BY_ID(named->player_id));
        named->name = player ? player->name : "";
    }
    *(PlayerNames *)work->reply = *names;
    return ACCEPTED;
}

Refusal players_list(Work *work)
{
    AccountPlayerRowList own = account_players_rows(work, BY_ID(work->subject));
    OwnPlayerList listed = {ARENA_ARRAY(work->arena, OwnPlayer, own.count), 0};
    for (size_t index = 0; index < own.count && listed.count < OWN_PLAYER_LIMIT; index++) {
        const PlayerRow *player = players_row(work, BY_ID(own.items[index].player));
        if (membership_check(work, work->subject, own.items[index].world) == ACCEPTED && player)
            listed.items[listed.count++] = (OwnPlayer){player->id, player->name, player->world};
    }
    ((OwnPlayers *)work->reply)->players = listed;
    return ACCEPTED;
}

static Refusal check_name(Work *work, const char *typed, uint64_t account_id, PlayerName *name)
{
    if (name_parse(typed, work->arena, name))
        return REFUSE_BAD_NAME;
    return name_is_taken(work, name, account_id) ? REFUSE_NAME_TAKEN : ACCEPTED;
}

static int count_in_world(AccountPlayerRowList own, const char *world)
{
    int count = 0;
    for (size_t index = 0; index < own.count; index++)
        count += text_equal(own.items[index].world, world);
    return count;
}

Refusal player_create(Work *work)
{
    const PlayerDraft *draft = work->request;
    PlayerName name;
    Refusal of_name = check_name(work, draft->name, work->subject, &name);
    Refusal of_world = membership_check(work, work->subject, draft->world);
    AccountPlayerRowList own = account_players_rows(work, BY_ID(work->subject));
    if (!accounts_row(work, BY_ID(work->subject)))
        return REFUSE_BAD_TOKEN;
    if (of_world)
        return of_world == REFUSE_NOT_A_MEMBER ? REFUSE_NO_SUCH_WORLD : of_world;
    if (count_in_world(own, draft->world) >= PLAYERS_PER_WORLD || own.count >= OWN_PLAYER_LIMIT)
        return REFUSE_TOO_MANY_PLAYERS;
    if (of_name)
        return of_name;
    ((PlayerReceipt *)work->reply)->player_id =
        player_add(work, work->subject, work_new_id(work), draft->world, name.shown).player;
    return ACCEPTED;
}

static void set_name(Work *work, uint64_t player_id, const char *name)
{
    PlayerRow *player = players_row(work, BY_ID(player_id));
    if (!player)
        return;
    names_release(work, player_id);
    player->name = name;
    players_put(work, player);
    names_reserve(work, player_id);
}

void players_rename_alike(Work *work, uint64_t player_id, const char *name)
{
    const PlayerRow *player = players_row(work, BY_ID(player_id));
    if (!player)
        return;
    NameRowList holders = names_rows(work, BY_TEXT(name_fold(player->name, work->arena)));
    for (size_t index = 0; index < holders.count; index++) {
        if (holders.items[index].is_shown)
            set_name(work, holders.items[index].player_id, name);
    }
}

static Refusal rename_subject(Work *work, void (*apply)(Work *, uint64_t, const char *))
{
    const PlayerRow *player = players_row(work, BY_ID(work->subject));
    if (!player)
        return REFUSE_NO_SUCH_PLAYER;
    PlayerName name;
    const PlayerNaming *naming = work->request;
    Refusal refusal = check_name(work, naming->name, player->account_id, &name);
    if (refusal)
        return refusal;
    apply(work, player->id, name.shown);
    ((PlayerReceipt *)work->reply)->player_id = player->id;
    return ACCEPTED;
}

Refusal player_rename(Work *work)
{
    return rename_subject(work, set_name);
}

Refusal player_rename_namesakes(Work *work)
{
    return rename_subject(work, players_rename_alike);
}
