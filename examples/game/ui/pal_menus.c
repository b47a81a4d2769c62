/* The party with the box, one creature's page, and choosing a pair at a nest. */

#include "pack.h"
#include "play/play.h"
#include "ui/menu.h"

#include <time.h>

enum { BEST_TALENT = 100 };

const char *sex_sign(const char *sex)
{
    if (!*sex)
        return "";
    return same(sex, "female") ? " ♀" : " ♂";
}

static const char *name_of(const Game *game, const Pal *pal)
{
    return *pal->name ? pal->name : pack_name(game, "species", pal->species);
}

static int seconds_until(int64_t unix_ms)
{
    return (int)SDL_max(unix_ms / 1000 - time(NULL), 0);
}

Row *menu_add_pal(const Game *game, Menu *menu, const Pal *pal)
{
    Row *row = menu_add(menu, pal->species, "%s%s  Lv %d", name_of(game, pal), sex_sign(pal->sex),
                        pal->level);
    row->id = pal->id;
    list_append(row->note, "%d/%d/%d", pal->talents.hp, pal->talents.attack, pal->talents.defence);
    /* Its owner chose the name, and could choose that of a rarer species. */
    if (*pal->name)
        list_append(row->detail, "%s", pack_name(game, "species", pal->species));
    for (size_t i = 0; i < pal->trait_count; i++)
        list_append(row->detail, "%s", pack_name(game, "traits", pal->traits[i]));
    return row;
}

/* ---- The party and the box ---- */

static const struct {
    const char *key;
    const char *name;
} orders[] = {
    {"id", "oldest first"},        {"species", "species"},         {"level", "level"},
    {"talents", "all talents"},    {"hp", "health talent"},        {"attack", "attack talent"},
    {"defence", "defence talent"}, {"traits", "number of traits"},
};

static void next_order(Game *game, const Row *row)
{
    game->box.query.sort = orders[(size_t)(row->index + 1) % COUNT_OF(orders)].key;
    game->box.version = 0;
}

static void next_trait(Game *game, const Row *row)
{
    SDL_strlcpy(game->box.trait, pack_text(game, "traits/%d/key", row->index), KEY_SIZE);
    game->box.version = 0;
}

static void open_page(Game *game, const Row *row)
{
    game->chosen_pal = row->id;
    game->panel = PANEL_PAL;
}

static void deposit(Game *game, const Row *row)
{
    paddock_deposit_pal(game->client, row->id);
}

static void withdraw(Game *game, const Row *row)
{
    paddock_withdraw_pal(game->client, row->id);
}

static void add_owned(const Game *game, Menu *menu, bool is_boxed)
{
    Pal pal;
    for (size_t cursor = 0; pals_next(game, &cursor, &pal);) {
        if (pal.is_boxed != is_boxed)
            continue;
        Row *row = menu_add_pal(game, menu, &pal);
        row->choose = open_page;
        row->alternate = is_boxed ? withdraw : deposit;
    }
}

static void add_eggs(const Game *game, Menu *menu)
{
    paddock_egg_view_list eggs = pals_party(game).eggs;
    for (size_t i = 0; i < eggs.count; i++) {
        int left_s = seconds_until(paddock_egg_view_at(eggs, i).hatches_at_ms);
        Row *row = menu_add(menu, "", "Egg");
        row->is_dim = true;
        list_append(row->note, "hatches in %d:%02d", left_s / 60, left_s % 60);
    }
}

static void add_box_controls(const Game *game, Menu *menu)
{
    const Box *box = &game->box;
    Row *order = menu_add(menu, "", "Box: %d of %d", box->total, box->capacity);
    for (size_t i = 0; box->query.sort && i < COUNT_OF(orders); i++)
        order->index = same(orders[i].key, box->query.sort) ? (int32_t)i : order->index;
    list_append(order->note, "sorted by: %s", orders[order->index].name);
    order->is_heading = true;
    order->choose = next_order;

    Row *filter = menu_add(menu, "", "Showing %zu", box->count);
    for (size_t i = 0; i < pack_count(game, "traits"); i++) {
        if (same(pack_text(game, "traits/%zu/key", i), box->trait))
            filter->index = (int32_t)i + 1;
    }
    list_append(filter->note, "trait: %s",
                *box->trait ? pack_name(game, "traits", box->trait) : "any");
    filter->is_heading = true;
    filter->choose = next_trait;
}

void pals_menu(const Game *game, Menu *menu)
{
    menu->title = "Creatures";
    menu->text = "Talents are for health, attack and defence.";
    menu->hint = "Enter: look, or change  ·  Space: to or from the box";
    add_owned(game, menu, false);
    add_eggs(game, menu);
    add_box_controls(game, menu);
    add_owned(game, menu, true);
}

/* ---- One creature ---- */

static void evolve(Game *game, const Row *row)
{
    events_await(game, paddock_evolve(game->client, game->chosen_pal, row->key),
                 "It has evolved into %s", pack_name(game, "species", row->key));
}

static void rename_pal(Game *game, const char *name)
{
    paddock_rename_pal(game->client, game->chosen_pal, name);
}

static void ask_for_name(Game *game, const Row *row)
{
    game->chosen_pal = row->id;
    typing_begin((Typing){.prompt = "Name", .enter = rename_pal});
}

