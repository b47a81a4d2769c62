/* Choosing a world: the main one, one of the account's own, a new one, or a friend's by its invite.
 * The client is idle meanwhile, and needs no UDP session for any of it. */

#include "ui/menu.h"

enum { WORLD_LIMIT = 64 };

typedef struct {
    char id[KEY_SIZE];
    char name[LINE_SIZE];
    char invite[KEY_SIZE]; /* only its owner is told */
    uint64_t player_id;    /* 0 in an open world that the account has yet to join */
} World;

static World worlds[WORLD_LIMIT];
static int world_count;
static paddock_request list_request;
static paddock_request entry_request; /* that makes or joins a world */

bool first_screen_is_shown(const Game *game)
{
    paddock_state state = paddock_client_state(game->client);
    return state == PADDOCK_IDLE || state == PADDOCK_CLOSED;
}

void first_screen_open(Game *game)
{
    if (!first_screen_is_shown(game))
        paddock_stop_playing(game->client);
    typing_end();
    list_request = paddock_fetch(game->client, "worlds");
}

static void copy_worlds(paddock_world_view_list listing)
{
    world_count = 0;
    for (size_t i = 0; i < listing.count && world_count < WORLD_LIMIT; i++) {
        paddock_world_view_record listed = paddock_world_view_at(listing, i);
        if (same(listed.id, "main") || listed.restorable_until_ms)
            continue;
        World *world = &worlds[world_count++];
        SDL_strlcpy(world->id, listed.id, sizeof world->id);
        SDL_utf8strlcpy(world->name, listed.name, sizeof world->name);
        SDL_strlcpy(world->invite, listed.invite, sizeof world->invite);
        world->player_id = listed.player_id;
    }
}

void first_screen_on_done(Game *game, const paddock_event *done)
{
    paddock_world_listing_record listing;
    if (done->request == list_request && paddock_read_world_listing(done->data, &listing))
        copy_worlds(listing.worlds);
    paddock_world_view_record world;
    if (done->request == entry_request && paddock_read_world_view(done->data, &world)) {
        if (*world.invite)
            chat_add(game, GOLD, "Friends can join with the invite %s", world.invite);
        paddock_play(game->client, world.player_id);
    }
}

static void create_world(Game *game, const char *name)
{
    entry_request = paddock_create_world(game->client, name, NULL);
}

static void join_world(Game *game, const char *invite)
{
    entry_request = paddock_join_world(game->client, invite);
}

static void ask_for_name(Game *game, const Row *row)
{
    (void)game;
    (void)row;
    typing_begin((Typing){"The world's name", .enter = create_world});
}

static void ask_for_invite(Game *game, const Row *row)
{
    (void)game;
    (void)row;
    typing_begin((Typing){"The invite", .enter = join_world});
}

static void play_in_main(Game *game, const Row *row)
{
    (void)row;
    paddock_play(game->client, 0);
}

static void play_in_listed(Game *game, const Row *row)
{
    const World *world = &worlds[row->index];
    if (world->player_id)
        paddock_play(game->client, world->player_id);
    else
        entry_request = paddock_join_open_world(game->client, world->id);
}

void worlds_menu(const Game *game, Menu *menu)
{
    menu->title = "Where will you play?";
    menu->text = game->trouble;
    menu->hint = "Up, Down: select    Enter: choose";
    menu_add(menu, "", "The main world")->choose = play_in_main;
    menu_add(menu, "", "Make a world…")->choose = ask_for_name;
    menu_add(menu, "", "Type an invite…")->choose = ask_for_invite;
    for (int index = 0; index < world_count; index++) {
        Row *row = menu_add(menu, "", "%s", worlds[index].name);
        row->index = index;
        row->choose = play_in_listed;
        SDL_strlcpy(row->note, worlds[index].invite, sizeof row->note);
    }
}
