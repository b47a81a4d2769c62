#include "rules/trade.h"

#include "core/text.h"

Refusal trade_check_offer(const TradeRules *rules, ItemCountList items, PalChoiceList pals)
{
    if (items.count > (size_t)rules->item_kinds || pals.count > (size_t)rules->creatures)
        return REFUSE_OUT_OF_RANGE;
    bool is_repeated = false;
    for (size_t index = 0; index < items.count; index++) {
        for (size_t earlier = 0; earlier < index; earlier++)
            is_repeated |= text_equal(items.items[index].item, items.items[earlier].item);
    }
    for (size_t index = 0; index < pals.count; index++) {
        for (size_t earlier = 0; earlier < index; earlier++)
            is_repeated |= pals.items[index].pal == pals.items[earlier].pal;
    }
    return is_repeated ? REFUSE_BAD_TRADE : ACCEPTED;
}
