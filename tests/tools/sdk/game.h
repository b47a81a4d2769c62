/* A game with one player, on the shared library and its header alone. Like an engine, it sends the
 * HTTP requests itself. The test that runs it sets the time limit. */
#pragma once

#include <paddock.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    paddock_context *context;
    paddock_client *client;
    const char *device_id;
    bool may_close;
    int answers_to_lose; /* of the next POSTs, which do reach the server */
} Game;

/* Returns once the character can be drawn and the views have come. */
void game_join(Game *game, const char *url, const char *device_id);

/* Another guest on the same context, who is idle. */
Game game_add_friend(const Game *game);

/* Runs frames until an event of this name comes. */
paddock_event game_await(Game *game, const char *name);

/* Runs frames until the request is done with this code, and returns the reply. */
paddock_record game_expect(Game *game, paddock_request request, const char *code);

/* Runs frames until an entity of this type is in view. */
paddock_entity game_find(Game *game, const char *type);
