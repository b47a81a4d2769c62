/* A station's recipes. Choosing one pays for it and starts a job, which is then worked by holding
 * the use key. */

#include "pack.h"
#include "ui/menu.h"

enum { BATCH = 5 };

static uint32_t open_station(const Game *game)
{
    paddock_menu_record menu;
    paddock_view_menu(game->client, &menu);
    return menu.station;
}

static void craft_one(Game *game, const Row *row)
{
    paddock_craft(game->client, open_station(game), row->key, 1);
}

static void craft_batch(Game *game, const Row *row)
{
    paddock_craft(game->client, open_station(game), row->key, BATCH);
}

static void add_recipe(const Game *game, Menu *menu, const char *recipe)
{
    Row *row = menu_add(menu, recipe, "%s", pack_name(game, "recipes", recipe));
    row->choose = craft_one;
    row->alternate = craft_batch;
    for (size_t i = 0; i < pack_count(game, "recipes/%s/materials", recipe); i++) {
        const char *item = pack_text(game, "recipes/%s/materials/%zu/item", recipe, i);
        int needed = (int)pack_number(game, "recipes/%s/materials/%zu/count", recipe, i);
        list_append(row->note, "%d %s", needed, pack_name(game, "items", item));
        row->is_dim |= bag_count(game, item) < needed;
    }
}

void station_menu(const Game *game, Menu *menu)
{
    paddock_entity station = {.size = sizeof station, .type = ""};
    pack_find_fixture(game, open_station(game), &station);
    menu->title = pack_name(game, "stations", station.type);
    menu->hint = "Enter: make one  ·  Space: up to five  ·  Esc: close";
    for (size_t i = 0; i < pack_count(game, "stations/%s/recipes", station.type); i++)
        add_recipe(game, menu, pack_text(game, "stations/%s/recipes/%zu", station.type, i));
}
