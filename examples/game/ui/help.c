#include "ui/ui.h"

#define WIDTH 240.0F
#define KEY_WIDTH 84.0F
#define LINE_HEIGHT 16.0F
#define LEAST_LINE_HEIGHT 13.0F

static const struct {
    const char *keys;
    const char *does;
} lines[] = {
    {"W A S D", "move"},
    {"Space, G", "jump, glide"},
    {"Shift, Ctrl", "sprint, roll"},
    {"Left click", "attack"},
    {"Right click", "face the target"},
    {"Wheel", "change weapon"},
    {"E", "use, talk"},
    {"Q", "aim; let go to throw"},
    {"F", "carry, put down"},
    {"B", "build"},
    {"R, T", "summon, next pal"},
    {"C", "partner's skill"},
    {"Tab, P, M", "bag, stats, travel"},
    {"V, Y", "creatures, trade"},
    {"K, L", "daily gift, new look"},
    {"Enter, F1", "chat, other worlds"},
    {"Esc", "free the mouse"},
    {"H", "hide this"},
};

void help_draw(const Game *game, float bottom)
{
    if (!game->shows_help) {
        text_draw(MARGIN, MARGIN, (Style){SMALL, WHITE, LEFT, 0}, "H: keys");
        return;
    }
    size_t count = COUNT_OF(lines);
    float room = fmaxf(bottom - MARGIN - 2 * PADDING, 0);
    float step = SDL_clamp(floorf(room / (float)count), LEAST_LINE_HEIGHT, LINE_HEIGHT);
    count = SDL_min(count, (size_t)(room / step));
    canvas_fill((SDL_FRect){MARGIN, MARGIN, WIDTH, (float)count * step + 2 * PADDING}, SHADE);
    for (size_t i = 0; i < count; i++) {
        float y = MARGIN + PADDING + (float)i * step;
        text_draw(MARGIN + PADDING, y, (Style){SMALL, GOLD, LEFT, 0}, "%s", lines[i].keys);
        text_draw(MARGIN + PADDING + KEY_WIDTH, y, (Style){SMALL, WHITE, LEFT, 0}, "%s",
                  lines[i].does);
    }
}
