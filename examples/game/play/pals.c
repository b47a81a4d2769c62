/* The player's creatures. The library holds the party. The box is fetched, and kept here. */

#include "pack.h"
#include "play/play.h"
#include "ui/ui.h"

Pal pal_copy(paddock_pal_view_record view, bool is_boxed)
{
    Pal pal = {
        .id = view.id,
        .level = view.level,
        .sex = view.sex == PADDOCK_SEX_FEMALE ? "female" : "male",
        .talents = view.talents,
        .trait_count = SDL_min(view.traits.count, TRAIT_LIMIT),
        .rests_until_ms = view.rests_until_ms,
        .is_boxed = is_boxed,
    };
    SDL_strlcpy(pal.species, view.species, sizeof pal.species);
    SDL_utf8strlcpy(pal.name, view.name, sizeof pal.name);
    for (size_t i = 0; i < pal.trait_count; i++)
        SDL_strlcpy(pal.traits[i], paddock_pal_trait_at(view.traits, i).trait, KEY_SIZE);
    return pal;
}

paddock_party_view_record pals_party(const Game *game)
{
    paddock_party_view_record party;
    paddock_view_party(game->client, &party);
    return party;
}

bool pals_next(const Game *game, size_t *cursor, Pal *pal)
{
    paddock_pal_view_list members = pals_party(game).pals;
    size_t index = (*cursor)++;
    if (index < members.count)
        *pal = pal_copy(paddock_pal_view_at(members, index), false);
    else if (index - members.count < game->box.count)
        *pal = game->box.pals[index - members.count];
    return index < members.count + game->box.count;
}

bool pals_find(const Game *game, uint64_t id, Pal *pal)
{
    for (size_t cursor = 0; pals_next(game, &cursor, pal);) {
        if (pal->id == id)
            return true;
    }
    return false;
}

/* Every change to the box raises the party's version. */
void pals_update(Game *game)
{
    Box *box = &game->box;
    int64_t version = pals_party(game).version;
    if (!menu_is_open() || !game->in_world || box->request || box->version == version)
        return;
    box->query.size = sizeof box->query;
    box->query.limit = BOX_LIMIT;
    box->query.traits = *box->trait ? box->trait : NULL;
    box->request = paddock_search_pal_box(game->client, &box->query);
    box->version = version;
}

void pals_on_done(Game *game, const paddock_event *done)
{
    Box *box = &game->box;
    paddock_pal_box_page_record page;
    if (done->request == box->request)
        box->request = 0;
    if (!paddock_read_pal_box_page(done->data, &page))
        return;
    box->count = SDL_min(page.pals.count, BOX_LIMIT);
    box->total = page.total;
    box->capacity = page.capacity;
    for (size_t i = 0; i < box->count; i++)
        box->pals[i] = pal_copy(paddock_pal_view_at(page.pals, i), true);
}

void pals_on_event(Game *game, const paddock_event *event)
{
    paddock_pal_view_record child;
    paddock_trade_invitation_record invitation;
    paddock_trade_view_record trade;
    if (paddock_event_hatched(event, &child))
        feed_add(game, GREEN, "An egg has hatched: %s", pack_name(game, "species", child.species));
    if (paddock_event_trade_invitation(event, &invitation))
        feed_add(game, GOLD, "%s wants to trade. Face them and press Y.", invitation.name);
    if (!paddock_event_trade(event, &trade))
        return;
    if (trade.state == PADDOCK_TRADE_STATE_COMPLETED)
        feed_add(game, GREEN, "Traded with %s", trade.theirs.name);
    if (trade.revision != game->trade_revision)
        game->trade_changed_at = game->now;
    game->trade_revision = trade.state == PADDOCK_TRADE_STATE_OPEN ? trade.revision : 0;
}
