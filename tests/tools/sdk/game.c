#include "tests/tools/sdk/game.h"

#include <curl/curl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAME_MS = 10, LINE_LIMIT = 512 };

static void carry(Game *game, const paddock_http_request *request)
{
    struct curl_slist *lines = NULL;
    for (size_t i = 0; i < request->header_count; i++) {
        char line[LINE_LIMIT];
        snprintf(line, sizeof line, "%s: %s", request->headers[i].name, request->headers[i].value);
        lines = curl_slist_append(lines, line);
    }
    char *body = NULL;
    paddock_http_response response = {.size = sizeof response};
    FILE *sink = open_memstream(&body, &response.body_size);
    bool is_post = strcmp(request->method, "POST") == 0;
    CURL *easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, lines);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, sink);
    if (is_post)
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, request->body);
    assert_int_equal(curl_easy_perform(easy), CURLE_OK);
    fclose(sink);

    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    bool is_lost = is_post && game->answers_to_lose > 0;
    game->answers_to_lose -= is_lost;
    response.status = is_lost ? 0 : (int32_t)status;
    response.body = body;
    paddock_answer_http_request(game->context, request->id, &response);
    curl_easy_cleanup(easy);
    curl_slist_free_all(lines);
    free(body);
}

static void run_frame(Game *game)
{
    poll(NULL, 0, FRAME_MS);
    paddock_update(game->context);
    assert_true(game->may_close || paddock_client_state(game->client) != PADDOCK_CLOSED);
    paddock_http_request request = {.size = sizeof request};
    while (paddock_next_http_request(game->context, &request))
        carry(game, &request);
}

void game_join(Game *game, const char *url, const char *device_id)
{
    paddock_context_options server = {.size = sizeof server, .url = url, .http = PADDOCK_HTTP_HOST};
    paddock_client_options player = {.size = sizeof player, .device_id = device_id};
    game->device_id = device_id;
    game->context = paddock_context_create(&server, NULL);
    game->client = paddock_client_create(game->context, &player, NULL);
    paddock_character me = {.size = sizeof me};
    while (!paddock_get_character(game->client, &me) || !paddock_view(game->client, "dex").type)
        run_frame(game);
}

Game game_add_friend(const Game *game)
{
    char device_id[LINE_LIMIT];
    snprintf(device_id, sizeof device_id, "friend of %s", game->device_id);
    paddock_client_options guest = {sizeof guest, device_id, .starts_idle = true};
    return (Game){game->context, .client = paddock_client_create(game->context, &guest, NULL)};
}

paddock_event game_await(Game *game, const char *name)
{
    paddock_event event = {.size = sizeof event, .name = ""};
    while (strcmp(event.name, name) != 0) {
        if (!paddock_next_event(game->client, &event))
            run_frame(game);
    }
    return event;
}

paddock_record game_expect(Game *game, paddock_request request, const char *code)
{
    paddock_event event = {.size = sizeof event, .code = ""};
    while (event.request != request) {
        if (!paddock_next_event(game->client, &event))
            run_frame(game);
    }
    if (strcmp(event.code, code) != 0)
        fail_msg("expected \"%s\", but got \"%s\": %s", code, event.code, event.detail);
    return event.data;
}

paddock_entity game_find(Game *game, const char *type)
{
    paddock_entity entity = {.size = sizeof entity};
    for (;; run_frame(game)) {
        for (size_t cursor = 0; paddock_next_entity(game->client, &cursor, &entity);) {
            if (strcmp(entity.type, type) == 0)
                return entity;
        }
    }
}
