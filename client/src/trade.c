/* The commands of the trade window. */

#include "client/src/client.h"

paddock_request paddock_trade(paddock_client *client, uint32_t target)
{
    return command_send(client, COMMAND_TRADE, &(TradeTarget){target});
}

paddock_request paddock_trade_offer(paddock_client *client, const paddock_item_count *items,
                                    size_t item_count, const uint64_t *pals, size_t pal_count)
{
    ItemCount stacks[TRADE_ITEM_LIMIT];
    PalChoice choices[TRADE_PAL_LIMIT];
    if (item_count > COUNT_OF(stacks) || pal_count > COUNT_OF(choices))
        return request_refuse(client, outcome_of_refusal(REFUSE_OUT_OF_RANGE));
    for (size_t i = 0; i < item_count; i++)
        stacks[i] = (ItemCount){items[i].item, items[i].count};
    for (size_t i = 0; i < pal_count; i++)
        choices[i] = (PalChoice){pals[i]};
    return command_send(client, COMMAND_TRADE_OFFER,
                        &(TradeOffer){{stacks, item_count}, {choices, pal_count}});
}

paddock_request paddock_trade_accept(paddock_client *client, int64_t revision)
{
    return command_send(client, COMMAND_TRADE_ACCEPT, &(TradeAcceptance){revision});
}

paddock_request paddock_trade_cancel(paddock_client *client)
{
    return command_send(client, COMMAND_TRADE_CANCEL, NULL);
}
