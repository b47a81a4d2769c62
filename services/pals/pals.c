/* The party's view, and what zones ask and report: captures, XP and condition. */
#include "services/pals/pals.h"

#include "rules/level.h"
#include "rules/party.h"
#include "service/feed.h"
#include "services/pals/roster.h"

int64_t party_version(Work *work, uint64_t player_id)
{
    const PartyRow *party = parties_row(work, BY_ID(player_id));
    return party ? party->version : 1;
}

void party_build_view(Work *work, uint64_t player_id, void *view)
{
    Roster roster = roster_open(work, player_id);
    *(PartyView *)view = roster_view(&roster);
}

Refusal pals_get(Work *work)
{
    party_build_view(work, work->subject, work->reply);
    return ACCEPTED;
}

Refusal pals_find(Work *work)
{
    PalChoiceList wanted = ((const PalChoices *)work->request)->pals;
    Roster roster = roster_open(work, work->subject);
    PalViewList found = {ARENA_ARRAY(work->arena, PalView, wanted.count), wanted.count};
    for (size_t index = 0; index < wanted.count; index++) {
        const CreatureRow *creature = roster_find(&roster, wanted.items[index].pal);
        if (!creature)
            return REFUSE_NO_SUCH_PAL;
        found.items[index] = creature_view(work, creature);
    }
    ((PalViews *)work->reply)->pals = found;
    return ACCEPTED;
}

/* CAP-6: the party had room at the roll. If it has filled since, the catch goes to the box, even
 * a full one. A refusal leaves the claim open, for whoever catches the creature next. */
Refusal pals_capture(Work *work)
{
    const CaptureClaim *caught = work->request;
    Roster roster = roster_open(work, work->subject);
    if (roster.party.is_erased)
        return REFUSE_NO_SUCH_PLAYER;
    Refusal refusal = work_claim(work, caught->claim);
    if (!refusal)
        refusal = pal_check(work->content, caught->species, caught->level);
    if (!refusal)
        refusal = traits_check(work->content, caught->individual.traits);
    if (refusal)
        return refusal;

    CreatureRow creature = creature_new(work, caught->species, caught->level, caught->individual);
    roster_admit(&roster, &creature);
    ledger_record(
        work, &creature,
        (MoveRow){.kind = MOVE_CAPTURE, .to_player = work->subject, .claim = caught->claim});
    roster_close(&roster);
    feed_send(
        work, FEED_CAPTURE,
        (EventDetails){work->subject, .species = creature.species, creature.level, creature.id});
    *(PalView *)work->reply = creature_view(work, &creature);
    return ACCEPTED;
}

/* LVL-3. Since the kill, the creature may have been boxed, traded or released. A new level heals.
 */
Refusal pals_gain_xp(Work *work)
{
    const PalXp *earned = work->request;
    Roster roster = roster_open(work, work->subject);
    CreatureRow *creature = roster_find(&roster, earned->pal);
    if (!creature) {
        work_send(work, &pals_forward_xp_method, work->subject, earned);
        return ACCEPTED;
    }
    Progress progress = level_creature_gain(&work->content->levels,
                                            (Progress){creature->level, creature->xp}, earned->xp);
    if (progress.level > creature->level)
        creature->hp_lost = 0;
    creature->level = progress.level;
    creature->xp = progress.xp;
    creatures_put(work, creature);
    roster_close(&roster);
    return ACCEPTED;
}

static bool is_newer(const PartyCondition *saved, const PartyRow *party)
{
    if (saved->presence != party->saved_presence)
        return saved->presence > party->saved_presence;
    return saved->number > party->saved_number;
}

Refusal pals_save_condition(Work *work)
{
    const PartyCondition *saved = work->request;
    Roster roster = roster_open(work, work->subject);
    if (!is_newer(saved, &roster.party))
        return ACCEPTED;
    for (size_t index = 0; index < saved->pals.count; index++) {
        const PalCondition *condition = &saved->pals.items[index];
        CreatureRow *member = roster_find_in(&roster, IN_PARTY, condition->pal);
        if (member) {
            member->hp_lost = condition->hp_lost;
            member->revives_at_ms = condition->revives_at_ms;
            creatures_put(work, member);
        }
    }
    roster.party.out_id = roster_find_in(&roster, IN_PARTY, saved->out) ? saved->out : 0;
    roster.party.saved_presence = saved->presence;
    roster.party.saved_number = saved->number;
    roster_close(&roster);
    return ACCEPTED;
}
