#include "services/accounts/names.h"

#include "core/unicode/unicode.h"
#include "services/accounts/identities.h"
#include "services/accounts/players.h"

static bool is_own(AccountPlayerRowList own, uint64_t player_id)
{
    for (size_t index = 0; index < own.count; index++) {
        if (own.items[index].player == player_id)
            return true;
    }
    return false;
}

/* Names that were stored before they had skeletons may share one, and each owner keeps its use. */
static bool is_skeleton_taken(Work *work, const char *skeleton, AccountPlayerRowList own)
{
    NameSkeletonRowList holders = name_skeletons_rows(work, BY_TEXT(skeleton));
    for (size_t index = 0; index < holders.count; index++) {
        if (is_own(own, holders.items[index].player_id))
            return false;
    }
    return holders.count > 0;
}

/* Reading a key locks it, so two names that look alike cannot both find it free. */
bool name_is_taken(Work *work, const PlayerName *name, uint64_t account_id)
{
    AccountPlayerRowList own = account_players_rows(work, BY_ID(account_id));
    const NameRow *holder = names_row(work, BY_TEXT(name->folded));
    bool is_taken = holder && !is_own(own, holder->player_id);
    const char *skeletons[NAME_SKELETON_COUNT];
    name_skeletons(name->shown, work->arena, skeletons);
    for (size_t index = 0; index < NAME_SKELETON_COUNT; index++)
        is_taken |= is_skeleton_taken(work, skeletons[index], own);
    return is_taken;
}

typedef void RowChange(Work *work, const Table *table, const void *row);

static void change_name(Work *work, RowChange *change, uint64_t player_id, const char *name,
                        bool is_shown)
{
    const char *folded = name_fold(name, work->arena);
    change(work, &names_table, &(NameRow){folded, player_id, unicode_version(), is_shown});
    const char *skeletons[NAME_SKELETON_COUNT];
    name_skeletons(name, work->arena, skeletons);
    for (size_t index = 0; index < NAME_SKELETON_COUNT; index++)
        change(work, &name_skeletons_table, &(NameSkeletonRow){skeletons[index], player_id});
}

/* The player's own comes last, so that it counts where the two are one name. */
static void change_names(Work *work, RowChange *change, uint64_t player_id)
{
    const PlayerRow *player = players_row(work, BY_ID(player_id));
    const AccountRow *account = account_of_player(work, player_id);
    if (!player || !account)
        return;
    const AccountIdentityRow *password = identity_of_password(work, account->id);
    if (password && account->player_id == player_id)
        change_name(work, change, player_id, password->name, false);
    change_name(work, change, player_id, player->name, true);
}

void names_release(Work *work, uint64_t player_id)
{
    change_names(work, table_delete, player_id);
}

void names_reserve(Work *work, uint64_t player_id)
{
    change_names(work, table_put, player_id);
}
