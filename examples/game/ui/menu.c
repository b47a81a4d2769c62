/* Which menu is open, moving about in it, and drawing it. */

#include "ui/menu.h"

#include "world/world.h"

#define WIDTH 400.0F
#define TOP 64.0F
#define ROW_HEIGHT 24.0F

enum { ROWS_SHOWN = 12, PORTRAIT_SIZE = 200 };

typedef void Filler(const Game *game, Menu *menu);

static Filler *filler; /* of the open menu */
static Menu current;
static int selected;
static int first_shown;
static SDL_Point pointer; /* where it was last seen; x is negative before that */

static const Style text_style = {SMALL, WHITE, LEFT, (int)(WIDTH - 2 * PADDING)};

Row *menu_add(Menu *menu, const char *key, const char *format, ...)
{
    menu->count = SDL_min(menu->count + 1, ROW_LIMIT);
    Row *row = &menu->rows[menu->count - 1];
    *row = (Row){0};
    SDL_strlcpy(row->key, key, sizeof row->key);
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(row->label, sizeof row->label, format, arguments);
    va_end(arguments);
    return row;
}

void list_append(char *list, const char *format, ...)
{
    if (*list)
        SDL_strlcat(list, ", ", LINE_SIZE);
    size_t length = SDL_strlen(list);
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(list + length, LINE_SIZE - length, format, arguments);
    va_end(arguments);
}

static Filler *filler_for(const Game *game)
{
    static Filler *const panels[] = {
        [PANEL_BAG] = bag_menu,       [PANEL_STATS] = stats_menu, [PANEL_GIVER] = giver_menu,
        [PANEL_TRAVEL] = travel_menu, [PANEL_SHOP] = shop_menu,   [PANEL_PALS] = pals_menu,
        [PANEL_PAL] = pal_menu,       [PANEL_NEST] = nest_menu,
    };
    if (first_screen_is_shown(game))
        return worlds_menu;
    if (!game->in_world || game->body.dead)
        return NULL;
    if (trade_is_open(game))
        return trade_menu;
    paddock_open_container_record open;
    if (paddock_view_container(game->client, &open) && open.container)
        return container_menu;
    paddock_menu_record recipes;
    if (paddock_view_menu(game->client, &recipes) && recipes.station)
        return station_menu;
    return panels[game->panel];
}

static void select_row(int row)
{
    selected = SDL_max(SDL_min(row, current.count - 1), 0);
    first_shown = SDL_clamp(first_shown, selected - ROWS_SHOWN + 1, selected);
}

void menu_update(Game *game)
{
    Filler *last = filler;
    filler = filler_for(game);
    current.count = 0;
    current.text = current.portrait = "";
    if (filler)
        filler(game, &current);
    if (filler != last) {
        selected = 0;
        pointer.x = -1;
    }
    select_row(selected);
}

bool menu_is_open(void)
{
    return filler != NULL;
}

static void close_menu(Game *game)
{
    if (filler == container_menu)
        paddock_close_container(game->client);
    if (filler == station_menu)
        paddock_close_menu(game->client);
    if (filler == trade_menu)
        paddock_trade_cancel(game->client);
    game->panel = filler == pal_menu ? PANEL_PALS : PANEL_NONE;
}

static SDL_FRect row_area(int row)
{
    float top = TOP + 46 + text_height(text_style, current.text);
    return (SDL_FRect){(canvas_size().x - WIDTH) / 2, top + (float)(row - first_shown) * ROW_HEIGHT,
                       WIDTH, ROW_HEIGHT};
}

static int end_of_shown(void)
{
    return SDL_min(current.count, first_shown + ROWS_SHOWN);
}

/* Selects the row under the pointer. False if there is none. */
static bool point_at(int x, int y)
{
    for (int row = first_shown; row < end_of_shown(); row++) {
        SDL_FRect area = row_area(row);
        if (SDL_PointInFRect(&(SDL_FPoint){(float)x, (float)y}, &area)) {
            selected = row;
            return true;
        }
    }
    return false;
}

/* The pointer reappears as a menu opens. That is no choice of the row that it lands on. */
static void hover(int x, int y)
{
    if (pointer.x >= 0 && (x != pointer.x || y != pointer.y))
        point_at(x, y);
    pointer = (SDL_Point){x, y};
}

static void perform(Game *game, Action *action)
{
    if (action && selected < current.count)
        action(game, &current.rows[selected]);
}

