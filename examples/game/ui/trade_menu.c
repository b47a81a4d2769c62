/* The trade window: both offers as the server has them, then what the player could add. */

#include "pack.h"
#include "play/play.h"
#include "ui/menu.h"

/* After a change, so that a key meant for the old offer does not accept the new one. */
#define READING_S 1.5

enum { OFFER_LIMIT = 33 }; /* more than a server takes, which then says so */

static paddock_trade_view_record window_of(const Game *game)
{
    paddock_trade_view_record window;
    paddock_view_trade(game->client, &window);
    return window;
}

bool trade_is_open(const Game *game)
{
    return game->trade_revision != 0;
}

/* Sends the offer again with `change` more of an item, and with a creature added or taken out. */
static void amend_offer(Game *game, const char *item, int32_t change, uint64_t toggled)
{
    paddock_trade_offer_view_record mine = window_of(game).mine;
    paddock_item_count items[OFFER_LIMIT];
    size_t item_count = 0;
    int32_t count = change;
    for (size_t i = 0; i < mine.items.count && item_count < OFFER_LIMIT - 1; i++) {
        paddock_item_count_record offered = paddock_item_count_at(mine.items, i);
        if (same(offered.item, item))
            count += offered.count;
        else
            items[item_count++] = (paddock_item_count){offered.item, offered.count};
    }
    count = (int32_t)SDL_min(count, bag_count(game, item));
    if (count > 0)
        items[item_count++] = (paddock_item_count){item, count};

    uint64_t pals[OFFER_LIMIT];
    size_t pal_count = 0;
    for (size_t i = 0; i < mine.pals.count && pal_count < OFFER_LIMIT - 1; i++) {
        uint64_t id = paddock_pal_view_at(mine.pals, i).id;
        if (id == toggled)
            toggled = 0;
        else
            pals[pal_count++] = id;
    }
    if (toggled)
        pals[pal_count++] = toggled;
    paddock_trade_offer(game->client, items, item_count, pals, pal_count);
}

static void add_one(Game *game, const Row *row)
{
    amend_offer(game, row->key, 1, 0);
}

static void add_stack(Game *game, const Row *row)
{
    amend_offer(game, row->key, row->count, 0);
}

static void take_back(Game *game, const Row *row)
{
    amend_offer(game, row->key, -row->count, 0);
}

static void toggle_pal(Game *game, const Row *row)
{
    amend_offer(game, "", 0, row->id);
}

static void accept(Game *game, const Row *row)
{
    if (!row->is_dim)
        paddock_trade_accept(game->client, game->trade_revision);
}

static void add_offer(const Game *game, Menu *menu, paddock_trade_offer_view_record offer,
                      bool is_own)
{
    Row *heading =
        is_own ? menu_add(menu, "", "You give") : menu_add(menu, "", "%s gives", offer.name);
    heading->is_heading = true;
    if (offer.accepted)
        list_append(heading->note, "has accepted");
    for (size_t i = 0; i < offer.items.count; i++) {
        paddock_item_count_record stack = paddock_item_count_at(offer.items, i);
        menu_add_stack(game, menu, stack.item, stack.count)->choose = is_own ? take_back : NULL;
    }
    for (size_t i = 0; i < offer.pals.count; i++) {
        Pal pal = pal_copy(paddock_pal_view_at(offer.pals, i), false);
        menu_add_pal(game, menu, &pal)->choose = is_own ? toggle_pal : NULL;
    }
}

static bool is_offered(paddock_pal_view_list offered, uint64_t id)
{
    for (size_t i = 0; i < offered.count; i++) {
        if (paddock_pal_view_at(offered, i).id == id)
            return true;
    }
    return false;
}

static void add_belongings(const Game *game, Menu *menu, paddock_pal_view_list offered)
{
    menu_add(menu, "", "You have")->is_heading = true;
    paddock_inventory_view_record inventory;
    paddock_view_inventory(game->client, &inventory);
    for (size_t i = 0; i < inventory.bag.count; i++) {
        paddock_bag_stack_record stack = paddock_bag_stack_at(inventory.bag, i);
        Row *row = menu_add_stack(game, menu, stack.item, (int32_t)stack.count);
        row->choose = add_one;
        row->alternate = add_stack;
    }
    Pal pal;
    for (size_t cursor = 0; pals_next(game, &cursor, &pal);) {
        if (!is_offered(offered, pal.id))
            menu_add_pal(game, menu, &pal)->choose = toggle_pal;
    }
}

void trade_menu(const Game *game, Menu *menu)
{
    paddock_trade_view_record window = window_of(game);
    menu->title = "Trade";
    menu->hint = "Enter: add one, take back  ·  Space: add all  ·  Esc: cancel";
    Row *row = menu_add(menu, "", "Accept");
    row->is_dim = window.mine.accepted || game->now < game->trade_changed_at + READING_S;
    row->choose = accept;
    add_offer(game, menu, window.theirs, false);
    add_offer(game, menu, window.mine, true);
    add_belongings(game, menu, window.mine.pals);
}
