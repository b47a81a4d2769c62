/* The bag, alone or beside a container. A change shows once the server has stored it. */

#include "pack.h"
#include "ui/menu.h"

int64_t bag_count(const Game *game, const char *item)
{
    paddock_inventory_view_record inventory;
    paddock_view_inventory(game->client, &inventory);
    int64_t count = 0;
    for (size_t i = 0; i < inventory.bag.count; i++) {
        paddock_bag_stack_record stack = paddock_bag_stack_at(inventory.bag, i);
        if (same(stack.item, item))
            count += stack.count;
    }
    return count;
}

static void use(Game *game, const Row *row)
{
    if (game->use)
        return;
    game->use = paddock_use_item(game->client, row->index);
    SDL_strlcpy(game->used_item, row->key, sizeof game->used_item);
}

static void equip(Game *game, const Row *row)
{
    paddock_equip(game->client, row->index, NULL);
}

static void unequip(Game *game, const Row *row)
{
    paddock_unequip(game->client, row->key);
}

static void drop(Game *game, const Row *row)
{
    paddock_drop(game->client, row->index, row->count);
}

static void discard_one(Game *game, const Row *row)
{
    paddock_bag_discard(game->client, row->index, 1);
}

static void deposit(Game *game, const Row *row)
{
    paddock_deposit(game->client, row->index, row->count);
}

static void withdraw(Game *game, const Row *row)
{
    paddock_withdraw(game->client, row->index, row->count);
}

Row *menu_add_stack(const Game *game, Menu *menu, const char *item, int32_t count)
{
    Row *row = menu_add(menu, item, "%s × %d", pack_name(game, "items", item), count);
    row->count = count;
    return row;
}

static Row *add_stack(const Game *game, Menu *menu, paddock_bag_stack_list stacks, size_t index)
{
    paddock_bag_stack_record stack = paddock_bag_stack_at(stacks, index);
    Row *row = menu_add_stack(game, menu, stack.item, stack.count);
    row->index = (int32_t)index;
    return row;
}

static void offer_use(const Game *game, Row *row)
{
    bool is_under_way = game->use && same(game->used_item, row->key);
    const char *effect = pack_text(game, "items/%s/use/effects/0", row->key);
    SDL_snprintf(row->note, sizeof row->note, "%s: %s", is_under_way ? "using" : "use",
                 pack_name(game, "effects", effect));
    row->choose = use;
}

void bag_menu(const Game *game, Menu *menu)
{
    static char load[LINE_SIZE];
    paddock_inventory_view_record inventory;
    paddock_view_inventory(game->client, &inventory);
    SDL_snprintf(load, sizeof load, "Weight %.1f of %.0f", inventory.weight,
                 game->body.stats.max_weight);
    menu->title = "Bag";
    menu->text = load;
    menu->hint = "Enter: use, on or off  ·  Space: drop  ·  Delete: discard one";

    for (size_t i = 0; i < inventory.bag.count; i++) {
        Row *row = add_stack(game, menu, inventory.bag, i);
        const char *gear = pack_text(game, "items/%s/gear", row->key);
        bool is_gear = !same(gear, "none");
        SDL_strlcpy(row->note, is_gear ? gear : "", sizeof row->note);
        row->choose = is_gear ? equip : NULL;
        if (!is_gear && pack_count(game, "items/%s/use/effects", row->key) > 0)
            offer_use(game, row);
        row->alternate = drop;
        row->discard = discard_one;
    }
    for (size_t i = 0; i < inventory.equipment.count; i++) {
        paddock_worn_item_record worn = paddock_worn_item_at(inventory.equipment, i);
        const char *name = pack_name(game, "items", worn.item);
        Row *row = menu_add(menu, worn.slot, "%s", name);
        SDL_strlcpy(row->note, "equipped", sizeof row->note);
        row->choose = unequip;
    }
}

static void add_side(const Game *game, Menu *menu, paddock_bag_stack_list stacks, const char *note,
                     Action *move)
{
    for (size_t i = 0; i < stacks.count; i++) {
        Row *row = add_stack(game, menu, stacks, i);
        SDL_strlcpy(row->note, note, sizeof row->note);
        row->choose = move;
    }
}

void container_menu(const Game *game, Menu *menu)
{
    menu->title = "Storage";
    menu->hint = "Enter: move the stack across  ·  Esc: close";
    paddock_open_container_record container;
    paddock_view_container(game->client, &container);
    add_side(game, menu, container.stacks, "stored", withdraw);
    paddock_inventory_view_record inventory;
    paddock_view_inventory(game->client, &inventory);
    add_side(game, menu, inventory.bag, "in your bag", deposit);
}
