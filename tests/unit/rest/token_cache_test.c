#include "gateway/rest/token_cache.h"

#include "gateway/rest/request_context.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum { NOW_MS = 1000000 };

static void an_entry_ends_with_the_cache_time_or_the_token(UNUSED void **state)
{
    TokenCache *cache = token_cache_create();
    TokenDigest token = token_digest("token");
    PlayerIdentity player = {
        .player_id = 7, .name = "Ada", .world = "main", .token_expires_at_ms = INT64_MAX};
    token_cache_put(cache, &token, &player, NOW_MS);
    assert_string_equal(token_cache_get(cache, &token, NOW_MS + TOKEN_CACHE_MS - 1)->name, "Ada");
    assert_null(token_cache_get(cache, &token, NOW_MS + TOKEN_CACHE_MS));
    assert_null(token_cache_get(cache, &token, NOW_MS - 1));

    player.token_expires_at_ms = NOW_MS + 10;
    token_cache_put(cache, &token, &player, NOW_MS);
    assert_non_null(token_cache_get(cache, &token, NOW_MS + 9));
    assert_null(token_cache_get(cache, &token, NOW_MS + 10));
    token_cache_destroy(cache);
}

static void the_api_says_that_a_ban_acts_within_the_cache_time(UNUSED void **state)
{
    char promise[32];
    snprintf(promise, sizeof promise, "within %g s", TOKEN_CACHE_MS / 1000.0);
    RouteCursor at = {.table = admin_routes};
    while (route_next(&at) && !text_equal(at.route->name, "ban"))
        continue;
    assert_true(at.route && strstr(at.route->doc, promise));
}

static TokenDigest numbered_token(uint64_t number)
{
    char text[32];
    snprintf(text, sizeof text, "token-%d", (int)number);
    return token_digest(text);
}

static void a_crowded_cache_forgets_and_never_confuses(UNUSED void **state)
{
    enum { PLAYERS = 20000 };
    TokenCache *cache = token_cache_create();
    PlayerIdentity player = {.name = "", .world = "", .token_expires_at_ms = INT64_MAX};
    for (player.player_id = 0; player.player_id < PLAYERS; player.player_id++) {
        TokenDigest token = numbered_token(player.player_id);
        token_cache_put(cache, &token, &player, NOW_MS);
    }
    int kept = 0;
    for (uint64_t id = 0; id < PLAYERS; id++) {
        TokenDigest token = numbered_token(id);
        const PlayerIdentity *found = token_cache_get(cache, &token, NOW_MS);
        assert_true(!found || found->player_id == id);
        kept += found != NULL;
    }
    assert_in_range(kept, 1, PLAYERS / 2);
    token_cache_destroy(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_ends_with_the_cache_time_or_the_token),
        cmocka_unit_test(the_api_says_that_a_ban_acts_within_the_cache_time),
        cmocka_unit_test(a_crowded_cache_forgets_and_never_confuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
