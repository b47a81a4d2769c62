/* PAL-1: what an owner does with their creatures. */
#include "services/pals/pals.h"

#include "rules/party.h"
#include "service/name.h"
#include "services/pals/roster.h"

static Refusal answer(Work *work, Roster *roster)
{
    roster_close(roster);
    *(PartyView *)work->reply = roster_view(roster);
    return ACCEPTED;
}

Refusal pals_select(Work *work)
{
    Roster roster = roster_open(work, work->subject);
    PalViewList members = roster_view(&roster).pals;
    if (members.count == 0)
        return REFUSE_NO_SUCH_PAL;
    roster.party.selected = party_select(members, roster.party.selected, work->request);
    return answer(work, &roster);
}

static Refusal move(Work *work, Place from, Place to, Refusal if_full)
{
    const PalChoice *choice = work->request;
    Roster roster = roster_open(work, work->subject);
    bool has_room = roster_has_room_in(&roster, to);
    if (!roster_find_in(&roster, from, choice->pal))
        return REFUSE_NO_SUCH_PAL;
    CreatureRow *creature = NULL;
    Refusal refusal = roster_find_idle(&roster, choice->pal, &creature);
    if (refusal)
        return refusal;
    if (!has_room)
        return if_full;
    roster_take(&roster, creature);
    roster_put(&roster, to, creature);
    return answer(work, &roster);
}

Refusal pals_deposit(Work *work)
{
    return move(work, IN_PARTY, IN_BOX, REFUSE_BOX_FULL);
}

Refusal pals_withdraw(Work *work)
{
    return move(work, IN_BOX, IN_PARTY, REFUSE_PARTY_FULL);
}

Refusal pals_release(Work *work)
{
    const PalChoice *choice = work->request;
    Roster roster = roster_open(work, work->subject);
    CreatureRow *creature = NULL;
    Refusal refusal = roster_find_idle(&roster, choice->pal, &creature);
    if (refusal)
        return refusal;
    roster_end(&roster, creature, MOVE_RELEASE);
    return answer(work, &roster);
}

/* Others see the name, so it is held to the rules for a player's. */
Refusal pals_rename(Work *work)
{
    const PalNaming *naming = work->request;
    PlayerName name = {.shown = ""};
    if (!text_is_empty(naming->name) && name_parse(naming->name, work->arena, &name))
        return REFUSE_BAD_NAME;
    Roster roster = roster_open(work, work->subject);
    CreatureRow *creature = NULL;
    Refusal refusal = roster_find_free(&roster, naming->pal, &creature);
    if (refusal)
        return refusal;
    creature->name = name.shown;
    creature->named_by = text_is_empty(name.shown) ? 0 : work->subject;
    creatures_put(work, creature);
    return answer(work, &roster);
}
