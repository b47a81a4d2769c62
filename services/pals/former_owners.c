/* What follows a creature from a player who has traded it away. Rows are keyed by holder, so a
 * search finds who has it now. It may move again before the handler runs. */
#include "services/pals/pals.h"

#include "services/pals/roster.h"

enum { FOUND_LIMIT = 100 };

RECORD(OwnedPal,
       (1, ID, pal),
       (2, ID, player_id));

RECORD(OwnedPals,
       (1, LIST(OwnedPal), pals, .max = FOUND_LIMIT));

void pals_before_forward_xp(PreHandler *pre)
{
    pre_handler_search(pre, "find_traded_pal.sql", &OwnedPals_type);
}

Refusal pals_forward_xp(Work *work)
{
    OwnedPalList found = ((const OwnedPals *)work->prepared)->pals;
    if (found.count > 0)
        work_send(work, &pals_gain_xp_method, found.items->player_id, work->request);
    return ACCEPTED;
}

void pals_before_forget_names(PreHandler *pre)
{
    pre_handler_search(pre, "find_named_pals.sql", &OwnedPals_type);
}

/* It is sent again until the search finds none. */
Refusal pals_forget_names(Work *work)
{
    OwnedPalList found = ((const OwnedPals *)work->prepared)->pals;
    for (size_t index = 0; index < found.count; index++) {
        Roster roster = roster_open(work, found.items[index].player_id);
        CreatureRow *creature = roster_find(&roster, found.items[index].pal);
        if (!creature || creature->named_by != work->subject)
            continue;
        creature->name = "";
        creature->named_by = 0;
        creatures_put(work, creature);
        roster_close(&roster);
    }
    if (found.count > 0)
        work_send(work, &pals_forget_names_method, work->subject, NULL);
    return ACCEPTED;
}
