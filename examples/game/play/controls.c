/* The keys and the mouse. What is held becomes input, which the library predicts. What is pressed
 * becomes a command, which the server may refuse: events.c then says why. */

#include "play/play.h"
#include "ui/ui.h"

#define RADIANS_PER_PIXEL 0.003F
#define LOWEST_PITCH (-1.3F)
#define HIGHEST_PITCH 0.6F
#define FOLLOW_THROUGH_S 0.6

static void begin_throw(Game *game)
{
    game->aiming_throw = true;
}

static void end_throw(Game *game)
{
    if (!game->aiming_throw)
        return;
    if (game->body.carried)
        paddock_throw(game->client, aiming_throw(game));
    else
        paddock_throw_sphere(game->client, aiming_throw(game));
    game->aiming_throw = false;
    game->follow_through_until = game->now + FOLLOW_THROUGH_S;
}

static void take_or_put_down(Game *game)
{
    if (game->body.carried)
        paddock_put_down(game->client);
    else
        paddock_take(game->client, 0);
}

static void summon(Game *game)
{
    paddock_summon(game->client);
}

static void select_next_pal(Game *game)
{
    paddock_select_pal(game->client, 1);
}

static void call_partner(Game *game)
{
    paddock_hold_partner_skill(game->client, true);
}

static void dismiss_partner(Game *game)
{
    if (game->body.partner)
        paddock_hold_partner_skill(game->client, false);
}

static void respawn_or_chat(Game *game)
{
    if (game->body.dead)
        paddock_respawn(game->client);
    else
        chat_open();
}

static void open_bag(Game *game)
{
    game->panel = PANEL_BAG;
}

static void open_stats(Game *game)
{
    game->panel = PANEL_STATS;
}

static void open_pals(Game *game)
{
    game->panel = PANEL_PALS;
}

static void invite_to_trade(Game *game)
{
    paddock_trade(game->client, aiming_player(game).id);
}

static void ask_for_stones(Game *game)
{
    game->stones_request = paddock_fetch(game->client, "map");
}

static void toggle_help(Game *game)
{
    game->shows_help = !game->shows_help;
}

static void free_mouse(Game *game)
{
    game->mouse_is_free = true;
}

static const struct {
    SDL_Scancode key;
    uint32_t button;
    void (*press)(Game *game);
    void (*release)(Game *game);
} bindings[] = {
    {SDL_SCANCODE_SPACE, .button = PADDOCK_BUTTON_JUMP},
    {SDL_SCANCODE_LSHIFT, .button = PADDOCK_BUTTON_SPRINT},
    {SDL_SCANCODE_LCTRL, .button = PADDOCK_BUTTON_ROLL},
    {SDL_SCANCODE_G, .button = PADDOCK_BUTTON_GLIDE},
    {SDL_SCANCODE_E, .press = using_begin, .release = using_end},
    {SDL_SCANCODE_X, .press = using_cancel_job, .release = using_end},
    {SDL_SCANCODE_Q, .press = begin_throw, .release = end_throw},
    {SDL_SCANCODE_C, .press = call_partner, .release = dismiss_partner},
    {SDL_SCANCODE_F, .press = take_or_put_down},
    {SDL_SCANCODE_B, .press = building_toggle},
    {SDL_SCANCODE_R, .press = summon},
    {SDL_SCANCODE_T, .press = select_next_pal},
    {SDL_SCANCODE_RETURN, .press = respawn_or_chat},
    {SDL_SCANCODE_F1, .press = first_screen_open},
    {SDL_SCANCODE_TAB, .press = open_bag},
    {SDL_SCANCODE_P, .press = open_stats},
    {SDL_SCANCODE_V, .press = open_pals},
    {SDL_SCANCODE_Y, .press = invite_to_trade},
    {SDL_SCANCODE_M, .press = ask_for_stones},
    {SDL_SCANCODE_K, .press = scripts_claim_gift},
    {SDL_SCANCODE_L, .press = scripts_change_look},
    {SDL_SCANCODE_H, .press = toggle_help},
    {SDL_SCANCODE_ESCAPE, .press = free_mouse},
};

static void handle_key(Game *game, const SDL_KeyboardEvent *key)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (bindings[i].key != key->keysym.scancode || key->repeat)
            continue;
        bool is_down = key->state == SDL_PRESSED;
        void (*act)(Game *) = is_down ? bindings[i].press : bindings[i].release;
        game->tapped |= is_down ? bindings[i].button : 0;
        if (act)
            act(game);
    }
}

/* One at a time, so that holding the button attacks as often as the skill allows. */
static void attack(Game *game)
{
    if (!game->attack)
        game->attack = paddock_attack(game->client, aiming_attack(game));
}

static void turn_camera(Game *game, const SDL_MouseMotionEvent *motion)
{
    float pitch = game->look.pitch - (float)motion->yrel * RADIANS_PER_PIXEL;
    float yaw = game->look.yaw - (float)motion->xrel * RADIANS_PER_PIXEL;
    game->look.pitch = SDL_clamp(pitch, LOWEST_PITCH, HIGHEST_PITCH);
    game->look.yaw = remainderf(yaw, FULL_TURN);
}

void controls_handle(Game *game, const SDL_Event *event)
{
    if (!game->in_world)
        return;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        handle_key(game, &event->key);
    else if (game->mouse_is_free)
        game->mouse_is_free = event->type != SDL_MOUSEBUTTONUP;
    else if (event->type == SDL_MOUSEMOTION)
        turn_camera(game, &event->motion);
    else if (event->type == SDL_MOUSEWHEEL && event->wheel.y != 0)
        paddock_switch_weapon(game->client, event->wheel.y > 0 ? -1 : 1);
    else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        game->attack_is_held = game->attack_is_due = true;
}

static void read_keys(const Game *game, paddock_input *input)
{
    const uint8_t *down = SDL_GetKeyboardState(NULL);
    int ahead = down[SDL_SCANCODE_W] - down[SDL_SCANCODE_S];
    int left = down[SDL_SCANCODE_A] - down[SDL_SCANCODE_D];
    if (ahead || left) {
        float heading = game->look.yaw + atan2f((float)left, (float)ahead);
        input->move_x = sinf(heading);
        input->move_z = cosf(heading);
    }
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        input->buttons |= down[bindings[i].key] ? bindings[i].button : 0;
}

static void read_mouse(Game *game, paddock_input *input)
{
    uint32_t down = SDL_GetMouseState(NULL, NULL);
    if (down & SDL_BUTTON_RMASK && !game->build.is_on)
        input->buttons |= PADDOCK_BUTTON_LOCK_ON;
    game->attack_is_held &= (down & SDL_BUTTON_LMASK) != 0;
    if (game->attack_is_due || (game->attack_is_held && game->now >= game->attack_again_at))
        attack(game);
    game->attack_is_due = false;
}

void controls_send(Game *game)
{
    bool is_steering = game->in_world && !menu_is_open() && !typing_is_open();
    SDL_SetRelativeMouseMode(is_steering && !game->mouse_is_free);

    paddock_input input = {
        .size = sizeof input, .aim = aiming_attack(game), .buttons = game->tapped};
    game->tapped = 0;
    if (is_steering) {
        read_keys(game, &input);
        read_mouse(game, &input);
    }
    /* A sphere follows the aim until it leaves the hand, a moment after the key is let go. */
    if (aiming_is_throwing(game)) {
        input.aim = aiming_throw(game);
        input.buttons |= PADDOCK_BUTTON_AIM_THROW;
    }
    paddock_set_input(game->client, &input);
}