static void release(Game *game, const Row *row)
{
    paddock_release_pal(game->client, row->id);
    game->panel = PANEL_PALS;
}

static void add_talent(Menu *menu, const char *name, int talent)
{
    Row *row = menu_add(menu, "", "%s talent", name);
    list_append(row->note, "%d", talent);
    row->bar = (float)talent / BEST_TALENT;
}

static void add_trait(const Game *game, Menu *menu, const char *trait)
{
    Row *row = menu_add(menu, trait, "%s", pack_name(game, "traits", trait));
    const char *effect = pack_text(game, "traits/%s/effects/0", trait);
    for (size_t i = 0; i < pack_count(game, "effects/%s/modifiers", effect); i++) {
        bool is_share =
            same(pack_text(game, "effects/%s/modifiers/%zu/kind", effect, i), "multiply");
        float value = pack_number(game, "effects/%s/modifiers/%zu/value", effect, i);
        list_append(row->note, "%s %+g%s",
                    stat_name(game, pack_text(game, "effects/%s/modifiers/%zu/stat", effect, i)),
                    is_share ? value * 100 : value, is_share ? "%" : "");
    }
}

static void add_evolutions(const Game *game, Menu *menu, const Pal *pal)
{
    paddock_evolution next = {.size = sizeof next};
    for (size_t cursor = 0; paddock_next_evolution(game->client, pal->species, &cursor, &next);) {
        Row *row = menu_add(menu, next.into, "Evolve: %s", pack_name(game, "species", next.into));
        list_append(row->note, "Lv %d", next.level);
        for (size_t i = 0; i < next.cost_count; i++)
            list_append(row->note, "%d %s", next.cost[i].count,
                        pack_name(game, "items", next.cost[i].item));
        row->is_dim = !next.affordable || pal->level < next.level;
        row->choose = evolve;
    }
}

void pal_menu(const Game *game, Menu *menu)
{
    static char title[LINE_SIZE];
    static Pal pal;
    menu->title = "";
    menu->hint = "Enter: choose  ·  Esc: back";
    if (!pals_find(game, game->chosen_pal, &pal))
        return;
    SDL_snprintf(title, sizeof title, "%s%s  Lv %d", name_of(game, &pal), sex_sign(pal.sex),
                 pal.level);
    menu->title = title;
    menu->text = pack_name(game, "species", pal.species);
    menu->portrait = pal.species;
    add_talent(menu, "Health", pal.talents.hp);
    add_talent(menu, "Attack", pal.talents.attack);
    add_talent(menu, "Defence", pal.talents.defence);
    for (size_t i = 0; i < pal.trait_count; i++)
        add_trait(game, menu, pal.traits[i]);
    add_evolutions(game, menu, &pal);

    Row *naming = menu_add(menu, "", "Rename");
    naming->id = pal.id;
    naming->choose = ask_for_name;
    Row *leaving = menu_add(menu, "", "Release");
    list_append(leaving->note, "Delete: for good");
    leaving->id = pal.id;
    leaving->discard = release;
}

/* ---- A nest ---- */

static void choose_mother(Game *game, const Row *row)
{
    game->pairing.mother = row->id;
}

static void choose_father(Game *game, const Row *row)
{
    game->pairing.father = row->id;
}

static void breed(Game *game, const Row *row)
{
    if (row->is_dim)
        return;
    Pairing pair = game->pairing;
    events_await(game, paddock_breed(game->client, pair.nest, pair.mother, pair.father),
                 "You have an egg");
    game->panel = PANEL_NONE;
}

static void add_outcome(const Game *game, Menu *menu)
{
    Pal mother;
    Pal father;
    const char *child = "";
    if (pals_find(game, game->pairing.mother, &mother) &&
        pals_find(game, game->pairing.father, &father))
        child = paddock_child_species(game->client, mother.species, father.species);
    Row *row = menu_add(menu, child, "Breed: %s", *child ? pack_name(game, "species", child) : "?");
    for (size_t i = 0; i < pack_count(game, "rules/breeding/cost"); i++)
        list_append(row->note, "%g %s", pack_number(game, "rules/breeding/cost/%zu/count", i),
                    pack_name(game, "items", pack_text(game, "rules/breeding/cost/%zu/item", i)));
    row->is_heading = true;
    row->is_dim = !*child;
    row->choose = breed;
    menu->portrait = child;
}

void nest_menu(const Game *game, Menu *menu)
{
    menu->title = "Nest";
    menu->text = "Choose a female and a male.";
    menu->hint = "Enter: choose  ·  Esc: leave";
    add_outcome(game, menu);
    Pal pal;
    for (size_t cursor = 0; pals_next(game, &cursor, &pal);) {
        Row *row = menu_add_pal(game, menu, &pal);
        if (pal.id == game->pairing.mother || pal.id == game->pairing.father)
            list_append(row->note, "chosen");
        if (pal.rests_until_ms)
            list_append(row->note, "rests %d s", seconds_until(pal.rests_until_ms));
        row->is_dim = seconds_until(pal.rests_until_ms) > 0 || pal.id == pals_party(game).out;
        row->choose = same(pal.sex, "female") ? choose_mother : choose_father;
    }
}
