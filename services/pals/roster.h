/* One player's creatures, opened for a handler. Each is a row of `creatures`, and is in one place.
 * Rows that are read are copies: a changed one is stored with creatures_put, and then the roster is
 * closed. The box is loaded only when something needs it. */
#pragma once

#include "services/pals/creature.h"

typedef enum { IN_PARTY, IN_BOX, IN_EGGS, PLACE_COUNT } Place;

typedef struct {
    Work *work;
    PartyRow party;
    const char *holders[PLACE_COUNT];
} Roster;

Roster roster_open(Work *work, uint64_t player_id);

/* Hatches the eggs that are due and have room, or takes away what an erased player has been left
 * with. Then raises the version, and has the view pushed to the sim-nodes. */
void roster_close(Roster *roster);

PartyView roster_view(const Roster *roster);

/* The party by slot, and the other places by id. */
CreatureRowList roster_list(const Roster *roster, Place place);

/* NULL if it is not there. */
CreatureRow *roster_find_in(const Roster *roster, Place place, uint64_t pal_id);

/* The same for the party and the box together. */
CreatureRow *roster_find(const Roster *roster, uint64_t pal_id);

/* Such a one that nothing has reserved: REFUSE_NO_SUCH_PAL or REFUSE_PAL_IS_RESERVED. */
Refusal roster_find_free(const Roster *roster, uint64_t pal_id, CreatureRow **found);

/* The same, or REFUSE_PAL_IS_OUT. */
Refusal roster_find_idle(const Roster *roster, uint64_t pal_id, CreatureRow **found);

bool roster_has_room_in(const Roster *roster, Place place);

/* Whether the party and the box can take so many more, besides those that trades will bring. */
bool roster_has_room_for(const Roster *roster, int count);

/* Stores a creature that is in no place. It is the party's last. */
void roster_put(Roster *roster, Place place, CreatureRow *creature);

/* The same for the party, or else the box, even a full one. */
void roster_admit(Roster *roster, CreatureRow *creature);

/* Takes a creature out of its place. The selection stays on its own, or else passes to the next. */
void roster_take(Roster *roster, const CreatureRow *creature);

/* Takes it away for good, by a release, a removal or an erasure. */
void roster_end(Roster *roster, const CreatureRow *creature, PalMoveKind kind);

/* TRADE-5: adds `move` to the ledger, with the creature as it now is, the op and the time. The dex
 * of whoever gains it hears of it. */
void ledger_record(Work *work, const CreatureRow *creature, MoveRow move);
