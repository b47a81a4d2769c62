#include "services/pals/roster.h"

#include "rules/party.h"

#include <string.h>

/* What a view, a party's row and a box's row have in common. */
#define PAL_FIELDS(pal)                                                                 \
    .id = (pal)->id, .species = (pal)->species, .level = (pal)->level, .xp = (pal)->xp, \
    .name = text_or_empty((pal)->name), .hp_lost = (pal)->hp_lost,                      \
    .revives_at_ms = (pal)->revives_at_ms

/* DIE-2: the time passes whether or not a zone is there to see it. */
static PalView revived_if_due(const Work *work, PalView pal)
{
    if (pal.revives_at_ms != 0 && pal.revives_at_ms <= work->now_ms) {
        pal.revives_at_ms = 0;
        pal.hp_lost = 0;
    }
    return pal;
}

Roster roster_open(Work *work, uint64_t player_id)
{
    const PartyRow *stored = parties_row(work, BY_ID(player_id));
    PalRowList rows = pals_rows(work, BY_ID(player_id));
    Roster roster = {
        .party = stored ? *stored : (PartyRow){.player_id = player_id, .version = 1},
        .members = {ARENA_ARRAY(work->arena, PalView, rows.count + 1), rows.count},
    };
    for (size_t slot = 0; slot < rows.count; slot++)
        roster.members.items[slot] = revived_if_due(work, (PalView){PAL_FIELDS(&rows.items[slot])});
    return roster;
}

void roster_close(Work *work, Roster *roster)
{
    uint64_t player_id = roster->party.player_id;
    size_t count = roster->members.count;
    PalRowList rows = {ARENA_ARRAY(work->arena, PalRow, count), count};
    for (size_t slot = 0; slot < count; slot++)
        rows.items[slot] =
            (PalRow){player_id, (int32_t)slot, PAL_FIELDS(&roster->members.items[slot])};
    roster->party.version++;
    parties_put(work, &roster->party);
    pals_replace(work, BY_ID(player_id), rows);
    work_changed(work, player_id);
}

PartyView roster_view(const Roster *roster)
{
    return (PartyView){
        .player_id = roster->party.player_id,
        .version = roster->party.version,
        .pals = roster->members,
        .selected = roster->party.selected,
        .out = roster->party.out_id,
    };
}

PalView *roster_member(const Roster *roster, uint64_t pal_id)
{
    size_t slot = party_slot_of(roster->members, pal_id);
    return slot < roster->members.count ? &roster->members.items[slot] : NULL;
}

void roster_remove(Roster *roster, const PalView *member)
{
    PalViewList *members = &roster->members;
    size_t slot = (size_t)(member - members->items);
    members->count--;
    memmove(&members->items[slot], member + 1, (members->count - slot) * sizeof *member);
    size_t selected = (size_t)roster->party.selected;
    if (selected > 0 && (selected > slot || selected == members->count))
        roster->party.selected--;
}

PalViewList box_contents(Work *work, uint64_t player_id)
{
    BoxedRowList rows = boxed_rows(work, BY_ID(player_id));
    PalViewList pals = {ARENA_ARRAY(work->arena, PalView, rows.count), rows.count};
    for (size_t index = 0; index < rows.count; index++)
        pals.items[index] = revived_if_due(work, (PalView){PAL_FIELDS(&rows.items[index])});
    return pals;
}

PalView *box_find(Work *work, uint64_t player_id, uint64_t pal_id)
{
    PalViewList pals = box_contents(work, player_id);
    size_t index = party_slot_of(pals, pal_id);
    return index < pals.count ? &pals.items[index] : NULL;
}

void box_put(Work *work, uint64_t player_id, const PalView *pal)
{
    boxed_put(work, &(BoxedRow){player_id, PAL_FIELDS(pal)});
}

void box_remove(Work *work, uint64_t player_id, uint64_t pal_id)
{
    boxed_delete(work, &(BoxedRow){.player_id = player_id, .id = pal_id});
}
