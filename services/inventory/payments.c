/* What the world, admins and quests pay to players, and what skills cost them. */
#include "services/inventory/handlers.h"

#include "messages/pals.h"
#include "messages/quests.h"
#include "service/feed.h"
#include "services/inventory/claims.h"
#include "services/inventory/holdings.h"

static void pay(Transaction *transaction, Character *character, Source source,
                const ItemCount *amount)
{
    Ledger *ledger = transaction_ledger(transaction);
    Holder *items = ledger_source(ledger, source, amount->item, amount->count);
    bag_acquire(character_belongings(character), ledger, items);
}

static Transaction *open_for_claim(Work *work, const char *kind, const char *claim)
{
    return transaction_open(work, arena_format(work->arena, "%s:%s", kind, claim));
}

/* INV-11: the item is in the pack, and a request may name so many. */
Refusal inventory_check_amount(Work *work, const ItemCount *amount)
{
    const Item *item = content_item(work->content, amount->item);
    if (!item)
        return work_refuse(work, REFUSE_UNKNOWN_ITEM, "there is no item \"%s\"", amount->item);
    int most = item->stack_cap > USUAL_COUNT_LIMIT ? item->stack_cap : USUAL_COUNT_LIMIT;
    if (amount->count > most)
        return work_refuse(work, REFUSE_OUT_OF_RANGE, "count must be from 1 to %d", most);
    return ACCEPTED;
}

Refusal inventory_grant(Work *work)
{
    const ItemCount *amount = work->request;
    Refusal refusal = inventory_check_amount(work, amount);
    if (refusal)
        return refusal;
    Transaction *transaction = transaction_open(work, "grant");
    Character *character = transaction_character(transaction, work->subject);
    pay(transaction, character, SOURCE_ADMIN, amount);
    transaction_close(transaction);
    *(InventoryView *)work->reply = inventory_view(work, character);
    return ACCEPTED;
}

/* ITEM-2: a drop stays in the world unless some of it fits. Its claim pays once, so the rest is
 * then owed. */
static Refusal take_loot(Work *work, Ledger *ledger, Belongings *belongings, const LootClaim *loot)
{
    if (!content_item(work->content, loot->item))
        return REFUSE_UNKNOWN_ITEM;
    if (claim_is_taken(work, loot->claim))
        return REFUSE_ALREADY_CLAIMED;
    ledger_set_reason(ledger, arena_format(work->arena, "loot:%s", loot->claim));
    Holder *found = ledger_source(ledger, SOURCE_LOOT, loot->item, loot->count);
    if (bag_take(belongings, ledger, found, loot->item) == 0)
        return REFUSE_BAG_FULL;
    bag_take_back(belongings, ledger, found);
    return work_claim(work, loot->claim);
}

Refusal inventory_pick_up(Work *work)
{
    LootClaimList loot = ((const Pickups *)work->request)->loot;
    Transaction *transaction = transaction_open(work, "loot");
    Belongings *belongings = transaction_belongings(transaction, work->subject);
    RefusedPickupList refused = {ARENA_ARRAY(work->arena, RefusedPickup, loot.count), 0};
    for (size_t index = 0; index < loot.count; index++) {
        Refusal refusal =
            take_loot(work, transaction_ledger(transaction), belongings, &loot.items[index]);
        if (refusal)
            refused.items[refused.count++] = (RefusedPickup){(int32_t)index, refusal_code(refusal)};
    }
    if (refused.count < loot.count)
        transaction_close(transaction);
    *(RefusedPickups *)work->reply = (RefusedPickups){refused};
    return ACCEPTED;
}

Refusal inventory_claim_xp(Work *work)
{
    const XpClaim *reward = work->request;
    Transaction *transaction = open_for_claim(work, "xp", reward->claim);
    character_earn_xp(transaction_character(transaction, work->subject), reward->xp);
    transaction_close(transaction);
    return claim_take(work, reward->claim);
}

Refusal inventory_claim_score(Work *work)
{
    const ScoreClaim *reward = work->request;
    Transaction *transaction = open_for_claim(work, "score", reward->claim);
    character_gain_score(transaction_character(transaction, work->subject), reward->score);
    transaction_close(transaction);
    return claim_take(work, reward->claim);
}

static bool shares_are_distinct_players(KillShareList shares)
{
    for (size_t i = 0; i < shares.count; i++) {
        if (shares.items[i].player_id == 0)
            return false;
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (shares.items[earlier].player_id == shares.items[i].player_id)
                return false;
        }
    }
    return true;
}

/* LVL-3: each sharer gets it all. */
Refusal inventory_claim_kill(Work *work)
{
    const KillClaim *kill = work->request;
    if (!shares_are_distinct_players(kill->shares))
        return REFUSE_OUT_OF_RANGE;
    Transaction *transaction = open_for_claim(work, "kill", kill->claim);
    const Species *species = content_species(work->content, kill->species);
    for (size_t i = 0; i < kill->shares.count; i++) {
        uint64_t player_id = kill->shares.items[i].player_id;
        int64_t xp = character_earn_xp(transaction_character(transaction, player_id), kill->xp);
        work_send(work, &quests_killed_method, player_id, &(SpeciesEvent){kill->species});
        PalXp earned = {kill->shares.items[i].pal_id, (int32_t)count_min(xp, INT32_MAX)};
        if (earned.pal && earned.xp > 0)
            work_send(work, &pals_gain_xp_method, player_id, &earned);
        if (species && species->boss)
            feed_send(work, FEED_BOSS_KILL,
                      (EventDetails){player_id, .species = kill->species, .kill = kill->claim});
    }
    transaction_close(transaction);
    return claim_take(work, kill->claim);
}

Refusal inventory_spend(Work *work)
{
    const ItemCount *cost = work->request;
    if (!content_item(work->content, cost->item))
        return REFUSE_UNKNOWN_ITEM;
    Transaction *transaction = transaction_open(work, "spend");
    Belongings *belongings = transaction_belongings(transaction, work->subject);
    Ledger *ledger = transaction_ledger(transaction);
    Holder *spent = ledger_sink(ledger, SINK_SKILL);
    Refusal refusal = bag_remove(belongings, ledger, cost->item, cost->count, spent);
    if (refusal)
        return refusal;
    transaction_close(transaction);
    return ACCEPTED;
}

/* An item that this pack lacks is owed, until one comes that has it. */
Refusal inventory_pay_reward(Work *work)
{
    const Reward *reward = work->request;
    Transaction *transaction = transaction_open(work, reward->reason);
    Character *character = transaction_character(transaction, work->subject);
    for (size_t i = 0; i < reward->items.count; i++)
        pay(transaction, character, SOURCE_REWARD, &reward->items.items[i]);
    character_earn_xp(character, reward->xp);
    transaction_close(transaction);
    return ACCEPTED;
}

Refusal inventory_report_holdings(Work *work)
{
    Character *character = transaction_character(transaction_open(work, "read"), work->subject);
    holdings_report_all(work, work->subject, character_belongings(character));
    return ACCEPTED;
}

Refusal inventory_relay_capture(Work *work)
{
    work_send(work, &quests_captured_method, work->subject, work->request);
    return ACCEPTED;
}
