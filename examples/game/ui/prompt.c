#include "pack.h"
#include "ui/ui.h"

#define WIDTH 300.0F
#define HEIGHT 52.0F

static const char *words_for(const char *action)
{
    static const struct {
        const char *action;
        const char *words;
    } phrases[] = {
        {"pick_up", "Pick up"},   {"open", "Open"},
        {"shut", "Shut"},         {"craft", "Craft"},
        {"work", "Work"},         {"collect", "Collect"},
        {"talk", "Talk"},         {"deliver", "Deliver"},
        {"activate", "Activate"}, {"enter", "Enter"},
        {"pull", "Pull"},         {"join", "Join"},
        {"leave", "Leave"},       {"open_personal", "Open your own"},
        {"breed", "Breed"},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (same(phrases[i].action, action))
            return phrases[i].words;
    }
    return action;
}

static void draw_job(const Game *game, SDL_FRect box)
{
    paddock_bench_status_record status;
    paddock_view_bench(game->client, &status);
    if (status.station == game->prompt.target && status.bench.work_per_unit > 0)
        canvas_bar((SDL_FRect){box.x + 1, box.y + box.h + 1, box.w - 2, 6},
                   (float)(status.bench.work / status.bench.work_per_unit), GREEN);
}

static void draw_box(const char *key, float progress, const char *verb, const char *note,
                     SDL_FRect box)
{
    SDL_FPoint ring = {box.x + HEIGHT / 2 + 2, box.y + HEIGHT / 2};
    canvas_fill(box, SHADE);
    canvas_arc(ring, 15, 20, 0, 1, faded(WHITE, 0.3F));
    canvas_arc(ring, 15, 20, 0, progress, GOLD);
    text_draw(ring.x, ring.y - 10, (Style){NORMAL, WHITE, CENTRE, 0}, "%s", key);
    text_draw(box.x + HEIGHT + 6, box.y + 7, (Style){NORMAL, WHITE, LEFT, 0}, "%s", verb);
    text_draw(box.x + HEIGHT + 6, box.y + 28, (Style){SMALL, GREY, LEFT, 0}, "%s", note);
}

static void draw_use(const Game *game, const paddock_entity *target, SDL_FRect box)
{
    const paddock_prompt *prompt = &game->prompt;
    paddock_hold hold = {.size = sizeof hold};
    paddock_get_hold(game->client, &hold);
    char verb[LINE_SIZE];
    char note[LINE_SIZE];
    SDL_snprintf(verb, sizeof verb, "%s%s", hold.cancels ? "Cancel" : words_for(prompt->action),
                 prompt->hold_s > 0 ? " (hold)" : "");
    SDL_snprintf(note, sizeof note, "%s%s", pack_entity_name(game, target),
                 prompt->has_cancel ? "  ·  hold X to cancel" : "");
    draw_box(hold.cancels ? "X" : "E", hold.progress, verb, note, box);
    if (prompt->has_cancel)
        draw_job(game, box);
}

static bool can_be_taken(const Game *game, const paddock_entity *entity)
{
    return same(entity->kind, "prop") &&
           ground_distance(entity->position, game->me.position) <=
               pack_number(game, "rules/physics/reach_m") &&
           pack_number(game, "props/%s/mass", entity->type) <=
               pack_number(game, "rules/physics/carry_mass");
}

void prompt_draw(const Game *game)
{
    if (menu_is_open() || game->body.dead || game->build.is_on)
        return;
    SDL_FPoint size = canvas_size();
    SDL_FRect box = {(size.x - WIDTH) / 2, size.y - MARGIN - HEIGHT - 8, WIDTH, HEIGHT};
    paddock_entity entity = {.size = sizeof entity};
    if (paddock_find_entity(game->client, game->prompt.target, &entity))
        draw_use(game, &entity, box);
    else if (game->body.carried)
        draw_box("Q", 0, "Throw", "Hold to aim  ·  F puts it down", box);
    else if (paddock_find_entity(game->client, game->target, &entity) &&
             can_be_taken(game, &entity))
        draw_box("F", 0, "Carry", pack_entity_name(game, &entity), box);
}
