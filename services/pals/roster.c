#include "services/pals/roster.h"

#include "messages/quests.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const place_names[PLACE_COUNT] = {"party", "box", "eggs"};

Roster roster_open(Work *work, uint64_t player_id)
{
    const PartyRow *stored = parties_row(work, BY_ID(player_id));
    Roster roster = {work, .party = stored ? *stored : (PartyRow){player_id, .version = 1}};
    for (size_t place = 0; place < PLACE_COUNT; place++)
        roster.holders[place] =
            arena_format(work->arena, "%" PRIu64 "/%s", player_id, place_names[place]);
    /* Nearly every handler goes on to read these, so they come in the same load. */
    table_expect(work, &creatures_table, BY_TEXT(roster.holders[IN_PARTY]));
    table_expect(work, &creatures_table, BY_TEXT(roster.holders[IN_EGGS]));
    return roster;
}

/* DIE-2, BREED-1: the time passes whether or not a zone is there to see it. */
static void pass_time(const Work *work, CreatureRow *creature)
{
    if (creature->revives_at_ms != 0 && creature->revives_at_ms <= work->now_ms) {
        creature->revives_at_ms = 0;
        creature->hp_lost = 0;
    }
    if (creature->rests_until_ms <= work->now_ms)
        creature->rests_until_ms = 0;
}

static int compare_slots(const void *left, const void *right)
{
    return ((const CreatureRow *)left)->slot - ((const CreatureRow *)right)->slot;
}

CreatureRowList roster_list(const Roster *roster, Place place)
{
    CreatureRowList rows = creatures_rows(roster->work, BY_TEXT(roster->holders[place]));
    for (size_t index = 0; index < rows.count; index++)
        pass_time(roster->work, &rows.items[index]);
    if (place == IN_PARTY && rows.count > 1)
        qsort(rows.items, rows.count, sizeof *rows.items, compare_slots);
    return rows;
}

CreatureRow *roster_find_in(const Roster *roster, Place place, uint64_t pal_id)
{
    CreatureRow *creature =
        creatures_find(roster->work, &(CreatureRow){roster->holders[place], .id = pal_id});
    if (creature)
        pass_time(roster->work, creature);
    return creature;
}

/* In a rehearsal the party may only seem to lack it. */
CreatureRow *roster_find(const Roster *roster, uint64_t pal_id)
{
    CreatureRow *member = roster_find_in(roster, IN_PARTY, pal_id);
    if (member || work_is_rehearsal(roster->work))
        return member;
    return roster_find_in(roster, IN_BOX, pal_id);
}

Refusal roster_find_free(const Roster *roster, uint64_t pal_id, CreatureRow **found)
{
    *found = roster_find(roster, pal_id);
    if (!*found)
        return REFUSE_NO_SUCH_PAL;
    return (*found)->reserved_by ? REFUSE_PAL_IS_RESERVED : ACCEPTED;
}

Refusal roster_find_idle(const Roster *roster, uint64_t pal_id, CreatureRow **found)
{
    Refusal refusal = roster_find_free(roster, pal_id, found);
    return !refusal && roster->party.out_id == pal_id ? REFUSE_PAL_IS_OUT : refusal;
}

/* Below 0 in a box that is over its size. */
static int room_in(const Roster *roster, Place place)
{
    const GameRules *rules = &roster->work->content->rules;
    const int sizes[PLACE_COUNT] = {rules->capture.party_size, rules->partners.box_size,
                                    rules->breeding.max_eggs};
    return sizes[place] - (int)creatures_rows(roster->work, BY_TEXT(roster->holders[place])).count;
}

bool roster_has_room_in(const Roster *roster, Place place)
{
    return room_in(roster, place) > 0;
}

/* What is reserved is room in either place, so no move between the two can take it. */
bool roster_has_room_for(const Roster *roster, int count)
{
    ExchangeRowList pending = exchanges_rows(roster->work, BY_ID(roster->party.player_id));
    for (size_t index = 0; index < pending.count; index++)
        count += pending.items[index].room;
    count -= room_in(roster, IN_PARTY);
    return count <= 0 || count <= room_in(roster, IN_BOX);
}

void roster_put(Roster *roster, Place place, CreatureRow *creature)
{
    creature->holder = roster->holders[place];
    creature->slot = place == IN_PARTY ? (int32_t)roster_list(roster, IN_PARTY).count : 0;
    creatures_put(roster->work, creature);
}

