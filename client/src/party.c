/* The player's creatures: the predicted selection, and the commands for a partner. */

#include "rules/party.h"
#include "client/src/client.h"

/* Each step names the creature that it starts from, so one that the view already shows is not
 * counted twice. */
int32_t paddock_selected_pal(const paddock_client *client)
{
    const PartyView *party = inbox_view(&client->inbox, EVENT_PARTY);
    if (!party || party->pals.count == 0)
        return -1;
    int32_t selected = party->selected;
    for (size_t i = 0; i < client->commands.count; i++) {
        const PendingCommand *command = &client->commands.items[i];
        PalStep step;
        if (command->kind == COMMAND_SELECT_PAL &&
            !record_decode(&PalStep_type, buffer_bytes(&command->body), &client->context->scratch,
                           &step, NULL))
            selected = party_select(party->pals, selected, &step);
    }
    return selected;
}

static uint64_t selected_id(const paddock_client *client)
{
    const PartyView *party = inbox_view(&client->inbox, EVENT_PARTY);
    int32_t selected = paddock_selected_pal(client);
    return selected >= 0 && (size_t)selected < party->pals.count ? party->pals.items[selected].id
                                                                 : 0;
}

paddock_request paddock_select_pal(paddock_client *client, int32_t step)
{
    return command_send(client, COMMAND_SELECT_PAL, &(PalStep){step, selected_id(client)});
}

paddock_request paddock_summon(paddock_client *client)
{
    return command_send(client, COMMAND_SUMMON, &(SummonOrder){selected_id(client)});
}

paddock_request paddock_hold_partner_skill(paddock_client *client, bool held)
{
    return command_send(client, COMMAND_PARTNER_SKILL, &(Held){held});
}

paddock_request paddock_order_work(paddock_client *client, const char *item, uint32_t store,
                                   bool hurry)
{
    return command_send(client, COMMAND_ORDER_WORK, &(WorkOrder){item, store, hurry});
}

paddock_request paddock_stop_work(paddock_client *client)
{
    return command_send(client, COMMAND_STOP_WORK, NULL);
}
