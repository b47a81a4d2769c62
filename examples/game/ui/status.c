/* The library joins again by itself. The game has only to say so. */

#include "ui/ui.h"

enum { BACKDROP = 0x24443c };

static void cover(Colour colour, const char *title, const char *detail)
{
    SDL_FPoint size = canvas_size();
    canvas_fill((SDL_FRect){0, 0, size.x, size.y}, colour);
    text_draw(size.x / 2, size.y / 2 - 40, (Style){LARGE, WHITE, CENTRE, 0}, "%s", title);
    text_draw(size.x / 2, size.y / 2, (Style){NORMAL, WHITE, CENTRE, 0}, "%s", detail);
}

void status_draw(const Game *game)
{
    if (first_screen_is_shown(game))
        canvas_fill((SDL_FRect){0, 0, canvas_size().x, canvas_size().y}, BACKDROP);
    else if (!game->in_world)
        cover(SHADE & WHITE, *game->trouble ? "Trying to connect…" : "Joining…", game->trouble);
    else if (game->body.dead)
        cover(faded(0x500808, 0.55F), "You have fallen", "Press Enter to get up");
}
