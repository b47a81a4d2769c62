#include "rules/pickup.h"

double pickup_hold_s(const GameRules *rules, Pickup pickup)
{
    if (pickup == PICKUP_PILE)
        return rules->piles.hold_s;
    return pickup == PICKUP_HOLD ? rules->interaction.item_hold_s : 0;
}
