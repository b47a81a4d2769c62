/* The effects on the player, and on the characters round them. */

#include "pack.h"
#include "ui/ui.h"
#include "world/world.h"

#define SMALL_ICON 15.0F

/* Judged by the first thing that it changes. */
static bool is_harmful(const Game *game, const char *effect)
{
    return pack_number(game, "effects/%s/changes/0/amount", effect) < 0 ||
           pack_number(game, "effects/%s/changes/0/fraction", effect) < 0 ||
           pack_number(game, "effects/%s/modifiers/0/value", effect) < 0 ||
           pack_number(game, "effects/%s/stun", effect) > 0 ||
           pack_number(game, "effects/%s/root", effect) > 0;
}

/* It shows the stacks, or else the initial, and empties as its time runs out. */
static void draw_icon(const Game *game, const paddock_effect *effect, SDL_FRect area)
{
    Colour colour = row_colour(game, "effects", effect->key,
                               is_harmful(game, effect->key) ? 0xb03030 : 0x3c9a48);
    float duration_s = pack_number(game, "effects/%s/duration_s", effect->key);
    float spent = effect->remaining_s < duration_s && !effect->endless
                      ? 1 - effect->remaining_s / duration_s
                      : 0;
    canvas_bar(area, 1, colour);
    canvas_fill((SDL_FRect){area.x, area.y, area.w, area.h * spent}, faded(0, 0.5F));

    const char *name = pack_name(game, "effects", effect->key);
    char sign[KEY_SIZE];
    size_t initial_size = 1;
    while ((name[initial_size] & 0xc0) == 0x80) /* the rest of a UTF-8 character */
        initial_size++;
    if (effect->stacks > 1)
        SDL_snprintf(sign, sizeof sign, "%u", effect->stacks);
    else
        SDL_strlcpy(sign, name, initial_size + 1);
    text_draw(area.x + area.w / 2, area.y + area.h / 2 - 8, (Style){SMALL, WHITE, CENTRE, 0}, "%s",
              sign);
}

float effect_rows_draw(const Game *game, float bottom)
{
    paddock_effect effect = {.size = sizeof effect};
    for (size_t cursor = 0; paddock_next_effect(game->client, game->me.entity, &cursor, &effect);) {
        bottom -= HUD_ROW_HEIGHT + 2;
        canvas_fill((SDL_FRect){MARGIN, bottom, HUD_WIDTH + 2 * PADDING, HUD_ROW_HEIGHT}, SHADE);
        draw_icon(game, &effect, (SDL_FRect){MARGIN + 7, bottom + 2, 18, 18});
        text_draw(MARGIN + 30, bottom + 3, (Style){SMALL, WHITE, LEFT, 0}, "%s",
                  pack_name(game, "effects", effect.key));
        int left_s = (int)ceilf(effect.remaining_s);
        if (!effect.endless)
            text_draw(MARGIN + PADDING + HUD_WIDTH, bottom + 3, (Style){SMALL, GREY, RIGHT, 0},
                      "%d:%02d", left_s / 60, left_s % 60);
    }
    return bottom;
}

SDL_FPoint effect_icons_size(const Game *game, uint32_t entity)
{
    paddock_effect effect = {.size = sizeof effect};
    float count = 0;
    for (size_t cursor = 0; paddock_next_effect(game->client, entity, &cursor, &effect);)
        count++;
    return (SDL_FPoint){count * (SMALL_ICON + 3), count > 0 ? SMALL_ICON : 0};
}

void effect_icons_draw(const Game *game, uint32_t entity, SDL_FPoint at)
{
    paddock_effect effect = {.size = sizeof effect};
    SDL_FRect area = {roundf(at.x - effect_icons_size(game, entity).x / 2),
                      roundf(at.y - SMALL_ICON), SMALL_ICON, SMALL_ICON};
    for (size_t cursor = 0; paddock_next_effect(game->client, entity, &cursor, &effect);) {
        draw_icon(game, &effect, area);
        area.x += SMALL_ICON + 3;
    }
}
