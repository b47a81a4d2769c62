/* One player's creatures, opened for a handler. */
#pragma once

#include "messages/pals.h"
#include "service/work.h"
#include "services/pals/rows.h"

/* `members` has room for one more. */
typedef struct {
    PartyRow party;
    PalViewList members;
} Roster;

Roster roster_open(Work *work, uint64_t player_id);

/* Writes the party back under its next version, and has it pushed to the sim-nodes. */
void roster_close(Work *work, Roster *roster);

PartyView roster_view(const Roster *roster);

/* NULL for one that is not in the party. */
PalView *roster_member(const Roster *roster, uint64_t pal_id);

/* The selection stays on its creature, or else passes to the next. */
void roster_remove(Roster *roster, const PalView *member);

/* The storage box, in the order of capture. It is read only by those who need it. */
PalViewList box_contents(Work *work, uint64_t player_id);
PalView *box_find(Work *work, uint64_t player_id, uint64_t pal_id);
void box_put(Work *work, uint64_t player_id, const PalView *pal);
void box_remove(Work *work, uint64_t player_id, uint64_t pal_id);
