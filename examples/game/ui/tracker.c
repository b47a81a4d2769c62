/* The "quests" view has only keys and counts. The words come from the pack. */

#include "pack.h"
#include "ui/ui.h"

enum { WIDTH = 240, LINE_LIMIT = 24 };

typedef struct {
    struct {
        Style style;
        char text[LINE_SIZE];
    } lines[LINE_LIMIT];
    size_t count;
} Page;

static void write_line(Page *page, Font font, Colour colour, const char *format, ...)
{
    if (page->count == LINE_LIMIT)
        return;
    page->lines[page->count].style = (Style){font, colour, LEFT, WIDTH};
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(page->lines[page->count++].text, LINE_SIZE, format, arguments);
    va_end(arguments);
}

/* What the objective at `path` is about. */
static const char *subject_of(const Game *game, const char *path)
{
    static const struct {
        const char *field;
        const char *table;
    } subjects[] = {{"item", "items"},   {"species", "species"}, {"giver", "givers"},
                    {"piece", "pieces"}, {"region", "regions"},  {"dungeon", "dungeons"}};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        const char *key = pack_text(game, "%s/%s", path, subjects[i].field);
        if (*key)
            return pack_name(game, subjects[i].table, key);
    }
    return "Any creature";
}

static void write_quest(const Game *game, Page *page, const paddock_quest_view_record *quest)
{
    const char *key = quest->quest;
    write_line(page, NORMAL, GOLD, "%s", pack_name(game, "quests", key));
    if (quest->state == PADDOCK_QUEST_STATE_READY) {
        const char *receiver = pack_text(game, "quests/%s/receiver", key);
        write_line(page, SMALL, GREEN, "Report to: %s", pack_name(game, "givers", receiver));
        return;
    }
    int step = quest->step;
    write_line(page, SMALL, WHITE, "%s", pack_text(game, "quests/%s/steps/%d/text", key, step));
    for (size_t i = 0; i < quest->objectives.count; i++) {
        paddock_objective_view_record objective = paddock_objective_view_at(quest->objectives, i);
        char path[LINE_SIZE];
        SDL_snprintf(path, sizeof path, "quests/%s/steps/%d/objectives/%d", key, step, (int)i);
        write_line(page, SMALL, objective.progress >= objective.required ? GREEN : GREY,
                   "  %d / %d  %s", objective.progress, objective.required, subject_of(game, path));
    }
}

static void write_run(const Game *game, Page *page)
{
    paddock_run_view_record run;
    paddock_view_run(game->client, &run);
    if (!*run.dungeon)
        return;
    write_line(page, NORMAL, BLUE, "%s", pack_name(game, "dungeons", run.dungeon));
    if (run.status == PADDOCK_RUN_STATUS_RUNNING)
        write_line(page, SMALL, WHITE, "Stage: %s", run.stage);
    else
        write_line(page, SMALL, WHITE, "The run %s. %s",
                   run.status == PADDOCK_RUN_STATUS_SUCCEEDED ? "succeeded" : "failed", run.grade);
}

static void draw_page(const Page *page)
{
    float height = 0;
    for (size_t i = 0; i < page->count; i++)
        height += text_height(page->lines[i].style, page->lines[i].text) + 2;
    float left = canvas_size().x - MARGIN - WIDTH - 2 * PADDING;
    canvas_fill((SDL_FRect){left, MARGIN, WIDTH + 2 * PADDING, height + 2 * PADDING}, SHADE);
    float y = MARGIN + PADDING;
    for (size_t i = 0; i < page->count; i++)
        y += text_draw(left + PADDING, y, page->lines[i].style, "%s", page->lines[i].text) + 2;
}

void tracker_draw(const Game *game)
{
    Page page = {0};
    write_run(game, &page);
    paddock_quest_log_record log;
    paddock_view_quests(game->client, &log);
    for (size_t i = 0; i < log.quests.count; i++) {
        paddock_quest_view_record quest = paddock_quest_view_at(log.quests, i);
        if (quest.tracked && quest.state != PADDOCK_QUEST_STATE_COMPLETED)
            write_quest(game, &page, &quest);
    }
    if (page.count == 0)
        write_line(&page, SMALL, WHITE, "No quest. Talk to someone whose name is in gold.");
    draw_page(&page);
}
