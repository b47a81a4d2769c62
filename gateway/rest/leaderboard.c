/* A page of the leaderboard: standings from inventory, then names from accounts. */
#include "messages/leaderboard.h"

#include "gateway/rest/handlers.h"

#include <string.h>

enum { DEFAULT_PAGE_SIZE = 25 };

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

static bool read_request(HttpRequest *request, StandingsRequest *wanted, Failure *failure)
{
    const char *cursor = http_query(request, "cursor");
    if (!text_is_empty(cursor) && !read_cursor(cursor, http_arena(request), wanted))
        return FAIL(failure, "cursor must be the next_cursor of an earlier page");
    const char *limit = http_query(request, "limit");
    uint64_t size = DEFAULT_PAGE_SIZE;
    if (limit && (!text_to_id(limit, &size) || size < 1 || size > LEADERBOARD_PAGE_LIMIT))
        return FAIL(failure, "limit must be a whole number from 1 to %d", LEADERBOARD_PAGE_LIMIT);
    wanted->limit = (int32_t)size;
    return true;
}

static void on_named(Exchange *exchange)
{
    Leaderboard board = *(const Leaderboard *)exchange->body;
    NamedPlayerList names = ((const PlayerNames *)exchange->reply)->players;
    for (size_t index = 0; index < board.entries.count && index < names.count; index++)
        board.entries.items[index].name = names.items[index].name;
    board.me.name = exchange->player->name;
    exchange_respond_record(exchange, &Leaderboard_type, &board);
}

static void on_standings(Exchange *exchange)
{
    Arena *arena = http_arena(exchange->request);
    const Leaderboard *board = record_clone(&Leaderboard_type, exchange->reply, arena);
    size_t count = board->entries.count;
    PlayerNames wanted = {{ARENA_ARRAY(arena, NamedPlayer, count), count}};
    for (size_t index = 0; index < count; index++)
        wanted.players.items[index].player_id = board->entries.items[index].player_id;
    exchange->body = board;
    exchange_call(exchange, &accounts_name_players_method, &wanted, on_named);
}

void serve_leaderboard(Exchange *exchange)
{
    StandingsRequest wanted = {0};
    Failure failure;
    if (read_request(exchange->request, &wanted, &failure))
        exchange_call(exchange, &inventory_get_standings_method, &wanted, on_standings);
    else
        http_refuse(exchange->request, REFUSE_OUT_OF_RANGE, failure.text);
}
