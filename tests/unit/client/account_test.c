/* Whose tokens a client's REST calls carry, and where they go. The test plays the gateway. */

#include "core/arena.h"
#include "paddock.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <string.h>

#define URL "https://127.0.0.1"
#define DEVICE_ID "a device of sixteen"

typedef struct {
    paddock_context *context;
    paddock_client *client;
    Arena arena;
    uint64_t asked; /* the request that was last expected */
} Scene;

static int set_up(void **state)
{
    static Scene scene;
    paddock_context_options server = {sizeof server, URL, .http = PADDOCK_HTTP_HOST};
    scene = (Scene){.context = paddock_context_create(&server, NULL)};
    *state = &scene;
    return 0;
}

static int tear_down(void **state)
{
    Scene *scene = *state;
    paddock_context_destroy(scene->context);
    arena_free(&scene->arena);
    return 0;
}

static void create(Scene *scene, paddock_client_options options)
{
    options.size = sizeof options;
    options.starts_idle = true;
    scene->client = paddock_client_create(scene->context, &options, NULL);
    assert_non_null(scene->client);
}

static bool next_request(Scene *scene, paddock_http_request *request)
{
    for (int update = 0; update < 4; update++)
        paddock_update(scene->context);
    return paddock_next_http_request(scene->context, request);
}

/* The one request that is due. `token` is "" for none. */
static void expect(Scene *scene, const char *path, const char *token, const char *body)
{
    paddock_http_request request = {.size = sizeof request};
    assert_true(next_request(scene, &request));
    assert_string_equal(request.url + strlen(URL), path);
    assert_string_equal(request.body, body);
    const char *carried = "";
    for (size_t i = 0; i < request.header_count; i++) {
        if (strcmp(request.headers[i].name, "Authorization") == 0)
            carried = request.headers[i].value + strlen("Bearer ");
    }
    assert_string_equal(carried, token);
    scene->asked = request.id;
    assert_false(next_request(scene, &request));
}

static void answer(Scene *scene, int status, const char *body)
{
    paddock_http_response response = {sizeof response, status, .body = body,
                                      .body_size = strlen(body)};
    paddock_answer_http_request(scene->context, scene->asked, &response);
}

static void refuse(Scene *scene, int status, const char *code)
{
    answer(scene, status, arena_format(&scene->arena, "{\"code\": \"%s\"}", code));
}

/* The refresh token is the token with an R in front. */
static void issue(Scene *scene, int player_id, const char *token)
{
    answer(scene, 200,
           arena_format(&scene->arena,
                        "{\"player_id\": \"%d\", \"token\": \"%s\", \"refresh_token\": \"R%s\","
                        " \"expires_in_s\": 60}",
                        player_id, token, token));
}

static void expect_done(Scene *scene, paddock_request request, const char *code)
{
    paddock_update(scene->context);
    paddock_event event = {.size = sizeof event};
    assert_true(paddock_next_event(scene->client, &event));
    assert_int_equal(event.request, request);
    assert_string_equal(event.code, code);
}

static void answer_and_finish(Scene *scene, paddock_request request)
{
    refuse(scene, 404, "not_found");
    expect_done(scene, request, "not_found");
}

/* Signed in by a ticket, which cannot be used twice, as player 1; then switched to 7, with "b". */
static void sign_in_as_7(Scene *scene)
{
    create(scene, (paddock_client_options){.steam_ticket = "0a1b", .player_id = 7});
    assert_false(next_request(scene, &(paddock_http_request){0}));
    paddock_request request = paddock_fetch(scene->client, "pals");
    expect(scene, "/v1/sessions/steam", "", "{\"ticket\":\"0a1b\"}");
    issue(scene, 1, "a");
    expect(scene, "/v1/sessions/player", "a", "{\"player_id\":\"7\"}");
    issue(scene, 7, "b");
    expect(scene, "/v1/me/pals", "b", "");
    answer_and_finish(scene, request);
}

static void a_records_fields_go_in_the_path_the_query_or_the_body(void **state)
{
    Scene *scene = *state;
    sign_in_as_7(scene);
    paddock_request request = paddock_fetch_world_members(scene->client, "../é?#", 41);
    expect(scene, "/v1/worlds/%2E%2E%2F%C3%A9%3F%23/members?cursor=41", "b", "");
    answer_and_finish(scene, request);
    request =
        paddock_fetch_json(scene->client, "leaderboard", "{\"cursor\": \"a&b\", \"limit\": 3}");
    expect(scene, "/v1/leaderboards/score?cursor=a%26b&limit=3", "b", "");
    answer_and_finish(scene, request);
    request = paddock_ban_member(scene->client, "12", 5);
    expect(scene, "/v1/worlds/12/ban", "b", "{\"player_id\":\"5\"}");
    answer_and_finish(scene, request);

    expect_done(scene, paddock_fetch(scene->client, "world"), "missing_field");
    expect_done(scene, paddock_leave_world(scene->client, NULL), "out_of_range");
    expect_done(scene, paddock_create_world(scene->client, "Home", "{xp_rate: 2}"), "bad_json");
}

