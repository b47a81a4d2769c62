/* EVO-1, BREED-1, BREED-2: evolving, breeding and hatching. The pals service decides all three. The
 * zone checks what only it knows, and tells the player and the scripts what has been stored. */
#include "sim-node/zone/crafting/station.h"
#include "sim-node/zone/partners/partners.h"

static void take_evolution(Zone *zone, const CallReply *reply)
{
    const EvolvedPal *evolved = reply->body;
    ticket_settle_by_reply(zone, reply);
    if (reply->refusal == ACCEPTED)
        deed_publish(zone, reply->context.ticket.player_id,
                     (Deed){DEED_EVOLUTION, .key = evolved->from, .pal = evolved->pal});
}

/* Scripts hear of it at most once: not for a recall, and `run` has any other repeat refused. */
Refusal evolve_command(Zone *zone, const ZoneCommand *command)
{
    EvolutionOrder order = *(const EvolutionOrder *)command->body;
    order.run = call_unique_text(zone);
    return command_forward(zone, command,
                           (ZoneCall){&pals_evolve_method, command->player->id, &order,
                                      .on_reply = command->recall ? NULL : take_evolution});
}

static Refusal check_breeding(Zone *zone, Player *player, const BreedOrder *order)
{
    Entity *target = NULL;
    Refusal refusal = player_find_target(zone, player, order->station, &target);
    if (refusal != ACCEPTED)
        return refusal;
    if (!station_of(target) || !station_of(target)->type->breeds)
        return REFUSE_NOT_USABLE;
    refusal = hold_check_reach(zone, player, target);
    uint64_t out = player->pal_out;
    bool is_out = out != 0 && (out == order->mother || out == order->father);
    return refusal == ACCEPTED && is_out ? REFUSE_PAL_IS_OUT : refusal;
}

Refusal breed_command(Zone *zone, const ZoneCommand *command)
{
    const BreedOrder *order = command->body;
    Refusal refusal = command->recall ? ACCEPTED : check_breeding(zone, command->player, order);
    if (refusal != ACCEPTED)
        return refusal;
    return command_forward(zone, command,
                           (ZoneCall){&pals_breed_method, command->player->id,
                                      .body = &(Pairing){order->mother, order->father}});
}

static void take_births(Zone *zone, const CallReply *reply)
{
    uint64_t player_id = reply->context.number;
    PalViewList born = reply->refusal ? (PalViewList){0} : ((const PalViews *)reply->body)->pals;
    for (const PalView *child = born.items; child != born.items + born.count; child++) {
        player_tell(zone, player_id, EVENT_HATCHED, child);
        deed_publish(zone, player_id, (Deed){DEED_BIRTH, .key = child->species, .pal = *child});
    }
}

/* It waits while the party's view is held back, so that the child is in it when the news comes. */
void births_announce(Zone *zone, Player *player)
{
    const PartyView *view = views_party(player);
    Party *party = party_of(player);
    if (!view->has_births || party->births_version == view->version || player->leaves_at != 0 ||
        player->views.is_deferring)
        return;
    ZoneCall call = {&pals_take_births_method, player->id, .payer = &player->actor.entity,
                     .on_reply = take_births, .context.number = player->id};
    if (call_send(zone, call) == ACCEPTED)
        party->births_version = view->version;
}
