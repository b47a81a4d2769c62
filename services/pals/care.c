/* PAL-1: what an owner does with their creatures. */
#include "services/pals/pals.h"

#include "rules/party.h"
#include "service/name.h"
#include "services/pals/roster.h"

static Refusal answer(Work *work, Roster *roster)
{
    roster_close(work, roster);
    *(PartyView *)work->reply = roster_view(roster);
    return ACCEPTED;
}

Refusal pals_select(Work *work)
{
    Roster roster = roster_open(work, work->subject);
    if (roster.members.count == 0)
        return REFUSE_NO_SUCH_PAL;
    roster.party.selected = party_select(roster.members, roster.party.selected, work->request);
    return answer(work, &roster);
}

Refusal pals_list_box(Work *work)
{
    const PalBoxParameters *query = work->request;
    PalViewList pals = box_contents(work, work->subject);
    PalBoxPage *page = work->reply;
    page->total = (int32_t)pals.count;
    page->capacity = work->content->rules.partners.box_size;
    while (pals.count > 0 && pals.items->id <= query->cursor) {
        pals.items++;
        pals.count--;
    }
    if (pals.count > (size_t)query->limit) {
        pals.count = (size_t)query->limit;
        page->next_cursor = pals.items[pals.count - 1].id;
    }
    page->pals = pals;
    return ACCEPTED;
}

static Refusal take_from_party(Roster *roster, uint64_t pal_id, PalView *taken)
{
    const PalView *member = roster_member(roster, pal_id);
    if (!member)
        return REFUSE_NO_SUCH_PAL;
    if (roster->party.out_id == pal_id)
        return REFUSE_PAL_IS_OUT;
    *taken = *member;
    roster_remove(roster, member);
    return ACCEPTED;
}

static Refusal take_from_box(Work *work, uint64_t pal_id, PalView *taken)
{
    const PalView *boxed = box_find(work, work->subject, pal_id);
    if (!boxed)
        return REFUSE_NO_SUCH_PAL;
    *taken = *boxed;
    box_remove(work, work->subject, pal_id);
    return ACCEPTED;
}

Refusal pals_deposit(Work *work)
{
    const PalChoice *choice = work->request;
    Roster roster = roster_open(work, work->subject);
    size_t boxed = box_contents(work, work->subject).count;
    PalView pal;
    Refusal refusal = take_from_party(&roster, choice->pal, &pal);
    if (refusal)
        return refusal;
    if (boxed >= (size_t)work->content->rules.partners.box_size)
        return REFUSE_BOX_FULL;
    box_put(work, work->subject, &pal);
    return answer(work, &roster);
}

Refusal pals_withdraw(Work *work)
{
    const PalChoice *choice = work->request;
    Roster roster = roster_open(work, work->subject);
    PalView pal;
    Refusal refusal = take_from_box(work, choice->pal, &pal);
    if (refusal)
        return refusal;
    if (!party_has_room(work->content, roster.members.count))
        return REFUSE_PARTY_FULL;
    roster.members.items[roster.members.count++] = pal;
    return answer(work, &roster);
}

void pals_record_release(Work *work, const PalView *pal)
{
    ReleaseRow release = {
        .pal_id = pal->id,
        .player_id = work->subject,
        .species = pal->species,
        .level = pal->level,
        .xp = pal->xp,
        .op = work->op_name,
        .released_at_ms = work->now_ms,
    };
    releases_put(work, &release);
}

Refusal pals_release(Work *work)
{
    const PalChoice *choice = work->request;
    Roster roster = roster_open(work, work->subject);
    PalView pal;
    Refusal refusal = take_from_party(&roster, choice->pal, &pal);
    if (refusal == REFUSE_NO_SUCH_PAL)
        refusal = take_from_box(work, choice->pal, &pal);
    if (refusal)
        return refusal;
    pals_record_release(work, &pal);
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
    PalView *member = roster_member(&roster, naming->pal);
    PalView *pal = member ? member : box_find(work, work->subject, naming->pal);
    if (!pal)
        return REFUSE_NO_SUCH_PAL;
    pal->name = name.shown;
    if (!member)
        box_put(work, work->subject, pal);
    return answer(work, &roster);
}