static void world_4_the_player_is_kept_when_tokens_expire_and_sessions_end(void **state)
{
    Scene *scene = *state;
    sign_in_as_7(scene);
    paddock_request request = paddock_fetch(scene->client, "pals");
    expect(scene, "/v1/me/pals", "b", "");
    refuse(scene, 401, "token_expired");
    expect(scene, "/v1/sessions/refresh", "", "{\"refresh_token\":\"Rb\"}");
    refuse(scene, 401, "bad_token");
    expect(scene, "/v1/sessions/refresh", "", "{\"refresh_token\":\"Ra\"}");
    refuse(scene, 401, "bad_token");
    expect(scene, "/v1/sessions/steam", "", "{\"ticket\":\"0a1b\"}");
    issue(scene, 1, "c");
    expect(scene, "/v1/sessions/player", "c", "{\"player_id\":\"7\"}");
    issue(scene, 7, "d");
    expect(scene, "/v1/me/pals", "d", "");
    answer_and_finish(scene, request);
}

static void an_account_whose_player_is_out_of_their_world_goes_on_as_its_first(void **state)
{
    Scene *scene = *state;
    sign_in_as_7(scene);
    paddock_request request = paddock_fetch(scene->client, "pals");
    expect(scene, "/v1/me/pals", "b", "");
    refuse(scene, 410, "world_closed");
    expect_done(scene, request, "world_closed");

    request = paddock_restore_world(scene->client, "12");
    expect(scene, "/v1/worlds/12/restore", "b", "{}");
    refuse(scene, 410, "world_closed");
    expect(scene, "/v1/sessions/player", "b", "{\"player_id\":\"1\"}");
    refuse(scene, 410, "world_closed");
    expect(scene, "/v1/sessions/refresh", "", "{\"refresh_token\":\"Ra\"}");
    issue(scene, 1, "c");
    expect(scene, "/v1/worlds/12/restore", "c", "{}");
    answer_and_finish(scene, request);
}

static void a_call_is_its_own_players_and_a_refused_switch_changes_nothing(void **state)
{
    Scene *scene = *state;
    sign_in_as_7(scene);
    paddock_request before = paddock_release_pal(scene->client, 3);
    paddock_request play = paddock_play(scene->client, 8);
    paddock_request after = paddock_fetch(scene->client, "pals");
    expect(scene, "/v1/me/pals/release", "b", "{\"pal\":\"3\"}");
    answer_and_finish(scene, before);
    expect(scene, "/v1/sessions/player", "b", "{\"player_id\":\"8\"}");
    refuse(scene, 404, "no_such_player");
    expect_done(scene, play, "no_such_player");
    expect(scene, "/v1/me/pals", "b", "");
    answer_and_finish(scene, after);
    assert_int_equal(paddock_client_state(scene->client), PADDOCK_IDLE);
}

static void id_2_a_wrong_old_password_is_tried_once_and_a_new_one_is_kept(void **state)
{
    Scene *scene = *state;
    create(scene, (paddock_client_options){.reset_code = "K", .name = "Ann", .password = "first"});
    paddock_request request = paddock_change_password(scene->client, "wrong", "second");
    expect(scene, "/v1/sessions/reset", "", "{\"code\":\"K\",\"password\":\"first\"}");
    issue(scene, 1, "a");
    expect(scene, "/v1/me/password", "a", "{\"old_password\":\"wrong\",\"password\":\"second\"}");
    refuse(scene, 401, "bad_credentials");
    expect_done(scene, request, "bad_credentials");

    request = paddock_change_password(scene->client, "first", "third");
    expect(scene, "/v1/me/password", "a", "{\"old_password\":\"first\",\"password\":\"third\"}");
    answer(scene, 200, "{}");
    expect_done(scene, request, "");
    paddock_fetch(scene->client, "pals");
    expect(scene, "/v1/me/pals", "a", "");
    refuse(scene, 401, "bad_token");
    expect(scene, "/v1/sessions/refresh", "", "{\"refresh_token\":\"Ra\"}");
    refuse(scene, 401, "bad_token");
    expect(scene, "/v1/sessions", "", "{\"name\":\"Ann\",\"password\":\"third\"}");
}

static void exactly_one_kind_of_credentials_is_taken(void **state)
{
    Scene *scene = *state;
    const paddock_client_options wrong[] = {
        {.player_id = 7},
        {.device_id = DEVICE_ID, .steam_ticket = "0a"},
        {.id_token = "a.b.c", .name = "Ann", .password = "first"},
        {.id_token = "a.b.c", .password = "first"},
        {.id_token = ""},
        {.reset_code = "K"},
    };
    create(scene, (paddock_client_options){.id_token = "a.b.c"});
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        paddock_client_options options = wrong[i];
        options.size = sizeof options;
        assert_null(paddock_client_create(scene->context, &options, NULL));
        assert_false(paddock_set_credentials(scene->client, &options, NULL));
    }
    paddock_fetch(scene->client, "players");
    expect(scene, "/v1/sessions/oidc", "", "{\"id_token\":\"a.b.c\"}");
}

#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_records_fields_go_in_the_path_the_query_or_the_body),
        SCENE_TEST(world_4_the_player_is_kept_when_tokens_expire_and_sessions_end),
        SCENE_TEST(an_account_whose_player_is_out_of_their_world_goes_on_as_its_first),
        SCENE_TEST(a_call_is_its_own_players_and_a_refused_switch_changes_nothing),
        SCENE_TEST(id_2_a_wrong_old_password_is_tried_once_and_a_new_one_is_kept),
        SCENE_TEST(exactly_one_kind_of_credentials_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
