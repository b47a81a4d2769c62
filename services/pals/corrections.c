/* What an admin or a script gives, changes or takes. */
#include "services/pals/pals.h"

#include "rules/party.h"
#include "services/pals/roster.h"

static CreatureRow give(Work *work, Roster *roster, const PalGift *gift)
{
    CreatureRow creature = creature_new(work, gift->species, gift->level ? gift->level : 1,
                                        (GivenIndividual){gift->sex, gift->talents, gift->traits});
    roster_admit(roster, &creature);
    ledger_record(work, &creature, (MoveRow){.kind = MOVE_GRANT, .to_player = work->subject});
    roster_close(roster);
    return creature;
}

Refusal pals_grant(Work *work)
{
    const PalGift *gift = work->request;
    Roster roster = roster_open(work, work->subject);
    bool has_room = roster_has_room_for(&roster, 1);
    if (roster.party.is_erased)
        return REFUSE_NO_SUCH_PLAYER;
    Failure failure;
    Refusal refusal = pal_gift_check(work->content, gift, &failure);
    if (refusal)
        return work_refuse(work, refusal, "%s", failure.text);
    if (!has_room)
        return REFUSE_BOX_FULL;
    CreatureRow creature = give(work, &roster, gift);
    *(PalView *)work->reply = creature_view(work, &creature);
    return ACCEPTED;
}

/* SCRIPT-4: it has been paid for, so it is kept whatever the room and whatever the pack now has. */
Refusal pals_receive(Work *work)
{
    Roster roster = roster_open(work, work->subject);
    if (!roster.party.is_erased)
        give(work, &roster, work->request);
    return ACCEPTED;
}

static Refusal answer(Work *work, Roster *roster, const CreatureRow *creature)
{
    roster_close(roster);
    *(PalChoice *)work->reply = (PalChoice){creature->id};
    return ACCEPTED;
}

Refusal pals_set_talents(Work *work)
{
    const TalentSetting *setting = work->request;
    Roster roster = roster_open(work, work->subject);
    CreatureRow *creature = NULL;
    Refusal refusal = roster_find_free(&roster, setting->pal, &creature);
    if (refusal)
        return refusal;
    creature_set_talents(creature, setting->talents);
    creatures_put(work, creature);
    return answer(work, &roster, creature);
}

Refusal pals_set_traits(Work *work)
{
    const TraitSetting *setting = work->request;
    Roster roster = roster_open(work, work->subject);
    CreatureRow *creature = NULL;
    Refusal refusal = roster_find_free(&roster, setting->pal, &creature);
    if (!refusal)
        refusal = traits_check(work->content, setting->traits);
    if (refusal)
        return refusal;
    creature_set_traits(work, creature, setting->traits);
    creatures_put(work, creature);
    return answer(work, &roster, creature);
}

/* Unlike its owner, an admin may take one that is out, or an egg. */
Refusal pals_remove(Work *work)
{
    const PalChoice *choice = work->request;
    Roster roster = roster_open(work, work->subject);
    CreatureRow *creature = roster_find_in(&roster, IN_EGGS, choice->pal);
    Refusal refusal = creature ? ACCEPTED : roster_find_free(&roster, choice->pal, &creature);
    if (refusal)
        return refusal;
    roster_end(&roster, creature, MOVE_REMOVAL);
    return answer(work, &roster, creature);
}

Refusal pals_erase(Work *work)
{
    Roster roster = roster_open(work, work->subject);
    roster.party.is_erased = true;
    roster_close(&roster);
    work_set_alarm(work, work->subject, 0);
    work_send(work, &pals_forget_names_method, work->subject, NULL);
    work_send(work, &pals_forget_method, work->subject, NULL);
    return ACCEPTED;
}

void pals_read_history(PreHandler *pre)
{
    pre_handler_run_statement(pre, "pal_history.sql");
}
