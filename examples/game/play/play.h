/* Turning keys into input and commands, and the server's events into things to show. */
#pragma once

#include "game.h"

/* A key or a movement of the mouse that no menu wanted. */
void controls_handle(Game *game, const SDL_Event *event);

/* Tells the library what is held down now. */
void controls_send(Game *game);

/* Picks the target: whatever is nearest to straight ahead of the camera. */
void aiming_update(Game *game);
bool aiming_is_throwing(const Game *game);
paddock_aim aiming_attack(const Game *game);
paddock_aim aiming_throw(const Game *game);    /* of the carried prop, or else of a sphere */
paddock_vec3 aiming_landing(const Game *game); /* where a prop is meant to go */

/* How poor a choice the entity is: its distance, and more the further it is from straight ahead.
 * It is infinite beyond `range` and behind the character. */
float aiming_cost(const Game *game, const paddock_entity *entity, float range);

/* The other player whom the camera faces most nearly. Its id is 0 if there is none. */
paddock_entity aiming_player(const Game *game);

/* Finds the prompt, and lets go of a hold that the player has turned away from. */
void using_update(Game *game);
void using_begin(Game *game);
void using_cancel_job(Game *game);
void using_end(Game *game);

/* Build mode. Handling is true if it took the event. */
void building_toggle(Game *game);
void building_update(Game *game);
bool building_handle(Game *game, const SDL_Event *event);

/* The party and then the box, from a cursor of 0. The box is fetched while a menu is open. */
bool pals_next(const Game *game, size_t *cursor, Pal *pal);
bool pals_find(const Game *game, uint64_t id, Pal *pal);
Pal pal_copy(paddock_pal_view_record view, bool is_boxed);
paddock_party_view_record pals_party(const Game *game);
void pals_update(Game *game);
void pals_on_done(Game *game, const paddock_event *done);
void pals_on_event(Game *game, const paddock_event *event);

void events_read(Game *game);

/* Has the feed say so if the request succeeds. */
void events_await(Game *game, paddock_request request, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

/* The default pack's scripts: a "script" event, the daily gift, and the next colour of shirt. */
void scripts_on_event(Game *game, const paddock_script_event_record *event);
void scripts_claim_gift(Game *game);
void scripts_change_look(Game *game);
