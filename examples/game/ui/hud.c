#include "pack.h"
#include "play/play.h"
#include "ui/ui.h"
#include "world/world.h"

#define VITALS_HEIGHT 96.0F /* without meters */
#define GAUGE_STEP 20.0F

static void draw_gauge(float y, const char *name, float value, float most, Colour colour)
{
    float left = MARGIN + PADDING;
    canvas_bar((SDL_FRect){left, y, HUD_WIDTH, 16}, most > 0 ? value / most : 1, colour);
    text_draw(left + 4, y, (Style){SMALL, WHITE, LEFT, 0}, "%s", name);
    text_draw(left + HUD_WIDTH - 4, y, (Style){SMALL, WHITE, RIGHT, 0}, "%.0f / %.0f", value, most);
}

static bool next_meter(const Game *game, size_t *cursor, paddock_attribute *meter)
{
    while (paddock_next_attribute(game->client, game->me.entity, cursor, meter)) {
        if (meter->max > 0)
            return true;
    }
    return false;
}

static void draw_gauges(const Game *game, float y)
{
    draw_gauge(y, "Health", ceilf(game->body.hp), game->body.max_hp, 0xc83c38);
    y += GAUGE_STEP;
    draw_gauge(y, "Stamina", game->me.stamina, game->body.stats.stamina, 0x3c9a48);
    y += GAUGE_STEP;
    paddock_attribute meter = {.size = sizeof meter};
    for (size_t cursor = 0; next_meter(game, &cursor, &meter); y += GAUGE_STEP)
        draw_gauge(y, pack_name(game, "attributes", meter.key), (float)meter.value,
                   (float)meter.max, row_colour(game, "attributes", meter.key, 0x2c9ca4));

    paddock_progress_view_record progress;
    paddock_view_progress(game->client, &progress);
    bool may_spend = progress.stat_points > 0 && pack_count(game, "levels/stat_choices") > 0;
    draw_gauge(y, may_spend ? "XP  ·  P: stat points" : "XP", (float)progress.xp,
               (float)progress.xp_needed, 0x3c78c8);
}

/* Returns its top. */
static float draw_vitals(const Game *game, float bottom)
{
    float top = bottom - VITALS_HEIGHT;
    paddock_attribute meter = {.size = sizeof meter};
    for (size_t cursor = 0; next_meter(game, &cursor, &meter);)
        top -= GAUGE_STEP;

    const paddock_entity *body = &game->body;
    paddock_progress_view_record progress;
    paddock_view_progress(game->client, &progress);
    const char *in_hand = *body->weapon ? pack_name(game, "items", body->weapon) : "Bare hands";
    paddock_entity prop = {.size = sizeof prop};
    if (paddock_find_entity(game->client, body->carried, &prop))
        in_hand = pack_entity_name(game, &prop);

    canvas_fill((SDL_FRect){MARGIN, top, HUD_WIDTH + 2 * PADDING, bottom - top}, SHADE);
    text_draw(MARGIN + PADDING, top + 6, (Style){NORMAL, GOLD, LEFT, 0}, "Level %d",
              progress.level);
    text_draw(MARGIN + PADDING + HUD_WIDTH, top + 6, (Style){NORMAL, WHITE, RIGHT, 0}, "%s",
              in_hand);
    draw_gauges(game, top + 30);
    return top;
}

static const char *pal_state(const paddock_party_view_record *party,
                             const paddock_pal_view_record *pal)
{
    if (pal->id == party->out)
        return "out";
    return pal->revives_at_ms ? "fainted" : "";
}

/* Returns its top. */
static float draw_party(const Game *game, float bottom)
{
    paddock_party_view_record party = pals_party(game);
    size_t count = party.pals.count;
    for (size_t i = 0; i < count; i++) {
        paddock_pal_view_record pal = paddock_pal_view_at(party.pals, i);
        bool is_selected = (int32_t)i == paddock_selected_pal(game->client);
        float y = bottom - (float)(count - i) * (HUD_ROW_HEIGHT + 2);

        canvas_fill((SDL_FRect){MARGIN, y, HUD_WIDTH + 2 * PADDING, HUD_ROW_HEIGHT}, SHADE);
        canvas_arc((SDL_FPoint){MARGIN + 16, y + HUD_ROW_HEIGHT / 2}, 0, 6, 0, 1,
                   row_colour(game, "species", pal.species, GOLD));
        text_draw(MARGIN + 30, y + 3, (Style){SMALL, is_selected ? GOLD : WHITE, LEFT, 0},
                  "%s  Lv %d", *pal.name ? pal.name : pack_name(game, "species", pal.species),
                  pal.level);
        text_draw(MARGIN + PADDING + HUD_WIDTH, y + 3, (Style){SMALL, BLUE, RIGHT, 0}, "%s",
                  pal_state(&party, &pal));
    }
    return bottom - (float)count * (HUD_ROW_HEIGHT + 2);
}

/* It is gold while it runs up to the true total. */
static void draw_score(const Game *game)
{
    int64_t shown = paddock_shown_score(game->client);
    paddock_progress_view_record progress;
    paddock_view_progress(game->client, &progress);
    Style style = {LARGE, shown == progress.score ? WHITE : GOLD, CENTRE, 0};
    text_draw(canvas_size().x / 2, MARGIN, style, "Score %" SDL_PRIs64, shown);
}

static void draw_hour_and_gold(const Game *game)
{
    int minutes = (int)(paddock_hour(game->client) * 60);
    int64_t gold = bag_count(game, "gold");
    float middle = canvas_size().x / 2;
    text_draw(gold ? middle - 8 : middle, MARGIN + 32,
              (Style){SMALL, WHITE, gold ? RIGHT : CENTRE, 0}, "%02d:%02d", minutes / 60,
              minutes % 60);
    if (gold)
        text_draw(middle + 8, MARGIN + 32, (Style){SMALL, GOLD, LEFT, 0}, "%" SDL_PRIs64 " %s",
                  gold, pack_name(game, "items", "gold"));
}

float hud_draw(const Game *game)
{
    draw_hour_and_gold(game);
    draw_score(game);
    float top = draw_vitals(game, canvas_size().y - MARGIN);
    return draw_party(game, effect_rows_draw(game, top));
}