static void handle_key(Game *game, const SDL_KeyboardEvent *event)
{
    SDL_Scancode key = event->keysym.scancode;
    const Row *row = &current.rows[selected];
    if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN)
        select_row(selected + (key == SDL_SCANCODE_UP ? -1 : 1));
    else if (event->repeat)
        return;
    else if (key == SDL_SCANCODE_RETURN)
        perform(game, row->choose);
    else if (key == SDL_SCANCODE_SPACE)
        perform(game, row->alternate);
    else if (key == SDL_SCANCODE_DELETE)
        perform(game, row->discard);
    else if (key == SDL_SCANCODE_ESCAPE || key == SDL_SCANCODE_TAB)
        close_menu(game);
}

bool menu_handle(Game *game, const SDL_Event *event)
{
    /* A key that was held as the menu opened is still released to the controls. */
    if (!filler || event->type == SDL_KEYUP)
        return false;
    if (event->type == SDL_KEYDOWN)
        handle_key(game, &event->key);
    if (event->type == SDL_MOUSEWHEEL)
        select_row(selected - event->wheel.y);
    if (event->type == SDL_MOUSEMOTION)
        hover(event->motion.x, event->motion.y);
    if (event->type == SDL_MOUSEBUTTONDOWN && point_at(event->button.x, event->button.y)) {
        const Row *row = &current.rows[selected];
        perform(game, event->button.button == SDL_BUTTON_LEFT ? row->choose : row->alternate);
    }
    return true;
}

/* A detail that does not fit between the label and the note shows beside the selected row. */
static void draw_detail(const Row *row, SDL_FRect area, bool is_selected)
{
    Style style = {SMALL, BLUE, LEFT, 0};
    float width = text_width(style, row->detail) + 2 * PADDING;
    float left = area.x + PADDING + text_width((Style){.font = NORMAL}, row->label);
    if (left + width <= area.x + area.w - PADDING - text_width(style, row->note)) {
        text_draw(left + PADDING, area.y + 4, style, "%s", row->detail);
    } else if (is_selected) {
        canvas_fill((SDL_FRect){area.x + area.w, area.y, width, area.h}, faded(SHADE, 0.92F));
        text_draw(area.x + area.w + PADDING, area.y + 4, style, "%s", row->detail);
    } else {
        text_draw(left + PADDING, area.y + 4, style, "…");
    }
}

static void draw_row(const Row *row, SDL_FRect area, bool is_selected)
{
    Colour colour = faded(row->is_heading ? GOLD : WHITE, row->is_dim ? 0.45F : 1);
    canvas_fill((SDL_FRect){area.x, area.y + 2, area.w * row->bar, area.h - 4}, faded(GREEN, 0.3F));
    if (is_selected)
        canvas_fill(area, faded(BLUE, 0.3F));
    text_draw(area.x + PADDING, area.y + 2, (Style){NORMAL, colour, LEFT, 0}, "%s", row->label);
    text_draw(area.x + area.w - PADDING, area.y + 4, (Style){SMALL, GREY, RIGHT, 0}, "%s",
              row->note);
    if (*row->detail)
        draw_detail(row, area, is_selected);
}

void menu_draw(const Game *game)
{
    if (!filler)
        return;
    SDL_FRect foot = row_area(end_of_shown());
    float left = foot.x + PADDING;
    float right = foot.x + WIDTH - PADDING;
    canvas_fill((SDL_FRect){foot.x, TOP, WIDTH, foot.y + 32 - TOP}, faded(SHADE, 0.92F));
    text_draw(left, TOP + PADDING, (Style){NORMAL, GOLD, LEFT, 0}, "%s", current.title);
    text_draw(left, TOP + 36, text_style, "%s", current.text);
    text_draw(left, foot.y + 8, (Style){SMALL, GREY, LEFT, 0}, "%s", current.hint);
    if (current.count > ROWS_SHOWN)
        text_draw(right, TOP + PADDING, (Style){SMALL, GREY, RIGHT, 0}, "%d of %d", selected + 1,
                  current.count);

    for (int i = first_shown; i < end_of_shown(); i++)
        draw_row(&current.rows[i], row_area(i), i == selected);
    if (*current.portrait)
        portrait_draw(
            game, current.portrait,
            (SDL_Rect){(int)(foot.x + WIDTH) + 4, (int)TOP, PORTRAIT_SIZE, PORTRAIT_SIZE});
}
