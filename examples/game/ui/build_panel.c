/* In build mode: the crosshair, the chosen piece with its cost and verdict, and the piece aimed at.
 */

#include "pack.h"
#include "ui/ui.h"

#define WIDTH 400.0F
#define HEIGHT 104.0F

static const char *words_for(const char *verdict)
{
    static const struct {
        const char *code;
        const char *words;
    } phrases[] = {
        {"unsupported", "Nothing would hold it up"},
        {"slot_taken", "Something is built there"},
        {"obstructed", "Something is in the way"},
        {"no_access", "You may not build here"},
        {"out_of_reach", "Too far away"},
        {"not_enough_items", "You lack the materials"},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (same(phrases[i].code, verdict))
            return phrases[i].words;
    }
    return "It cannot go there";
}

static void write_cost(const Game *game, size_t choice, char *text, size_t size)
{
    for (size_t i = 0; i < pack_count(game, "pieces/%zu/cost", choice); i++) {
        const char *item = pack_text(game, "pieces/%zu/cost/%zu/item", choice, i);
        size_t length = SDL_strlen(text);
        SDL_snprintf(text + length, size - length, "%s%.0f %s (%d held)", i ? ", " : "",
                     pack_number(game, "pieces/%zu/cost/%zu/count", choice, i),
                     pack_name(game, "items", item), (int)bag_count(game, item));
    }
}

static void draw_picked(const Game *game, SDL_FPoint at)
{
    paddock_piece piece = {.size = sizeof piece};
    if (!paddock_find_piece(game->client, game->build.picked, &piece))
        return;
    const char *access = piece.open_to_all ? "everyone" : piece.shared ? "group" : "owner";
    text_draw(at.x, at.y, (Style){SMALL, WHITE, LEFT, 0},
              "%s  ·  %.0f / %.0f  ·  holds up %u  ·  %s", pack_name(game, "pieces", piece.type),
              ceilf(piece.hp), piece.max_hp, game->build.falling, access);
}

void build_panel_draw(const Game *game)
{
    const BuildMode *build = &game->build;
    if (!build->is_on || menu_is_open())
        return;
    SDL_FPoint size = canvas_size();
    SDL_FRect box = {(size.x - WIDTH) / 2, size.y - MARGIN - HEIGHT, WIDTH, HEIGHT};
    float left = box.x + PADDING;
    char cost[LINE_SIZE] = "";
    write_cost(game, build->choice, cost, sizeof cost);
    canvas_arc((SDL_FPoint){size.x / 2, size.y / 2}, 2, 4, 0, 1, WHITE);
    canvas_fill(box, SHADE);
    draw_picked(game, (SDL_FPoint){left, box.y + 45});
    text_draw(left, box.y + 6, (Style){NORMAL, GOLD, LEFT, 0}, "%s",
              pack_name(game, "pieces", pack_text(game, "pieces/%zu/key", build->choice)));
    text_draw(box.x + WIDTH - PADDING, box.y + 9, (Style){SMALL, WHITE, RIGHT, 0}, "%s", cost);
    if (*build->verdict)
        text_draw(left, box.y + 28, (Style){SMALL, RED, LEFT, 0}, "%s", words_for(build->verdict));
    else
        text_draw(left, box.y + 28, (Style){SMALL, BLUE, LEFT, 0}, "Support %d of %d",
                  build->ghost.support, build->ghost.max_support);
    text_draw(left, box.y + 66, (Style){SMALL, GREY, LEFT, 0},
              "Click: build  ·  Wheel: piece  ·  R: turn  ·  B: stop");
    text_draw(left, box.y + 83, (Style){SMALL, GREY, LEFT, 0},
              "Right click: take down  ·  Del: force  ·  F: repair  ·  T: access");
}
