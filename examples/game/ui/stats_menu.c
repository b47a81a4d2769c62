/* The stats that points can be spent on. A point that is spent stays so. */

#include "pack.h"
#include "ui/menu.h"

/* The built-in stats have no rows in the pack. */
const char *stat_name(const Game *game, const char *stat)
{
    static const struct {
        const char *key;
        const char *name;
    } names[] = {
        {"hp", "Health"},
        {"attack", "Attack"},
        {"defence", "Defence"},
        {"stamina", "Stamina"},
        {"run_speed", "Run speed"},
        {"jump_speed", "Jump"},
        {"work_speed", "Work speed"},
        {"max_weight", "Weight limit"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (same(names[i].key, stat))
            return names[i].name;
    }
    return pack_name(game, "attributes", stat);
}

/* The pack names the stat, so it is read by name. */
static double stat_value(const Game *game, const char *stat)
{
    paddock_attribute attribute = {.size = sizeof attribute};
    if (paddock_find_attribute(game->client, game->me.entity, stat, &attribute))
        return attribute.value;
    paddock_record progress = paddock_view(game->client, "progress");
    return paddock_record_real(paddock_record_nested(progress, "stats"), stat);
}

static void spend_point(Game *game, const Row *row)
{
    paddock_spend_points(game->client, row->key, 1);
}

void stats_menu(const Game *game, Menu *menu)
{
    static char balance[LINE_SIZE];
    paddock_progress_view_record progress;
    paddock_view_progress(game->client, &progress);
    SDL_snprintf(balance, sizeof balance, "Points to spend: %d", progress.stat_points);
    menu->title = "Stats";
    menu->text = balance;
    menu->hint = "Enter: spend a point, for good  ·  Esc: close";

    for (size_t i = 0; i < pack_count(game, "levels/stat_choices"); i++) {
        const char *stat = pack_text(game, "levels/stat_choices/%zu/stat", i);
        Row *row = menu_add(menu, stat, "%s  %g", stat_name(game, stat), stat_value(game, stat));
        SDL_snprintf(row->note, sizeof row->note, "+%g a point",
                     pack_number(game, "levels/stat_choices/%zu/gain", i));
        row->is_dim = progress.stat_points == 0;
        row->choose = spend_point;
    }
}
