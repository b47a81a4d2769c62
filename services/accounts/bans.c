#include "services/accounts/bans.h"

#include "core/clock.h"
#include "messages/player_admin.h"
#include "service/feed.h"
#include "service/penalty.h"
#include "services/accounts/players.h"

Ban ban_find(Work *work, uint64_t first_player_id)
{
    const BanRow *row = bans_row(work, BY_ID(first_player_id));
    Ban ban = row ? (Ban){row->reason, row->expires_at_ms} : (Ban){0};
    return ban_is_in_force(&ban, work->now_ms) ? ban : (Ban){0};
}

static Refusal announce(Work *work, const AccountRow *account, Ban ban)
{
    AccountPlayerRowList own = account_players_rows(work, BY_ID(account->id));
    for (size_t index = 0; index < own.count; index++) {
        /* One who was purged in this batch is still listed, and must keep their bar. */
        if (players_row(work, BY_ID(own.items[index].player)))
            player_send(work, &own.items[index], &world_bar_method, &ban);
    }
    *(PlayerBan *)work->reply = (PlayerBan){work->subject, ban};
    return ACCEPTED;
}

Refusal ban_impose(Work *work)
{
    const BanOrder *order = work->request;
    Ban ban = {order->reason, order->expires_at_ms};
    Refusal refusal = penalty_find_expiry(work, order->duration_s, &ban.expires_at_ms);
    if (refusal)
        return refusal;
    const AccountRow *account = account_of_player(work, work->subject);
    if (!account)
        return REFUSE_NO_SUCH_PLAYER;
    bans_put(work, &(BanRow){account->player_id, ban.reason, ban.expires_at_ms, work->now_ms});
    feed_send(work, FEED_BAN,
              (EventDetails){work->subject, .reason = ban.reason, ban.expires_at_ms});
    return announce(work, account, ban);
}

Refusal ban_lift(Work *work)
{
    const AccountRow *account = account_of_player(work, work->subject);
    if (!account)
        return REFUSE_NO_SUCH_PLAYER;
    if (!text_is_empty(ban_find(work, account->player_id).reason))
        feed_send(work, FEED_UNBAN, (EventDetails){.player_id = work->subject});
    bans_replace(work, BY_ID(account->player_id), (BanRowList){0});
    return announce(work, account, (Ban){0});
}
