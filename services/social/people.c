#include "services/social/social.h"

static People *people_of(PreHandler *pre)
{
    if (!pre->prepared)
        pre->prepared = ARENA_NEW(pre->arena, People);
    return pre->prepared;
}

static void on_account_found(PreHandler *pre, Refusal refusal, const void *reply)
{
    if (refusal) {
        pre_handler_answer(pre, refusal);
        return;
    }
    people_of(pre)->account_id = ((const PlayerIdentity *)reply)->account_id;
    people_of(pre)->next(pre);
}

void people_find_account(PreHandler *pre, PreHandlerStep *next)
{
    people_of(pre)->next = next;
    pre_handler_ask(pre, &accounts_find_player_method, pre->envelope.subject, NULL,
                    on_account_found);
}

/* WORLD-5: a player of another world is one who does not exist. */
static void on_other_found(PreHandler *pre, Refusal refusal, const void *reply)
{
    const PlayerIdentity *found = reply;
    if (refusal && refusal != REFUSE_NO_SUCH_PLAYER) {
        pre_handler_answer(pre, refusal);
        return;
    }
    if (!refusal && text_equal(found->world, pre->envelope.world))
        people_of(pre)->other = *found;
    people_of(pre)->next(pre);
}

void people_find_other(PreHandler *pre, uint64_t player_id, PreHandlerStep *next)
{
    people_of(pre)->next = next;
    if (player_id == 0 || player_id != topic_id(player_id))
        next(pre);
    else
        pre_handler_ask(pre, &accounts_find_player_method, player_id, NULL, on_other_found);
}

void people_before(PreHandler *pre)
{
    people_find_account(pre, pre_handler_proceed);
}

SocialPlayerRow player_row(Work *work, uint64_t player_id)
{
    const SocialPlayerRow *row = players_row(work, BY_ID(player_id));
    return row ? *row : (SocialPlayerRow){.player_id = player_id};
}
