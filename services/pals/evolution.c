/* EVO-1: a creature becomes another species, and keeps all else. */
#include "services/pals/exchange.h"
#include "services/pals/pals.h"

Refusal pals_evolve(Work *work)
{
    const EvolutionOrder *order = work->request;
    Roster roster = roster_open(work, work->subject);
    CreatureRow *creature = NULL;
    const Evolution *evolution = NULL;
    Refusal refusal = roster_find_free(&roster, order->pal, &creature);
    if (!refusal)
        refusal = evolution_choose(content_species(work->content, creature->species),
                                   creature->level, order->into, &evolution);
    if (refusal)
        return refusal;
    PalChoice pal = {order->pal};
    ExchangeRow terms =
        exchange_terms(work, evolution->cost, (PalChoiceList){&pal, 1}, evolution->into);
    return exchange_begin(work, &(Exchange){EXCHANGE_EVOLUTION, {{roster, terms}}});
}

void evolution_complete(Work *work, Exchange *exchange, void *reply)
{
    const ExchangeSide *side = exchange->sides;
    uint64_t owner = side->terms.player_id;
    CreatureRow *creature = exchange_creature(side, 0);
    const char *before = creature->species;
    creature->species = side->terms.species;
    creatures_put(work, creature);
    ledger_record(work, creature,
                  (MoveRow){.kind = MOVE_EVOLUTION, .from_player = owner, .to_player = owner});
    EvolvedPal *evolved = reply;
    *evolved = (EvolvedPal){creature_view(work, creature), before};
    evolved->pal.name = "";
}

/* The recorded reply has no name, since a former owner's erasure could not reach it there. The
 * first answer of a deferred op comes this way too. */
Refusal pals_repeat_evolve(Work *work)
{
    PalView *pal = &((EvolvedPal *)work->reply)->pal;
    Roster roster = roster_open(work, work->subject);
    const CreatureRow *creature = roster_find(&roster, pal->id);
    if (creature)
        pal->name = creature->name;
    return ACCEPTED;
}
