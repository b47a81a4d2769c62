#include "services/inventory/leaderboard.h"

#include "core/log.h"
#include "messages/leaderboard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WAITING_LIMIT = 128 };

/* A prepared plan cannot tell that a range is short, and would read the whole table. */
static const char settings[] =
    "SET jit = off; SET max_parallel_workers_per_gather = 0; SET enable_seqscan = off;";

#define IN_WORLD "world = ($2::text[])[1] AND "

/* How many players come before one: the counts of the higher bands, and within their own band two
 * ranges of the index characters_by_score. */
/* clang-format off */
#define AHEAD_OF(score, player)                                                 \
    "((SELECT coalesce(sum(players), 0)::bigint FROM inventory.score_bands"     \
    "  WHERE " IN_WORLD "band > inventory.band_of(" score ")) +"                \
    " (SELECT count(*) FROM inventory.characters"                               \
    "  WHERE " IN_WORLD "score > 0 AND score > " score                          \
    "    AND score <= inventory.band_of(" score ")) +"                          \
    " (SELECT count(*) FROM inventory.characters"                               \
    "  WHERE " IN_WORLD "score > 0 AND score = " score " AND player_id < " player "))"
/* clang-format on */

#define AFTER_SCORE "($1::bigint[])[1]"
#define AFTER_PLAYER "($1::bigint[])[2]"
#define ROW_COUNT "($1::bigint[])[3]"
#define ASKER "($1::bigint[])[4]"

/* One statement, so one snapshot. Each row is a rank, a player, a score and whether it is the
 * asker's own, which is there only if they have scored. */
/* clang-format off */
static const char leaderboard_sql[] =
    "WITH page AS ("
    "  (SELECT player_id, score FROM inventory.characters"
    "   WHERE " IN_WORLD "score > 0 AND score = " AFTER_SCORE " AND player_id > " AFTER_PLAYER
    "   ORDER BY score DESC, player_id LIMIT " ROW_COUNT ")"
    "  UNION ALL"
    "  (SELECT player_id, score FROM inventory.characters"
    "   WHERE " IN_WORLD "score > 0 AND score < " AFTER_SCORE
    "   ORDER BY score DESC, player_id LIMIT " ROW_COUNT ")"
    "  ORDER BY score DESC, player_id LIMIT " ROW_COUNT ")"
    " SELECT " AHEAD_OF(AFTER_SCORE, AFTER_PLAYER " + 1")
    "        + row_number() OVER (ORDER BY score DESC, player_id), player_id, score, false"
    " FROM page"
    " UNION ALL"
    " SELECT " AHEAD_OF("own.score", "own.player_id") " + 1, player_id, score, true"
    " FROM inventory.characters AS own"
    " WHERE " IN_WORLD "player_id = " ASKER " AND score > 0"
    " ORDER BY 1";
/* clang-format on */

enum { COLUMN_RANK, COLUMN_PLAYER, COLUMN_SCORE, COLUMN_IS_OWN };

static void serve_first(LeaderboardReader *reader);

/* The query asks for one row beyond the page, which shows whether another page follows. */
static void read_page(PreHandler *asker, const StoreRows *rows)
{
    size_t limit = (size_t)((const StandingsRequest *)asker->request)->limit;
    Leaderboard *board = asker->reply;
    board->entries.items = ARENA_ARRAY(asker->arena, Standing, limit);
    board->me = (Standing){.player_id = asker->envelope.subject};
    for (size_t row = 0; row < store_row_count(rows); row++) {
        Standing standing = {
            .rank = store_integer(rows, row, COLUMN_RANK),
            .player_id = (uint64_t)store_integer(rows, row, COLUMN_PLAYER),
            .score = store_integer(rows, row, COLUMN_SCORE),
        };
        if (store_integer(rows, row, COLUMN_IS_OWN)) {
            board->me = standing;
        } else if (board->entries.count < limit) {
            board->entries.items[board->entries.count++] = standing;
        } else {
            const Standing *last = &board->entries.items[limit - 1];
            board->next_cursor =
                arena_format(asker->arena, "%" PRId64 "-%" PRIu64, last->score, last->player_id);
        }
    }
}

static void answer_first(LeaderboardReader *reader, Refusal refusal)
{
    PreHandler **askers = reader->askers.items;
    PreHandler *asker = askers[0];
    memmove(askers, askers + 1, --reader->askers.count * sizeof(PreHandler *));
    pre_handler_answer(asker, refusal);
}

static void refuse_all(LeaderboardReader *reader)
{
    while (reader->askers.count > 0)
        answer_first(reader, REFUSE_UNAVAILABLE);
}

static void on_read(void *context, const StoreOutcome *outcome)
{
    LeaderboardReader *reader = context;
    if (outcome->status != STORE_DONE) {
        LOG(LOG_WARNING, "the leaderboard cannot be read", LOG_TEXT("error", outcome->error));
        refuse_all(reader);
        return;
    }
    read_page(reader->askers.items[0], outcome->results[0]);
    answer_first(reader, ACCEPTED);
    if (reader->askers.count > 0)
        serve_first(reader);
}

static void serve_first(LeaderboardReader *reader)
{
    const PreHandler *asker = reader->askers.items[0];
    const StandingsRequest *request = asker->request;
    uint64_t after_player =
        request->after_player < INT64_MAX ? request->after_player : INT64_MAX - 1;
    StoreArray parameters[] = {{.type = STORE_BIGINT}, {.type = STORE_TEXT}};
    store_array_add_integer(&parameters[0],
                            request->after_score ? request->after_score : INT64_MAX);
    store_array_add_integer(&parameters[0], (int64_t)after_player);
    store_array_add_integer(&parameters[0], request->limit + 1);
    store_array_add_integer(&parameters[0], (int64_t)asker->envelope.subject);
    store_array_add_bytes(&parameters[1], bytes_of_text(asker->envelope.world));
    store_add(reader->store, leaderboard_sql, parameters, COUNT_OF(parameters));
    store_array_free(&parameters[0]);
    store_array_free(&parameters[1]);
    store_send(reader->store, on_read, reader);
}

void leaderboard_ask(PreHandler *pre)
{
    LeaderboardReader *reader = pre->context;
    bool is_connected = store_is_connected(reader->store);
    if (!is_connected || reader->askers.count == WAITING_LIMIT) {
        pre_handler_answer(pre, is_connected ? REFUSE_OVERLOADED : REFUSE_UNAVAILABLE);
        return;
    }
    *ARRAY_PUSH(&reader->askers) = pre;
    if (store_is_idle(reader->store))
        serve_first(reader);
}

bool leaderboard_start(void *context, const ServiceSetting *setting, Failure *failure)
{
    LeaderboardReader *reader = context;
    StoreOptions options = {setting->loop, setting->database_url, "paddock leaderboard",
                            .settings = settings};
    reader->store = store_create(options, failure);
    return reader->store != NULL;
}

void leaderboard_stop(void *context)
{
    LeaderboardReader *reader = context;
    refuse_all(reader);
    store_destroy(reader->store);
    free(reader->askers.items);
}
