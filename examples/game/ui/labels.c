#include "pack.h"
#include "ui/ui.h"

#define HIGHEST_M 3.0F
#define BAR_WIDTH 60.0F
#define GROUP_HEIGHT 15.0F

/* How near each kind must be to show its name. */
static const struct {
    const char *kind;
    float metres;
} ranges[] = {
    {"player", 30},   {"creature", 18}, {"giver", 30}, {"site", 18},   {"travel_stone", 12},
    {"entrance", 18}, {"station", 8},   {"item", 8},   {"object", 12},
};

static bool is_being(const paddock_entity *entity)
{
    return same(entity->kind, "creature") || same(entity->kind, "player");
}

static bool has_label(const Game *game, const paddock_entity *entity)
{
    if (entity->id == game->me.entity || entity->hidden || entity->dead)
        return false;
    if (entity->id == game->target)
        return true;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (same(ranges[i].kind, entity->kind))
            return ground_distance(entity->position, game->me.position) < ranges[i].metres;
    }
    return false;
}

static void draw_boss_gauge(const Game *game, uint32_t id, SDL_FPoint at)
{
    paddock_boss boss = {.size = sizeof boss};
    if (!paddock_get_boss(game->client, id, &boss) || !*boss.stage)
        return;
    canvas_bar((SDL_FRect){at.x - BAR_WIDTH / 2, at.y + 8, BAR_WIDTH, 3}, boss.break_gauge, GOLD);
    text_draw(at.x, at.y + 12, (Style){SMALL, GOLD, CENTRE, 0}, "%s", boss.stage);
}

static Colour name_colour(const Game *game, const paddock_entity *entity)
{
    if (same(entity->kind, "giver"))
        return GOLD;
    if (same(entity->kind, "item") && entity->player_id &&
        entity->player_id != game->body.player_id)
        return faded(GREY, 0.6F); /* another player's loot */
    bool is_wild = same(entity->kind, "creature") && !entity->owner;
    return is_wild && same(pack_text(game, "species/%s/temper", entity->type), "hostile") ? RED
                                                                                          : WHITE;
}

static void draw_label(const Game *game, const paddock_entity *entity, SDL_FPoint at)
{
    Style style = {SMALL, name_colour(game, entity), CENTRE, 0};
    const char *name = pack_entity_name(game, entity);
    const char *title =
        paddock_json_text(game->client, paddock_find_data(game->client, entity->id, "title"), "");
    if (*title)
        text_draw(at.x, at.y - 18, style, "%s the %s  Lv %u", name, title, entity->level);
    else if (is_being(entity))
        text_draw(at.x, at.y - 18, style, "%s  Lv %u", name, entity->level);
    else if (entity->count > 1)
        text_draw(at.x, at.y - 18, style, "%s × %u", name, entity->count);
    else
        text_draw(at.x, at.y - 18, style, "%s", name);

    if (entity->max_hp > 0) {
        bool is_friend = entity->owner || same(entity->kind, "player");
        canvas_bar((SDL_FRect){at.x - BAR_WIDTH / 2, at.y, BAR_WIDTH, 5},
                   entity->hp / entity->max_hp, is_friend ? GREEN : RED);
    }
    draw_boss_gauge(game, entity->id, at);
    if (*entity->group) {
        at.y -= GROUP_HEIGHT;
        text_draw(at.x, at.y - 18, (Style){SMALL, GOLD, CENTRE, 0}, "‹%s›", entity->group);
    }
    effect_icons_draw(game, entity->id, (SDL_FPoint){at.x, at.y - 20});
    if (entity->id == game->target && game->aiming_throw && !game->body.carried)
        text_draw(at.x, at.y - 56, (Style){NORMAL, GOLD, CENTRE, 0}, "%.0f%% to catch",
                  100 * paddock_capture_chance(game->client, entity->id));
}

void labels_draw(const Game *game)
{
    paddock_vec3 head = raised(game->me.position, game->body.height);
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(game->client, &cursor, &entity);) {
        float height = same(entity.kind, "prop") ? entity.height / 2 : entity.height;
        paddock_vec3 top = raised(entity.position, fminf(height, HIGHEST_M) + 0.4F);
        SDL_FPoint at;
        if (has_label(game, &entity) && scene_project(top, &at) &&
            paddock_line_is_clear(game->client, head, top))
            draw_label(game, &entity, at);
    }
}
