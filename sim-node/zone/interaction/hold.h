/* INT-2 to INT-5: a player's one hold, timed and checked by the server. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    Player *player;
    Entity *target;
    uint64_t starter; /* whose job at a public station: see Target */
    CommandTicket ticket;
} Use;

/* One thing that a hold can do. `act` or `finish` sees that the use's ticket is settled. */
typedef struct {
    Refusal (*usable)(const Zone *zone, const Use *use);      /* NULL: always */
    double (*hold_s)(const Zone *zone, const Entity *target); /* NULL: at once */

    /* As the hold completes. True if it goes on while held, and then: */
    bool (*act)(Zone *zone, const Use *use);
    void (*repeat)(Zone *zone, const Use *use, Tick since_act); /* each later tick */
    void (*finish)(Zone *zone, const Use *use);
} UseVerb;

/* `verb` is NULL while there is none. */
typedef struct {
    const UseVerb *verb;
    Handle target;
    uint64_t starter;
    CommandTicket ticket;
    uint32_t mode;
    bool is_waiting; /* for hold_resume; its time runs meanwhile */
    bool has_acted;
    Tick since; /* its start, or its act */
} Hold;

/* Whether the player is alive, and may use and can reach a target that has an Interactable. */
Refusal hold_check_reach(const Zone *zone, const Player *player, const Entity *target);

/* Lets the hold with this ticket go on if it is waiting, or ends it with the refusal. */
void hold_resume(Zone *zone, Player *player, CommandTicket ticket, Refusal refusal);

/* BOX-2, CRAFT-2: whether another player has the target open. */
bool hold_is_anothers(const Use *use);

/* BOX-3, CRAFT-2: whether a player loses the container or menu that they last used at `used_at`. */
bool hold_is_abandoned(const Zone *zone, const Player *player, const Entity *target, Tick used_at);

Hold *hold_of(const Player *player);

/* USE-1: whether the cost of an item that they have used is still on its way to be stored. */
bool item_use_is_unconfirmed(const Player *player);

/* INT-6: what a class of entity must say to be usable. Its EntityClass points at one of these, and
 * the code that runs a hold knows nothing else about it. */

struct Interactable {
    float (*reach_m)(const Zone *zone, const Entity *target);

    /* As a hold begins, asks for what the rest need to know. If it sets `must_wait`, they are not
     * called until hold_resume. May be NULL. */
    Refusal (*prepare)(Zone *zone, const Use *use, bool *must_wait);

    uint32_t (*mode)(const Use *use); /* NULL: it never changes */
    UseVerb interact;
    UseVerb cancel; /* INT-5; no `act` if it has none */
};
