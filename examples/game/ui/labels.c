/* Names and health bars. Nearer labels are placed first; one that would overlap them moves up, or
 * is left out if that would take it far from its entity. */

#include "pack.h"
#include "ui/ui.h"

#define HIGHEST_M 3.0F
#define BAR_WIDTH 60.0F
#define BAR_HEIGHT 7.0F
#define LINE_HEIGHT 16.0F
#define HIGHEST_LIFT 48.0F

enum { LABEL_LIMIT = 64, LABEL_LINE_LIMIT = 5 };

typedef struct {
    char text[LINE_SIZE];
    Colour colour;
} LabelLine;

/* From the top down: effects, lines and bars. */
typedef struct {
    paddock_entity entity;
    SDL_FPoint anchor;
    float distance; /* 0 for the target */
    LabelLine lines[LABEL_LINE_LIMIT];
    int line_count;
    paddock_boss boss; /* its `stage` is "" for any other */
    SDL_FRect area;
} Label;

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

static void SDL_PRINTF_VARARG_FUNC(3) add_line(Label *label, Colour colour, const char *format, ...)
{
    LabelLine *line = &label->lines[label->line_count++];
    line->colour = colour;
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
}

static void add_name(const Game *game, Label *label)
{
    const paddock_entity *entity = &label->entity;
    Colour colour = name_colour(game, entity);
    const char *name = pack_entity_name(game, entity);
    const char *title =
        paddock_json_text(game->client, paddock_find_data(game->client, entity->id, "title"), "");
    if (*title)
        add_line(label, colour, "%s the %s  Lv %u", name, title, entity->level);
    else if (is_being(entity))
        add_line(label, colour, "%s%s  Lv %u", name, sex_sign(entity->sex), entity->level);
    else if (entity->count > 1)
        add_line(label, colour, "%s × %u", name, entity->count);
    else
        add_line(label, colour, "%s", name);
}

static void add_traits(const Game *game, Label *label)
{
    char names[LINE_SIZE] = "";
    paddock_trait trait = {.size = sizeof trait};
    for (size_t cursor = 0; paddock_next_trait(game->client, label->entity.id, &cursor, &trait);)
        list_append(names, "%s", pack_name(game, "traits", trait.key));
    if (*names)
        add_line(label, GREY, "%s", names);
}

static void fill_in(const Game *game, Label *label)
{
    const paddock_entity *entity = &label->entity;
    bool is_target = entity->id == game->target;
    label->boss = (paddock_boss){.size = sizeof label->boss, .stage = ""};
    paddock_get_boss(game->client, entity->id, &label->boss);
    if (is_target && game->aiming_throw && !game->body.carried)
        add_line(label, GOLD, "%.0f%% to catch",
                 100 * paddock_capture_chance(game->client, entity->id));
    if (*label->boss.stage)
        add_line(label, GOLD, "%s", label->boss.stage);
    if (*entity->group)
        add_line(label, GOLD, "‹%s›", entity->group);
    add_name(game, label);
    if (is_target)
        add_traits(game, label);

    SDL_FPoint size = effect_icons_size(game, entity->id);
    size.x = fmaxf(size.x, entity->max_hp > 0 ? BAR_WIDTH : 0);
    size.y += (float)label->line_count * LINE_HEIGHT +
              BAR_HEIGHT * (float)((entity->max_hp > 0) + (*label->boss.stage != '\0'));
    for (int i = 0; i < label->line_count; i++)
        size.x = fmaxf(size.x, text_width((Style){.font = SMALL}, label->lines[i].text));
    label->area =
        (SDL_FRect){label->anchor.x - size.x / 2, label->anchor.y - size.y, size.x, size.y};
}

/* False if it finds no room. */
static bool move_clear(SDL_FRect *area, const SDL_FRect *taken, size_t taken_count)
{
    float highest = area->y - HIGHEST_LIFT;
    for (size_t i = 0; i < taken_count && area->y >= highest;) {
        if (SDL_HasIntersectionF(area, &taken[i])) {
            area->y = taken[i].y - area->h - 1;
            i = 0;
        } else {
            i++;
        }
    }
    return area->y >= highest;
}

static void draw_label(const Game *game, const Label *label)
{
    const paddock_entity *entity = &label->entity;
    SDL_FPoint at = {label->anchor.x, label->area.y + effect_icons_size(game, entity->id).y};
    effect_icons_draw(game, entity->id, at);
    for (int i = 0; i < label->line_count; i++) {
        const LabelLine *line = &label->lines[i];
        text_draw(at.x, at.y, (Style){SMALL, line->colour, CENTRE, 0}, "%s", line->text);
        at.y += LINE_HEIGHT;
    }
    SDL_FRect bar = {at.x - BAR_WIDTH / 2, at.y + 1, BAR_WIDTH, BAR_HEIGHT - 2};
    bool is_friend = entity->owner || same(entity->kind, "player");
    if (entity->max_hp > 0)
        canvas_bar(bar, entity->hp / entity->max_hp, is_friend ? GREEN : RED);
    bar.y += BAR_HEIGHT;
    if (*label->boss.stage)
        canvas_bar(bar, label->boss.break_gauge, GOLD);
}

/* Keeps them in order of distance. Past the limit, the furthest goes. */
static void insert(Label *labels, size_t *count, const Label *label)
{
    size_t index = *count;
    while (index > 0 && labels[index - 1].distance > label->distance)
        index--;
    if (index == LABEL_LIMIT)
        return;
    *count = SDL_min(*count + 1, LABEL_LIMIT);
    SDL_memmove(&labels[index + 1], &labels[index], (*count - index - 1) * sizeof *label);
    labels[index] = *label;
}

static size_t find_labels(const Game *game, Label *labels)
{
    size_t count = 0;
    paddock_vec3 head = raised(game->me.position, game->body.height);
    Label label = {.entity.size = sizeof label.entity};
    const paddock_entity *entity = &label.entity;
    for (size_t cursor = 0; paddock_next_entity(game->client, &cursor, &label.entity);) {
        float height = same(entity->kind, "prop") ? entity->height / 2 : entity->height;
        paddock_vec3 top = raised(entity->position, fminf(height, HIGHEST_M) + 0.3F);
        label.distance = entity->id == game->target ? 0 : ground_distance(top, head);
        if (has_label(game, entity) && scene_project(top, &label.anchor) &&
            paddock_line_is_clear(game->client, head, top))
            insert(labels, &count, &label);
    }
    return count;
}

void labels_draw(const Game *game)
{
    static Label labels[LABEL_LIMIT];
    SDL_FRect taken[LABEL_LIMIT];
    size_t taken_count = 0;
    size_t count = find_labels(game, labels);
    for (Label *label = labels; label < labels + count; label++) {
        fill_in(game, label);
        if (move_clear(&label->area, taken, taken_count)) {
            taken[taken_count++] = label->area;
            draw_label(game, label);
        }
    }
}
