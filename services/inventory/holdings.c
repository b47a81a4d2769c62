#include "services/inventory/holdings.h"

#include "messages/quests.h"

enum { HOLDINGS_PER_REPORT = 256 };

static bool is_unchanged(const Possessions *before, Holding now)
{
    return before &&
           stacks_count(before->bag, now.item) + stacks_count(before->equipment, now.item) ==
               now.count;
}

static void send_report(Work *work, uint64_t player_id, Holdings *report)
{
    work_send(work, &quests_holdings_changed_method, player_id, report);
    report->holdings.count = 0;
}

static void report_holdings(Work *work, uint64_t player_id, const Belongings *now,
                            const Possessions *before)
{
    Holding holdings[HOLDINGS_PER_REPORT];
    Holdings report = {{holdings, 0}};
    for (size_t i = 0; i < work->content->items.count; i++) {
        const Item *item = &work->content->items.items[i];
        if (!item->counted_by_quests)
            continue;
        Holding holding = {item->key, bag_possessed(now, item->key)};
        if (!is_unchanged(before, holding))
            holdings[report.holdings.count++] = holding;
        if (report.holdings.count == HOLDINGS_PER_REPORT)
            send_report(work, player_id, &report);
    }
    if (report.holdings.count > 0)
        send_report(work, player_id, &report);
}

void holdings_report_all(Work *work, uint64_t player_id, const Belongings *now)
{
    report_holdings(work, player_id, now, NULL);
}

void holdings_report_changed(Work *work, uint64_t player_id, const Belongings *now,
                             Possessions before)
{
    report_holdings(work, player_id, now, &before);
}
