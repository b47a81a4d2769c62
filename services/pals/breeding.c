/* BREED-1, BREED-2: a pair gives an egg, and the egg a child. The station is the zone's to check,
 * and an egg hatches as its roster is closed. */
#include "services/pals/exchange.h"
#include "services/pals/pals.h"

#include <math.h>

static Refusal find_parent(const Roster *roster, uint64_t pal_id, Sex sex, const Species **species)
{
    CreatureRow *parent = NULL;
    Refusal refusal = roster_find_idle(roster, pal_id, &parent);
    if (refusal)
        return refusal;
    if (parent->sex != sex)
        return REFUSE_WRONG_SEX;
    *species = content_species(roster->work->content, parent->species);
    return parent->rests_until_ms ? REFUSE_PAL_IS_RESTING : ACCEPTED;
}

/* With those that are being paid for. */
static int count_eggs(Work *work, const Roster *roster)
{
    int count = (int)roster_list(roster, IN_EGGS).count;
    ExchangeRowList pending = exchanges_rows(work, BY_ID(roster->party.player_id));
    for (size_t index = 0; index < pending.count; index++)
        count += pending.items[index].kind == EXCHANGE_BREEDING;
    return count;
}

Refusal pals_breed(Work *work)
{
    const Pairing *pairing = work->request;
    const BreedingRules *rules = &work->content->rules.breeding;
    Roster roster = roster_open(work, work->subject);
    int eggs = count_eggs(work, &roster);
    const Species *mother = NULL;
    const Species *father = NULL;
    Refusal refusal = find_parent(&roster, pairing->mother, SEX_FEMALE, &mother);
    if (!refusal)
        refusal = find_parent(&roster, pairing->father, SEX_MALE, &father);
    if (refusal)
        return refusal;
    const Species *child = breeding_child(work->content, mother, father);
    if (!child)
        return REFUSE_NO_CHILD;
    if (eggs >= rules->max_eggs)
        return REFUSE_TOO_MANY_EGGS;
    PalChoice parents[] = {{pairing->mother}, {pairing->father}};
    ExchangeRow terms =
        exchange_terms(work, rules->cost, (PalChoiceList){parents, COUNT_OF(parents)}, child);
    return exchange_begin(work, &(Exchange){EXCHANGE_BREEDING, {{roster, terms}}});
}

static int64_t time_after(const Work *work, double seconds)
{
    return work->now_ms + llround(seconds * MS_PER_SECOND);
}

/* An egg whose time has passed hatches with the change that makes room, which may be a reload. */
static void set_alarm(Work *work, const Roster *roster)
{
    int64_t first_ms = ALARM_AT_NEXT_PACK;
    CreatureRowList eggs = roster_list(roster, IN_EGGS);
    for (size_t index = 0; index < eggs.count; index++) {
        int64_t at_ms = eggs.items[index].hatches_at_ms;
        if (at_ms > work->now_ms && at_ms < first_ms)
            first_ms = at_ms;
    }
    work_set_alarm(work, roster->party.player_id, eggs.count > 0 ? first_ms : 0);
}

/* The child is rolled in the commit that stores it, so nothing can roll it again. */
void breeding_complete(Work *work, Exchange *exchange, void *reply)
{
    const BreedingRules *rules = &work->content->rules.breeding;
    ExchangeSide *side = exchange->sides;
    CreatureRow *parents[] = {exchange_creature(side, 0), exchange_creature(side, 1)};
    Individual individuals[COUNT_OF(parents)];
    for (size_t index = 0; index < COUNT_OF(parents); index++) {
        individuals[index] = creature_individual(work, parents[index]);
        parents[index]->rests_until_ms = time_after(work, rules->rest_s);
        creatures_put(work, parents[index]);
    }
    Individual child =
        individual_inherit(work->content, &individuals[0], &individuals[1], &work->rng);
    CreatureRow egg = creature_new(work, side->terms.species, 1,
                                   individual_to_give(work->content, &child, work->arena));
    egg.hatches_at_ms = time_after(work, rules->hatch_s);
    roster_put(&side->roster, IN_EGGS, &egg);
    MoveRow move = {
        .kind = MOVE_BREEDING,
        .to_player = side->terms.player_id,
        .mother = parents[0]->id,
        .father = parents[1]->id,
    };
    ledger_record(work, &egg, move);
    set_alarm(work, &side->roster);
    *(EggView *)reply = (EggView){egg.id, egg.hatches_at_ms};
}

Refusal pals_hatch(Work *work)
{
    Roster roster = roster_open(work, work->subject);
    roster_close(&roster);
    set_alarm(work, &roster);
    return ACCEPTED;
}

Refusal pals_take_births(Work *work)
{
    Roster roster = roster_open(work, work->subject);
    PalViewList *births = &((PalViews *)work->reply)->pals;
    if (!roster.party.has_births)
        return ACCEPTED;
    births->items = ARENA_ARRAY(work->arena, PalView, EGG_LIMIT);
    for (Place place = IN_PARTY; place <= IN_BOX; place++) {
        CreatureRowList rows = roster_list(&roster, place);
        for (size_t index = 0; index < rows.count && births->count < EGG_LIMIT; index++) {
            CreatureRow *child = &rows.items[index];
            if (!child->is_newborn)
                continue;
            child->is_newborn = false;
            creatures_put(work, child);
            child->name = "";
            births->items[births->count++] = creature_view(work, child);
        }
    }
    roster.party.has_births = births->count == EGG_LIMIT;
    roster_close(&roster);
    return ACCEPTED;
}
