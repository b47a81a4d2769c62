/* A page of the leaderboard: scores from inventory, then names from accounts. */
#include "messages/leaderboard.h"

#include "gateway/rest/handlers.h"
#include "gateway/rest/naming.h"

#include <string.h>

static bool read_cursor(const char *cursor, Arena *arena, StandingsRequest *wanted)
{
    char *score_text = arena_copy_text(arena, cursor);
    char *dash = strchr(score_text, '-');
    if (!dash)
        return false;
    *dash = '\0';
    uint64_t score = 0;
    if (!text_to_id(score_text, &score) || score == 0 || score > INT64_MAX)
        return false;
    wanted->after_score = (int64_t)score;
    return text_to_id(dash + 1, &wanted->after_player);
}

static void on_scores(RequestContext *context)
{
    Leaderboard *board =
        record_clone(&Leaderboard_type, context->reply, http_arena(context->request));
    board->me.name = context->player->name;
    request_respond_with_names(context, &Leaderboard_type, board,
                               NAMED_ROWS(board->entries, Standing, player_id, name));
}

void serve_leaderboard(RequestContext *context)
{
    const LeaderboardParameters *page = context->body;
    StandingsRequest wanted = {.limit = page->limit};
    if (text_is_empty(page->cursor) ||
        read_cursor(page->cursor, http_arena(context->request), &wanted))
        request_call(context, &inventory_get_standings_method, &wanted, on_scores);
    else
        http_refuse(context->request, REFUSE_OUT_OF_RANGE,
                    "cursor must be the next_cursor of an earlier page");
}
