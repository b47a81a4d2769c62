/* A playable game on libpaddock. This is its loop: input, update, events, draw. */

#include "app/app.h"
#include "play/play.h"
#include "ui/ui.h"
#include "world/world.h"

/* The loop turns this often even when frames are few, as the library wants 30 updates a second. */
enum { TURN_MS = 4 };

/* False once the window is closed. */
static bool read_devices(Game *game)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT)
            return false;
        if (!typing_handle(game, &event) && !menu_handle(game, &event) &&
            !building_handle(game, &event))
            controls_handle(game, &event);
    }
    return true;
}

/* Texts from the library last until its next update, so this follows each one. */
static void read_character(Game *game)
{
    game->me = (paddock_character){.size = sizeof game->me};
    game->body = (paddock_entity){.size = sizeof game->body};
    game->in_world = paddock_get_character(game->client, &game->me) &&
                     paddock_find_entity(game->client, game->me.entity, &game->body);
}

static void draw(const Game *game, SDL_Window *window)
{
    int width;
    int height;
    SDL_GetWindowSize(window, &width, &height);
    scene_begin(width, height, sky_lighting(game));
    if (game->in_world) {
        camera_place(game, width, height);
        sky_draw(game);
        scenery_draw(game);
        pieces_draw(game);
        entities_draw(game);
        guides_draw(game);
        pieces_draw_ghost(game);
        scenery_draw_volumes(game);
        effects_draw_blasts(game);
    }

    canvas_begin(width, height);
    if (game->in_world) {
        labels_draw(game);
        effects_draw_numbers(game);
        reveals_draw(game);
        float hud_top = hud_draw(game);
        tracker_draw(game);
        prompt_draw(game);
        build_panel_draw(game);
        help_draw(game, hud_top);
        chat_draw(game);
    }
    status_draw(game);
    menu_draw(game);
    typing_draw();
    feed_draw(game);
    SDL_GL_SwapWindow(window);
}

static void run(paddock_context *context, paddock_client *client, SDL_Window *window, int fps)
{
    static Game game = {.look.pitch = RESTING_PITCH, .shows_help = true};
    game.client = client;
    double next_frame = 0;
    first_screen_open(&game);
    while (read_devices(&game)) {
        double now = (double)SDL_GetTicks64() / 1000;
        game.turn_s = (float)(now - game.now);
        game.now = now;
        controls_send(&game);
        paddock_update(context);
        read_character(&game);
        events_read(&game);
        camera_update(&game);
        aiming_update(&game);
        using_update(&game);
        building_update(&game);
        pals_update(&game);
        menu_update(&game);
        if (game.now >= next_frame) {
            next_frame = SDL_max(next_frame + 1.0 / fps, game.now);
            draw(&game, window);
        }
        SDL_Delay(TURN_MS);
    }
    SDL_free(game.stock);
}

int main(int count, char **arguments)
{
    Options options;
    if (!options_parse(count, arguments, &options))
        return 2;

    paddock_error error;
    char *cache = SDL_GetPrefPath("paddock", "example-cache");
    paddock_context_options server = {.size = sizeof server,
                                      .url = options.url,
                                      .ca_file = options.ca_file,
                                      .cache_folder = cache};
    paddock_client_options player = {.size = sizeof player,
                                     .device_id = options.device ? options.device : device_id(),
                                     .starts_idle = true};
    paddock_context *context = player.device_id ? paddock_context_create(&server, &error) : NULL;
    paddock_client *client = context ? paddock_client_create(context, &player, &error) : NULL;
    SDL_free(cache);
    SDL_Window *window = client ? window_open(&options) : NULL;
    if (window)
        run(context, client, window, options.fps);
    else
        fprintf(stderr, "error: %s\n", player.device_id && !client ? error.text : SDL_GetError());

    int status = window ? 0 : 1;
    paddock_context_destroy(context);
    window_close(window);
    return status;
}