void roster_admit(Roster *roster, CreatureRow *creature)
{
    roster_put(roster, roster_has_room_in(roster, IN_PARTY) ? IN_PARTY : IN_BOX, creature);
}

void roster_take(Roster *roster, const CreatureRow *creature)
{
    const CreatureRow *member = roster_find_in(roster, IN_PARTY, creature->id);
    creatures_delete(roster->work, creature);
    if (!member)
        return;
    CreatureRowList members = roster_list(roster, IN_PARTY);
    for (size_t slot = (size_t)member->slot; slot < members.count; slot++) {
        members.items[slot].slot = (int32_t)slot;
        creatures_put(roster->work, &members.items[slot]);
    }
    PartyRow *party = &roster->party;
    if (party->selected > member->slot ||
        (party->selected > 0 && party->selected == (int)members.count))
        party->selected--;
    if (party->out_id == member->id)
        party->out_id = 0;
}

void ledger_record(Work *work, const CreatureRow *creature, MoveRow move)
{
    move.pal_id = creature->id;
    move.species = creature->species;
    move.level = creature->level;
    move.claim = text_or_empty(move.claim);
    move.op = work->op_name;
    move.at_ms = work->now_ms;
    ledger_put(work, &move);
    if (move.kind == MOVE_CAPTURE || move.kind == MOVE_GRANT)
        work_send(work, &inventory_relay_capture_method, move.to_player,
                  &(SpeciesEvent){move.species});
    else if (move.to_player && move.kind != MOVE_BREEDING)
        work_send(work, &quests_note_owned_method, move.to_player, &(OwnedSpecies){move.species});
}

void roster_end(Roster *roster, const CreatureRow *creature, PalMoveKind kind)
{
    roster_take(roster, creature);
    ledger_record(roster->work, creature,
                  (MoveRow){.kind = kind, .from_player = roster->party.player_id});
}

/* BREED-2: an egg that is due hatches if there is room, and otherwise waits. */
static void hatch_eggs(Roster *roster)
{
    uint64_t owner = roster->party.player_id;
    CreatureRowList eggs = roster_list(roster, IN_EGGS);
    for (size_t index = 0; index < eggs.count; index++) {
        CreatureRow *child = &eggs.items[index];
        if (child->hatches_at_ms > roster->work->now_ms || !roster_has_room_for(roster, 1))
            continue;
        roster_take(roster, child);
        child->hatches_at_ms = 0;
        child->is_newborn = true;
        roster_admit(roster, child);
        roster->party.has_births = true;
        ledger_record(roster->work, child,
                      (MoveRow){.kind = MOVE_BIRTH, .from_player = owner, .to_player = owner});
    }
}

/* What is reserved stays until its exchange has ended, since another player may have paid for it.
 */
static void sweep_erased(Roster *roster)
{
    for (Place place = 0; place < PLACE_COUNT; place++) {
        CreatureRowList rows = roster_list(roster, place);
        for (size_t index = 0; index < rows.count; index++) {
            if (!rows.items[index].reserved_by)
                roster_end(roster, &rows.items[index], MOVE_ERASURE);
        }
    }
    roster->party.has_births = false;
}

void roster_close(Roster *roster)
{
    if (roster->party.is_erased)
        sweep_erased(roster);
    else
        hatch_eggs(roster);
    roster->party.version++;
    parties_put(roster->work, &roster->party);
    work_changed(roster->work, roster->party.player_id);
}

PartyView roster_view(const Roster *roster)
{
    Work *work = roster->work;
    CreatureRowList members = roster_list(roster, IN_PARTY);
    CreatureRowList eggs = roster_list(roster, IN_EGGS);
    PartyView view = {
        .player_id = roster->party.player_id,
        .version = roster->party.version,
        .pals = {ARENA_ARRAY(work->arena, PalView, members.count), members.count},
        .selected = roster->party.selected,
        .out = roster->party.out_id,
        .eggs = {ARENA_ARRAY(work->arena, EggView, eggs.count), eggs.count},
        .has_births = roster->party.has_births,
    };
    for (size_t slot = 0; slot < members.count; slot++)
        view.pals.items[slot] = creature_view(work, &members.items[slot]);
    for (size_t index = 0; index < eggs.count; index++)
        view.eggs.items[index] = (EggView){eggs.items[index].id, eggs.items[index].hatches_at_ms};
    return view;
}
