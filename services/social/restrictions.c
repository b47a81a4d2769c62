/* CHAT-3, CHAT-4: blocks and mutes, which are of whole accounts. */
#include "core/clock.h"
#include "service/penalty.h"
#include "services/social/social.h"

bool account_has_blocked(Work *work, uint64_t account_id, uint64_t other_account)
{
    BlockRowList blocks = blocks_rows(work, BY_ID(account_id));
    for (size_t index = 0; index < blocks.count; index++) {
        if (blocks.items[index].blocked_account == other_account)
            return true;
    }
    return false;
}

void before_block(PreHandler *pre)
{
    people_find_other(pre, ((const BlockChoice *)pre->request)->player_id, pre_handler_proceed);
}

Refusal social_block(Work *work)
{
    const PlayerIdentity *other = &((const People *)work->prepared)->other;
    blocks_put(work, &(BlockRow){work->subject, other->player_id, other->account_id});
    if (account_is_erased(work, work->subject) || account_is_erased(work, other->account_id) ||
        !other->player_id)
        return REFUSE_NO_SUCH_PLAYER;
    if (other->account_id == work->subject)
        return REFUSE_OWN_ACCOUNT;
    if (blocks_rows(work, BY_ID(work->subject)).count > BLOCK_LIMIT)
        return REFUSE_TOO_MANY_BLOCKS;
    topic_changed(work, TOPIC_ACCOUNT, work->subject);
    return ACCEPTED;
}

Refusal social_unblock(Work *work)
{
    BlockRow wanted = {work->subject, .player_id = ((const BlockChoice *)work->request)->player_id};
    if (!blocks_find(work, &wanted))
        return REFUSE_NO_SUCH_PLAYER;
    blocks_delete(work, &wanted);
    topic_changed(work, TOPIC_ACCOUNT, work->subject);
    return ACCEPTED;
}

static Refusal read_blocks(Work *work)
{
    BlockRowList blocks = blocks_rows(work, BY_ID(work->subject));
    NamedPlayerList *players = &((PlayerNames *)work->reply)->players;
    *players = (NamedPlayerList){ARENA_ARRAY(work->arena, NamedPlayer, blocks.count), blocks.count};
    for (size_t index = 0; index < blocks.count; index++)
        players->items[index].player_id = blocks.items[index].player_id;
    return ACCEPTED;
}

static void on_blocked_named(PreHandler *pre, Refusal refusal, const void *reply)
{
    if (!refusal)
        *(PlayerNames *)pre->reply = *(const PlayerNames *)reply;
    pre_handler_answer(pre, refusal);
}

static void name_blocked(PreHandler *pre)
{
    pre_handler_ask(pre, &accounts_name_players_method, 0, pre->reply, on_blocked_named);
}

void before_list_blocks(PreHandler *pre)
{
    pre_handler_look_up(pre, read_blocks, name_blocked);
}

Mute mute_of(Work *work, uint64_t account_id)
{
    const MuteRow *row = mutes_row(work, BY_ID(account_id));
    Mute mute = row ? (Mute){row->reason, row->expires_at_ms} : (Mute){0};
    return mute_is_in_force(mute, work->now_ms) ? mute : (Mute){0};
}

Refusal social_get_mute(Work *work)
{
    uint64_t account_id = ((const People *)work->prepared)->account_id;
    *(PlayerMute *)work->reply = (PlayerMute){work->subject, mute_of(work, account_id)};
    return ACCEPTED;
}

static Refusal set_mute(Work *work, Mute mute)
{
    uint64_t account_id = ((const People *)work->prepared)->account_id;
    mutes_put(work, &(MuteRow){account_id, mute.reason, mute.expires_at_ms, work->now_ms});
    topic_changed(work, TOPIC_ACCOUNT, account_id);
    if (account_is_erased(work, account_id))
        return REFUSE_NO_SUCH_PLAYER;
    return social_get_mute(work);
}

Refusal social_mute(Work *work)
{
    const MuteOrder *order = work->request;
    Mute mute = {order->reason, order->expires_at_ms};
    Refusal refusal = penalty_find_expiry(work, order->duration_s, &mute.expires_at_ms);
    return refusal ? refusal : set_mute(work, mute);
}

Refusal social_unmute(Work *work)
{
    return set_mute(work, (Mute){.reason = ""});
}
