#include "services/accounts/player_admin.h"

#include "messages/player_admin.h"
#include "messages/worlds.h"
#include "service/name.h"
#include "services/accounts/players.h"

#include <string.h>

const char *name_fold_sought(const char *typed, Arena *arena)
{
    char *trimmed = arena_copy_text(arena, typed);
    for (size_t size = strlen(trimmed); size > 0 && trimmed[size - 1] == ' '; size--)
        trimmed[size - 1] = '\0';
    PlayerName name;
    return name_parse(trimmed, arena, &name) == ACCEPTED ? name.folded : typed;
}

void players_search(PreHandler *pre)
{
    PlayerSearch *search = record_clone(&PlayerSearch_type, pre->request, pre->arena);
    search->q = name_fold_sought(text_or_empty(search->q), pre->arena);
    pre->request = search;
    pre_handler_run_statement(pre, "search_players.sql");
}

static void send_erasure(Work *work, const AccountPlayerRow *own, const ReplyMark *mark)
{
    player_send(work, own, &world_erase_method, NULL);
    player_send(work, own, &inventory_erase_method, NULL);
    player_send(work, own, &pals_erase_method, NULL);
    player_send(work, own, &accounts_forget_method, mark);
}

/* SessionTokens and PlayerBan both begin with the player's id. */
static void send_erasure_with_account(Work *work, const AccountPlayerRow *own)
{
    Buffer start = {0};
    record_encode(&PlayerBan_type, &(PlayerBan){.player_id = own->player}, &start);
    send_erasure(work, own, &(ReplyMark){buffer_bytes(&start), own->account_id});
    buffer_free(&start);
}

/* Their names and sessions go with the row, by their foreign keys. */
void player_erase(Work *work, const PlayerRow *player)
{
    players_delete(work, player);
    send_erasure(work, &(AccountPlayerRow){.player = player->id, player->world}, &(ReplyMark){0});
}

/* All else that the account has goes with these rows, by their foreign keys. */
Refusal account_erase(Work *work)
{
    const AccountRow *account = account_of_player(work, work->subject);
    if (!account)
        return REFUSE_NO_SUCH_PLAYER;
    AccountPlayerRowList own = account_players_rows(work, BY_ID(account->id));
    for (size_t index = 0; index < own.count; index++) {
        players_delete(work, &(PlayerRow){.id = own.items[index].player});
        send_erasure_with_account(work, &own.items[index]);
    }
    accounts_delete(work, account);
    work_send(work, &world_erase_account_method, account->id, NULL);
    return ACCEPTED;
}

Refusal account_finish_erasure(Work *work)
{
    if (account_erase(work) == REFUSE_NO_SUCH_PLAYER)
        send_erasure_with_account(work, &(AccountPlayerRow){.player = work->subject, work->world});
    return ACCEPTED;
}

void account_before_forget(PreHandler *pre)
{
    pre_handler_run_statement(pre, "forget_account.sql");
}
