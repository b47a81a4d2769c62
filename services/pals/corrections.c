/* Creatures that an admin or a transaction gives, or an admin takes. Each is recorded as a capture
 * or a release. */
#include "services/pals/pals.h"

#include "messages/player_admin.h"
#include "messages/transact.h"
#include "rules/party.h"
#include "services/pals/roster.h"

#include <inttypes.h>

/* It goes to the box if the party is full. */
static Refusal give(Work *work, Roster *roster, const PalView *pal)
{
    if (party_has_room(work->content, roster->members.count))
        roster->members.items[roster->members.count++] = *pal;
    else
        box_put(work, work->subject, pal);
    roster_close(work, roster);
    const char *claim = arena_format(work->arena, "grant/%" PRIu64, pal->id);
    pals_record_capture(work, pal, claim);
    return work_claim(work, claim);
}

Refusal pals_grant(Work *work)
{
    const PalGift *gift = work->request;
    Roster roster = roster_open(work, work->subject);
    size_t boxed = box_contents(work, work->subject).count;
    if (roster.party.is_erased)
        return REFUSE_NO_SUCH_PLAYER;
    PalView pal = {work_new_id(work), gift->species, .level = gift->level ? gift->level : 1};
    Refusal refusal = party_admits(work->content, roster.members.count, pal.species, pal.level);
    if (refusal == REFUSE_OUT_OF_RANGE)
        return work_refuse(work, refusal, "level must be from 1 to %d",
                           work->content->levels.max_level);
    if (refusal && refusal != REFUSE_PARTY_FULL)
        return refusal;
    if (refusal && boxed >= (size_t)work->content->rules.partners.box_size)
        return REFUSE_BOX_FULL;
    *(PalView *)work->reply = pal;
    return give(work, &roster, &pal);
}

/* SCRIPT-4: it has been paid for, so it is kept whatever the room and whatever the pack now has. */
Refusal pals_receive(Work *work)
{
    const PalGift *gift = work->request;
    Roster roster = roster_open(work, work->subject);
    if (roster.party.is_erased)
        return ACCEPTED;
    PalView pal = {work_new_id(work), gift->species, .level = gift->level ? gift->level : 1};
    return give(work, &roster, &pal);
}

/* Unlike its owner, an admin may take one that is out. */
static void take(Work *work, Roster *roster, const PalView *pal)
{
    pals_record_release(work, pal);
    if (roster->party.out_id == pal->id)
        roster->party.out_id = 0;
    const PalView *member = roster_member(roster, pal->id);
    if (member)
        roster_remove(roster, member);
    else
        box_remove(work, work->subject, pal->id);
}

Refusal pals_remove(Work *work)
{
    const PalChoice *choice = work->request;
    Roster roster = roster_open(work, work->subject);
    const PalView *boxed = box_find(work, work->subject, choice->pal);
    const PalView *pal = boxed ? boxed : roster_member(&roster, choice->pal);
    if (!pal)
        return REFUSE_NO_SUCH_PAL;
    take(work, &roster, pal);
    roster_close(work, &roster);
    *(PalChoice *)work->reply = *choice;
    return ACCEPTED;
}

Refusal pals_erase(Work *work)
{
    Roster roster = roster_open(work, work->subject);
    PalViewList boxed = box_contents(work, work->subject);
    for (size_t index = 0; index < boxed.count; index++)
        take(work, &roster, &boxed.items[index]);
    while (roster.members.count > 0)
        take(work, &roster, roster.members.items);
    roster.party.is_erased = true;
    roster_close(work, &roster);
    work_send(work, &pals_forget_method, work->subject, NULL);
    return ACCEPTED;
}
