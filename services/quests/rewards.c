#include "services/quests/rewards.h"

#include "messages/inventory.h"

void reward_send(Work *work, const char *reason, const QuestReward *reward)
{
    ItemAmounts items = reward->items;
    ItemCountList paid = {ARENA_ARRAY(work->arena, ItemCount, items.count), items.count};
    for (size_t i = 0; i < items.count; i++)
        paid.items[i] = (ItemCount){items.items[i].item->key, items.items[i].count};
    work_send(work, &inventory_pay_reward_method, work->subject,
              &(Reward){.reason = reason, .items = paid, .xp = reward->xp});
}
